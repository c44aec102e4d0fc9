/** The server's door for browsers: WebTransport and WebSocket connections, certificates, guests' tickets and a site's files. */
@NullMarked
package dev.backblast.internal.server.web;

import org.jspecify.annotations.NullMarked;
