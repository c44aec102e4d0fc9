package dev.backblast.internal.server.admin;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.connection.NetcodeCounters;
import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.internal.message.Verdict;
import dev.backblast.internal.server.core.ServerCore;
import dev.backblast.internal.server.core.ServerCounters;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.host.TickMonitor;
import dev.backblast.internal.server.host.TimeHistogram;
import dev.backblast.internal.server.http.Reply;
import dev.backblast.internal.server.web.Carrier;
import dev.backblast.internal.server.web.WebCounters;
import dev.backblast.internal.server.web.WebCounters.Drop;
import dev.backblast.internal.server.web.WebCounters.Refusal;
import dev.backblast.internal.server.web.WebEndpoint;
import io.netty.handler.codec.http.FullHttpResponse;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The page at {@code /metrics}. Every label has a fixed set of values: none names a player or a room. */
final class PrometheusMetrics implements Function<TickMonitor, List<PrometheusMetrics.Reading>> {
    private static final String PREFIX = "backblast_";

    private static final long[] DEPTH_BOUNDS_MICROS = {0, 17_000, 34_000, 50_000, 75_000, 100_000, 150_000, 200_000};

    /** One for the process, since the library never lets go of a registry or of its listeners on the collectors. */
    private static final PrometheusRegistry JVM = new PrometheusRegistry();

    static {
        JvmMetrics.builder().register(JVM);
    }

    /** Values that were copied on the tick thread, and are given their form on the admin thread. */
    interface Reading {
        MetricSnapshot snapshot();
    }

    private final ServerHost host;
    private final ResultStatus results;
    private final PrometheusTextFormatWriter writer = PrometheusTextFormatWriter.create();

    PrometheusMetrics(ServerHost host, ResultStatus results) {
        this.results = results;
        this.host = host;
    }

    /** Copies the server's figures, on the tick thread. */
    @Override
    public List<Reading> apply(TickMonitor ticks) {
        ServerCore core = ticks.core();
        ServerCounters play = core.counters();
        NetcodeCounters traffic = core.netcode().counters();
        return List.of(
                counter("ticks", "Ticks run.", play.ticks),
                counter("ticks_skipped", "Ticks given up after a long pause.", play.skippedTicks),
                counter("tick_overruns", "Ticks that ended after the next was due.", ticks.overruns()),
                histogram("tick_duration_seconds", "A tick's work, with all reads since the last.", ticks.workTime()),
                histogram("tick_lateness_seconds", "How long after it was due a tick began.", ticks.lateness()),
                gauge("players", "Players in rooms.", core.players()),
                gauge("max_players", "The most players that the server takes.", host.maxPlayers()),
                gauge("rooms", "Open rooms.", core.rooms().size()),
                gauge("draining", "1 while the server shuts down.", host.isDraining() ? 1 : 0),
                counter("room_failures", "Rooms closed by an exception in their rules.", play.roomFailures),
                gauge("results_waiting", "Results that have yet to be delivered.", results.waiting()),
                counter("results_fell_back", "Results that a sink did not take in time.", results.fellBack()),
                counter("player_ticks", "Steps that players have taken.", play.playerTicks),
                counter("input_starved_ticks", "Player ticks with no input to play.", play.starvedTicks),
                histogram("input_buffer_depth_seconds", "The target depth, each player tick.", bufferDepth(core)),
                counters("shots", "Shots judged.", "outcome", Verdict.values(), verdict -> play.shots[verdict.code()]),
                counter("shots_clamped", "Shots whose rewind was cut short.", play.clampedShots),
                counter("received_packets", "Datagrams read, dropped ones included.", traffic.get(Total.DATAGRAMS_IN)),
                counter("received_bytes", "UDP payload read.", traffic.get(Total.BYTES_IN)),
                counter("sent_packets", "Datagrams sent.", traffic.get(Total.DATAGRAMS_OUT)),
                counter("sent_bytes", "UDP payload sent.", traffic.get(Total.BYTES_OUT)),
                counters(
                        "dropped_packets",
                        "Datagrams read and dropped.",
                        "reason",
                        DropReason.values(),
                        traffic::dropped),
                counter("connections", "Connections opened.", traffic.get(Total.CONNECTS)),
                counter(
                        "connection_denials",
                        "Requests refused by a full or draining server.",
                        traffic.get(Total.DENIALS)),
                counter("connection_timeouts", "Connections that fell silent.", traffic.get(Total.TIMEOUTS)),
                counter("address_changes", "Connections moved to a new address.", traffic.get(Total.MIGRATIONS)));
    }

