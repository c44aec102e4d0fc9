package dev.backblast.internal.swarm;

import dev.backblast.client.ClientState;
import dev.backblast.internal.bot.Bot;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.harness.RunningBot;
import dev.backblast.internal.harness.Ticket;
import dev.backblast.internal.harness.TokenSource;
import dev.backblast.internal.harness.WrongGame;
import dev.backblast.internal.measure.CorrectionRecorder;
import dev.backblast.internal.measure.Measurements;
import dev.backblast.internal.measure.Meter;
import dev.backblast.internal.measure.Recorder;
import dev.backblast.internal.swarm.plan.Group;
import dev.backblast.internal.swarm.plan.Scenario;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * The place of one bot at a time. A bot that loses its connection comes back with a fresh token, and one that leaves
 * by churn is followed by a new bot.
 *
 * <pre>
 * EMPTY -> FETCHING -> CONNECTING -> PLAYING -> SETTLING -> LEAVING -> EMPTY
 * </pre>
 */
final class Seat {
    private static final long RETRY_NANOS = 1_000_000_000L;
    /** A little over a token's timeout, so that a silent server ends the wait by dropping the bot. */
    private static final long SETTLE_NANOS = 12_000_000_000L;

    private static final long LEAVE_NANOS = 1_000_000_000L;
    private static final long NEVER = Long.MAX_VALUE;
    private static final int SEAT_BITS = 20;
    private static final int GENERATION_BITS = 20;
    /** One correction is shown, so a few bots are enough to film. */
    private static final int FILMED_SEATS = 64;

    private enum State {
        EMPTY,
        FETCHING,
        CONNECTING,
        PLAYING,
        SETTLING,
        LEAVING
    }

    private final SwarmWorker worker;
    final Scenario.Place place;
    private final SplittableRandom random;
    private State state = State.EMPTY;
    private long sinceNanos;
    private long joinAtNanos = Long.MIN_VALUE;
    private long leaveAtNanos = NEVER;

    private int generation;
    private boolean asked;
    private boolean answered;
    /** Whether its last attempt to connect failed. */
    private boolean refused;

    private @Nullable Recorder recorder;
    private @Nullable CompletableFuture<Ticket> token;
    private @Nullable RunningBot running;

    Seat(SwarmWorker worker, Scenario.Place place, long seed) {
        this.worker = worker;
        this.place = place;
        random = new SplittableRandom(seed);
    }

    void addMeasuredTo(Measurements total) {
        if (recorder != null) {
            total.add(recorder.measurements());
        }
    }

    void countIn(Census census, boolean wanted) {
        boolean playing = state == State.PLAYING || state == State.SETTLING;
        census.playing += playing ? 1 : 0;
        census.refused += refused ? 1 : 0;
        census.occupied += state == State.EMPTY ? 0 : 1;
        census.joining += wanted && !playing && !refused ? 1 : 0;
        census.unanswered += wanted && !answered ? 1 : 0;
        census.unasked += wanted && !asked ? 1 : 0;
    }

    void listBotIn(Map<String, RunningBot> bots) {
        if (running != null) {
            bots.put(name(), running);
        }
    }

    void startRun(long nowNanos) {
        if (running != null) {
            bot().startRun(nowNanos);
        }
        if (state == State.PLAYING) {
            planDeparture(nowNanos);
        }
    }

    /** Moves the seat's bot on, given whether the population includes the seat. */
    void step(long nowNanos, boolean wanted) {
        if (running != null) {
            bot().meter().countTime(nowNanos);
        }
        if (running != null && state != State.LEAVING && bot().client().state() == ClientState.ENDED) {
            if (bot().client().lost()) {
                lose(running.port().trouble().orElse(bot().client().endReason()), nowNanos);
            } else {
                enter(State.LEAVING, nowNanos);
            }
        }
        switch (state) {
            case EMPTY -> {
                if (!wanted) {
                    retire();
                } else if (nowNanos >= joinAtNanos && worker.admit(asked)) {
                    requestToken(nowNanos);
                    connect(nowNanos);
                }
            }
            case FETCHING -> {
                if (wanted) {
                    connect(nowNanos);
                } else {
                    enter(State.EMPTY, nowNanos);
                }
            }
            case CONNECTING -> {
                if (bot().client().state() == ClientState.PLAYING) {
                    play(nowNanos);
                } else if (!wanted) {
                    leave(nowNanos);
                }
            }
            case PLAYING -> {
                if (!wanted || nowNanos >= leaveAtNanos) {
                    bot().settle();
                    enter(State.SETTLING, nowNanos);
                }
            }
            case SETTLING -> {
                // Hearing from the server once more shows that the connection lasted to the end.
                if ((bot().settled() && bot().heardNanos() >= sinceNanos) || nowNanos - sinceNanos >= SETTLE_NANOS) {
                    leave(nowNanos);
                }
            }
            case LEAVING -> {
                // The goodbye follows the last commands, and has the link to cross.
                sinceNanos = bot().client().hasHungUp() ? sinceNanos : nowNanos;
                if (bot().nextWakeNanos() == NEVER || nowNanos - sinceNanos >= LEAVE_NANOS) {
                    detach(nowNanos);
                    retire();
                }
            }
        }
    }

