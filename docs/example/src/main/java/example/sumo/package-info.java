/** Wrestlers, seen from above, push each other out of a ring, with a dash on a cooldown. */
@NullMarked
package example.sumo;

import org.jspecify.annotations.NullMarked;
