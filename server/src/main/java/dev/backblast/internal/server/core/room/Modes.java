package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.message.Message.Hello;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerSetup;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A server's modes. A client is offered one mode's terms before it joins, so a named room is promised to that mode until
 * then, and anybody else who asks for the room meanwhile is offered the same.
 */
final class Modes {
    private record Promise(Mode mode, int clients) {}

    private final Map<String, Mode> byName = new TreeMap<>();
    private final Map<String, Promise> byRoom = new HashMap<>();

    Modes(ServerSetup setup) {
        setup.modes().forEach((name, game) -> byName.put(name, new Mode(name, game, setup.settings())));
        byName.put("", new Mode("", setup.game(), setup.settings()));
    }

    /** The mode with just this name, or else with this name in another letter case. */
    Optional<Mode> find(String name) {
        return Optional.ofNullable(byName.get(name))
                .or(() -> byName.values().stream()
                        .filter(mode -> mode.name.equalsIgnoreCase(name))
                        .findFirst());
    }

    /** Why a client cannot be offered the terms of the mode that its token asks for, if it cannot. */
    Optional<Farewell> refusal(Hello hello, String mode) {
        String game = find("").orElseThrow().game.name();
        if (hello.wireVersion() != Wire.VERSION) {
            return refuse(Farewell.WRONG_VERSION, Wire.mismatch(hello.wireVersion()));
        } else if (!hello.game().equals(game)) {
            return refuse(
                    Farewell.WRONG_GAME,
                    "the server runs the game '" + game + "', and the client '" + hello.game() + "'");
        } else if (find(mode).isEmpty()) {
            String known =
                    byName.keySet().stream().filter(each -> !each.isEmpty()).collect(Collectors.joining(", "));
            return refuse(
                    Farewell.UNKNOWN_MODE,
                    "the server has no mode '" + mode + "'; it has " + (known.isEmpty() ? "none" : known));
        }
        return Optional.empty();
    }

    boolean isPromised(String room) {
        return byRoom.containsKey(room);
    }

    /** Returns the mode that a room is promised to, which is the wanted one unless another came first. */
    Mode promise(String room, Mode wanted) {
        return room.isEmpty()
                ? wanted
                : byRoom.merge(
                                room,
                                new Promise(wanted, 1),
                                (first, next) -> new Promise(first.mode, first.clients + 1))
                        .mode;
    }

    void release(String room) {
        byRoom.computeIfPresent(
                room, (name, promise) -> promise.clients == 1 ? null : new Promise(promise.mode, promise.clients - 1));
    }

    private static Optional<Farewell> refuse(int reason, String text) {
        return Optional.of(new Farewell(reason, text));
    }
}
