/** Runs a server core in real time on a UDP socket, and watches its ticks and its key. */
@NullMarked
package dev.backblast.internal.server.host;

import org.jspecify.annotations.NullMarked;
