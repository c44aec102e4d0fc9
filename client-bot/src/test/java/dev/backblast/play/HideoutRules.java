package dev.backblast.play;

import static dev.backblast.play.Hideout.LAY;
import static dev.backblast.play.Hideout.LINE;
import static dev.backblast.play.Hideout.MINE;
import static dev.backblast.play.Hideout.NEWS;
import static dev.backblast.play.Hideout.ON_MINE;
import static dev.backblast.play.Hideout.ON_PLAYER;
import static dev.backblast.play.Hideout.PLAYER;
import static dev.backblast.play.Hideout.SAY;
import static dev.backblast.play.Hideout.WALK;
import static dev.backblast.play.Hideout.WIND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.Rules;
import dev.backblast.game.Sight;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import dev.backblast.play.Hideout.Marks;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Predicate;

/** One room of the {@link Hideout}. It writes what the server has it do into each connection's {@link Visit}. */
final class HideoutRules implements Rules {
    /** One member's use of one action or one kind of command, over all its connections. */
    record Use(Member member, Object what) {}

    final Map<Use, List<Long>> ticksOfUse = new HashMap<>();

    private final World world;
    private final List<Visit> visits;
    private final long openedTick;
    private final Map<Member, Visit> latestVisits = new LinkedHashMap<>();
    private final Queue<Runnable> orders = new ArrayDeque<>();
    boolean ended;
    private boolean closed;
    private boolean frozen;
    private int age = 1;
    private int news;

    HideoutRules(World world, List<Visit> visits) {
        this.world = world;
        this.visits = visits;
        this.openedTick = world.tick();
        // A spectator always has somebody to follow.
        world.addFiller("filler", (self, input) -> {
            input.set(WALK, frozen ? 0 : world.random().nextInt(-1, 2));
            return frozen ? null : LAY;
        });
    }

    /** The age that the entities carry while a tick's actions run. */
    int ageDuring(long tick) {
        return (int) (tick - openedTick);
    }

    /** Stops all change, so that the clients can catch up. */
    void freeze() {
        frozen = true;
    }

    void kickSoon(Visit visit) {
        orders.add(() -> {
            if (latestVisits.get(visit.member) == visit && world.members().contains(visit.member)) {
                visit.sentAway = true;
                tell(other -> other == visit.member, "you are out");
                world.kick(visit.member, "kicked");
            }
        });
    }

    void closeSoon() {
        orders.add(() -> {
            closed = true;
            latestVisits.values().forEach(visit -> visit.sentAway = true);
            world.close("closed");
        });
    }

    @Override
    public void join(Entity player) {
        player.set(ON_PLAYER.x(), world.random().nextInt(20_000));
        mark(player);
    }

    @Override
    public void connected(Member member) {
        Visit visit = visits.get(ByteBuffer.wrap(member.data()).getInt());
        Visit before = visit.previous;
        if (before != null && before.holdsSeat()) {
            assertThat(List.of(member, member.player().id()))
                    .as("the member and the entity of %s, who has come back", visit)
                    .isEqualTo(List.of(before.member, before.playerId));
            visit.resumed = true;
        }
        visit.admit(this, member);
        latestVisits.put(member, visit);
        if (member.isSpectator()) {
            follow(visit);
        }
        tell(other -> other == member, "welcome");
    }

    @Override
    public void leave(Entity player) {
        latestVisits.remove(world.member(player)).loseSeat();
    }

    @Override
    public void command(Member from, Kind command, Values values) {
        String text = values.text(command.fields().get(0));
        Visit visit = visits.get(Integer.parseInt(text.substring(0, text.indexOf(' '))));
        assertThat(from).as("the sender of '%s'", text).isSameAs(visit.member);
        visit.commandsCarriedOut.add(text);
        use(from, command);
        if (command == SAY) {
            tell(other -> (other.clientId() - from.clientId()) % 2 == 0, text);
        }
        carryOutOrders();
    }

    @Override
    public void act(Entity player, Action action, Values input, int lagTicks) {
        use(world.member(player), action);
        if (action == LAY) {
            Entity mine = world.spawn(MINE);
            mine.set(ON_MINE.x(), player.x());
            mark(mine);
        } else {
            world.seenBy(player).entities(PLAYER).stream()
                    .map(seen -> world.find(seen.id()))
                    .filter(target -> target != null && target.alive())
                    .limit(1)
                    .forEach(Entity::kill);
        }
        carryOutOrders();
    }

    @Override
    public Sight sight(EntityView viewer, EntityView entity) {
        assertThat(ended).isFalse();
        return Hideout.sight(
                viewer.id(), entity.id(), entity.get(Marks.of(entity).age()));
    }

    @Override
    public void tick() {
        if (frozen) {
            return;
        }
        age++;
        world.state().set(WIND, age / 50 % 50);
        Hideout.ENTITIES.forEach(kind -> world.entities(kind).forEach(this::mark));
        if (oneIn(20)) {
            world.players().stream().filter(player -> !player.alive()).forEach(Entity::respawn);
            world.entities(MINE).stream()
                    .limit(Math.max(0, world.entities(MINE).size() - 4))
                    .forEach(world::remove);
            world.emit(NEWS).set(LINE, record(everyone -> true, "age " + age));
        }
        for (Member member : world.members()) {
            if (member.isSpectator() && oneIn(100)) {
                follow(latestVisits.get(member));
            }
        }
        if (oneIn(10)) {
            carryOutOrders();
        }
    }

    @Override
    public void ended() {
        assertThat(ended).isFalse();
        ended = true;
        for (int i = 0; i < 30; i++) {
            tell(everyone -> true, "the end".repeat(15));
        }
    }

    /** Kicks and closes come from commands, actions and ticks alike, whichever is first. */
    private void carryOutOrders() {
        while (!orders.isEmpty() && !closed) {
            orders.remove().run();
        }
    }

    private void follow(Visit spectator) {
        Entity player =
                world.players().get(world.random().nextInt(world.players().size()));
        world.follow(spectator.member, player);
        spectator.eyes.put(age, player.id());
    }

    private void tell(Predicate<Member> to, String text) {
        world.emitTo(NEWS, to).set(LINE, record(to, text));
    }

    private String record(Predicate<Member> to, String text) {
        String line = ++news + ": " + text;
        latestVisits.forEach((member, visit) -> {
            if (to.test(member) && member.isConnected()) {
                visit.eventsEmitted.add(line + " @" + world.tick());
            }
        });
        return line;
    }

    private void mark(Entity entity) {
        entity.set(Marks.of(entity).age(), age);
        entity.set(Marks.of(entity).alliedAge(), age);
    }

    private void use(Member member, Object what) {
        ticksOfUse
                .computeIfAbsent(new Use(member, what), unused -> new ArrayList<>())
                .add(world.tick());
    }

    private boolean oneIn(int chances) {
        return world.random().nextInt(chances) == 0;
    }
}
