package dev.backblast.internal.server.core.room;

import dev.backblast.internal.message.Message.Farewell;
import dev.backblast.internal.message.Message.Hello;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.ServerSetup;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A server's modes. */
final class Modes {
    private final Map<String, Mode> byName = new TreeMap<>();

    Modes(ServerSetup setup) {
        new TreeMap<>(setup.modes())
                .forEach((name, game) -> byName.put(name, new Mode(byName.size(), name, game, setup.settings())));
        byName.put("", new Mode(byName.size(), "", setup.game(), setup.settings()));
    }

    /** The mode with just this name, or else with this name in another letter case. */
    Optional<Mode> find(String name) {
        return Optional.ofNullable(byName.get(name))
                .or(() -> byName.values().stream()
                        .filter(mode -> mode.name().equalsIgnoreCase(name))
                        .findFirst());
    }

    /** Why a client cannot be offered the terms of the mode that its token asks for, if it cannot. */
    Optional<Farewell> refusal(Hello hello, String mode) {
        String game = require("").game.name();
        if (hello.wireVersion() != Wire.VERSION) {
            return refuse(Farewell.WRONG_VERSION, Wire.mismatch(hello.wireVersion()));
        } else if (!hello.game().equals(game)) {
            return refuse(
                    Farewell.WRONG_GAME,
                    "the server runs the game '" + game + "', and the client '" + hello.game() + "'");
        } else if (find(mode).isEmpty()) {
            return refuse(Farewell.UNKNOWN_MODE, unknown(mode));
        }
        return Optional.empty();
    }

    Mode require(String name) {
        return find(name).orElseThrow(() -> new IllegalArgumentException(unknown(name)));
    }

    private String unknown(String mode) {
        String known = byName.keySet().stream().filter(each -> !each.isEmpty()).collect(Collectors.joining(", "));
        return "the server has no mode '" + mode + "'; it has " + (known.isEmpty() ? "none" : known);
    }

    private static Optional<Farewell> refuse(int reason, String text) {
        return Optional.of(new Farewell(reason, text));
    }
}
