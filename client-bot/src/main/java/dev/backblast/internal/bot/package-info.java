/** Bots: a real client, a behaviour and a link, and the arena's behaviours. */
@NullMarked
package dev.backblast.internal.bot;

import org.jspecify.annotations.NullMarked;
