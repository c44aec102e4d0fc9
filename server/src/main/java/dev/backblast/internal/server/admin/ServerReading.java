package dev.backblast.internal.server.admin;

import dev.backblast.internal.connection.NetcodeCounters;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.host.TickMonitor;
import dev.backblast.internal.server.host.TimeHistogram;
import java.util.EnumMap;
import java.util.Map;

/** The figures that only the tick thread may read, copied at one instant. */
record ServerReading(
        long ticks,
        long skippedTicks,
        long overruns,
        TimeHistogram workTime,
        TimeHistogram lateness,
        int players,
        int rooms,
        long roomFailures,
        long playerTicks,
        long starvedTicks,
        TimeHistogram bufferDepth,
        Map<Verdict, Long> shots,
        NetcodeCounters traffic) {

    private static final long[] DEPTH_BOUNDS_MICROS = {0, 17_000, 34_000, 50_000, 75_000, 100_000, 150_000, 200_000};

    static ServerReading of(TickMonitor monitor) {
        ServerCore core = monitor.core();
        ServerCounters counters = core.counters();
        Map<Verdict, Long> shots = new EnumMap<>(Verdict.class);
        for (Verdict verdict : Verdict.values()) {
            shots.put(verdict, counters.shots[verdict.code()]);
        }
        return new ServerReading(
                counters.ticks,
                counters.skippedTicks,
                monitor.overruns(),
                monitor.workTime().copy(),
                monitor.lateness().copy(),
                core.players(),
                core.rooms().size(),
                counters.roomFailures,
                counters.playerTicks,
                counters.starvedTicks,
                bufferDepth(counters.ticksByDepth, core.game().tickRate()),
                shots,
                core.netcode().counters());
    }

    private static TimeHistogram bufferDepth(long[] ticksByDepth, int tickRate) {
        TimeHistogram depths = new TimeHistogram(DEPTH_BOUNDS_MICROS);
        for (int depthTicks = 0; depthTicks < ticksByDepth.length; depthTicks++) {
            depths.record(depthTicks * 1_000_000_000L / tickRate, ticksByDepth[depthTicks]);
        }
        return depths;
    }
}
