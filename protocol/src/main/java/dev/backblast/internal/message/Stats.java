package dev.backblast.internal.message;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** The server's counters for one player. They are cumulative, so a lost report loses nothing. */
public final class Stats implements Message {
    /** The bins of each histogram, one for each number of ticks. The last takes all that is longer. */
    public static final int BINS = 64;

    private static final long MAX_COUNT = 1L << 48;

    public long ticks;
    public long steps;
    public long starvedTicks;
    public int tickMeanMicros;
    public int tickMaxMicros;
    public final long[] inputsByWait = new long[BINS];
    public final long[] ticksByDepth = new long[BINS];

    public static void count(long[] histogram, int ticks) {
        histogram[Math.min(ticks, BINS - 1)]++;
    }

    static final class Codec extends Serializer<Stats> {
        private final Stats reused = new Stats();

        @Override
        public void write(Kryo kryo, Output out, Stats stats) {
            out.writeVarLong(stats.ticks, true);
            out.writeVarLong(stats.steps, true);
            out.writeVarLong(stats.starvedTicks, true);
            out.writeVarInt(stats.tickMeanMicros, true);
            out.writeVarInt(stats.tickMaxMicros, true);
            writeBins(out, stats.inputsByWait);
            writeBins(out, stats.ticksByDepth);
        }

        @Override
        public Stats read(Kryo kryo, Input in, Class<? extends Stats> type) {
            reused.ticks = readCounter(in);
            reused.steps = readCounter(in);
            reused.starvedTicks = readCounter(in);
            reused.tickMeanMicros = MessageCodec.readCount(in, Integer.MAX_VALUE);
            reused.tickMaxMicros = MessageCodec.readCount(in, Integer.MAX_VALUE);
            readBins(in, reused.inputsByWait);
            readBins(in, reused.ticksByDepth);
            return reused;
        }

        private static void writeBins(Output out, long[] bins) {
            int used = BINS;
            while (used > 0 && bins[used - 1] == 0) {
                used--;
            }
            out.writeVarInt(used, true);
            for (int i = 0; i < used; i++) {
                out.writeVarLong(bins[i], true);
            }
        }

        private static void readBins(Input in, long[] bins) {
            int used = MessageCodec.readCount(in, BINS);
            for (int i = 0; i < BINS; i++) {
                bins[i] = i < used ? readCounter(in) : 0;
            }
        }

        static long readCounter(Input in) {
            long count = in.readVarLong(true);
            MalformedException.inRange(count, 0, MAX_COUNT, "counter out of range");
            return count;
        }
    }
}
