/** Connections, the rooms that they play in, and the one schedule on which those rooms run. */
@NullMarked
package dev.backblast.internal.server.core.room;

import org.jspecify.annotations.NullMarked;
