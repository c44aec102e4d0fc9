/** The machinery behind the game API: integer state, the room's world and the two rate limiters. */
@NullMarked
package dev.backblast.internal.sim;

import org.jspecify.annotations.NullMarked;
