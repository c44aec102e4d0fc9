package dev.backblast.internal.play;

import dev.backblast.game.Schema;
import dev.backblast.internal.client.ClientAids;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.input.ServerAids;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Ticks;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What a person can switch off to feel the difference. */
enum Mechanism {
    PREDICTION("delay=100ms", "Off, you move only when the server's answer is drawn."),
    ENTITY_PREDICTION("delay=100ms", "Off, balls, grenades and rivals are drawn in the past."),
    BLENDING("delay=40ms,stall=400ms/3s", "Off, every correction is a jump. Keep changing direction."),
    EXTRAPOLATION("delay=40ms,stall=300ms/2s", "Off, the others freeze as soon as snapshots run out."),
    ADAPTIVE_BUFFER("congested", "Off, the server waits for no late input, so jitter starves it."),
    LENIENCY("delay=40ms,stall=400ms/2s", "Off, a delayed shot gets the next one refused. Hold the trigger."),
    LAG_COMPENSATION("delay=50ms", "Off, projectiles get no head start, so you must lead further."),
    REWIND("delay=80ms", "Off, a rifle's shot is judged in the present, and not as you saw it. Rockets never are.");

    /** A link on which the difference is plain. */
    final String link;

    final String help;

    Mechanism(String link, String help) {
        this.link = link;
        this.help = help;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    boolean isOnServer() {
        return compareTo(ADAPTIVE_BUFFER) >= 0;
    }

    /** Why this is off whatever its switch says, if it is. */
    Optional<String> absence(LoadedGame game, ServerSettings server) {
        Schema schema = game.schema();
        Predicate<Duration> isNothing = time -> Ticks.within(time, game.tickRate()) == 0;
        return switch (this) {
            case ENTITY_PREDICTION -> offIf(!game.layout().predictsOthers(), "This game predicts only your player.");
            case ADAPTIVE_BUFFER -> offIf(server.fixedBufferTicks().isPresent(), "--input-buffer has fixed its depth.");
            case LENIENCY ->
                offIf(
                        schema.actions().stream()
                                .map(action -> schema.leniency(action).orElse(server.fireLeniency()))
                                .allMatch(isNothing),
                        "No action has any, by the game or by --fire-leniency.");
            case LAG_COMPENSATION -> offIf(isNothing.test(server.lagCompensation()), "--lag-compensation allows none.");
            case REWIND -> offIf(isNothing.test(server.maxRewind()), "--max-rewind allows none.");
            default -> Optional.empty();
        };
    }

    static ClientAids clientAids(Set<Mechanism> on) {
        return new ClientAids(
                on.contains(PREDICTION),
                on.contains(ENTITY_PREDICTION),
                on.contains(BLENDING),
                on.contains(EXTRAPOLATION));
    }

    static ServerAids serverAids(Set<Mechanism> on) {
        return new ServerAids(
                on.contains(ADAPTIVE_BUFFER),
                on.contains(LENIENCY),
                on.contains(LAG_COMPENSATION),
                on.contains(REWIND));
    }

    private static Optional<String> offIf(boolean off, String why) {
        return off ? Optional.of(why) : Optional.empty();
    }
}
