/** A room's entities and members, and every call into its game's rules. */
@NullMarked
package dev.backblast.internal.server.core.world;

import org.jspecify.annotations.NullMarked;
