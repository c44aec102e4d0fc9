package dev.backblast.internal.server.agones;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What we need of the GameServer resource that Agones keeps for this process.
 *
 * @param hosts the node's addresses, the preferred one first; empty until the pod is scheduled
 * @param port the node's port that leads to ours, or 0
 * @param lastAllocated changes with each allocation, also of a server that is Allocated already
 */
record GameServerResource(String state, List<String> hosts, int port, String lastAllocated) {
    private static final String PORT_NAME = "game";

    static GameServerResource from(JsonObject json) {
        JsonObject status = object(json, "status");
        Set<String> hosts = new LinkedHashSet<>(List.of(text(status, "address")));
        for (JsonElement address : array(status, "addresses")) {
            if (text(address.getAsJsonObject(), "type").matches("(External|Internal)IP")) {
                hosts.add(text(address.getAsJsonObject(), "address"));
            }
        }
        hosts.remove("");
        int port = 0;
        for (JsonElement each : array(status, "ports")) {
            if (port == 0 || text(each.getAsJsonObject(), "name").equals(PORT_NAME)) {
                port = Integer.parseInt(text(each.getAsJsonObject(), "port"));
            }
        }
        JsonObject annotations = object(object(json, "object_meta"), "annotations");
        return new GameServerResource(
                text(status, "state"), List.copyOf(hosts), port, text(annotations, "agones.dev/last-allocated"));
    }

    boolean isAllocated() {
        return state.equals("Allocated");
    }

    private static JsonObject object(JsonObject parent, String name) {
        return parent.get(name) instanceof JsonObject child ? child : new JsonObject();
    }

    private static JsonArray array(JsonObject parent, String name) {
        return parent.get(name) instanceof JsonArray child ? child : new JsonArray();
    }

    private static String text(JsonObject parent, String name) {
        return parent.has(name) ? parent.get(name).getAsString() : "";
    }
}
