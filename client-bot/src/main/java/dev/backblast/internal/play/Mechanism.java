package dev.backblast.internal.play;

import dev.backblast.internal.client.ClientAids;
import dev.backblast.internal.server.core.input.ServerAids;
import java.util.Locale;
import java.util.Set;

/** What a person can switch off to feel the difference. */
enum Mechanism {
    PREDICTION(false, "Off, you move only when the server's answer is drawn."),
    ENTITY_PREDICTION(false, "Off, balls, grenades and rivals are drawn in the past, even if the game predicts them."),
    BLENDING(false, "Off, every correction of what is predicted is a jump."),
    EXTRAPOLATION(false, "Off, the others freeze as soon as snapshots run out."),
    ADAPTIVE_BUFFER(true, "Off, the server waits for no late input, so jitter starves it."),
    LENIENCY(true, "Off, a delayed shot can get the next one refused."),
    LAG_COMPENSATION(true, "Off, rockets get no head start and shots are not rewound.");

    final boolean onServer;
    final String help;

    Mechanism(boolean onServer, String help) {
        this.onServer = onServer;
        this.help = help;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    static ClientAids clientAids(Set<Mechanism> on) {
        return new ClientAids(
                on.contains(PREDICTION),
                on.contains(ENTITY_PREDICTION),
                on.contains(BLENDING),
                on.contains(EXTRAPOLATION));
    }

    static ServerAids serverAids(Set<Mechanism> on) {
        return new ServerAids(on.contains(ADAPTIVE_BUFFER), on.contains(LENIENCY), on.contains(LAG_COMPENSATION));
    }
}
