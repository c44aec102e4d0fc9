package dev.backblast.play;

import dev.backblast.bot.Behavior;
import dev.backblast.bot.BehaviorProvider;
import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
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
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** A game of two weapons, whose rules write down every action. A {@link Marksman} writes down the client's side. */
public final class Armoury implements Game, GameFactory, BehaviorProvider {
    /** One action, as a client triggered it or as the rules got it. Places are along x, and -1 if nobody was seen. */
    record Deed(
            int player,
            int serial,
            Action action,
            int weapon,
            boolean hasted,
            int life,
            int self,
            int target,
            long tick) {}

    static final int MAGAZINE = 30;
    static final int NOBODY = -1;

    static final Field X = Field.of("x", 0, 2_000_000).initially(1_000_000).linear();
    static final Field WEAPON = Field.of("weapon", 0, 1);
    static final Field SPENT = Field.of("spent", 0, MAGAZINE);
    static final Field BUSY = Field.of("busy", 0, 1000);
    static final Field HASTE = Field.flag("haste");
    static final Field LIFE = Field.of("lives", 0, 1 << 20);
    static final Kind PLAYER = Kind.entity(
            "player", Shape.circle(600), X, Field.of("y", 0, 1000).linear(), WEAPON, SPENT, BUSY, HASTE, LIFE);

    static final Field WALK = Field.of("walk", -1, 1);
    static final Field SERIAL = Field.of("serial", 0, 1 << 20).sticky();
    static final Kind INPUT = Kind.input(WALK, SERIAL);

    // The swap comes first, so that the schema's order would put it before a shot of the same frame.
    static final Action SWAP = Action.named("swap");
    static final Action FIRE = Action.named("fire");
    static final Action RELOAD = Action.named("reload");

    final List<Deed> deeds = new ArrayList<>();

    // A test sets these before the match starts.
    Duration cooldown = Duration.ofMillis(100);
    Duration hasted = Duration.ofMillis(50);
    Duration swapCooldown = Duration.ofMillis(300);
    Duration fireDelay = Duration.ZERO;
    boolean needsReloads;
    BiConsumer<Entity, Values> afterMove = (player, input) -> {};
    BiConsumer<World, Entity> onShot = (world, shooter) -> {};
    Consumer<World> onOpen = world -> {};

    private Schema schema;
    private int tickRate;

    /** Adds a player who strafes at 5 m/s. */
    static void addTarget(World world) {
        world.addFiller("target", (self, input) -> {
            input.set(WALK, world.tick() / 37 % 2 == 0 ? -1 : 1);
            return null;
        });
    }

    static void respawn(Entity player) {
        player.respawn();
        player.add(LIFE, 1);
    }

    List<Deed> shots() {
        return deeds.stream().filter(deed -> deed.action == FIRE).toList();
    }

    @Override
    public String name() {
        return "armoury";
    }

    @Override
    public String game() {
        return name();
    }

    @Override
    public List<String> names() {
        return List.of("gunner");
    }

    @Override
    public Behavior create(String name, Game game, RandomGenerator random) {
        return (scene, controls) -> controls.trigger(FIRE);
    }

    @Override
    public Game create(Setup setup) {
        tickRate = setup.tickRate();
        schema = Schema.builder(PLAYER, INPUT, 5)
                .action(SWAP, swapCooldown)
                .action(FIRE, cooldown)
                .action(RELOAD, Duration.ofMillis(500))
                .build();
        return this;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void move(Entity player, Values input) {
        player.add(X, 5000 / tickRate * input.get(WALK));
        player.add(BUSY, -1);
        afterMove.accept(player, input);
    }

    @Override
    public Duration cooldown(EntityView player, Action action) {
        return action == FIRE && player.is(HASTE) ? hasted : schema.cooldown(action);
    }

    @Override
    public boolean allows(EntityView player, Action action) {
        return action == SWAP || (!player.is(BUSY) && (action == RELOAD || player.get(SPENT) < MAGAZINE));
    }

    @Override
    public void perform(Entity player, Action action, Values input) {
        if (action == SWAP) {
            player.set(WEAPON, 1 - player.get(WEAPON));
        } else if (action == RELOAD) {
            player.set(SPENT, 0);
            player.set(BUSY, tickRate * 7 / 10);
        } else {
            player.add(SPENT, needsReloads ? 1 : 0);
            player.set(BUSY, (int) (fireDelay.toMillis() * tickRate / 1000));
        }
    }

    @Override
    public Rules rules(World world) {
        onOpen.accept(world);
        return new Rules() {
            @Override
            public void join(Entity player) {}

            @Override
            public void act(Entity player, Action action, Values input, int lagTicks) {
                Surroundings seen = world.seenBy(player);
                deeds.add(new Deed(
                        player.id(),
                        input.get(SERIAL),
                        action,
                        player.get(WEAPON),
                        player.is(HASTE),
                        seen.self().get(LIFE),
                        seen.self().x(),
                        firstX(seen.entities(PLAYER)),
                        world.tick()));
                if (action == FIRE) {
                    onShot.accept(world, player);
                }
            }

            @Override
            public void tick() {}
        };
    }

    static int firstX(List<EntityView> others) {
        return others.isEmpty() ? NOBODY : others.get(0).x();
    }
}
