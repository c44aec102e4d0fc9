/** What a game implements and uses: its schema, its shared movement and its server-only rules. Supported API. */
@NullMarked
package dev.backblast.game;

import org.jspecify.annotations.NullMarked;
