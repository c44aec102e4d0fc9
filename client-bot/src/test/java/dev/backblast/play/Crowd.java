package dev.backblast.play;

import dev.backblast.client.ClientState;
import dev.backblast.play.Visit.Person;
import dev.backblast.testkit.BotBuilder;
import dev.backblast.testkit.Match;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The people who come to the {@link Hideout}'s rooms, and all the ways in which they go and come back. */
final class Crowd {
    /** A token's timeout is 10 s, but a disturbed client may have been silent for some of that when it crashes. */
    private static final int SURE_TIMEOUT_SECONDS = 4;

    /** The one with no name stands for whichever room the server chooses. */
    private static final List<String> ROOMS =
            IntStream.range(0, 12).mapToObj(i -> i == 0 ? "" : "r" + i).toList();

    private final Match match;
    private final Chaos chaos;
    private final Duration grace;
    private final List<Visit> visits;
    private final List<Visit> away = new ArrayList<>();

    Crowd(Match match, Chaos chaos, Duration grace, List<Visit> visits) {
        this.match = match;
        this.chaos = chaos;
        this.grace = grace;
        this.visits = visits;
    }

    /** Sends a player to each room that has fewer than two people. */
    void fillRooms() {
        for (String room : ROOMS) {
            if (living().stream()
                            .filter(visit -> visit.person.room().equals(room))
                            .count()
                    < 2) {
                arrive(room, false);
            }
        }
    }

    /** Makes one thing happen to somebody. */
    void stir() {
        Visit visit = chaos.any(living());
        int choice = chaos.random.nextInt(20);
        if (choice >= 12 || visit.bot.state() != ClientState.PLAYING) {
            chaos.disturb(match, visit.bot);
            return;
        }
        switch (choice) {
            case 0, 1 -> arrive(visit.person.room(), choice == 0);
            case 2 -> {
                visit.abandoned = true;
                visit.left = true;
                visit.mayLoseSeat = () -> true;
                visit.bot.leave();
            }
            case 3 -> visit.room.kickSoon(visit);
            case 4 -> {
                if (chaos.random.nextBoolean()) {
                    visit.room.closeSoon();
                }
            }
            case 5, 6, 7 -> crash(visit);
            case 8, 9 -> {
                if (!away.isEmpty()) {
                    comeBack(away.remove(chaos.random.nextInt(away.size())));
                }
            }
            default -> comeBack(visit);
        }
    }

    List<Visit> living() {
        return visits.stream().filter(Visit::shouldLive).toList();
    }

    private void crash(Visit visit) {
        long heldUntil = match.ticks() + (SURE_TIMEOUT_SECONDS + grace.toSeconds()) * chaos.tickRate;
        visit.abandoned = true;
        visit.mayLoseSeat = () -> match.ticks() >= heldUntil;
        visit.bot.crash();
        away.add(visit);
    }

    private void arrive(String room, boolean spectator) {
        connect(new Person(visits.size() + 1, room, spectator), null);
    }

    /** If the old connection still lives, this takes its seat over. */
    private void comeBack(Visit old) {
        old.abandoned = true;
        connect(old.person, old);
    }

    private void connect(Person person, Visit previous) {
        Visit visit = new Visit(visits.size(), person, previous, chaos.random.split());
        visits.add(visit);
        BotBuilder bot = chaos.bot(match)
                .behavior(visit)
                .clientId(person.clientId())
                .room(person.room())
                .data(ByteBuffer.allocate(Integer.BYTES).putInt(visit.number).array())
                // Only a quick return could gain from limits that began afresh.
                .link(previous != null && chaos.random.nextBoolean() ? "delay=5ms" : chaos.link(0));
        visit.bot = (person.spectator() ? bot.spectator() : bot).connect();
    }
}
