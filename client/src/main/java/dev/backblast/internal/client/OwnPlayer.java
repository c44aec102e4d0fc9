package dev.backblast.internal.client;

import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.message.SceneClaim;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.List;

/** Prediction between the server and the screen: it brings snapshots to the predictor, and its result to the scene. */
final class OwnPlayer {
    private final LoadedGame game;
    private final ShotLedger shots;
    private final SnapshotHistory snapshots;
    private final DrawnScene scene;
    private final ClientObserver observer;
    private final DualContextPredictor predictor;
    private final Outlook outlook;
    private final Row confirmed;

    private boolean reconciled;

    /** The input after which the last frame drew the player, with a fraction. */
    private double drawnInput;

    OwnPlayer(
            LoadedGame game,
            InputRing ring,
            ShotLedger shots,
            SnapshotHistory snapshots,
            Outlook outlook,
            HiddenFields hiddenFields,
            DrawnScene scene,
            ClientObserver observer) {
        this.game = game;
        this.shots = shots;
        this.snapshots = snapshots;
        this.scene = scene;
        this.observer = observer;
        this.outlook = outlook;
        predictor = new DualContextPredictor(game, ring, shots, outlook, hiddenFields, observer);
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
        return outlook.playedInput();
    }

    /** Takes the newest snapshot, which shows the room after the input {@code played}. */
    void confirm(long played) {
        shots.snapshotArrived(snapshots.newest().tick(), played, outlook.view().launches());
        outlook.snapshotArrived(played, scene.tick());
        if (outlook.predictsOthers()) {
            predictor.roster().nameLaunches();
        }
        if (!scene.spectating()) {
            confirmed.load(snapshots.newest().rows(), snapshots.newest().at(scene.ownSlot()));
        }
        reconciled = false;
    }

    /** Waits until the result is needed, so that snapshots which arrive together cost one replay. */
    void reconcile() {
        reconciled = reconciled
                || predictor.reconcile(
                        playedInput(),
                        confirmed.values(),
                        outlook.mayChangeThePresent() || shots.isOverdue(playedInput()));
    }

    /** Comes before a tick's input is made, since what may be triggered depends on the corrected state. */
    void beginTick() {
        reconcile();
        predictor.makeRoomSince(playedInput());
    }

    /** Forgets all prediction, and takes the server's state as that after an input. */
    void restartAfter(long input) {
        predictor.restart(input, confirmed.values());
    }

    /** As {@link #restartAfter}, for a player who has been drawn and so is seen to snap. */
    void snapAfter(long input) {
        double units = game.layout().distance(predictor.own().drawn().values(), confirmed.values());
        restartAfter(input);
        observer.rolledBack(units / game.schema().unitsPerMetre(), true);
    }

    /** Shows all that is predicted on its way to the last tick, with a share of that way remaining. */
    void draw(double remaining) {
        int[] latest = predictor.own().drawn().values();
        int[] before = predictor.own().drawnBefore();
        scene.placeSelf(latest, before, remaining, predictor.newestTick());
        drawnInput = predictor.newest() - (before == latest ? 0 : remaining);
        if (outlook.predictsOthers()) {
            scene.placePredicted(predictor.roster().others(), remaining);
        }
    }

    /** Shows the player as the others are shown. Its shots still leave from where it is predicted. */
    void drawUnpredicted() {
        scene.interpolateSelf();
        scene.placePredicted(List.of(), 0);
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
                predictor.own().trusted().lives());
    }
}
