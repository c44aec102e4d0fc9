package dev.backblast.internal.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Wire version 1, byte for byte, as release 1.0.0 wrote it. A round trip alone would let the writer and the reader
 * change together, and shipped clients would then no longer understand the server. Never edit these bytes.
 */
class GoldenBytesTest {
    private static final String INPUTS = "0678ff8201fda1ffaaff85ff34f564e02421";
    private static final String STATS = "08e0a712dfa71211c203a09c0103c09a0c008f8d060200e0a712";
    private static final String WHOLE_SNAPSHOT =
            "07feff00a0ff05c801fe17b1ff03c90200000100000221d027fc037d4038000d000850000000030000bc1bfcc800822c43af01270000942a2107e204e20472020040a91272204e204e50000040c801";
    private static final String DELTA_SNAPSHOT =
            "07020004a0ff05c801fed771401da11e3a3fa2ec80f62d42192b0000f8aae1670702e100f8406d01";
    private static final String EVENTS =
            "07000000000000000018fb7fe0ffe8ff2100e00008fb3fa1f536bcaa01802160aa0100ecff0300";

    private final LoadedGame game = new LoadedGame(new ArenaFactory(), 60, "", "");
    private final Layout layout = game.layout();
    private final WorldCodec worldCodec = new WorldCodec(layout);

    // Kind, id and life; then the fields in the schema's order, and last a player's input.
    private final int[] own = {1, 65_516, 0, 8000, 900, 450, 0, 1, 7300, 100, 2, 1, 5, 0, 1, 0, 0, 1020};
    private final int[] rival = {1, 3, 2, 52_000, 6900, -900, 1200, 0, 10_000, 40, 0, 3, 0, 0, -1, 1, 1, 512};
    private final int[] rocket = {2, 9, 0, 20_000, 5000, 2900, -700, 0, 0};
    private final int[] ownLater = {1, 65_516, 0, 8310, 900, 550, 0, 1, 7410, 100, 3, 1, 6, 0, 1, 0, 0, 4};
    private final int[] rivalDead = {1, 3, 3, 51_400, 7650, -900, 1040, 0, 10_000, 0, 0, 4, 0, 0, 0, 0, 1, 512};
    private final int[] rocketOnCourse = {2, 9, 0, 21_932, 4536, 2900, -700, 0, 0};
    private final int[] newRocket = {2, 10, 0, 8310, 900, 3000, 70, 0, 0};
    private final int[] nothing = {};

    @Test
    void inputs() {
        int[][] made = {
            {1, 0, 0, 1020}, {1, 0, 0, 1020}, {1, 0, 0, 1020}, {-1, 1, 0, 6}, {-1, 1, 1, 700}, {-1, 1, 1, 700}
        };
        int[] actions = {1, 0, 0, 0, 0, 1};
        InputRing ring = new InputRing(game);
        Tuple input = new Tuple(Arena.INPUT);
        for (int i = 0; i < made.length; i++) {
            input.load(made[i], 0);
            ring.put(Wire.FIRST_INPUT + i, input, actions[i]);
        }
        Inputs inputs = new Inputs();
        inputs.ackTick = 65_400;
        inputs.ackHeldMillis = 130;
        inputs.clockShift = 253;
        inputs.newestInput = 65_441;
        ring.write(Wire.FIRST_INPUT, inputs.newestInput, inputs.body);
        assertThat(hex(inputs)).isEqualTo(INPUTS);

        Inputs read = (Inputs) parse(INPUTS);
        InputRing received = new InputRing(game);
        assertThat(read).usingRecursiveComparison().ignoringFields("body").isEqualTo(inputs);
        assertThat(received.read(read.newestInput, read.body)).isEqualTo(Wire.FIRST_INPUT);
        for (int i = 0; i < made.length; i++) {
            int[] fields = new int[4];
            received.get(Wire.FIRST_INPUT + i, input);
            input.store(fields, 0);
            assertThat(fields).isEqualTo(made[i]);
            assertThat(received.actionMask(Wire.FIRST_INPUT + i)).isEqualTo(actions[i]);
        }
    }

    @Test
    void stats() {
        Stats stats = new Stats();
        stats.ticks = 300_000;
        stats.steps = 299_999;
        stats.starvedTicks = 17;
        stats.tickMeanMicros = 450;
        stats.tickMaxMicros = 20_000;
        stats.inputsByWait[0] = 200_000;
        stats.inputsByWait[2] = 99_983;
        stats.ticksByDepth[1] = 300_000;

        assertThat(hex(stats)).isEqualTo(STATS);
        assertThat(parse(STATS)).usingRecursiveComparison().isEqualTo(stats);
    }

