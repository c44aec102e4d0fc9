package dev.backblast.game;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that the netcode knows of a game's state. Delta coding, rollback, interpolation and the live view run on it. */
public final class Schema {
    private final List<Kind> entities;
    private final Set<Kind> predicted;
    private final Set<Kind> predictedByOwner;
    private final Kind input;
    private final List<Kind> events;
    private final Map<Action, Duration> cooldowns;
    private final List<Action> actions;
    private final Map<Action, Duration> leniencies;
    private final Map<Kind, Integer> commandRates;
    private final List<Kind> commands;
    private final @Nullable Kind room;
    private final List<Scenery> scenery;
    private final int unitsPerMetre;
    private final double topSpeed;
    private final int revision;

    private Schema(Builder builder) {
        entities = List.copyOf(builder.entities);
        predicted = Set.copyOf(builder.predicted);
        predictedByOwner = Set.copyOf(builder.predictedByOwner);
        input = builder.input;
        events = List.copyOf(builder.events);
        cooldowns = Map.copyOf(builder.cooldowns);
        actions = List.copyOf(builder.cooldowns.keySet());
        leniencies = Map.copyOf(builder.leniencies);
        commandRates = Map.copyOf(builder.commandRates);
        commands = List.copyOf(builder.commandRates.keySet());
        room = builder.room;
        scenery = List.copyOf(builder.scenery);
        unitsPerMetre = builder.unitsPerMetre;
        topSpeed = builder.topSpeed;
        revision = builder.revision;
    }

    /**
     * Starts a schema.
     *
     * @param topSpeed the fastest that a player ever moves, in metres per second: corrections are paced by it, and
     *     glitches judged against it
     */
    public static Builder builder(Kind player, Kind input, double topSpeed) {
        return new Builder(player, input, topSpeed);
    }

    public Kind player() {
        return entities.get(0);
    }

    public Kind input() {
        return input;
    }

    /** Every kind of entity, the player's first. */
    public List<Kind> entities() {
        return entities;
    }

    /** Whether everyone {@linkplain Builder#predicted predicts} a kind. */
    public boolean isPredicted(Kind kind) {
        return predicted.contains(kind);
    }

    public boolean isPredictedByOwner(Kind kind) {
        return predictedByOwner.contains(kind);
    }

    public List<Kind> events() {
        return events;
    }

    public List<Action> actions() {
        return actions;
    }

    public Duration cooldown(Action action) {
        Duration cooldown = cooldowns.get(action);
        if (cooldown == null) {
            throw new IllegalArgumentException("action '" + action + "' is not in the schema");
        }
        return cooldown;
    }

    /** An action's own leniency. Without one, it has the server's {@code --fire-leniency}. */
    public Optional<Duration> leniency(Action action) {
        return Optional.ofNullable(leniencies.get(action));
    }

    public List<Kind> commands() {
        return commands;
    }

    /** How many commands of a kind the rules get from one member in a second. */
    public int perSecond(Kind command) {
        Integer rate = commandRates.get(command);
        if (rate == null) {
            throw new IllegalArgumentException("command '" + command + "' is not in the schema");
        }
        return rate;
    }

    /** The room-wide fields, if the game has any. */
    public Optional<Kind> room() {
        return Optional.ofNullable(room);
    }

    /** The player's {@linkplain Field#score scores}. */
    public List<Field> scores() {
        return player().fields().stream().filter(Field::isScore).collect(Collectors.toList());
    }

    public List<Scenery> scenery() {
        return scenery;
    }

    public int unitsPerMetre() {
        return unitsPerMetre;
    }

    /** In metres per second. */
    public double topSpeed() {
        return topSpeed;
    }

    public int revision() {
        return revision;
    }

    /** Collects the parts of a schema. */
    public static final class Builder {
        private final List<Kind> entities = new ArrayList<>();
        private final List<Kind> predicted = new ArrayList<>();
        private final List<Kind> predictedByOwner = new ArrayList<>();
        private final Kind input;
        private final List<Kind> events = new ArrayList<>();
        private final Map<Action, Duration> cooldowns = new LinkedHashMap<>();
        private final Map<Action, Duration> leniencies = new LinkedHashMap<>();
        private final Map<Kind, Integer> commandRates = new LinkedHashMap<>();
        private @Nullable Kind room;
        private final List<Scenery> scenery = new ArrayList<>();
        private final double topSpeed;
        private int unitsPerMetre = 1000;
        private int revision = 1;

        private Builder(Kind player, Kind input, double topSpeed) {
            this.entities.add(player);
            this.input = input;
            this.topSpeed = topSpeed;
        }

        public Builder entity(Kind kind) {
            entities.add(kind);
            return this;
        }

        /**
         * Has every player who sees an entity of this kind draw it in the present, as it draws itself: a ball, a
         * platform or a door. {@link Game#step} moves it. For the player's own kind, clients repeat each other
         * player's last input, which suits games in which contact matters more than aim.
         */
        public Builder predicted(Kind kind) {
            predicted.add(known(kind));
            return this;
        }

        /**
         * Has the player whose {@link Game#launch} made an entity of this kind draw it in the present: a grenade or a
         * bolt. {@link Game#step} moves it, and the others draw it in the past.
         */
        public Builder predictedByOwner(Kind kind) {
            predictedByOwner.add(known(kind));
            return this;
        }

        public Builder event(Kind kind) {
            events.add(kind);
            return this;
        }

        /** Adds an action. Its cooldown keeps any fraction of a tick, and {@link Game#cooldown} may vary it. */
        public Builder action(Action action, Duration cooldown) {
            cooldowns.put(action, cooldown);
            return this;
        }

        /** How early the server lets one action's shots be, up to 2 s, in place of its {@code --fire-leniency}. */
        public Builder leniency(Action action, Duration leniency) {
            leniencies.put(action, leniency);
            return this;
        }

        /** Adds a command, of which each member may send 1 to 100 a second. More wait for their turn. */
        public Builder command(Kind kind, int perSecond) {
            commandRates.put(kind, perSecond);
            return this;
        }

        /** Sets the {@linkplain Kind#room room-wide fields}. */
        public Builder room(Kind kind) {
            room = kind;
            return this;
        }

        public Builder scenery(Scenery piece) {
            scenery.add(piece);
            return this;
        }

        /** The scale of positions. The default is 1,000: millimetres. */
        public Builder unitsPerMetre(int units) {
            unitsPerMetre = units;
            return this;
        }

        /** Raise this when what is predicted changes and the fields do not, so that older clients are refused. */
        public Builder revision(int number) {
            revision = number;
            return this;
        }

        /** Makes the schema, or throws an exception that names the part that the netcode cannot carry. */
        public Schema build() {
            Schema schema = new Schema(this);
            for (Action action : leniencies.keySet()) {
                schema.cooldown(action);
            }
            SchemaLimits.check(schema);
            return schema;
        }

        private Kind known(Kind kind) {
            if (!entities.contains(kind)) {
                throw new IllegalArgumentException(
                        "schema: '" + kind + "' cannot be predicted before it is added with entity()");
            }
            return kind;
        }
    }
}
