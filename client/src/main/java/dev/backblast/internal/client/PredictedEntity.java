package dev.backblast.internal.client;

import dev.backblast.internal.message.Launch;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One entity's share of the prediction: its row in each context, and its own {@link Blend} from one to the other. */
public final class PredictedEntity {
    /** An error up to this is adopted at once, since nobody would see it. */
    static final double TOLERANCE_METRES = 0.01;

    enum Correction {
        NONE,
        BLENDED,
        SNAPPED
    }

    final Row primary;
    final Row secondary;
    final History history;

    private final LoadedGame game;
    private final Layout layout;
    private final int code;
    private final int id;
    private final Blend blend;
    private final @Nullable Flight flight;
    private final Row confirmed;

    /** Where it was headed before the latest replay. */
    private final Row beforeReplay;

    /** As drawn on the tick before the last, for frames that fall between ticks. */
    private final Row drawnBefore;

    private final Row spare;
    private final Portrait portrait;

    /** Whether the contexts have it. A launch does not exist in a replay until its shot's tick. */
    private boolean exists;

    private boolean isNew = true;
    private int serverId;

    /** {@code id} is the one that it has on the screen, and {@code flight} is for an entity that this player has launched. */
    PredictedEntity(LoadedGame game, int code, int id, int capacity, @Nullable Flight flight) {
        this.game = game;
        this.layout = game.layout();
        this.code = code;
        this.id = id;
        this.flight = flight;
        primary = new Row(layout);
        secondary = new Row(layout);
        confirmed = new Row(layout);
        beforeReplay = new Row(layout);
        drawnBefore = new Row(layout);
        spare = new Row(layout);
        history = new History(layout, capacity);
        blend = new Blend(game);
        portrait = new Portrait(layout, id);
    }

    public int id() {
        return id;
    }

    public int code() {
        return code;
    }

    public Row drawn() {
        return blend.drawn(trusted());
    }

    /** As the last frame has it. The own player's is {@link DrawnScene#self}. */
    public DrawnEntity inScene() {
        return portrait.drawn;
    }

    /** What a blend leads away from. With none under way, both contexts agree. */
    public Row mistaken() {
        return blending() && !isApart() ? primary : trusted();
    }

    /** The best that the client knows. */
    public Row trusted() {
        return flight != null ? flight.shown() : secondary;
    }

    /** As the newest snapshot has it, if that does. The own player's is {@link ClientSession#confirmed}. */
    public @Nullable Row confirmed() {
        return serverId == 0 ? null : confirmed;
    }

    public boolean blending() {
        return blend.underWay();
    }

    int serverId() {
        return serverId;
    }

    int slot() {
        return portrait.drawn.slot;
    }

    boolean exists() {
        return exists;
    }

    boolean existedAfter(long input) {
        return history.has(input);
    }

    boolean isUnconfirmed(int key) {
        return flight != null && serverId == 0 && flight.key == key;
    }

    /** Whether it was launched here, and the server has yet to say what became of that. */
    boolean awaitsServer() {
        return flight != null && serverId == 0 && flight.awaitsServer();
    }

    /** A copy of one of its rows, which is good until the next. */
    Row copyOf(Row row) {
        spare.load(row.values(), 0);
        return spare;
    }

    /** Takes it out of the secondary context, for a snapshot or a replay to put it back. */
    void withdraw() {
        exists = false;
    }

    void load(int[] row) {
        secondary.load(row, 0);
        exists = true;
    }

    /** Takes its row from a snapshot that follows an input, and returns whether that was predicted otherwise. */
    boolean confirm(Frame frame, int slot, long played, @Nullable Launch launch) {
        confirmed.load(frame.rows(), frame.at(slot));
        serverId = confirmed.id();
        portrait.confirm(serverId, slot, frame.appearances(slot));
        load(confirmed.values());
        if (flight != null && launch != null) {
            flight.confirmed(played, frame.tick() - launch.tick());
        }
        return history.differsInPublic(played, secondary);
    }

