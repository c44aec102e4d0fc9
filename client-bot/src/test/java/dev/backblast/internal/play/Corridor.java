package dev.backblast.internal.play;

import dev.backblast.client.ClientOptions;
import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.MutableValues;
import dev.backblast.game.PlayHints;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.bot.Behaviors;
import dev.backblast.internal.bot.BotSpec;
import dev.backblast.internal.client.SharedGame;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.link.LinkSpec;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A small game with one of everything, which writes down what its server does. It chooses no keys unless told to. */
final class Corridor implements GameFactory, Game {
    static final int STEP = 100;
    static final Field RUN = Field.of("run", -1, 1);
    static final Field AIM = Field.angle("aim");
    static final Field PITCH = Field.of("pitch", -1000, 1000).sticky();
    static final Kind INPUT = Kind.input(RUN, AIM, PITCH);
    static final Field X = Field.of("x", -(1 << 27), 1 << 27).linear();
    static final Field HEALTH = Field.of("health", 0, 100).initially(80);
    static final Field AMMO = Field.of("ammo", 0, 30).initially(12).ownerOnly();
    static final Field SHOTS = Field.score("shots");
    static final Kind RUNNER = Kind.entity(
            "runner", Shape.circle(400), X, Field.of("y", -1000, 1000).linear(), HEALTH, AMMO, SHOTS);
    static final Action FIRE = Action.named("fire");
    static final Field LINE = Field.text("line", 40);
    static final Kind SAY = Kind.command("say", LINE);
    static final Field ROUNDS = Field.of("rounds", 1, 30);
    static final Kind BUY = Kind.command("buy", ROUNDS);
    static final Kind RESIGN = Kind.command("resign");
    static final Field SPEAKER = Field.of("speaker", 0, EntityView.MAX_ID);
    static final Field WORDS = Field.text("words", 40);
    static final Kind CHAT = Kind.event("chat", SPEAKER, WORDS);
    private static final Schema SCHEMA = Schema.builder(RUNNER, INPUT, 6)
            .room(Kind.room(Field.of("lap", 0, 9).initially(3)))
            .action(FIRE, Duration.ofMillis(600))
            .command(SAY, 2)
            .command(BUY, 2)
            .command(RESIGN, 1)
            .event(CHAT)
            .build();

    record Shot(String by, int headStartTicks, long rewoundTicks) {}

    final List<Shot> shots = new CopyOnWriteArrayList<>();
    Consumer<PlayHints> chooser = hints -> {};
    private final Schema schema;

    Corridor() {
        this(SCHEMA);
    }

    /** With another schema, it is good only for choosing keys. */
    Corridor(Schema schema) {
        this.schema = schema;
    }

    @Override
    public String name() {
        return "corridor";
    }

    @Override
    public Game create(Setup setup) {
        return this;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void move(Entity player, Values input) {
        player.add(X, STEP * input.get(RUN));
    }

    @Override
    public void hints(PlayHints hints) {
        chooser.accept(hints);
    }

    @Override
    public Rules rules(World world) {
        return new Rules() {
            @Override
            public void join(Entity player) {}

            @Override
            public void tick() {}

            @Override
            public void act(Entity player, Action action, Values input, int lagTicks) {
                player.add(SHOTS, 1);
                shots.add(new Shot(
                        world.member(player).name(),
                        lagTicks,
                        world.tick() - world.seenBy(player).tick()));
            }

            @Override
            public void command(Member from, Kind command, Values values) {
                Entity player = Objects.requireNonNull(from.player());
                if (command.equals(SAY)) {
                    MutableValues chat = world.emit(CHAT);
                    chat.set(SPEAKER, player.id());
                    chat.set(WORDS, values.text(LINE));
                } else if (command.equals(BUY)) {
                    player.add(AMMO, values.get(ROUNDS));
                } else {
                    world.close("<b>" + from.name() + "</b> gave up.");
                }
            }
        };
    }

    /** Ada, and a bot that runs to the right and fires. */
    PlayPlan plan(String link) {
        Behaviors.Choice runner = new Behaviors.Choice("runner", (game, random) -> (scene, controls) -> {
            controls.set(RUN, 1);
            controls.trigger(FIRE);
        });
        BotSpec bot =
                new BotSpec(runner, ClientOptions.defaults(), BotSpec.EVERY_TICK, 0, LinkSpec.NONE, LinkSpec.NONE);
        return new PlayPlan(
                new SharedGame(this),
                new UserData("", "Ada"),
                ClientOptions.defaults(),
                LinkSpec.parse(link),
                List.of(bot),
                1);
    }

    ServerSetup setup() {
        return new ServerSetup(ServerSettings.DEFAULTS, new LoadedGame(this, 60, ConfigTree.EMPTY), 1);
    }
}
