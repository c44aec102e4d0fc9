/** The authority, without I/O: sessions, rooms, input buffers, shots and replication. One thread owns it all. */
@NullMarked
package dev.backblast.internal.server.core;

import org.jspecify.annotations.NullMarked;
