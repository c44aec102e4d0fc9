package dev.backblast.play;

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
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/**
 * A game in which a leak gives itself away. Every entity carries the age of its room, once in public and once for
 * allies, and sight follows from that age alone. So whoever holds an entity can tell whether it was meant to.
 */
final class Hideout implements Game, GameFactory {
    /** The fields that the player and the mine both have. A field belongs to one kind, so each has its own. */
    record Marks(Field x, Field y, Field age, Field alliedAge) {
        private Marks() {
            this(
                    Field.of("x", 0, 20_000).linear(),
                    Field.of("y", 0, 20_000).linear(),
                    Field.of("age", 0, MAX_COUNT),
                    Field.of("allied_age", 0, MAX_COUNT).alliesOnly());
        }

        static Marks of(EntityView entity) {
            return entity.kind() == PLAYER ? ON_PLAYER : ON_MINE;
        }
    }

    private static final int MAX_COUNT = 1 << 20;
    private static final List<Sight> SIGHTS = List.of(Sight.values());

    static final Marks ON_PLAYER = new Marks();
    static final Field SPENT = Field.of("spent", 0, MAX_COUNT).ownerOnly();
    static final Kind PLAYER = Kind.entity(
            "player", Shape.circle(300), ON_PLAYER.x, ON_PLAYER.y, ON_PLAYER.age, ON_PLAYER.alliedAge, SPENT);
    static final Marks ON_MINE = new Marks();
    static final Kind MINE =
            Kind.entity("mine", Shape.circle(100), ON_MINE.x, ON_MINE.y, ON_MINE.age, ON_MINE.alliedAge);
    static final List<Kind> ENTITIES = List.of(PLAYER, MINE);

    static final Field WALK = Field.of("walk", -1, 1);
    static final Field WIND = Field.of("wind", 0, 50);
    static final Action LAY = Action.named("lay");
    static final Action STRIKE = Action.named("strike");

    static final Field SAID = Field.text("said", 100);
    static final Kind SAY = Kind.command("say", SAID);
    static final Field ORDERED = Field.text("ordered", 20);
    static final Kind ORDER = Kind.command("order", ORDERED);
    static final Field LINE = Field.text("line", 120);
    static final Kind NEWS = Kind.event("news", LINE);

    /** A strike's cooldown outlasts a return, so a limiter that began afresh would show. */
    static final Schema SCHEMA = Schema.builder(PLAYER, Kind.input(WALK), 25)
            .entity(MINE)
            .room(Kind.room(WIND))
            .action(LAY, Duration.ofMillis(500))
            .action(STRIKE, Duration.ofSeconds(4))
            .command(SAY, 3)
            .command(ORDER, 20)
            .event(NEWS)
            .build();

    private final Function<World, Rules> rules;

    Hideout(Function<World, Rules> rules) {
        this.rules = rules;
    }

    /** Each pair changes its sight at a pace of its own, from every tick to never. */
    static Sight sight(int viewerId, int entityId, int age) {
        if (viewerId == entityId) {
            return Sight.ALLIED;
        }
        SplittableRandom pair = new SplittableRandom(((long) viewerId << 20) | entityId);
        int spell = age >> (2 * pair.nextInt(8));
        return SIGHTS.get(new SplittableRandom(pair.nextLong() + spell).nextInt(SIGHTS.size()));
    }

    /**
     * Fails if another's entity shows more than the rules allowed.
     *
     * @param eyes the id of the player through whom the holder looked, at each age of the room
     */
    static void assertNoLeak(IntUnaryOperator eyes, EntityView entity) {
        int age = entity.get(Marks.of(entity).age);
        int alliedAge = entity.get(Marks.of(entity).alliedAge);
        if (age == 0 || sight(eyes.applyAsInt(age), entity.id(), age) == Sight.HIDDEN) {
            throw new AssertionError("a hidden entity has leaked: " + entity);
        }
        if (alliedAge != 0 && sight(eyes.applyAsInt(alliedAge), entity.id(), alliedAge) != Sight.ALLIED) {
            throw new AssertionError("a field for allies has leaked: " + entity);
        }
        if (entity.kind() == PLAYER && entity.get(SPENT) != 0) {
            throw new AssertionError("a field for the owner has leaked: " + entity);
        }
    }

    @Override
    public String name() {
        return "hideout";
    }

    @Override
    public Game create(Setup setup) {
        return this;
    }

    @Override
    public Schema schema() {
        return SCHEMA;
    }

    /** A client's surroundings come from its newest snapshot, so this also checks what it never gets to draw. */
    @Override
    public void move(Entity player, Values input, Surroundings around) {
        // A client also extrapolates the others, among what it sees itself. For those it guesses an end of this range.
        boolean ownEyes = player.get(SPENT) > SPENT.min() && player.get(SPENT) < SPENT.max();
        int step = 100 - around.state().get(WIND);
        for (Kind kind : ENTITIES) {
            for (EntityView other : around.entities(kind)) {
                if (ownEyes) {
                    assertNoLeak(age -> player.id(), other);
                }
                step = Math.abs(other.x() - player.x()) < 500 ? 10 : step;
            }
        }
        player.add(ON_PLAYER.x, step * input.get(WALK));
    }

    @Override
    public void perform(Entity player, Action action, Values input) {
        player.add(SPENT, 1);
    }

    @Override
    public Rules rules(World world) {
        return rules.apply(world);
    }
}
