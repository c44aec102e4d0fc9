/** Encrypted connections by the netcode 1.02 standard, with no I/O, clock or thread of their own. */
@NullMarked
package dev.backblast.internal.connection;

import org.jspecify.annotations.NullMarked;
