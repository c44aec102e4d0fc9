package dev.backblast.internal.server.record;

import dev.backblast.game.Field;
import dev.backblast.internal.message.Event;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.server.core.input.Presence;
import dev.backblast.internal.server.core.room.PlayerView;
import dev.backblast.internal.server.core.room.Room;
import dev.backblast.internal.server.core.room.RoomObserver;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a room into a recording, on the tick thread. The recording starts with the room's first tick, since a room that
 * turns its first client away never has one.
 */
final class RoomRecorder implements RoomObserver {
    /** By the codes that are stored in files. */
    private static final List<Presence> STORED_PRESENCES =
            List.of(Presence.CONNECTED, Presence.SILENT, Presence.NOT_RECEIVING, Presence.HELD, Presence.FILLER);

    private static final int PRESENCE_CHECKS_PER_SECOND = 4;

    private final Room room;
    private final RecordedRoom subject;
    private final RoomRecordings recordings;
    private final Frame frame;
    private final Supplier<List<Mark>> present = this::present;
    private final List<Mark> beforeFirstTick = new ArrayList<>();
    private final Map<Integer, Presence> presences = new HashMap<>();
    private @Nullable Recording recording;

    RoomRecorder(Room room, RecordedRoom subject, RoomRecordings recordings) {
        this.room = room;
        this.subject = subject;
        this.recordings = recordings;
        this.frame = new Frame(subject.game().layout());
    }

    @Override
    public boolean ticked() {
        long tick = room.world().tick();
        if (recording == null) {
            recording = recordings.start(subject, tick).orElse(null);
            if (recording == null) {
                return false;
            }
            for (Mark early : beforeFirstTick) { // Moved up, so that the recording begins with a frame.
                mark(new Mark(tick, early.type(), early.player(), early.index(), early.numbers(), early.texts()));
            }
            beforeFirstTick.clear();
        }
        room.world().capture(frame);
        recording.server().frame(tick, (double) tick, frame.rows(), frame.slots(), present);
        recording.advanceTo(tick);
        if (tick % Math.max(1, subject.game().tickRate() / PRESENCE_CHECKS_PER_SECOND) == 0) {
            markChangedPresences();
        }
        if (recording.server().ended()) {
            recordings.finish(recording);
            return false;
        }
        return true;
    }

    @Override
    public boolean needsTicksOnTime() {
        return recording != null && recording.followsBots();
    }

    @Override
    public void happened(Event event) {
        if (event instanceof Event.Emitted emitted) {
            mark(gameEvent(emitted));
        } else if (event instanceof Event.Acted acted) {
            mark(Mark.of(event.tick(), Mark.Type.ACTED, acted.id(), acted.action()));
        } else if (event instanceof Event.Joined joined) {
            mark(Mark.withText(event.tick(), Mark.Type.JOINED, joined.id(), joined.name()));
        } else if (event instanceof Event.Left left) {
            mark(Mark.of(event.tick(), Mark.Type.LEFT, left.id(), 0));
        }
    }

    @Override
    public void judged(int player, Event.Judged judged, int shots) {
        if (judged.verdict() == Verdict.REFUSED || judged.verdict() == Verdict.LOST) {
            int why = judged.verdict() == Verdict.REFUSED ? Mark.REFUSED : Mark.INPUT_LOST;
            Collections.nCopies(shots, Mark.of(judged.tick(), Mark.Type.GHOST_SHOT, player, judged.action(), why))
                    .forEach(this::mark);
        }
    }

    @Override
    public void starved(int player) {
        mark(Mark.of(room.world().tick(), Mark.Type.STARVED, player, 0));
    }

    @Override
    public void closed(String reason) {
        if (recording != null) {
            mark(Mark.withText(room.world().tick(), Mark.Type.CLOSED, 0, reason));
            recordings.finish(recording);
        }
    }

    private void mark(Mark mark) {
        if (recording == null) {
            beforeFirstTick.add(mark);
        } else {
            recording.server().mark(mark);
        }
    }

    private Mark gameEvent(Event.Emitted event) {
        Tuple values = event.values();
        List<Integer> numbers = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (Field field : values.kind().fields()) {
            if (field.isText()) {
                texts.add(values.text(field));
            } else {
                numbers.add(values.get(field));
            }
        }
        int index = subject.game().schema().events().indexOf(values.kind());
        return new Mark(event.tick(), Mark.Type.EVENT, 0, index, numbers, texts);
    }

    private List<Mark> present() {
        List<PlayerView> players = room.players();
        presences.clear();
        players.forEach(player -> presences.put(player.id(), player.presence()));
        return players.stream().map(this::markOf).toList();
    }

    /** Or a player would look healthy until the next chunk. */
    private void markChangedPresences() {
        for (PlayerView player : room.players()) {
            if (presences.put(player.id(), player.presence()) != player.presence()) {
                mark(markOf(player));
            }
        }
    }

    private Mark markOf(PlayerView player) {
        return Mark.withText(
                room.world().tick(),
                Mark.Type.PRESENT,
                player.id(),
                player.name(),
                (int) Math.round(player.rttMillis()),
                (int) Math.round(1000 * player.lossFraction()),
                (int) Math.round(player.bufferDepthMillis()),
                STORED_PRESENCES.indexOf(player.presence()),
                (int) Math.round(player.silentMillis()));
    }
}
