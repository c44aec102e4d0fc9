/** The client's core: clocks, input ring, prediction, rollback and interpolation, without I/O. */
@NullMarked
package dev.backblast.internal.client;

import org.jspecify.annotations.NullMarked;
