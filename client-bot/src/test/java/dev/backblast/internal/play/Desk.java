package dev.backblast.internal.play;

import dev.backblast.client.Scene;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.harness.Harness;
import dev.backblast.internal.server.core.room.Room;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;

/** A person at a 60 Hz display, playing {@link Corridor} against one bot in virtual time. */
final class Desk {
    static final long FRAME_NANOS = 16_666_667;

    final Corridor game = new Corridor();
    final Harness harness = Harness.virtual(game.setup());
    final Pilot pilot;
    final List<Happenings.Notice> notices = new ArrayList<>();
    private final Opponents bots;

    Desk(String link) {
        this(link, true);
    }

    /** Joins, and lets the buffer find its depth. */
    Desk(String link, boolean ownServer) {
        pilot = new Pilot(game.plan(link), ownServer ? harness : Harness.remote(harness.tokens(), harness.networks()));
        bots = new Opponents(game.plan(link), harness);
        play(300);
        notices.clear();
    }

    void play(int frames, String... keys) {
        for (int i = 0; i < frames; i++) {
            harness.runUntil(harness.nowNanos() + FRAME_NANOS);
            pilot.frame(new Hands(List.of(keys), OptionalDouble.empty()), harness.nowNanos());
            notices.addAll(pilot.client().happenings().take());
            pilot.room().ifPresent(bots::gatherIn);
        }
    }

    /** Lets time pass with no page. */
    void leaveFor(Duration time) {
        harness.runUntil(harness.nowNanos() + time.toNanos());
    }

    /** How far something is drawn to move on each of the next frames. */
    List<Integer> steps(int frames, Function<Scene, EntityView> watched, String... keys) {
        List<Integer> steps = new ArrayList<>();
        for (int i = 0; i < frames; i++) {
            int before = watched.apply(session().scene()).x();
            play(1, keys);
            steps.add(watched.apply(session().scene()).x() - before);
        }
        return steps;
    }

    <T> List<T> noticed(Class<T> type) {
        return notices.stream().filter(type::isInstance).map(type::cast).toList();
    }

    ClientSession session() {
        return pilot.session().orElseThrow();
    }

    Room room() {
        return Objects.requireNonNull(harness.server()).ask(core -> core.rooms().get(0));
    }

    /** The person, as the server has her. */
    Entity onServer() {
        return Objects.requireNonNull(
                room().world().find(session().scene().self().id()));
    }

    /** Lets the bots get over their gentle start. */
    Desk warmedUp() {
        leaveFor(Duration.ofMinutes(6));
        play(60);
        notices.clear();
        return this;
    }
}
