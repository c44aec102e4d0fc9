/** Keeps an Agones sidecar informed of the server's health and players. */
@NullMarked
package dev.backblast.internal.server.agones;

import org.jspecify.annotations.NullMarked;
