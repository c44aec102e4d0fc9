package dev.backblast.internal.swarm;

import dev.backblast.client.ClientListener;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.netcode.ConnectToken;
import dev.backblast.internal.report.Measurements;
import dev.backblast.internal.report.run.Results;
import dev.backblast.internal.swarm.plan.Group;
import dev.backblast.internal.swarm.plan.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/** The seats of one lane, and what their bots have measured. The lane's thread owns it. */
final class Crew {
    /** One correction is shown, so a few bots are enough to film. */
    private static final int FILMED_SEATS = 64;
    /** Joins that were not needed are saved up for no longer than this, so that they never come in a burst. */
    private static final double SAVED_SECONDS = 0.05;

    private static final ClientListener DEAF = new ClientListener() {};

    /**
     * How the seats stand.
     *
     * @param joining wanted, and neither playing nor refused
     * @param occupied in any state but empty
     * @param broken whether the generator itself cannot go on
     */
    record Census(int playing, int joining, int refused, int occupied, boolean broken) {
        static final Census NONE = new Census(0, 0, 0, 0, false);

        Census plus(Census other) {
            return new Census(
                    playing + other.playing,
                    joining + other.joining,
                    refused + other.refused,
                    occupied + other.occupied,
                    broken || other.broken);
        }
    }

    private final Rig rig;
    private final Driver.Lane lane;
    private final Results results;
    private final Window window = new Window();
    private final List<Seat> seats = new ArrayList<>();
    private final double joinsPerSecond;
    private double joinsAllowed = 1;
    private OptionalLong startNanos = OptionalLong.empty();
    private boolean broken;

    Crew(Rig rig, Driver.Lane lane, List<Scenario.Place> places, Results results, long nowNanos) {
        this.rig = rig;
        this.lane = lane;
        this.results = results;
        lane.watch(new Lateness(window, results.generator()));
        joinsPerSecond = (double) rig.joinsPerSecond() / rig.driver().lanes().size();
        window.advance(nowNanos);
        // A bot's luck depends on the run's seed and its seat, and not on how seats are split over shards or threads.
        long seed = new SplittableRandom(rig.seed()).nextLong();
        places.forEach(place -> seats.add(new Seat(this, place, seed + place.index())));
    }

    /** Brings the seats closer to a population, which counts the seats of all crews and shards. */
    Census step(long nowNanos, int population) {
        long stepNanos = nowNanos - window.nowNanos();
        joinsAllowed = Math.min(1 + joinsPerSecond * SAVED_SECONDS, joinsAllowed + joinsPerSecond * stepNanos / 1e9);
        int playing = 0;
        int joining = 0;
        int refused = 0;
        int occupied = 0;
        for (Seat seat : seats) {
            boolean wanted = seat.index() < population && !broken;
            try {
                seat.step(nowNanos, stepNanos, wanted);
            } catch (IOException e) {
                results.failGenerator(String.valueOf(e.getMessage()));
                broken = true;
            }
            playing += seat.isPlaying() ? 1 : 0;
            refused += seat.wasRefused() ? 1 : 0;
            joining += wanted && !seat.isPlaying() && !seat.wasRefused() ? 1 : 0;
            occupied += seat.isEmpty() ? 0 : 1;
        }
        window.advance(nowNanos);
        return new Census(playing, joining, refused, occupied, broken);
    }

    void startRun(long warmupNanos) {
        startNanos = OptionalLong.of(window.nowNanos());
        window.takeRecent();
        window.openAt(window.nowNanos() + warmupNanos);
        seats.forEach(seat -> seat.startRun(window.nowNanos()));
    }

    void endRun() {
        window.close();
    }

    void hurry() {
        seats.forEach(seat -> seat.hurry(window.nowNanos()));
    }

    Measurements takeRecent() {
        return window.takeRecent();
    }

    Results finish() {
        seats.forEach(Seat::retire);
        return results;
    }

    Driver.Lane lane() {
        return lane;
    }

    Rig rig() {
        return rig;
    }

    Results results() {
        return results;
    }

    /** When the stages began, once they have. */
    OptionalLong startNanos() {
        return startNanos;
    }

    /** Whether one more bot may start to join now. */
    boolean admit() {
        if (joinsAllowed < 1) {
            return false;
        }
        joinsAllowed--;
        return true;
    }

    Probe probe(Seat seat, String name) {
        return new Probe(window, seat.index() < FILMED_SEATS ? new CorrectionRecorder(name, results) : null);
    }

    Driver.Tether attach(Group group, ConnectToken token, long seed, Probe probe, long firstTickNanos)
            throws IOException {
        BotSpec spec = Objects.requireNonNull(rig.specs().get(group.name()));
        return lane.attach(
                token.servers().get(0), sink -> new Bot(spec, token, seed, DEAF, probe, sink, firstTickNanos));
    }
}
