package dev.backblast.internal.client;

import dev.backblast.game.Surroundings;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;

/** The own player between the server and the screen: it brings snapshots to the predictor, and its result to the scene. */
final class OwnPlayer {
    private final LoadedGame game;
    private final ShotLedger shots;
    private final SnapshotHistory snapshots;
    private final DrawnScene scene;
    private final ClientObserver observer;
    private final DualContextPredictor predictor;
    private final FrameSurroundings around;
    private final Row confirmed;

    /** As drawn on the tick before the last, for frames that fall between ticks. */
    private final Row drawnBefore;

    private long playedInput;
    private boolean reconciled;

    /** The input after which the last frame drew the player, with a fraction. */
    private double drawnInput;

    OwnPlayer(
            LoadedGame game,
            InputRing ring,
            ShotLedger shots,
            SnapshotHistory snapshots,
            DrawnScene scene,
            ClientObserver observer) {
        this.game = game;
        this.shots = shots;
        this.snapshots = snapshots;
        this.scene = scene;
        this.observer = observer;
        around = FrameSurroundings.forClient(game.layout());
        predictor = new DualContextPredictor(game, ring, shots, this::surroundingsOf, observer);
        drawnBefore = new Row(game.layout());
        confirmed = new Row(game.layout());
        if (scene.spectating()) {
            confirmed.kill();
        }
    }

    DualContextPredictor predictor() {
        return predictor;
    }

    Row confirmed() {
        return confirmed;
    }

    /** The last input that the server is known to have played. */
    long playedInput() {
        return playedInput;
    }

    /** Takes the newest snapshot, which shows the room after the input {@code played}. */
    void confirm(long played) {
        shots.snapshotArrived(snapshots.newest().tick(), played);
        if (!scene.spectating()) {
            confirmed.load(snapshots.newest().rows(), snapshots.newest().at(scene.ownSlot()));
        }
        playedInput = played;
        reconciled = false;
    }

    /** Waits until the result is needed, so that snapshots which arrive together cost one replay. */
    void reconcile() {
        reconciled = reconciled
                || predictor.reconcile(
                        playedInput, confirmed.values(), around.hasBeenRead() || shots.isOverdue(playedInput));
    }

    /** Comes before a tick's input is made, since what may be triggered depends on the corrected state. */
    void beginTick() {
        reconcile();
        drawnBefore.load(predictor.drawn().values(), 0);
        predictor.makeRoomSince(playedInput);
    }

    /** Forgets all prediction, and takes the server's state as that after an input. */
    void restartAfter(long input) {
        predictor.restart(input, confirmed.values());
    }

    /** As {@link #restartAfter}, for a player who has been drawn and so is seen to snap. */
    void snapAfter(long input) {
        drawnBefore.load(predictor.drawn().values(), 0);
        restartAfter(input);
        double units = game.layout().distance(drawnBefore.values(), confirmed.values());
        observer.rolledBack(units / game.schema().unitsPerMetre(), true);
    }

    /** Shows the player on its way from the tick before the last to the last, with a share of that way remaining. */
    void draw(double remaining) {
        int[] latest = predictor.drawn().values();
        boolean sameLife = latest[Layout.LIFE] == drawnBefore.values()[Layout.LIFE];
        scene.placeSelf(latest, drawnBefore.values(), sameLife ? remaining : 0);
        drawnInput = predictor.newest() - (sameLife ? remaining : 0);
    }

    /** Shows the player as the others are shown. Its shots still leave from where it is predicted. */
    void drawUnpredicted() {
        scene.interpolateSelf();
        drawnInput = (double) predictor.newest();
    }

    /** What the server needs to make the last frame again. */
    SceneClaim claim() {
        double tick = scene.tick();
        // A newcomer's scene is older than its first snapshot.
        long from = Math.min(snapshots.frameAt(tick).tick(), (long) Math.floor(tick));
        return new SceneClaim(
                tick,
                from,
                snapshots.frameAfter(tick).tick(),
                drawnInput,
                predictor.trusted().lives());
    }

    private Surroundings surroundingsOf(long inputNumber, Row moving) {
        Frame newest = snapshots.newest();
        return around.of(newest, scene.ownSlot(), moving, newest.tick() + inputNumber - playedInput);
    }
}
