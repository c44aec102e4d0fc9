package dev.backblast.internal.message;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;

/** The server's counters for one player. They are cumulative, so a lost report loses nothing. */
public final class Stats implements Message {
    /** The bins of each histogram, one for each number of ticks. The last takes all that is longer. */
    public static final int BINS = 64;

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

    @Override
    public void write(Output out) {
        out.writeByte(MessageCodec.STATS);
        out.writeVarLong(ticks, true);
        out.writeVarLong(steps, true);
        out.writeVarLong(starvedTicks, true);
        out.writeVarInt(tickMeanMicros, true);
        out.writeVarInt(tickMaxMicros, true);
        writeBins(out, inputsByWait);
        writeBins(out, ticksByDepth);
    }

    Stats read(Input in) {
        ticks = MessageCodec.readCounter(in);
        steps = MessageCodec.readCounter(in);
        starvedTicks = MessageCodec.readCounter(in);
        tickMeanMicros = MessageCodec.readCount(in, Integer.MAX_VALUE);
        tickMaxMicros = MessageCodec.readCount(in, Integer.MAX_VALUE);
        readBins(in, inputsByWait);
        readBins(in, ticksByDepth);
        return this;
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
            bins[i] = i < used ? MessageCodec.readCounter(in) : 0;
        }
    }
}
