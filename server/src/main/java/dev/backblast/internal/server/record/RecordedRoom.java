package dev.backblast.internal.server.record;

import com.google.gson.JsonObject;
import dev.backblast.internal.server.view.GameJson;
import dev.backblast.internal.sim.LoadedGame;

/** What a recording is of. Rooms that changes of mode have put in each other's place share their {@code series}. */
record RecordedRoom(String name, String series, String mode, LoadedGame game) {
    /** All that a reader needs in place of the game's jar. It has no time in it, so a seeded run gives the same file. */
    String description() {
        JsonObject json = new JsonObject();
        json.addProperty("room", name);
        json.addProperty("mode", mode);
        json.add("game", new GameJson(game).description().object());
        return json.toString();
    }
}
