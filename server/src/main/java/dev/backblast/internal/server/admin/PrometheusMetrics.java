package dev.backblast.internal.server.admin;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import dev.backblast.internal.connection.DropReason;
import dev.backblast.internal.connection.NetcodeCounters;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.host.TimeHistogram;
import dev.backblast.internal.server.http.Reply;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The page at {@code /metrics}. Every label has a fixed set of values: none names a player or a room. */
final class PrometheusMetrics {
    private static final String PREFIX = "backblast_";

    /** One for the process, since the library never lets go of a registry or of its listeners on the collectors. */
    private static final PrometheusRegistry JVM = new PrometheusRegistry();

    static {
        JvmMetrics.builder().register(JVM);
    }

    private final ServerHost host;
    private final PrometheusTextFormatWriter writer = PrometheusTextFormatWriter.create();

    PrometheusMetrics(ServerHost host) {
        this.host = host;
    }

    FullHttpResponse page(ServerReading reading) {
        List<MetricSnapshot> all = new ArrayList<>();
        List.of(ticks(reading), play(reading), traffic(reading.traffic()), heap())
                .forEach(all::addAll);
        JVM.scrape().forEach(all::add);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            writer.write(text, new MetricSnapshots(all));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Reply.ok(writer.getContentType(), text.toByteArray());
    }

    private static List<MetricSnapshot> ticks(ServerReading now) {
        return List.of(
                counter("ticks", "Ticks run.", now.ticks()),
                counter("ticks_skipped", "Ticks given up after a long pause.", now.skippedTicks()),
                counter("tick_overruns", "Ticks that ended after the next was due.", now.overruns()),
                histogram("tick_duration_seconds", "A tick's work, with all reads since the last.", now.workTime()),
                histogram("tick_lateness_seconds", "How long after it was due a tick began.", now.lateness()));
    }

    private List<MetricSnapshot> play(ServerReading now) {
        return List.of(
                gauge("players", "Players in rooms.", now.players()),
                gauge(
                        "max_players",
                        "The most players that the server takes.",
                        host.settings().maxPlayers()),
                gauge("rooms", "Open rooms.", now.rooms()),
                gauge("draining", "1 while the server shuts down.", host.isDraining() ? 1 : 0),
                counter("room_failures", "Rooms closed by an exception in their rules.", now.roomFailures()),
                counter("player_ticks", "Steps that players have taken.", now.playerTicks()),
                counter("input_starved_ticks", "Player ticks with no input to play.", now.starvedTicks()),
                histogram("input_buffer_depth_seconds", "The target depth, each player tick.", now.bufferDepth()),
                counters("shots", "Shots judged.", "outcome", now.shots()));
    }

    private static List<MetricSnapshot> traffic(NetcodeCounters traffic) {
        Map<DropReason, Long> drops =
                Stream.of(DropReason.values()).collect(Collectors.toMap(reason -> reason, traffic::dropped));
        return List.of(
                counter("received_packets", "Datagrams read, dropped ones included.", traffic.datagramsIn()),
                counter("received_bytes", "UDP payload read.", traffic.bytesIn()),
                counter("sent_packets", "Datagrams sent.", traffic.datagramsOut()),
                counter("sent_bytes", "UDP payload sent.", traffic.bytesOut()),
                counters("dropped_packets", "Datagrams read and dropped.", "reason", drops),
                counter("connections", "Connections opened.", traffic.connects()),
                counter("connection_denials", "Requests refused by a full or draining server.", traffic.denials()),
                counter("connection_timeouts", "Connections that fell silent.", traffic.timeouts()),
                counter("address_changes", "Connections moved to a new address.", traffic.migrations()));
    }

    private static List<MetricSnapshot> heap() {
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        return List.of(
                gauge("jvm_heap_used_bytes", "The heap in use, garbage included.", heap.getUsed()),
                gauge("jvm_heap_after_gc_bytes", "The heap in use after the last collection.", heapAfterGcBytes()));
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

    private static MetricSnapshot gauge(String name, String help, long value) {
        return GaugeSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(
                        GaugeDataPointSnapshot.builder().value((double) value).build())
                .build();
    }

    private static MetricSnapshot counter(String name, String help, long value) {
        return counterNamed(name, help).dataPoint(point(Labels.EMPTY, value)).build();
    }

    private static MetricSnapshot counters(
            String name, String help, String label, Map<? extends Enum<?>, Long> values) {
        CounterSnapshot.Builder counter = counterNamed(name, help);
        values.forEach((constant, value) ->
                counter.dataPoint(point(Labels.of(label, constant.name().toLowerCase(Locale.ROOT)), value)));
        return counter.build();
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

    private static MetricSnapshot histogram(String name, String help, TimeHistogram times) {
        return HistogramSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(HistogramDataPointSnapshot.builder()
                        .classicHistogramBuckets(ClassicHistogramBuckets.of(times.upperBoundsSeconds(), times.counts()))
                        .sum(times.sumSeconds())
                        .build())
                .build();
    }
}
