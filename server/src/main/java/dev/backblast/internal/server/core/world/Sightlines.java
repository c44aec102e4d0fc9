package dev.backblast.internal.server.core.world;

import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Sight;
import dev.backblast.game.Surroundings;
import dev.backblast.game.Values;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.FrameSurroundings;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.Row;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Who sees what in one room. Nothing can tell whether a game hides things but asking its rules, so they are always
 * asked. The default answer is a constant, and costs next to nothing.
 */
public final class Sightlines {
    private final Layout layout;
    private final EntityTable table;
    private final Rules rules;
    private final Launches launches;
    private final Frame before;
    private final Around around;

    /** Until the rules look at whom or what they are asked about, everything has been in anybody's sight. */
    private boolean mayHide;

    /** What each member saw when the room ended, after which the rules are not asked. */
    private @Nullable Map<RoomMember, Map<EntityView, Sight>> lastSights;

    Sightlines(Layout layout, EntityTable table, Rules rules, Launches launches) {
        this.launches = launches;
        this.before = new Frame(layout);
        this.layout = layout;
        this.table = table;
        this.rules = rules;
        this.around = new Around();
    }

    /** How much a player is told of an entity. It predicts what it has launched, and so is told all of that. */
    public Sight between(EntityView viewer, EntityView entity) {
        if (entity.kind().dimensions() == 0) {
            return Sight.VISIBLE;
        }
        Row launcher = layout.steps() ? launches.launcherOf(entity.id()) : null;
        return viewer.id() == entity.id() || (launcher != null && launcher.id() == viewer.id())
                ? Sight.ALLIED
                : ask(viewer, entity);
    }

    /** How much a member is told of an entity. A spectator whose player has left sees nothing until it is tied anew. */
    public Sight of(RoomMember member, EntityView entity) {
        Row eyes = eyesOf(member);
        if (lastSights != null) {
            return lastSights
                    .getOrDefault(member, Map.of())
                    .getOrDefault(entity, mayHide ? Sight.HIDDEN : Sight.VISIBLE);
        } else if (eyes != null) {
            return between(eyes, entity);
        }
        boolean shown =
                member.seesAll || entity.kind().dimensions() == 0 || (member.followed == null && isPublic(entity));
        return shown ? Sight.VISIBLE : Sight.HIDDEN;
    }

    /** Whether nothing is hidden from a member, in a frame that the world has not moved on from. */
    public boolean allVisible(RoomMember member, Frame now) {
        noteWhetherRulesMayHide();
        Row eyes = lastSights == null ? eyesOf(member) : null;
        for (int slot = layout.hasState() ? 1 : 0; slot < now.slots(); slot++) {
            Row entity = table.row(slot);
            if (now.kind(slot) != Layout.EMPTY
                    && entity != eyes
                    && (eyes == null || ask(eyes, entity) == Sight.HIDDEN)
                    && of(member, entity) == Sight.HIDDEN) {
                mayHide = true;
                return false;
            }
        }
        return true;
    }

    /** Whether anything may have been hidden from a player who was not there, as far as {@link #allVisible} has seen. */
    public boolean mayHide() {
        return mayHide;
    }

    /** In which slots a member sees an entity now. */
    public IntPredicate inSightOf(RoomMember member) {
        return slot -> table.row(slot).code() != Layout.EMPTY && of(member, table.row(slot)) != Sight.HIDDEN;
    }

    /** What a player's move on a tick may look at. It is good until the next call. */
    Surroundings around(RoomMember player, Row moving, long tick) {
        around.self = moving;
        around.slot = player.slot;
        around.tick = tick;
        around.ready = false;
        return around;
    }

    /** The room as it was before the tick that is being played. The first call on a tick must come before it changes. */
    public Frame before(long tick) {
        if (before.tick() != tick - 1) {
            table.capture(tick - 1, before);
        }
        return before;
    }

    void freeze(List<RoomMember> members) {
        noteWhetherRulesMayHide();
        lastSights = members.stream()
                .filter(RoomMember::isConnected)
                .collect(Collectors.toMap(
                        member -> member,
                        member -> table.all().collect(Collectors.toMap(row -> row, row -> of(member, row)))));
    }

    /** Whether every player may see an entity. With no players, that takes an answer that did not look at its viewer. */
    private boolean isPublic(EntityView entity) {
        List<Entity> players = table.of(Layout.PLAYER);
        return players.isEmpty()
                ? holdsForAnybody(entity)
                : players.stream().noneMatch(player -> between(player, entity) == Sight.HIDDEN);
    }

    private void noteWhetherRulesMayHide() {
        mayHide = mayHide || (lastSights == null && !holdsForAnybody(Anybody.INSTANCE));
    }

    private boolean holdsForAnybody(EntityView entity) {
        try {
            return ask(Anybody.INSTANCE, entity) != Sight.HIDDEN;
        } catch (Exception | AssertionError looked) {
            return false;
        }
    }

    private Sight ask(EntityView viewer, EntityView entity) {
        return Objects.requireNonNull(rules.sight(viewer, entity), "Rules.sight returned null");
    }

    private static @Nullable Row eyesOf(RoomMember member) {
        return member.followed != null ? member.followed.row : member.row;
    }

    /** Copies the room only when a move looks at it, so a game whose moves never do pays nothing. */
    private final class Around implements Surroundings {
        private final FrameSurroundings view = new FrameSurroundings(layout, Sightlines.this::between);
        private Row self = new Row(layout);
        private int slot;
        private long tick;
        private boolean ready;

        @Override
        public long tick() {
            return tick;
        }

        @Override
        public EntityView self() {
            return self;
        }

        @Override
        public List<EntityView> entities(Kind kind) {
            return view().entities(kind);
        }

        @Override
        public Values state() {
            return view().state();
        }

        private Surroundings view() {
            if (!ready) {
                ready = true;
                view.of(before(tick), slot, self, tick);
            }
            return view;
        }
    }
}
