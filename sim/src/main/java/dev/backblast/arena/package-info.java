/** The built-in game: jetpacks and rocket launchers, seen from the side. Supported API. */
@NullMarked
package dev.backblast.arena;

import org.jspecify.annotations.NullMarked;
