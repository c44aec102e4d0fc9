/** Reads the files that people hand to a command. */
@NullMarked
package dev.backblast.internal.files;

import org.jspecify.annotations.NullMarked;
