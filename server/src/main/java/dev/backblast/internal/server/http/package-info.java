/** A small HTTP server, for the admin port and for the pages of {@code play} and {@code replay}. */
@NullMarked
package dev.backblast.internal.server.http;

import org.jspecify.annotations.NullMarked;