    /** With no news of it, takes up from what was predicted for an input, or else from the last news. */
    void resume(long played) {
        if (history.has(played)) {
            secondary.load(history.rows(), history.at(played));
            exists = true;
        } else if (serverId != 0) {
            load(confirmed.values());
        }
    }

    /** Starts it anew in the secondary context, on the tick of an input. */
    Row launch(long inputNumber) {
        Objects.requireNonNull(flight).launchedOn(inputNumber);
        secondary.reset(code, id);
        exists = true;
        return secondary;
    }

    void startDrawingHere() {
        drawnBefore.load(secondary.values(), 0);
    }

    void remember(long number) {
        history.put(number, secondary, exists);
    }

    void beginTick() {
        drawnBefore.load(drawn().values(), 0);
    }

    /** Only what is blending has a mistaken past. All else plays its part in the primary context as it truly is. */
    void joinPrimary() {
        if (!blending() || isApart()) {
            primary.load(secondary.values(), 0);
        }
    }

    /** Both contexts have simulated an input. */
    void endTick(RollbackContext context, long number) {
        remember(number);
        if (isApart()) {
            primary.load(secondary.values(), 0); // Its blend goes on from there if the truth now catches up.
        }
        if (flight != null) {
            flight.tick();
        }
        follow(context, number);
        if (blending()) {
            blend.advance(mistaken(), trusted());
        }
        isNew = false;
    }

    void beginReplay() {
        beforeReplay.load(trusted().values(), 0);
    }

    /** The secondary context has been replayed up to an input. Returns how far that has moved this, in metres. */
    double endReplay(RollbackContext context, long number) {
        follow(context, number);
        if (isNew) {
            isNew = false;
            beginReplay();
            beginTick();
        }
        return layout.distance(beforeReplay.values(), trusted().values())
                / game.schema().unitsPerMetre();
    }

    /** Shows a replay that has moved it by so many metres. Even a small error is blended if its past was wrong. */
    Correction correct(double metres, boolean pastWasWrong, boolean blends) {
        if (!leadsTo(beforeReplay, trusted())
                || (code == Layout.PLAYER && !trusted().alive())) {
            blend.stop(); // A death or a teleport is no error.
            return Correction.NONE;
        } else if (!pastWasWrong && metres <= TOLERANCE_METRES && !(blending() && isApart())) {
            return Correction.NONE;
        } else if (!blends || !blend.reaches(beforeReplay, trusted())) {
            blend.stop();
            portrait.noteSnap();
            return Correction.SNAPPED;
        }
        primary.load(beforeReplay.values(), 0);
        blend.start(
                beforeReplay,
                isApart() ? trusted() : primary,
                trusted(),
                layout.distance(beforeReplay.values(), trusted().values()));
        return Correction.BLENDED;
    }

    void stopBlend() {
        blend.stop();
    }

    /** Its row before the last, if a frame may show it on the way from there, and otherwise its last. */
    int[] drawnBefore() {
        return (leadsTo(drawnBefore, drawn()) ? drawnBefore : drawn()).values();
    }

    /** Draws it a share of the way back to the tick before the last. */
    void draw(double remaining, DrawnEntity.Source source) {
        portrait.draw(drawn().values(), drawnBefore(), remaining, source);
    }

    /** Whether there is a way between two of its rows. Only a step's death is predicted, and so is a place on a way. */
    private boolean leadsTo(Row from, Row to) {
        int fromLife = from.values()[Layout.LIFE];
        int toLife = to.values()[Layout.LIFE];
        return code == Layout.PLAYER ? fromLife == toLife : Layout.onOnePath(fromLife, toLife);
    }

    private boolean isApart() {
        return flight != null && flight.isApart();
    }

    /** Takes in where the secondary context has got to. */
    private void follow(RollbackContext context, long number) {
        if (layout.predictsOthers()) {
            blend.noteSpeed(history.speed(number));
        }
        if (flight != null) {
            if (exists) {
                flight.rebase(secondary, number);
            }
            flight.show(context, number);
        }
    }
}
