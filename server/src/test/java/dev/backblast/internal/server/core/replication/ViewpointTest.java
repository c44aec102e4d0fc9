package dev.backblast.internal.server.core.replication;

import static org.assertj.core.api.Assertions.assertThat;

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
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.message.Snapshot;
import dev.backblast.internal.message.WorldCodec;
import dev.backblast.internal.server.core.ServerSettings;
import dev.backblast.internal.server.core.world.ManualInput;
import dev.backblast.internal.server.core.world.RoomHost;
import dev.backblast.internal.server.core.world.RoomWorld;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import dev.backblast.internal.sim.Step;
import dev.backblast.internal.text.ConfigTree;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A rewind must not show where a rival was while it was cloaked, though the shooter has only ever been sent all. */
class ViewpointTest {
    private static final Field X = Field.of("x", 0, 100).linear();
    private static final Field CLOAKED = Field.flag("cloaked");
    private static final Kind PLAYER =
            Kind.entity("player", Shape.circle(1), X, Field.of("y", 0, 1).linear(), CLOAKED);

    private static final int LAIR = 99;

    private final LoadedGame game = new LoadedGame(new Cloaks(), 60, ConfigTree.EMPTY);
    private final RoomWorld world = new RoomWorld(new Step(game), 2, 0, new SplittableRandom(1), new RoomHost() {});
    private final Row shooter = new ManualInput(world).player();
    private final Row rival = new ManualInput(world).player();
    private final WorldCodec codec = new WorldCodec(game.layout());
    private final FrameHistory history = new FrameHistory(game.layout(), codec, 0);
    private final Viewpoint viewpoint = new Viewpoint(world, world.member(shooter), history);
    private final Replicator replicator = new Replicator(codec, viewpoint, 0);

    @Test
    void beforeTheShooterCame() {
        tick(true);
        tick(false);
        send();

        assertThat(placesOnTheTickBefore()).containsExactly(0);
    }

    @Test
    void onAFrameForWhichItsLinkHadNoRoom() {
        do {
            tick(false);
            send();
        } while (replicator.linkHasRoom(0));
        tick(true);
        replicator.look();
        tick(false);
        send();

        assertThat(placesOnTheTickBefore()).isEmpty();
    }

    @Test
    void aClaimIsBelievedWithinATenthOfASecondOfWhatTheServerMeasures() {
        int depthTicks = 3;
        List<Long> clamped = new ArrayList<>();

        assertThat(LongStream.of(0, -7, -17, -24)
                        .map(tick -> rewinder(150)
                                .rewind(
                                        new SceneClaim((double) tick, 0, 0, 0, 0),
                                        1,
                                        0,
                                        depthTicks,
                                        () -> clamped.add(tick))
                                .tick()))
                .containsExactly(-6L, -7L, -17L, -18L);
        assertThat(clamped).containsExactly(0L, -24L);
    }

    private Rewinder rewinder(int backTimeMillis) {
        Rewinder rewinder = new Rewinder(ServerSettings.DEFAULTS, replicator, backTimeMillis);
        rewinder.beginTick(shooter);
        return rewinder;
    }

    private void tick(boolean cloaked) {
        rival.set(CLOAKED, cloaked);
        rival.set(X, cloaked ? LAIR : 0);
        world.step();
        history.capture(world);
    }

    private void send() {
        replicator.look();
        replicator.write(1000, new Snapshot(), 0);
    }

    private List<Integer> placesOnTheTickBefore() {

        return rewinder(0).rewind(null, 0, 0, 1, () -> {}).entities(PLAYER).stream()
                .map(EntityView::x)
                .toList();
    }

    private static final class Cloaks implements GameFactory, Game, Rules {
        @Override
        public String name() {
            return "cloaks";
        }

        @Override
        public Game create(Setup setup) {
            return this;
        }

        @Override
        public Schema schema() {
            return Schema.builder(PLAYER, Kind.input(), 1).build();
        }

        @Override
        public void move(Entity player, Values input) {}

        @Override
        public Rules rules(World world) {
            return this;
        }

        @Override
        public void join(Entity player) {}

        @Override
        public void tick() {}

        @Override
        public Sight sight(EntityView viewer, EntityView entity) {
            return entity.is(CLOAKED) ? Sight.HIDDEN : Sight.VISIBLE;
        }
    }
}
