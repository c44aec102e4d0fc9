/** A round-based shooter for two teams of five. Lengths are millimetres, and z points up. */
@NullMarked
package example.shooter;

import org.jspecify.annotations.NullMarked;
