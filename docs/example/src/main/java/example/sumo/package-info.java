/** Top-down sumo: push the others out of the ring, with a dash on a cooldown. */
@NullMarked
package example.sumo;

import org.jspecify.annotations.NullMarked;
