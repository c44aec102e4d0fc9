package dev.backblast.internal.client;

import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import org.jspecify.annotations.Nullable;

/**
 * The owner's picture of an entity that it has launched, whose time never runs back.
 *
 * <p>If the server carries the shot out late, the true entity is younger than the one on the screen. The picture then
 * stays that far ahead on the entity's own path, and flies slowly until the truth has caught up. If no context has the
 * entity while its verdict is still to come, the picture flies on alone.
 */
final class Flight {
    /** The share of its speed at which a picture flies while it is ahead. */
    private static final double SLOW_MOTION = 0.75;

    /** A shot that is later than the ring's second is lost, so a picture that is this far ahead waits. */
    private static final double MAX_LEAD_SECONDS = 1.5;

    /** Null if the client first learned of the entity from a snapshot. */
    private final @Nullable OwnShot shot;

    final int key;

    private final Layout layout;
    private final Row base;
    private final Row behind;
    private final Row ahead;
    private final Row shown;

    /** The input on whose tick the secondary context has it launched. */
    private long launchInput;

    // Ages count steps: that of the last row which the context had, and that of the last which the server has sent.
    private long baseAge;
    private long confirmedAge;
    private double shownAge;
    private boolean apart;

    /** The age at which the picture has died. */
    private double endAge;

    Flight(LoadedGame game, @Nullable OwnShot shot, int key) {
        this.shot = shot;
        this.key = key;
        layout = game.layout();
        base = new Row(layout);
        behind = new Row(layout);
        ahead = new Row(layout);
        shown = new Row(layout);
    }

    /** Whether the server has yet to say what became of its shot. */
    boolean awaitsServer() {
        return shot != null && !shot.launchShown && !shot.settled;
    }

    Row shown() {
        return shown;
    }

    /** Whether the picture is not the secondary context's row. */
    boolean isApart() {
        return apart;
    }

    void launchedOn(long inputNumber) {
        launchInput = inputNumber;
    }

    /** The server had launched it so many ticks before the one that played an input. */
    void confirmed(long played, long ticksBefore) {
        launchInput = played - ticksBefore;
        confirmedAge = ticksBefore + 1;
    }

    /** Takes the secondary context's row after an input. */
    void rebase(Row trusted, long inputNumber) {
        base.load(trusted.values(), 0);
        baseAge = inputNumber - launchInput + 1;
    }

    void tick() {
        shownAge += shownAge - baseAge < MAX_LEAD_SECONDS * layout.tickRate() ? SLOW_MOTION : 0;
    }

    /** Makes the picture, in a context that has simulated an input. */
    void show(RollbackContext context, long inputNumber) {
        shownAge = Math.max(shownAge, (double) baseAge);
        double lead = shownAge - baseAge;
        ahead.load(base.values(), 0);
        behind.load(base.values(), 0);
        for (int steps = 0; steps < lead && ahead.alive(); steps++) {
            behind.load(ahead.values(), 0);
            context.lookAhead(ahead, inputNumber + steps + 1);
        }
        // Once it has been seen to die, only the server's word that it lived longer brings it back.
        boolean staysDead = !shown.alive() && ahead.alive() && confirmedAge < endAge;
        apart = staysDead || lead > 0;
        if (!staysDead) {
            endAge = shown.alive() ? Math.ceil(shownAge) : endAge;
            boolean sameLife = ahead.values()[Layout.LIFE] == behind.values()[Layout.LIFE];
            double back = sameLife ? Math.ceil(lead) - lead : 0;
            layout.interpolate(ahead.values(), 0, behind.values(), 0, back, shown.values());
            shown.kindChanged();
        }
    }
}
