package dev.backblast.internal.server.core.room;

import dev.backblast.game.EntityView;
import dev.backblast.internal.sim.LoadedGame;
import java.util.List;

/** An immutable copy of a room, which any thread may read. The entities include the room's own row, if it has one. */
public record RoomView(
        String name,
        String mode,
        LoadedGame game,
        long tick,
        List<EntityView> entities,
        List<PlayerView> players,
        List<String> spectators) {}
