/** What a game implements to give the swarm and the test kit its bots. Supported API. */
@NullMarked
package dev.backblast.bot;

import org.jspecify.annotations.NullMarked;
