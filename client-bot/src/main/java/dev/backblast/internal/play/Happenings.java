package dev.backblast.internal.play;

import dev.backblast.client.ClientListener;
import dev.backblast.client.Outcome;
import dev.backblast.client.Scene;
import dev.backblast.game.Action;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import dev.backblast.internal.client.ClientObserver;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.message.Stats;
import dev.backblast.internal.server.view.Json;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What has happened to one connection since a page last asked. Beyond {@link #MAX_NOTICES}, the oldest is dropped. */
public final class Happenings implements ClientListener, ClientObserver {
    private static final int MAX_NOTICES = 256;

    /** Something for the page to show. */
    sealed interface Notice {
        Json json();
    }

    /** A player's action, the own one's as soon as it is triggered. */
    record Fired(int player, String action) implements Notice {
        @Override
        public Json json() {
            return new Json().put("type", "fired").put("player", player).put("action", action);
        }
    }

    /** An own action that was animated and never carried out. */
    record Ghost(String action, Outcome outcome) implements Notice {
        @Override
        public Json json() {
            return new Json().put("type", "ghost").put("action", action).put("outcome", outcome);
        }
    }

    record Corrected(double metres) implements Notice {
        @Override
        public Json json() {
            return new Json().put("type", "corrected").put("metres", metres);
        }
    }

    /** An event with a place, or else with no fields at all. */
    record Burst(
            String event, @Nullable Integer x, @Nullable Integer y) implements Notice {
        @Override
        public Json json() {
            return new Json()
                    .put("type", "burst")
                    .put("event", event)
                    .put("x", x)
                    .put("y", y);
        }
    }

    /** Words for a feed. */
    record Line(String label, String text, boolean chat) implements Notice {
        @Override
        public Json json() {
            return new Json()
                    .put("type", "line")
                    .put("label", label)
                    .put("text", text)
                    .put("chat", chat);
        }
    }

    private final ArrayDeque<Notice> notices = new ArrayDeque<>();
    private @Nullable ClientSession session;
    private long ticksReported;
    private long starvedReported;
    private double starvedPercent;
    private String warning = "";

    List<Notice> take() {
        List<Notice> taken = List.copyOf(notices);
        notices.clear();
        return taken;
    }

    /** What holds for the rest of the connection, or else nothing. */
    String warning() {
        return warning;
    }

    /** Adds a line of chat that nobody in the game has said. */
    void say(String label, String text) {
        add(new Line(label, text, true));
    }

    /** Drops all but chat, which alone is still worth showing when a page comes back. */
    public void forgetCues() {
        notices.removeIf(notice -> !(notice instanceof Line line && line.chat));
    }

    /** The share of the ticks between the server's last two reports that had no input. */
    double starvedPercent() {
        return starvedPercent;
    }

    @Override
    public void joined(ClientSession started) {
        session = started;
        ticksReported = 0;
        starvedReported = 0;
    }

    @Override
    public void statsArrived(Stats stats) {
        if (stats.ticks > ticksReported) {
            starvedPercent = 100.0 * (stats.starvedTicks - starvedReported) / (stats.ticks - ticksReported);
            ticksReported = stats.ticks;
            starvedReported = stats.starvedTicks;
        }
    }

    @Override
    public void rolledBack(double metres, boolean snapped) {
        add(new Corrected(metres));
    }

    @Override
    public void actionStarted(Action action) {
        add(new Fired(scene().self().id(), action.name()));
    }

    @Override
    public void actionSettled(Action action, Outcome outcome) {
        if (outcome == Outcome.REFUSED || outcome == Outcome.LOST) {
            add(new Ghost(action.name(), outcome));
        }
    }

    @Override
    public void acted(int playerId, Action action, long tick) {
        add(new Fired(playerId, action.name()));
    }

    /** What has a place or a player would be drawn into the next world. */
    @Override
    public void modeChanging(String mode) {
        notices.removeIf(notice -> !(notice instanceof Line));
    }

    @Override
    public void serverClosing(Duration timeLeft) {
        warning = "The server is shutting down. You will be disconnected within " + timeLeft.toSeconds() + " s.";
    }

    @Override
    public void event(Kind kind, Values values, long tick) {
        Integer x = valueOf("x", kind, values);
        Integer y = valueOf("y", kind, values);
        boolean chat = kind.fields().stream().anyMatch(Field::isText);
        if (!chat && (kind.fields().isEmpty() || (x != null && y != null))) {
            add(new Burst(kind.name(), x, y));
            return;
        }
        // Who said what needs no names of fields, and neither does who did it to whom.
        boolean onlyPlayers = kind.fields().stream().allMatch(Happenings::isPlayer);
        String text = kind.fields().stream()
                .map(field -> describe(field, values, !chat && !onlyPlayers))
                .collect(Collectors.joining(chat ? ": " : onlyPlayers ? " → " : ", "));
        add(new Line(kind.name(), text, chat));
    }

    private String describe(Field field, Values values, boolean named) {
        if (field.isText()) {
            return values.text(field);
        }
        int value = values.get(field);
        if (!isPlayer(field)) {
            return field.name() + " " + value;
        }
        String name = value == 0 ? "nobody" : scene().players().getOrDefault(value, "#" + value);
        return named ? field.name() + " " + name : name;
    }

    /** A field with the range of an id is taken to hold one. */
    private static boolean isPlayer(Field field) {
        return field.min() == 0 && field.max() == EntityView.MAX_ID;
    }

    private static @Nullable Integer valueOf(String name, Kind kind, Values values) {
        return kind.fields().stream()
                .filter(field -> field.name().equals(name) && !field.isText())
                .findFirst()
                .map(values::get)
                .orElse(null);
    }

    private Scene scene() {
        return Objects.requireNonNull(session).scene();
    }

    private void add(Notice notice) {
        if (notices.size() == MAX_NOTICES) {
            notices.removeFirst();
        }
        notices.addLast(notice);
    }
}
