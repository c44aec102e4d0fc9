package dev.backblast.internal.server.replay;

import com.esotericsoftware.kryo.io.Input;
import com.google.gson.JsonObject;
import dev.backblast.internal.server.record.Block;
import dev.backblast.internal.server.record.Mark;
import dev.backblast.internal.server.view.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * What a page knows before it has decoded a frame: the game, the bots to pick from, and the timeline's marks. Marks are
 * counted in a fixed number of bins, so a day's timeline is no larger than a minute's.
 *
 * <pre>
 * room, mode, game, first_tick, last_tick, origin_tick (from which times count), cut_short
 * bots:   [{track, player, name, first_tick, last_tick}]
 * lanes:  [{type, index, player?, ticks: [the first of each bin], counts: [in each bin]}]
 * </pre>
 *
 * <p>A lane without a player is the whole room's. Those with one are for the bots.
 */
final class Overview {
    private static final int BINS = 2048;
    private static final int EVERYONE = -1;
    private static final int UNPACK_STEP_BYTES = 256;
    private static final Set<Mark.Type> NAMING = Set.of(Mark.Type.PRESENT, Mark.Type.JOINED);
    private static final Set<Mark.Type> ON_TIMELINE =
            Set.of(Mark.Type.ROLLBACK, Mark.Type.GHOST_SHOT, Mark.Type.STARVED, Mark.Type.EVENT);

    private record FilmedBot(int track, int player, String name, long firstTick, long lastTick) {
        FilmedBot plus(FilmedBot other) {
            return new FilmedBot(
                    track, player, name, Math.min(firstTick, other.firstTick), Math.max(lastTick, other.lastTick));
        }

        /** The server names a bot that has no name, and everybody else knows it by that one. */
        FilmedBot namedBy(Mark mark, Block chunk) {
            boolean isIt = mark.player() == player && chunk.overlaps(firstTick, lastTick);
            return isIt ? new FilmedBot(track, player, mark.texts().get(0), firstTick, lastTick) : this;
        }
    }

    private record Lane(Mark.Type type, int index, int player) {}

    private record Bin(long firstTick, long count) {
        Bin plus(Bin other) {
            return new Bin(Math.min(firstTick, other.firstTick), count + other.count);
        }
    }

    private final RecordingFile file;
    private final TickSpan span;
    private final Map<Integer, FilmedBot> bots = new TreeMap<>();
    private final Set<Integer> filmedPlayers = new HashSet<>();
    private final Map<Lane, SortedMap<Integer, Bin>> lanes = new LinkedHashMap<>();

    private Overview(RecordingFile file, TickSpan span) {
        this.file = file;
        this.span = span;
    }

    static JsonObject of(RecordingFile file, TickSpan span) throws IOException {
        Overview overview = new Overview(file, span);
        // The bots go first, so that it is known whose marks on the server's track need lanes of their own.
        overview.read(track -> track != Block.SERVER_TRACK);
        overview.read(track -> track == Block.SERVER_TRACK);
        return overview.toJson();
    }

    private void read(IntPredicate tracks) throws IOException {
        file.forEachChunk(span, chunk -> {
            if (tracks.test(chunk.block().track())) {
                try (InputStream plain = file.reader().unpacking(chunk)) {
                    MarkReader.read(
                            new Input(plain, UNPACK_STEP_BYTES),
                            chunk.block().firstTick(),
                            mark -> add(chunk.block(), mark));
                } catch (RuntimeException malformed) {
                    throw file.reader().damaged(chunk.offset());
                }
            }
        });
    }

    private void add(Block chunk, Mark mark) {
        if (mark.type() == Mark.Type.PRESENT && chunk.track() != Block.SERVER_TRACK) {
            filmedPlayers.add(mark.player());
            String name = mark.texts().get(0);
            FilmedBot bot = new FilmedBot(chunk.track(), mark.player(), name, mark.tick(), chunk.lastTick());
            bots.merge(chunk.track(), bot, FilmedBot::plus);
        } else if (NAMING.contains(mark.type()) && filmedPlayers.contains(mark.player())) {
            bots.replaceAll((track, bot) -> bot.namedBy(mark, chunk));
        } else if (ON_TIMELINE.contains(mark.type()) && span.contains(mark.tick())) {
            boolean isEvent = mark.type() == Mark.Type.EVENT;
            count(new Lane(mark.type(), isEvent ? mark.index() : 0, EVERYONE), mark.tick());
            if (!isEvent && filmedPlayers.contains(mark.player())) {
                count(new Lane(mark.type(), 0, mark.player()), mark.tick());
            }
        }
    }

    private void count(Lane lane, long tick) {
        lanes.computeIfAbsent(lane, unused -> new TreeMap<>())
                .merge(span.part(tick, BINS), new Bin(tick, 1), Bin::plus);
    }

    private JsonObject toJson() {
        boolean showsEnd = span.last() == file.span().last();
        return new Json(file.description())
                .put("first_tick", span.first())
                .put("last_tick", span.last())
                .put("origin_tick", file.originTick())
                .put("cut_short", file.isCutShort() && showsEnd)
                .put("bots", bots.values())
                .put("lanes", lanes.entrySet(), lane -> toJson(lane.getKey(), lane.getValue()))
                .object();
    }

    private static Json toJson(Lane lane, SortedMap<Integer, Bin> bins) {
        return new Json()
                .put("type", lane.type.code())
                .put("index", lane.index)
                .put("player", lane.player == EVERYONE ? null : lane.player)
                .put("ticks", bins.values(), Bin::firstTick)
                .put("counts", bins.values(), Bin::count);
    }
}
