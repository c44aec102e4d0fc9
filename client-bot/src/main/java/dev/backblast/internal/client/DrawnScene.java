package dev.backblast.internal.client;

import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.game.Kind;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The scene of the latest frame: the own player as it is given, and every other slot by its interpolator. */
final class DrawnScene implements Scene {
    private final LoadedGame game;
    private final int ownSlot;
    private final Map<Integer, String> names;
    private final Row self;
    private final List<Interpolator> slots = new ArrayList<>();
    private final List<List<EntityView>> byKind = new ArrayList<>();
    private final List<List<EntityView>> readOnly = new ArrayList<>();
    private double tick;

    DrawnScene(LoadedGame game, int ownSlot, Map<Integer, String> names) {
        this.game = game;
        this.ownSlot = ownSlot;
        this.names = names;
        this.self = new Row(game.layout());
        for (int kind = 0; kind < game.schema().entities().size(); kind++) {
            byKind.add(new ArrayList<>());
            readOnly.add(Collections.unmodifiableList(byKind.get(kind)));
        }
    }

    void drawOthers(SnapshotHistory views, double atTick, double elapsedTicks) {
        tick = atTick;
        int index = views.indexAt(tick);
        while (slots.size() < views.newest().frame().slots()) {
            slots.add(new Interpolator(game, slots.size()));
        }
        byKind.forEach(List::clear);
        for (int slot = 0; slot < slots.size(); slot++) {
            Interpolator entity = slots.get(slot);
            if (slot != ownSlot) {
                entity.draw(views, index, tick, elapsedTicks);
            }
            if (entity.source() != Interpolator.Source.ABSENT) {
                byKind.get(entity.drawn().values()[Layout.KIND] - 1).add(entity.drawn());
            }
        }
    }

    List<Interpolator> slots() {
        return slots;
    }

    @Override
    public Row self() {
        return self;
    }

    @Override
    public List<EntityView> others() {
        return readOnly.get(0);
    }

    @Override
    public List<EntityView> entities(Kind kind) {
        int code = game.layout().code(kind);
        if (code == Layout.EMPTY) {
            throw new IllegalArgumentException("entity '" + kind + "' is not in the schema");
        }
        return readOnly.get(code - 1);
    }

    @Override
    public double tick() {
        return tick;
    }

    @Override
    public String name(int playerId) {
        return names.getOrDefault(playerId, "");
    }
}
