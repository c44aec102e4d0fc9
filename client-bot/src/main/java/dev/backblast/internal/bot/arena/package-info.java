/** The arena's bots. */
@NullMarked
package dev.backblast.internal.bot.arena;

import org.jspecify.annotations.NullMarked;
