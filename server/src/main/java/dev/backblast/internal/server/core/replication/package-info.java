/** A room's state on its way out: delta snapshots, and the events that ride with them. */
@NullMarked
package dev.backblast.internal.server.core.replication;

import org.jspecify.annotations.NullMarked;
