package dev.backblast.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Sight;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The arena, with a record of what the server had it do. The record is independent of the server's own counters. */
final class SpyArena implements GameFactory {
    record Shot(World room, int player, long tick, int aim, int lagTicks, boolean airborne) {}

    final List<Shot> shots = new ArrayList<>();
    int mostStepsInOneTick;

    /** How often the button went down, in a match of one player. */
    int jumpPresses;

    Predicate<EntityView> hidden = entity -> false;
    Consumer<World> onJoin = world -> {};
    Consumer<World> onTick = world -> {};
    Consumer<World> afterTick = world -> {};

    @Override
    public String name() {
        return "arena";
    }

    @Override
    public Game create(Setup setup) {
        Game arena = new ArenaFactory().create(setup);
        return new Game() {
            /** Only the server's instance is asked for rules. It keeps the steps of the tick under way, by player. */
            private final Map<Integer, Integer> steps = new HashMap<>();

            private boolean onServer;
            private boolean jumpDown;

            @Override
            public Schema schema() {
                return arena.schema();
            }

            @Override
            public void move(Entity player, Values input) {
                if (onServer) {
                    mostStepsInOneTick = Math.max(mostStepsInOneTick, steps.merge(player.id(), 1, Integer::sum));
                    jumpPresses += input.is(Arena.JUMP) && !jumpDown ? 1 : 0;
                    jumpDown = input.is(Arena.JUMP);
                }
                arena.move(player, input);
            }

            @Override
            public Rules rules(World world) {
                onServer = true;
                return watch(arena.rules(world), world, steps);
            }
        };
    }

    /** Asserts the design's bounds on every stretch of every player's shots. */
    void assertShotBound(double cooldownTicks, int leniencyTicks) {
        for (List<Shot> own : shots.stream()
                .collect(Collectors.groupingBy(shot -> List.of(shot.room, shot.player)))
                .values()) {
            Fixtures.assertShotBound(own.stream().map(Shot::tick).toList(), cooldownTicks, leniencyTicks);
            for (int n = 1; n < own.size(); n++) {
                assertThat(own.get(n).tick - own.get(n - 1).tick)
                        .as("the ticks between two shots")
                        .isGreaterThanOrEqualTo((long) Math.min(Math.ceil(cooldownTicks / 2), cooldownTicks * 2 / 3));
            }
        }
    }

    private Rules watch(Rules rules, World world, Map<Integer, Integer> steps) {
        return new Rules() {
            @Override
            public void join(Entity player) {
                rules.join(player);
                onJoin.accept(world);
            }

            @Override
            public void act(Entity player, Action action, Values input, int lagTicks) {
                shots.add(new Shot(
                        world, player.id(), world.tick(), input.get(Arena.AIM), lagTicks, !player.is(Arena.GROUNDED)));
                rules.act(player, action, input, lagTicks);
            }

            @Override
            public Sight sight(EntityView viewer, EntityView entity) {
                return hidden.test(entity) ? Sight.HIDDEN : Rules.super.sight(viewer, entity);
            }

            @Override
            public void tick() {
                steps.clear();
                onTick.accept(world);
                rules.tick();
                afterTick.accept(world);
            }
        };
    }
}
