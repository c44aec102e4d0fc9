package dev.backblast.internal.sim;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Rules;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The authoritative state of one room, and the calls into its game's rules. Owned by the server's thread. */
public final class RoomWorld implements World {
    /** Ids start just below their wrap, so that every run crosses it. */
    private static final int FIRST_ID = EntityView.MAX_ID - 20;

    private final Game game;
    private final Layout layout;
    private final RandomGenerator random;
    private final ObjLongConsumer<Tuple> eventSink;
    private final int maxOthers;
    private final List<Row> slots = new ArrayList<>();
    private final List<Roster> rosters = new ArrayList<>();
    private final List<Tuple> events;
    private final List<Entity> doomed = new ArrayList<>();
    private final Rules rules;
    private @Nullable Tuple openEvent;
    private long tick;
    private int lastId = FIRST_ID;
    private int others;

    public RoomWorld(
            LoadedGame loaded, int maxPlayers, long tick, RandomGenerator random, ObjLongConsumer<Tuple> eventSink) {
        this.game = loaded.game();
        this.layout = loaded.layout();
        this.tick = tick;
        this.random = random;
        this.eventSink = eventSink;
        this.maxOthers = MAX_ENTITIES - maxPlayers;
        this.events = layout.schema().events().stream().map(Tuple::new).toList();
        layout.schema().entities().forEach(unused -> rosters.add(new Roster()));
        this.rules = game.rules(this);
        finishCall();
    }

    /** Adds a player, and returns its slot. */
    public int join() {
        int slot = occupy(Layout.PLAYER);
        rules.join(slots.get(slot));
        finishCall();
        return slot;
    }

    public void leave(Row player) {
        rules.leave(player);
        finishCall();
        vacate(player);
    }

    public Row row(int slot) {
        return slots.get(slot);
    }

    /** Carries out an allowed action: its predicted part, then the rules'. */
    public void act(Row player, Action action, Values input, int lagTicks) {
        player.perform(game, action, input);
        rules.act(player, action, input, lagTicks);
        finishCall();
    }

    public void beginTick() {
        tick++;
    }

    /** Runs the rules, after the players have moved and acted. */
    public void endTick() {
        rules.tick();
        finishCall();
    }

    /** Lets a test change the world as rules would. */
    public void edit(Consumer<World> change) {
        change.accept(this);
        finishCall();
    }

    public void capture(Frame frame) {
        int used = slots.size();
        while (used > 0 && isFree(used - 1)) {
            used--;
        }
        frame.reset(tick, used);
        for (int slot = 0; slot < used; slot++) {
            System.arraycopy(slots.get(slot).values(), 0, frame.rows(), frame.at(slot), layout.width());
        }
    }

    /** Copies of all the entities. */
    public List<EntityView> copyEntities() {
        return rosters.stream()
                .flatMap(roster -> roster.rows.stream())
                .<EntityView>map(Row::copy)
                .toList();
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public List<Entity> players() {
        return rosters.get(0);
    }

    @Override
    public List<Entity> entities(Kind kind) {
        return rosters.get(layout.code(kind) - 1);
    }

    @Override
    public @Nullable Entity find(int id) {
        for (int slot = 0; slot < slots.size(); slot++) {
            if (!isFree(slot) && slots.get(slot).id() == id) {
                return slots.get(slot);
            }
        }
        return null;
    }

    @Override
    public boolean full() {
        return others == maxOthers;
    }

    @Override
    public Entity spawn(Kind kind) {
        int code = layout.code(kind);
        if (code == Layout.PLAYER) {
            throw new IllegalArgumentException("players come by joining, and cannot be spawned");
        }
        if (full()) {
            throw new IllegalStateException("cannot spawn a " + kind + ": the world is full; check World.full()");
        }
        others++;
        return slots.get(occupy(code));
    }

    @Override
    public void remove(Entity entity) {
        if (entity.kind() == layout.schema().player()) {
            throw new IllegalArgumentException("players go by leaving, and cannot be removed");
        }
        doomed.add(entity);
    }

    @Override
    public MutableValues emit(Kind event) {
        int index = layout.schema().events().indexOf(event);
        if (index < 0) {
            throw new IllegalArgumentException("event '" + event + "' is not in the schema");
        }
        closeEvent();
        Tuple next = events.get(index);
        next.reset();
        openEvent = next;
        return next;
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    private boolean isFree(int slot) {
        return slots.get(slot).values()[Layout.KIND] == Layout.EMPTY;
    }

    private int occupy(int code) {
        do {
            lastId = lastId % EntityView.MAX_ID + 1;
        } while (find(lastId) != null);
        int slot = 0;
        while (slot < slots.size() && !isFree(slot)) {
            slot++;
        }
        if (slot == slots.size()) {
            slots.add(new Row(layout));
        }
        Row row = slots.get(slot);
        layout.reset(code, row.values(), 0);
        row.values()[Layout.ID] = lastId;
        row.kindChanged();
        rosters.get(code - 1).rows.add(row);
        return slot;
    }

    private boolean vacate(Row row) {
        int code = row.values()[Layout.KIND];
        row.values()[Layout.KIND] = Layout.EMPTY;
        return code != Layout.EMPTY && rosters.get(code - 1).rows.remove(row);
    }

    private void finishCall() {
        closeEvent();
        while (!doomed.isEmpty()) {
            if (vacate((Row) doomed.remove(doomed.size() - 1))) {
                others--;
            }
        }
    }

    private void closeEvent() {
        if (openEvent != null) {
            eventSink.accept(openEvent, tick);
            openEvent = null;
        }
    }

    /** A read-only view of one kind's entities, whose iterators do not mind a spawn. */
    private static final class Roster extends AbstractList<Entity> {
        final List<Row> rows = new ArrayList<>();

        @Override
        public Entity get(int index) {
            return rows.get(index);
        }

        @Override
        public int size() {
            return rows.size();
        }
    }
}
