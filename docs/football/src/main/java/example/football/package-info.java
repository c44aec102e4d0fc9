/** Football for three a side, with a ball and rivals that every client predicts. */
@NullMarked
package example.football;

import org.jspecify.annotations.NullMarked;