    /** Leaves without waiting for shots under way. */
    void hurry(long nowNanos) {
        if (running != null && state != State.LEAVING) {
            leave(nowNanos);
        }
    }

    /** Hands in the results of the seat's bot, if it has one. */
    void retire() {
        if (recorder != null) {
            worker.results.addBot(name(), place.group().name(), recorder.measurements());
            recorder = null;
            leaveAtNanos = NEVER;
            generation++;
        }
    }

    /** Seats are numbered over all shards, so no two bots of a run share a client id. One that comes back keeps its own. */
    private void requestToken(long nowNanos) {
        Group group = place.group();
        if (recorder == null) {
            recorder = worker.newRecorder(group.name());
        }
        long id = ((long) worker.runNumber << SEAT_BITS | place.index()) << GENERATION_BITS
                | (generation & (1 << GENERATION_BITS) - 1);
        boolean nameFits = name().getBytes(StandardCharsets.UTF_8).length <= UserData.MAX_TEXT_BYTES;
        UserData wish = group.wish().named(nameFits ? name() : "bot-" + place.index());
        token = worker.harness
                .tokens()
                .issue(new TokenSource.Request(id & Long.MAX_VALUE, wish, group.name(), place.turn()));
        enter(State.FETCHING, nowNanos);
    }

    private void connect(long nowNanos) {
        if (token == null
                || !token.isDone()
                || !worker.network.mayDial(place.group().via())) {
            return;
        }
        // Each bot starts at its own moment within a step, and so keeps its own phase of the tick.
        long startNanos = worker.network.nowNanos() + (long) (random.nextDouble() * Swarm.STEP_NANOS);
        try {
            start(token.join(), random.nextLong(), Objects.requireNonNull(recorder), startNanos);
            enter(State.CONNECTING, nowNanos);
        } catch (CompletionException e) {
            lose(String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()), nowNanos);
        }
        token = null;
    }

    private void start(Ticket ticket, long seed, Recorder into, long atNanos) {
        boolean filmed = place.index() < FILMED_SEATS;
        Meter meter = new Meter(into, filmed ? new CorrectionRecorder(name(), into, worker.results::offer) : null);
        worker.harness.offerToFilm(meter, name());
        running = new RunningBot(
                worker.network,
                worker.network.open(ticket, place.group().via()),
                worker.lateness,
                sink -> new Bot(
                        place.group().bot(), worker.game, ticket.token(), seed, Bot.DEAF, meter, sink, atNanos));
        running.onFailure(worker::botFailed);
        worker.startNanos.ifPresent(bot()::startRun);
    }

    private void play(long nowNanos) {
        if (leaveAtNanos == NEVER && worker.startNanos.isPresent()) {
            planDeparture(nowNanos);
        }
        refused = false;
        enter(State.PLAYING, nowNanos);
    }

    /** A seat's first bot is taken to be part of the way through its stay, or the first wave would leave together. */
    private void planDeparture(long nowNanos) {
        long stayNanos = place.group().churn().toNanos();
        if (stayNanos > 0) {
            leaveAtNanos = nowNanos + (long) (stayNanos * (random.nextDouble() + (generation == 0 ? 0 : 0.5)));
        }
    }

    private void lose(String reason, long nowNanos) {
        if (running != null && bot().client().hasPlayed()) {
            worker.results.fail("a bot was dropped: " + reason, 1);
        } else if (!refused) {
            refused = true;
            worker.results.fail("a bot could not connect: " + WrongGame.withRemedy(reason, "the bots"), 1);
        }
        joinAtNanos = nowNanos + (long) (RETRY_NANOS * (0.5 + random.nextDouble()));
        detach(nowNanos);
    }

    private void leave(long nowNanos) {
        Objects.requireNonNull(running).leave();
        enter(State.LEAVING, nowNanos);
    }

    private void detach(long nowNanos) {
        if (running != null) {
            running.port().close();
            running = null;
        }
        enter(State.EMPTY, nowNanos);
    }

    private void enter(State next, long nowNanos) {
        asked = true;
        answered |= next != State.FETCHING && next != State.CONNECTING;
        state = next;
        sinceNanos = nowNanos;
    }

    private String name() {
        return place.group().name() + "-" + place.inGroup() + (generation == 0 ? "" : "." + generation);
    }

    private Bot bot() {
        return Objects.requireNonNull(running).bot();
    }
}
