package dev.backblast.internal.server.view;

import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import java.util.List;

/** One job of one key. {@link dev.backblast.game.PlayHints} describes each. */
public sealed interface Binding {
    String key();

    /** The job, as the page lists it. The keys for the two ends of a field share one, unless it is named for a direction. */
    String label();

    /** Which of the four kinds it is. In a browser, classes have no names to tell it by. */
    default String job() {
        return this instanceof Hold
                ? "hold"
                : this instanceof Turn ? "turn" : this instanceof Trigger ? "trigger" : "command";
    }

    record Hold(String key, Field field, int value) implements Binding {
        /** An axis that is named for one direction has the opposite one at its low end. */
        private static final List<String> OPPOSITES =
                List.of("forward", "back", "left", "right", "up", "down", "north", "south", "east", "west");

        @Override
        public String label() {
            boolean atAnEnd = value != field.initial() && (value == field.min() || value == field.max());
            int direction = OPPOSITES.indexOf(field.name());
            if (atAnEnd && value < 0 && direction >= 0) {
                return OPPOSITES.get(direction ^ 1);
            }
            return atAnEnd && !field.isSticky() ? field.name() : field.name() + " " + value;
        }
    }

    record Turn(String key, Field field, int perSecond) implements Binding {
        @Override
        public String label() {
            return field.name();
        }
    }

    record Trigger(String key, Action action) implements Binding {
        @Override
        public String label() {
            return action.name();
        }
    }

    record Command(String key, Kind command) implements Binding {
        @Override
        public String label() {
            return command.name();
        }
    }
}
