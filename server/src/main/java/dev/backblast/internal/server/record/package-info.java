/** Writes recordings: a room's frames and events, and what bots in the same process drew. */
@NullMarked
package dev.backblast.internal.server.record;

import org.jspecify.annotations.NullMarked;
