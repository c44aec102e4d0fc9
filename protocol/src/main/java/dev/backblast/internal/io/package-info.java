/** The seam between the cores, which do no I/O, and whatever drives them in real or virtual time. */
@NullMarked
package dev.backblast.internal.io;

import org.jspecify.annotations.NullMarked;
