package dev.backblast.internal.sim;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Game;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Rules;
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
    /** In the order of the players. */
    private final List<InputSource> sources = new ArrayList<>();

    private final List<Entity> doomed = new ArrayList<>();
    private final Rules rules;
    private @Nullable Tuple openEvent;
    private long tick;
    private int lastId = FIRST_ID;
    private int others;

    public RoomWorld(
            Game game,
            Layout layout,
            int maxPlayers,
            long tick,
            RandomGenerator random,
            ObjLongConsumer<Tuple> eventSink) {
        this.game = game;
        this.layout = layout;
        this.tick = tick;
        this.random = random;
        this.eventSink = eventSink;
        this.maxOthers = MAX_ENTITIES - maxPlayers;

        layout.schema().entities().forEach(unused -> rosters.add(new Roster()));
        this.rules = game.rules(this);
        finishCall();
    }

    /** Makes a row for a player who is about to {@link #join}, and returns its slot. */
    public int addPlayer() {
        return occupy(Layout.PLAYER);
    }

    /** Has the rules place the player that was last added. */
    public void join(int slot, InputSource source) {
        sources.add(source);
        rules.join(slots.get(slot));
        finishCall();
    }

    public void leave(Row player) {
        rules.leave(player);
        finishCall();
        sources.remove(players().indexOf(player));
        vacate(player);
    }

    public Row row(int slot) {
        return slots.get(slot);
    }

    /** Runs one tick: every player moves once, then the actions are carried out, and then the rules have their turn. */
    public void step() {
        tick++;
        List<Row> players = rosters.get(0).rows;
        for (int i = 0; i < players.size(); i++) {
            Row player = players.get(i);
            if (sources.get(i).nextInput(player.input())) {
                player.move(game);
            }
        }
        for (int i = 0; i < players.size(); i++) {
            act(players.get(i), sources.get(i));
        }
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
        if (!layout.schema().events().contains(event)) {
            throw new IllegalArgumentException("event '" + event + "' is not in the schema");
        }
        closeEvent();
        openEvent = new Tuple(event);
        return openEvent;
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    private void act(Row player, InputSource source) {
        for (InputSource.Shot shot = source.nextShot(); shot != null; shot = source.nextShot()) {
            player.perform(game, shot.action(), shot.input());
            rules.act(player, shot.action(), shot.input(), shot.lagTicks());
            finishCall();
        }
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
