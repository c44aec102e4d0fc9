package dev.backblast.internal.server.core;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.sim.LoadedGame;

/**
 * What a server is made from, whether it runs on a socket or in virtual time.
 *
 * @param seed for the rooms' randomness
 */
public record ServerSetup(ServerSettings settings, LoadedGame game, Key key, long protocolId, long seed) {}