    FullHttpResponse page(List<Reading> server) {
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        List<Reading> own = new ArrayList<>(server);
        host.web().ifPresent(web -> own.addAll(readings(web)));
        own.add(gauge("jvm_heap_used_bytes", "The heap in use, garbage included.", heap.getUsed()));
        own.add(gauge("jvm_heap_after_gc_bytes", "The heap in use after the last collection.", heapAfterGcBytes()));
        Stream<MetricSnapshot> all = Stream.concat(own.stream().map(Reading::snapshot), JVM.scrape().stream());
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            writer.write(text, new MetricSnapshots(all.toList()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Reply.ok(writer.getContentType(), text.toByteArray());
    }

    private static List<Reading> readings(WebEndpoint web) {
        WebCounters counters = web.counters();
        Carrier[] carriers = Carrier.values();
        return List.of(
                gauges("web_connections", "Web connections that have shown a token.", carriers, counters::admitted),
                gauges("web_strangers", "Web connections that have yet to.", carriers, counters::strangers),
                counters("web_opened", "Web connections opened.", "transport", carriers, counters::opened),
                counters(
                        "web_refusals",
                        "Web connections or requests turned away.",
                        "reason",
                        Refusal.values(),
                        counters::refused),
                counters(
                        "web_dropped_packets",
                        "Datagrams that the web endpoint dropped.",
                        "reason",
                        Drop.values(),
                        counters::dropped),
                counter("web_guest_tickets", "Tickets given to guests.", counters.tickets()),
                gauge(
                        "web_certificate_expiry_seconds",
                        "When the certificate in use expires, in Unix time.",
                        web.certificateExpiry().getEpochSecond()));
    }

    private static TimeHistogram bufferDepth(ServerCore core) {
        long[] ticksByDepth = core.counters().ticksByDepth;
        TimeHistogram depths = new TimeHistogram(DEPTH_BOUNDS_MICROS);
        for (int depthTicks = 0; depthTicks < ticksByDepth.length; depthTicks++) {
            depths.record(depthTicks * 1_000_000_000L / core.game().tickRate(), ticksByDepth[depthTicks]);
        }
        return depths;
    }

    /** A concurrent collector also reports each of its pauses as a collection, with an empty heap. */
    static long heapAfterGcBytes() {
        return ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class).stream()
                .map(GarbageCollectorMXBean::getLastGcInfo)
                .filter(collection -> collection != null && heapBytesAfter(collection) > 0)
                .max(Comparator.comparingLong(GcInfo::getEndTime))
                .map(PrometheusMetrics::heapBytesAfter)
                .orElse(0L);
    }

    private static long heapBytesAfter(GcInfo collection) {
        Map<String, MemoryUsage> pools = collection.getMemoryUsageAfterGc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .flatMap(pool -> Stream.ofNullable(pools.get(pool.getName())))
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }

    private static Reading gauge(String name, String help, long value) {
        return () -> GaugeSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(new GaugeDataPointSnapshot((double) value, Labels.EMPTY, null))
                .build();
    }

    private static Reading gauges(String name, String help, Carrier[] carriers, ToLongFunction<Carrier> count) {
        return () -> {
            GaugeSnapshot.Builder gauge =
                    GaugeSnapshot.builder().name(PREFIX + name).help(help);
            for (Carrier carrier : carriers) {
                gauge.dataPoint(new GaugeDataPointSnapshot(
                        (double) count.applyAsLong(carrier), labelled("transport", carrier), null));
            }
            return gauge.build();
        };
    }

    private static Labels labelled(String label, Enum<?> value) {
        return Labels.of(label, value.name().toLowerCase(Locale.ROOT));
    }

    private static Reading counter(String name, String help, long value) {
        return () ->
                counterNamed(name, help).dataPoint(point(Labels.EMPTY, value)).build();
    }

    private static <E extends Enum<E>> Reading counters(
            String name, String help, String label, E[] constants, ToLongFunction<E> count) {
        long[] values = Stream.of(constants).mapToLong(count).toArray();
        return () -> {
            CounterSnapshot.Builder counter = counterNamed(name, help);
            for (int i = 0; i < values.length; i++) {
                counter.dataPoint(point(labelled(label, constants[i]), values[i]));
            }
            return counter.build();
        };
    }

    private static CounterSnapshot.Builder counterNamed(String name, String help) {
        return CounterSnapshot.builder().name(PREFIX + name).help(help);
    }

    private static CounterDataPointSnapshot point(Labels labels, long value) {
        return CounterDataPointSnapshot.builder()
                .labels(labels)
                .value((double) value)
                .build();
    }

    private static Reading histogram(String name, String help, TimeHistogram times) {
        double[] bounds = times.upperBoundsSeconds();
        long[] counts = times.counts();
        double sum = times.sumSeconds();
        return () -> HistogramSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(HistogramDataPointSnapshot.builder()
                        .classicHistogramBuckets(ClassicHistogramBuckets.of(bounds, counts))
                        .sum(sum)
                        .build())
                .build();
    }
}