    @Test
    void aWholeSnapshotAndADeltaWithEveryKindOfSlot() {
        Frame first = frame(65_534, own, rival, rocket, nothing, rocket);
        Frame second = frame(65_538, ownLater, rivalDead, rocketOnCourse, newRocket, rocket);
        assertThat(hex(snapshot(first, null, -1))).isEqualTo(WHOLE_SNAPSHOT);
        assertThat(hex(snapshot(second, first, 4))).isEqualTo(DELTA_SNAPSHOT);

        WorldView whole = decode(WHOLE_SNAPSHOT, first, new WorldView(layout));
        assertThat(decode(DELTA_SNAPSHOT, second, whole).fresh(4)).isFalse();
    }

    @Test
    void everyKindOfEvent() {
        EventCodec codec = new EventCodec(game.schema(), 1);
        Tuple kill = new Tuple(Arena.KILL);
        kill.load(new int[] {65_516, 3}, 0);
        List<Event> events = List.of(
                new Event.Judged(65_538, 0, Verdict.SPAWNED, 4094),
                new Event.Judged(65_538, 0, Verdict.VOID, 4095),
                new Event.Judged(65_538, 0, Verdict.REFUSED, 0),
                new Event.Judged(65_538, 0, Verdict.LOST, 1),
                new Event.Joined(65_538, 65_516, "Zoë"),
                new Event.Left(65_538, 3),
                new Event.Closing(65_538, 30_000),
                new Event.Emitted(65_537, kill));
        Snapshot snapshot = new Snapshot();
        EventSender sender = new EventSender(codec);
        events.forEach(sender::add);
        sender.add(new Event.Acted(65_538, 3, 0)); // Version 1 has no such event.
        sender.write(65_538, 1000, new BitBuffer(), snapshot.body);
        EventReceiver receiver = new EventReceiver(codec);
        List<Event> heard = new ArrayList<>();
        receiver.accept(receiver.read(((Snapshot) parse(EVENTS)).body, 65_538), heard::add);

        assertThat(hex(snapshot)).isEqualTo(EVENTS);
        assertThat(heard).hasToString(events.toString());
    }

    private Snapshot snapshot(Frame frame, Frame base, int heldSlot) {
        Snapshot snapshot = new Snapshot();
        snapshot.tick = (char) frame.tick();
        snapshot.baselineAge = base == null ? 0 : (int) (frame.tick() - base.tick());
        snapshot.playedInput = 65_440;
        snapshot.bufferedInputs = -3;
        snapshot.heldMillis = 200;
        snapshot.wantedShift = 254;
        snapshot.body.writeGolomb(0, 0); // No events.
        WorldCodec.writeSlotCount(frame.slots(), snapshot.body);
        for (int slot = 0; slot < frame.slots(); slot++) {
            if (slot == heldSlot) {
                WorldCodec.writeHeld(snapshot.body);
            } else {
                worldCodec.writeSlot(frame, base, slot, snapshot.body);
            }
        }
        worldCodec.writePersonal(frame, base, 0, snapshot.body);
        return snapshot;
    }

    private WorldView decode(String hex, Frame expected, WorldView base) {
        Snapshot read = (Snapshot) parse(hex);
        assertThat(List.of(read.tick, read.playedInput, read.bufferedInputs, read.heldMillis, read.wantedShift))
                .containsExactly((int) (char) expected.tick(), 65_440, -3, 200, 254);
        assertThat(read.body.readGolomb(0)).isZero();
        WorldView view = new WorldView(layout);
        worldCodec.read(read.body, 1, expected.tick(), base, 0, view);
        assertThat(view.frame().rows()).isEqualTo(expected.rows());
        return view;
    }

    private Frame frame(long tick, int[]... rows) {
        Frame frame = new Frame(layout);
        frame.reset(tick, rows.length);
        for (int slot = 0; slot < rows.length; slot++) {
            System.arraycopy(rows[slot], 0, frame.rows(), frame.at(slot), rows[slot].length);
        }
        return frame;
    }

    private static String hex(Message message) {
        MessageCodec codec = new MessageCodec();
        codec.write(message);
        return HexFormat.of().formatHex(codec.payload(), 0, codec.length());
    }

    private static Message parse(String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        MessageCodec codec = new MessageCodec();
        codec.open(bytes, 0, bytes.length);
        return codec.next();
    }
}
