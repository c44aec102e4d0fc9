/** Drives the cores over real UDP sockets, with Netty. */
@NullMarked
package dev.backblast.internal.udp;

import org.jspecify.annotations.NullMarked;
