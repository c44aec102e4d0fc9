package dev.backblast.internal.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.Field;
import dev.backblast.game.Game;
import dev.backblast.game.GameFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Rules;
import dev.backblast.game.Schema;
import dev.backblast.game.Setup;
import dev.backblast.game.Shape;
import dev.backblast.game.World;
import dev.backblast.internal.sim.Frame;
import dev.backblast.internal.sim.Layout;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.sim.Tuple;
import dev.backblast.internal.text.ConfigTree;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * The wire, byte for byte. A round trip alone would let the writer and the reader change together. Bytes that a release
 * has sent change only with {@link Wire#VERSION}, and those of Hello and Farewell never.
 */
class GoldenBytesTest {
    private static final String HELLO = "01ac02056172656e6100";
    private static final String FAREWELL = "020a06616469c3b373";
    private static final String DIGEST = "00112233445566778899aabbccddeeff".repeat(2);
    private static final String OFFER = "0302046475656c" + DIGEST + "cf089003";
    private static final String FETCH = "0b020201ac02";
    private static final String PIECE = "0c02ac02030102ff";
    private static final String JOIN = "04020df0fecafa01";
    private static final String WELCOME = "050666696e616c738201f8fe03";
    private static final String COMMANDS = "09fdff020cda702a1bdb5bf601";
    private static final String INPUTS = "0678ff8201fda1ffd6ff1f018051fd2ffca7a9270327094b1268e0fe4880030400";
    private static final String STATS = "08e0a712dfa71211c203a09c0103c09a0c008f8d060200e0a712";
    private static final String WHOLE_SNAPSHOT =
            "07feff00a0ff05c801fe2d62ff9f1e1c8818283b00dcf801241c34007001a00000000600007837f891010459865e037002c001a054093910271027809c0070002855420ec409c409b013c16501";
    private static final String DELTA_SNAPSHOT =
            "07020004a0ff05c801fead4b3e07d411eaa17307517640fb16a18c15000e00be6af8d98140380070076a0b";
    private static final String ALLIED_SNAPSHOT =
            "07000000000000000089d9ff27bc810e000e00fa00e8032c0171a2dfa404803d02f0af4f1d1dc2ce00";
    private static final String EVENTS =
            "070000000000000000ccfe1fc1ffa78af4ff2a100100e400e0fe3f6de600c02efbff00c005015395018009fb3fa1f536bc0a";
    private static final String PARTING = "0a0000ccfe1fc5ffa78af6ff2a500100f400e0fe3f69ca00c03efbff00c0150153";

    private final LoadedGame game = new LoadedGame(new ArenaFactory(), 60, ConfigTree.EMPTY);
    private final Layout layout = game.layout();
    private final WorldCodec worldCodec = new WorldCodec(layout);

    // Kind, id and life; then the fields in the schema's order, and last a player's input.
    private final int[] own = {1, 65_516, 0, 8000, 900, 450, 0, 1, 7300, 100, 2, 1, 5, 0, 1, 0, 0, 1020};
    private final int[] rival = {1, 3, 2, 52_000, 6900, -900, 1200, 0, 10_000, 40, 0, 3, 0, 0, -1, 1, 1, 512};
    private final int[] rocket = {2, 9, 0, 20_000, 5000, 2900, -700, 0, 0};
    private final int[] ownLater = {1, 65_516, 64, 8310, 900, 550, 0, 1, 7410, 100, 3, 1, 6, 0, 1, 0, 0, 4};
    private final int[] rivalDead = {1, 3, 3, 51_400, 7650, -900, 1040, 0, 10_000, 0, 0, 4, 0, 0, 0, 0, 1, 512};
    private final int[] rocketOnCourse = {2, 9, 0, 21_932, 4536, 2900, -700, 0, 0};
    private final int[] newRocket = {2, 10, 0, 8310, 900, 3000, 70, 0, 0};
    private final int[] nothing = {};

    @Test
    void theHandshake() {
        Map<Message, String> messages = Map.of(
                new Message.Hello(300, "arena"), HELLO,
                new Message.Farewell(Message.Farewell.KICKED, "adiós"), FAREWELL,
                new Message.Offer(
                                2,
                                "duel",
                                new Parcel(ByteBuffer.wrap(HexFormat.of().parseHex(DIGEST)), 1103, 400)),
                        OFFER,
                new Message.Fetch(2, List.of(1, 300)), FETCH,
                new Message.Piece(2, 300, ByteBuffer.wrap(new byte[] {1, 2, -1})), PIECE,
                new Message.Join(2, 0xCAFE_F00D, 250), JOIN,
                new Message.Welcome("finals", 130, 65_400), WELCOME);

        messages.forEach((message, bytes) -> {
            assertThat(hex(message)).isEqualTo(bytes);
            assertThat(parse(bytes)).isEqualTo(message);
        });
        assertThat(parse("01ac02056172656e61cc08"))
                .as("the Hello of an older client, which ends with an offset")
                .isEqualTo(parse(HELLO));
    }

    @Test
    void commands() {
        Tuple say = new Tuple(Squads.SAY);
        say.set(Squads.LINE, "héllo");
        Tuple buy = new Tuple(Squads.BUY);
        buy.set(Squads.ITEM, 999);
        CommandCodec codec = new CommandCodec(Squads.GAME.schema());
        Commands commands = new Commands();
        codec.write(Wire.FIRST_COMMAND, List.of(say, buy), commands);

        assertThat(hex(commands)).isEqualTo(COMMANDS);
        assertThat(codec.read((Commands) parse(COMMANDS)))
                .hasToString(List.of(say, buy).toString());
    }

    @Test
    void inputsWithAReceiptAndSceneClaims() {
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
        Receipt receipt = new Receipt(List.of(new Receipt.Gap(65_530, 2), new Receipt.Gap(4, 9)));
        Map<Long, SceneClaim> claims = Map.of(
                SceneClaim.key(Wire.FIRST_INPUT, 0),
                        new SceneClaim(65_391.25, 65_390, 65_392, Wire.FIRST_INPUT - 1.75, 62),
                SceneClaim.key(Wire.FIRST_INPUT + 5, 0),
                        new SceneClaim(65_403.5, 65_400, 65_400, Wire.FIRST_INPUT + 4, 0));
        receipt.write(inputs.body);
        ring.write(Wire.FIRST_INPUT, inputs.newestInput, inputs.body);
        SceneClaim.writeAll(ring, Wire.FIRST_INPUT, inputs.newestInput, inputs.ackTick, claims::get, inputs.body);
        assertThat(hex(inputs)).isEqualTo(INPUTS);

        Inputs read = (Inputs) parse(INPUTS);
        InputRing received = new InputRing(game);
        assertThat(read).usingRecursiveComparison().ignoringFields("body").isEqualTo(inputs);
        assertThat(Receipt.read(read.body)).isEqualTo(receipt);
        assertThat(received.read(read.newestInput, read.body)).isEqualTo(Wire.FIRST_INPUT);
        assertThat(SceneClaim.readAll(received, Wire.FIRST_INPUT, read.newestInput, read.ackTick, read.body))
                .isEqualTo(claims);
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
        Frame first = frame(layout, 65_534, own, rival, rocket, nothing, rocket);
        Frame second = frame(layout, 65_538, ownLater, rivalDead, rocketOnCourse, newRocket, rocket);
        assertThat(hex(snapshot(first, null, -1))).isEqualTo(WHOLE_SNAPSHOT);
        assertThat(hex(snapshot(second, first, 4))).isEqualTo(DELTA_SNAPSHOT);

        WorldView whole = decode(WHOLE_SNAPSHOT, first, new WorldView(layout));
        assertThat(decode(DELTA_SNAPSHOT, second, whole).fresh(4)).isFalse();
    }

    @Test
    void aSnapshotWithTheRoomsFieldsAnAllyAndARivalWhoHasComeBackIntoSight() {
        Layout squads = Squads.GAME.layout();
        WorldCodec codec = new WorldCodec(squads);
        int[] room = {2, 65_516, 0, 90};
        int[] self = {1, 7, 0, 1000, 2000, 300, 55, 12, 40_000};
        int[] rivalInSight = {1, 9, 2, 90_000, 100, 0, 0, 0, 17};
        Frame frame = frame(squads, 65_534, room, self, nothing, rivalInSight);
        Snapshot snapshot = new Snapshot();
        WorldCodec.writeSlotCount(frame.slots(), snapshot.body);
        codec.writeEntity(frame, null, 0, snapshot.body);
        codec.writeEntity(frame, null, 1, snapshot.body);
        codec.writeAllied(frame, null, 1, snapshot.body);
        WorldCodec.writeEmpty(snapshot.body);
        codec.writeEntity(frame, null, 3, snapshot.body);
        snapshot.body.truncate(snapshot.body.length() - WorldCodec.APPEARANCE_BITS);
        snapshot.body.write(6, WorldCodec.APPEARANCE_BITS);
        snapshot.body.writeBit(false); // No ally.
        codec.writePersonal(frame, null, 1, snapshot.body);

        assertThat(hex(snapshot)).isEqualTo(ALLIED_SNAPSHOT);
        WorldView view = new WorldView(squads);
        codec.read(((Snapshot) parse(ALLIED_SNAPSHOT)).body, frame.tick(), new WorldView(squads), 1, view);
        assertThat(view.frame().rows()).isEqualTo(frame.rows());
        assertThat(view.frame().appearances(3)).isEqualTo(6);
    }

    @Test
    void everyKindOfEventAndThenItsRepeat() {
        EventCodec codec = new EventCodec(game.schema());
        Tuple kill = new Tuple(Arena.KILL);
        kill.load(new int[] {65_516, 3}, 0);
        List<Event> events = List.of(
                new Event.Judged(65_538, 0, Verdict.SPAWNED, 4094, true, 65_583),
                new Event.Judged(65_538, 0, Verdict.VOID, 4095, false, 65_529),
                new Event.Judged(65_538, 0, Verdict.REFUSED, 0, false, Event.Judged.UNTOLD),
                new Event.Judged(65_538, 0, Verdict.LOST, 1, false, Event.Judged.UNTOLD),
                new Event.Joined(65_538, 65_516, "Zoë"),
                new Event.Left(65_538, 3),
                new Event.Closing(65_538, 30_000),
                new Event.Emitted(65_537, true, kill),
                new Event.Acted(65_520, 3, 0));
        Snapshot snapshot = new Snapshot();
        EventSender sender = new EventSender();
        events.stream().map(codec::code).forEach(sender::add);
        sender.write(65_538, 1000, snapshot.body);
        Snapshot next = new Snapshot();
        next.parting = true;
        sender.write(65_540, 1000, next.body);
        assertThat(hex(snapshot)).isEqualTo(EVENTS);
        assertThat(hex(next)).isEqualTo(PARTING);
        EventReceiver receiver = new EventReceiver(codec);
        List<Event> heard = new ArrayList<>();
        receiver.accept(receiver.read(((Snapshot) parse(EVENTS)).body, 65_538), heard::add);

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
        snapshot.body.write(0b01, 2); // No verdicts, and no other events.
        WorldCodec.writeSlotCount(frame.slots(), snapshot.body);
        for (int slot = 0; slot < frame.slots(); slot++) {
            if (slot == heldSlot) {
                WorldCodec.writeHeld(1, snapshot.body);
            } else if (frame.kind(slot) == Layout.EMPTY) {
                WorldCodec.writeEmpty(snapshot.body);
            } else {
                worldCodec.writeEntity(frame, base, slot, snapshot.body);
            }
        }
        worldCodec.writePersonal(frame, base, 0, snapshot.body);
        return snapshot;
    }

    private WorldView decode(String hex, Frame expected, WorldView base) {
        Snapshot read = (Snapshot) parse(hex);
        assertThat(List.of(read.tick, read.playedInput, read.bufferedInputs, read.heldMillis, read.wantedShift))
                .containsExactly((int) (char) expected.tick(), 65_440, -3, 200, 254);
        assertThat(read.body.read(2)).isEqualTo(0b01);
        WorldView view = new WorldView(layout);
        worldCodec.read(read.body, expected.tick(), base, 0, view);
        assertThat(view.frame().rows()).isEqualTo(expected.rows());
        return view;
    }

    private static Frame frame(Layout layout, long tick, int[]... rows) {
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

    /** A game with what the arena lacks. */
    private static final class Squads implements GameFactory, Game {
        static final Kind PLAYER = Kind.entity3d(
                "player",
                Shape.circle(1),
                Field.of("x", 0, 100_000).linear(),
                Field.of("y", 0, 100_000).linear(),
                Field.of("z", 0, 1000).linear(),
                Field.of("health", 0, 100).alliesOnly(),
                Field.of("ammo", 0, 30).ownerOnly());
        static final Kind INPUT = Kind.input(Field.angle("yaw", 16));
        static final Kind ROOM = Kind.room(Field.of("timer", 0, 100));
        static final Field LINE = Field.text("line", 20);
        static final Kind SAY = Kind.command("say", LINE);
        static final Field ITEM = Field.of("item", -5, 1000);
        static final Kind BUY = Kind.command("buy", ITEM);
        static final LoadedGame GAME = new LoadedGame(new Squads(), 60, ConfigTree.EMPTY);

        @Override
        public String name() {
            return "squads";
        }

        @Override
        public Game create(Setup setup) {
            return this;
        }

        @Override
        public Schema schema() {
            return Schema.builder(PLAYER, INPUT, 1)
                    .room(ROOM)
                    .command(SAY, 1)
                    .command(BUY, 1)
                    .build();
        }

        @Override
        public Rules rules(World world) {
            throw new UnsupportedOperationException();
        }
    }
}
