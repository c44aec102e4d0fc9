/** The client's own socket. It stands apart from the client's core, which must also run where there is none. */
@NullMarked
package dev.backblast.internal.client.udp;

import org.jspecify.annotations.NullMarked;
