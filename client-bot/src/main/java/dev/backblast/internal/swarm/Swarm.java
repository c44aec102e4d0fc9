package dev.backblast.internal.swarm;

import dev.backblast.internal.report.Measurements;
import dev.backblast.internal.report.run.Results;
import dev.backblast.internal.swarm.plan.Scenario;
import dev.backblast.internal.swarm.plan.Shard;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One run of a scenario: the first bots get in, the stages play, shots under way settle, and all leave. The calling
 * thread leads, by stepping each lane's {@link Crew} on that lane's own thread.
 */
final class Swarm {
    static final long STEP_NANOS = 20_000_000L;

    /** While nobody is coming or going, a step only looks for dropped bots. */
    private static final long CALM_STEP_NANOS = 100_000_000L;

    private static final long SECOND = 1_000_000_000L;
    /** When some bots are refused and none gets in for a little over a token's timeout, the rest need not try. */
    private static final long GIVE_UP_NANOS = 12 * SECOND;
    /** How long shots may take to settle once the user has asked to stop. */
    private static final long INTERRUPTED_SETTLE_NANOS = 2 * SECOND;

    private final Scenario scenario;
    private final Driver driver;
    private final Progress progress;
    private final BooleanSupplier interrupted;
    private final Results results;
    private final List<Crew> crews = new ArrayList<>();
    private final long begunNanos;
    /** Trails the driver's clock by less than a step, and falls exactly on the run's boundaries. */
    private long nowNanos;

    private Crew.Census census = Crew.Census.NONE;
    private boolean anyGotIn;

    Swarm(Scenario scenario, Shard shard, Rig rig, Results results, Progress progress, BooleanSupplier interrupted) {
        this.scenario = scenario;
        this.progress = progress;
        this.interrupted = interrupted;
        driver = rig.driver();
        this.results = results;
        List<Scenario.Place> places = scenario.places(shard);
        begunNanos = driver.nowNanos();
        nowNanos = begunNanos;
        for (Driver.Lane lane : driver.lanes()) {
            List<Scenario.Place> own = new ArrayList<>();
            for (int i = crews.size(); i < places.size(); i += driver.lanes().size()) {
                own.add(places.get(i));
            }
            crews.add(new Crew(rig, lane, own, new Results(List.of(), List.of()), nowNanos));
        }
    }

    /** Adds what happens to the results. */
    void run() {
        gather();
        if (canGoOn()) {
            play();
        }
        disperse();
        progress.clear();
        ask(Crew::finish).forEach(results::add);
    }

    private void gather() {
        int population = scenario.stages().botsAt(0);
        do {
            step(nowNanos + STEP_NANOS, Long.MAX_VALUE, population);
            progress.joining(census.playing(), census.playing() + census.joining() + census.refused());
        } while (census.joining() > 0 && canGoOn());
    }

    private void play() {
        long startNanos = nowNanos;
        long warmupNanos = scenario.warmup().toNanos();
        long durationNanos = scenario.stages().duration().toNanos();
        tell(crew -> crew.startRun(warmupNanos));
        long elapsed = 0;
        long ghosts = 0;
        for (long second = 0; elapsed < durationNanos && canGoOn(); second++) {
            long secondEnd = Math.min(durationNanos, (second + 1) * SECOND);
            do {
                long boundary = elapsed < warmupNanos ? Math.min(warmupNanos, secondEnd) : secondEnd;
                boolean calm = census.joining() == 0 && census.occupied() == census.playing();
                step(
                        nowNanos + (calm ? CALM_STEP_NANOS : STEP_NANOS),
                        startNanos + boundary,
                        scenario.stages().botsAt(elapsed));
                elapsed = nowNanos - startNanos;
            } while (elapsed < secondEnd && canGoOn());

            List<Measurements> parts = ask(Crew::takeRecent);
            Measurements recent = parts.get(0);
            parts.subList(1, parts.size()).forEach(recent::add);
            results.timeline().record(second, elapsed / 1e9, recent);
            ghosts += elapsed > warmupNanos ? recent.ghostShots() : 0;
            progress.running(elapsed, durationNanos, census.playing(), recent, ghosts);
        }
        tell(Crew::endRun);
    }

    private void disperse() {
        long startNanos = nowNanos;
        do {
            if (interrupted.getAsBoolean() && nowNanos - startNanos >= INTERRUPTED_SETTLE_NANOS) {
                tell(Crew::hurry);
            }
            step(nowNanos + STEP_NANOS, Long.MAX_VALUE, 0);
        } while (census.occupied() > 0);
    }

    private boolean canGoOn() {
        boolean unreachable =
                !anyGotIn && census.refused() > 0 && (census.joining() == 0 || nowNanos - begunNanos >= GIVE_UP_NANOS);
        return !unreachable && !census.broken() && !interrupted.getAsBoolean();
    }

    /** Lets time pass until the next step, or as far as a slow machine has already got, but not beyond the limit. */
    private void step(long nextNanos, long limitNanos, int population) {
        nowNanos = Math.min(limitNanos, Math.max(nextNanos, driver.nowNanos()));
        driver.passUntil(nowNanos);
        census = Crew.Census.NONE;
        for (Crew.Census part : ask(crew -> crew.step(nowNanos, population))) {
            census = census.plus(part);
        }
        anyGotIn |= census.playing() > 0;
    }

    private void tell(Consumer<Crew> order) {
        ask(crew -> {
            order.accept(crew);
            return crew;
        });
    }

    private <T> List<T> ask(Function<Crew, T> question) {
        List<Future<T>> pending = new ArrayList<>();
        crews.forEach(crew -> pending.add(crew.lane().submit(() -> question.apply(crew))));
        List<T> answers = new ArrayList<>();
        try {
            for (Future<T> answer : pending) {
                answers.add(answer.get());
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException("a lane of bots failed", e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while leading a swarm", e);
        }
        return answers;
    }
}
