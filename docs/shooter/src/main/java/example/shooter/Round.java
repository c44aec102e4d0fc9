package example.shooter;

import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.Map;
import java.util.stream.Collectors;

/** The course of a match: rounds with breaks between them, and then a result. Every member is sent its fields. */
public final class Round {
    static final int MAX_ROUNDS = 99;
    private static final int WAGE = 500;

    public static final Field NUMBER = Field.of("round", 0, MAX_ROUNDS);
    public static final Field IN_PLAY = Field.flag("in_play");
    public static final Field SECONDS_LEFT = Field.of("seconds_left", 0, 3600);
    public static final Field RED_WINS = Field.of("red_wins", 0, MAX_ROUNDS);
    public static final Field BLUE_WINS = Field.of("blue_wins", 0, MAX_ROUNDS);
    public static final Kind KIND = Kind.room(NUMBER, IN_PLAY, SECONDS_LEFT, RED_WINS, BLUE_WINS);

    private final World world;
    private final Settings settings;
    private final Roster roster;
    private int ticksLeft;

    Round(World world, Settings settings, Roster roster) {
        this.world = world;
        this.settings = settings;
        this.roster = roster;
    }

    void begin() {
        world.state().add(NUMBER, 1);
        world.state().set(IN_PLAY, true);
        ticksLeft = settings.roundTicks();
        world.entities(Grenade.KIND).forEach(world::remove);
        world.entities(Door.KIND).forEach(door -> door.setTick(Door.OPENS_AT, world.tick() + settings.doorTicks()));
        roster.muster();
        world.players().forEach(soldier -> soldier.add(Soldier.MONEY, WAGE));
    }

    void tick() {
        MutableValues state = world.state();
        ticksLeft--;
        if (state.is(IN_PLAY)) {
            if (ticksLeft == 0 || isWipedOut(Team.RED) || isWipedOut(Team.BLUE)) {
                end(state);
            }
        } else if (ticksLeft == 0) {
            if (isDecided()) {
                String result =
                        "The match is over: red " + state.get(RED_WINS) + ", blue " + state.get(BLUE_WINS) + ".";
                settings.nextMode().ifPresentOrElse(mode -> moveOn(mode, result), () -> world.close(result));
            } else {
                begin();
            }
        }
        state.set(SECONDS_LEFT, (ticksLeft + settings.tickRate() - 1) / settings.tickRate());
    }

    /** The match as it stands, as JSON. One that has ended before it was decided says so. */
    String result(Map<Long, Integer> killsByClientId) {
        String kills = killsByClientId.entrySet().stream()
                .map(entry -> "\"" + entry.getKey() + "\":" + entry.getValue())
                .collect(Collectors.joining(","));
        return "{\"red\":" + world.state().get(RED_WINS) + ",\"blue\":"
                + world.state().get(BLUE_WINS) + ",\"kills\":{" + kills + "}"
                + (isDecided() ? "" : ",\"unfinished\":true") + "}";
    }

    /** A misspelt mode must not fail the room, which would cost the match its result. */
    private void moveOn(String mode, String result) {
        try {
            world.changeMode(mode);
        } catch (IllegalArgumentException e) {
            world.close(result + " The server has no mode '" + mode + "' to go on with.");
        }
    }

    /** The team with more survivors wins the round. */
    private void end(MutableValues state) {
        long lead = survivors(Team.RED) - survivors(Team.BLUE);
        if (lead != 0) {
            state.add(lead > 0 ? RED_WINS : BLUE_WINS, 1);
        }
        state.set(IN_PLAY, false);
        ticksLeft = settings.breakTicks();
    }

    private boolean isDecided() {
        Values state = world.state();
        int mostWins = Math.max(state.get(RED_WINS), state.get(BLUE_WINS));
        return !state.is(IN_PLAY) && (state.get(NUMBER) == settings.rounds() || 2 * mostWins > settings.rounds());
    }

    private boolean isWipedOut(Team team) {
        return survivors(team) == 0 && !roster.of(team).isEmpty();
    }

    private long survivors(Team team) {
        return roster.of(team).stream().filter(Entity::alive).count();
    }
}
