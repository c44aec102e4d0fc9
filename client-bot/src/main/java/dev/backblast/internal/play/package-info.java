/** The {@code play} command: a real client whose screen, keyboard and mouse are a page on loopback. */
@NullMarked
package dev.backblast.internal.play;

import org.jspecify.annotations.NullMarked;
