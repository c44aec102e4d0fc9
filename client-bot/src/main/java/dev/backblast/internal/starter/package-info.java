/** The {@code new} command, which writes the sumo example as a project with another name. */
@NullMarked
package dev.backblast.internal.starter;

import org.jspecify.annotations.NullMarked;
