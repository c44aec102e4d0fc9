/** What a game embeds to play on a Backblast server: connect, give input, draw, hear events. Supported API. */
@NullMarked
package dev.backblast.client;

import org.jspecify.annotations.NullMarked;
