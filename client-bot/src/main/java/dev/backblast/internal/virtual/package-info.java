/** Runs the real server core and real bots, with their real encrypted bytes, in virtual time. */
@NullMarked
package dev.backblast.internal.virtual;

import org.jspecify.annotations.NullMarked;
