package dev.backblast.play;

import dev.backblast.bot.Behavior;
import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A small game in three dimensions with one of everything that members can use, for tests to give rules to. */
public final class Stage implements Game {
    static final Field X = Field.of("x", 0, 200_000).linear();
    static final Field Y = Field.of("y", 0, 200_000).linear();
    static final Field Z = Field.of("z", 0, 200_000).linear();
    static final Field TEAM = Field.of("team", 0, 1);
    static final Field HEALTH = Field.of("health", 0, 100_000).alliesOnly();
    static final Field AMMO = Field.of("ammo", 0, 100_000).initially(100_000).ownerOnly();
    static final Kind PLAYER = Kind.entity3d("player", Shape.circle(600), X, Y, Z, TEAM, HEALTH, AMMO);

    static final Field WALK = Field.of("walk", -1, 1);
    static final Field CLIMB = Field.of("climb", -1, 1).alliesOnly();
    static final Field AIM = Field.angle("aim", 16);
    static final Kind INPUT = Kind.input(WALK, CLIMB, AIM);
    static final Action FIRE = Action.named("fire");

    static final Field LINE = Field.text("line", 200);
    static final Kind SAY = Kind.command("say", LINE);
    static final Field ITEM = Field.of("item", 0, 1000);
    static final Kind BUY = Kind.command("buy", ITEM);
    static final Field HEARD = Field.text("heard", 200);
    static final Kind CHAT = Kind.event("chat", HEARD);

    /** Until this tick of every 200, nobody passes {@link #GATE_X}. */
    static final Field GATE_SHUT = Field.of("gate_shut", 0, 200);

    static final Kind ROOM = Kind.room(GATE_SHUT);
    static final int GATE_X = 3000;

    /** Five metres a second. */
    static final int STEP = 83;

    private final Schema schema;
    private final Function<World, Rules> referee;

    private Stage(Setup setup, Function<World, Rules> referee) {
        this.referee = referee;
        this.schema = Schema.builder(PLAYER, INPUT, 7.1)
                .action(FIRE, Duration.ofMillis(100))
                .command(SAY, 2)
                .command(BUY, 50)
                .event(CHAT)
                .room(ROOM)
                .revision(setup.config().integer("revision", 1, 1, 9))
                .build();
    }

    public static GameFactory factory(Function<World, Rules> referee) {
        return new GameFactory() {
            @Override
            public String name() {
                return "stage";
            }

            @Override
            public Game create(Setup setup) {
                return new Stage(setup, referee);
            }
        };
    }

    /** Uses everything, as a bot in a fuzzed match should. */
    public static Behavior busy() {
        return (scene, controls) -> {
            controls.set(WALK, 1);
            controls.trigger(FIRE);
            if (controls.canSend(SAY)) {
                controls.send(SAY).set(LINE, "héllo");
            }
        };
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void move(Entity player, Values input) {
        player.set(X, X.confine(player.x() + (long) STEP * input.get(WALK)));
        player.set(Z, Z.confine(player.z() + (long) STEP * input.get(CLIMB)));
    }

    @Override
    public void move(Entity player, Values input, Surroundings around) {
        int before = player.x();
        move(player, input);
        if (around.tick() % 200 < around.state().get(GATE_SHUT) && before < GATE_X != player.x() < GATE_X) {
            player.set(X, before);
        }
    }

    @Override
    public boolean allows(EntityView player, Action action) {
        return player.get(AMMO) > 0;
    }

    @Override
    public void perform(Entity player, Action action, Values input) {
        player.add(AMMO, -1);
    }

    @Override
    public Rules rules(World world) {
        return referee.apply(world);
    }

    /** Rules that do nothing, and that pass each line of chat on to the speaker's team. */
    public static class Referee implements Rules {
        protected final World world;
        final List<String> commands = new ArrayList<>();

        public Referee(World world) {
            this.world = world;
        }

        @Override
        public void join(Entity player) {}

        @Override
        public void command(Member from, Kind command, Values values) {
            commands.add(command == SAY ? values.text(LINE) : "item " + values.get(ITEM));
            if (command == SAY) {
                world.emitTo(CHAT, to -> team(to) == team(from)).set(HEARD, values.text(LINE));
            }
        }

        @Override
        public void tick() {}

        private static int team(Member member) {
            Entity player = member.player();
            return player == null ? -1 : player.get(TEAM);
        }
    }
}
