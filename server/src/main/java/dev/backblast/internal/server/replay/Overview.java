package dev.backblast.internal.server.replay;

import com.esotericsoftware.kryo.io.Input;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.backblast.internal.server.record.Block;
import dev.backblast.internal.server.record.Mark;
import dev.backblast.internal.server.view.GameJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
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
    private static final Set<Mark.Type> ON_TIMELINE =
            Set.of(Mark.Type.ROLLBACK, Mark.Type.GHOST_SHOT, Mark.Type.STARVED, Mark.Type.EVENT);

    private record FilmedBot(int player, String name, TickSpan span) {}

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
            bots.merge(
                    chunk.track(),
                    new FilmedBot(mark.player(), mark.texts().get(0), new TickSpan(mark.tick(), chunk.lastTick())),
                    (known, more) -> new FilmedBot(known.player, known.name, known.span.union(more.span)));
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
        JsonObject json = file.description().deepCopy();
        addSpan(json, span);
        json.addProperty("origin_tick", file.span().first());
        json.addProperty(
                "cut_short", file.isCutShort() && span.last() == file.span().last());
        json.add("bots", GameJson.array(bots.entrySet(), bot -> toJson(bot.getKey(), bot.getValue())));
        json.add(
                "lanes",
                GameJson.array(
                        lanes.entrySet(),
                        lane -> toJson(lane.getKey(), lane.getValue().values())));
        return json;
    }

    private static JsonObject toJson(int track, FilmedBot bot) {
        JsonObject json = new JsonObject();
        json.addProperty("track", track);
        json.addProperty("player", bot.player);
        json.addProperty("name", bot.name);
        addSpan(json, bot.span);
        return json;
    }

    private static JsonObject toJson(Lane lane, Collection<Bin> bins) {
        JsonObject json = new JsonObject();
        json.addProperty("type", lane.type.code());
        json.addProperty("index", lane.index);
        if (lane.player != EVERYONE) {
            json.addProperty("player", lane.player);
        }
        json.add("ticks", GameJson.array(bins, bin -> new JsonPrimitive(bin.firstTick)));
        json.add("counts", GameJson.array(bins, bin -> new JsonPrimitive(bin.count)));
        return json;
    }

    private static void addSpan(JsonObject json, TickSpan span) {
        json.addProperty("first_tick", span.first());
        json.addProperty("last_tick", span.last());
    }
}
