package dev.backblast.internal.server.cli;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.Setting;
import dev.backblast.internal.server.launch.TextFiles;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.server.replay.RecordingFile;
import dev.backblast.internal.server.replay.ReplayPage;
import dev.backblast.internal.server.replay.ReplayServer;
import dev.backblast.internal.server.replay.TickSpan;
import dev.backblast.internal.text.Durations;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Shows a recording. Both jars have this command, since both write recordings. */
public final class ReplayCommand extends TableCommand {
    /** As the page and the report write a time: 0:10, 12:30.25 or 1:02:03. */
    private static final Pattern CLOCK =
            Pattern.compile("(?:(\\d{1,4}):(?=[0-5]?\\d:))?(\\d{1,5}):([0-5]\\d(?:\\.\\d{1,9})?)");

    private static final Setting<Path> FILE =
            Setting.file("file", "What --record wrote.").asOperands();
    private static final Setting<Path> HTML = Setting.file("html", "Write one page that works offline, and exit.");
    private static final Setting<InetSocketAddress> LISTEN = Setting.of(
                    "listen", "HOST:PORT", Addresses::parse, "A loopback address to serve the page on.")
            .withDefault("127.0.0.1:0");
    private static final Setting<Duration> FROM =
            Setting.of("from", "TIME", ReplayCommand::time, "Start at this time, such as 12:30 or 90s.");
    private static final Setting<Duration> TO = Setting.of("to", "TIME", ReplayCommand::time, "End at this time.");

    public ReplayCommand() {
        super(
                "replay",
                "Shows a recording on a page, which it serves on loopback until it is interrupted. It needs no game jar.",
                """
                backblast replay match.bbrec
                backblast replay match.bbrec --html match.html
                backblast replay match.bbrec --from 12:00 --to 13:00 --html minute.html
                """,
                List.of(FILE, HTML, LISTEN, FROM, TO));
    }

    @Override
    protected int run(Configuration flags, PrintWriter out) {
        if (flags.all(FILE).size() > 1) {
            throw new UsageException("replay shows one recording at a time, not "
                    + flags.all(FILE).size());
        } else if (flags.isGiven(HTML) && flags.isGiven(LISTEN)) {
            throw new UsageException("--listen does not go with --html, which serves nothing");
        } else if (!flags.get(LISTEN).getAddress().isLoopbackAddress()) {
            throw new UsageException("--listen must be a loopback address; to share a recording, write it with --html");
        }
        Path path = flags.all(FILE).get(0);
        try (RecordingFile file = RecordingFile.open(path)) {
            TickSpan span = chosenSpan(flags, file);
            if (file.isCutShort()) {
                warn(path + " was cut short, or is still being written; it opens up to "
                        + timeOf(file.span().last(), file));
            }
            if (flags.isGiven(HTML)) {
                writePage(file, span, path, flags.get(HTML));
            } else {
                serve(file, span, flags.get(LISTEN), out);
            }
            return Cli.OK;
        } catch (IOException e) {
            throw new RunFailure("cannot read " + path + ": " + TextFiles.reason(e), e);
        }
    }

    private static Duration time(String text) {
        Matcher clock = CLOCK.matcher(text.strip());
        if (clock.matches()) {
            return Duration.parse("PT" + Objects.requireNonNullElse(clock.group(1), "0") + "H" + clock.group(2) + "M"
                    + clock.group(3) + "S");
        } else if (text.contains(":")) {
            throw new UsageException("'" + text + "' is not a time such as 0:10, 12:30.25 or 1:02:03");
        }
        return Durations.parse(text);
    }

    private static TickSpan chosenSpan(Configuration flags, RecordingFile file) {
        TickSpan whole = file.span();
        Function<Duration, Long> tickAt =
                time -> file.originTick() + Math.round(time.toMillis() / 1e3 * file.tickRate());
        long first = flags.find(FROM).map(tickAt).orElse(whole.first());
        long last = flags.find(TO).map(tickAt).orElse(whole.last());
        if (first > whole.last()) {
            throw new UsageException(
                    "--from is beyond the end of the recording, which is at " + timeOf(whole.last(), file));
        } else if (last < whole.first()) {
            throw new UsageException(
                    "--to is before the start of the recording, which is at " + timeOf(whole.first(), file));
        } else if (flags.isGiven(TO) && last <= first) {
            throw new UsageException("--to must be later than --from");
        }
        return new TickSpan(Math.max(first, whole.first()), Math.min(last, whole.last()));
    }

    private static String timeOf(long tick, RecordingFile file) {
        return String.format(Locale.ROOT, "%.1f s", (double) (tick - file.originTick()) / file.tickRate());
    }

    private static void writePage(RecordingFile file, TickSpan span, Path recording, Path page) throws IOException {
        if (Files.exists(page) && Files.isSameFile(page, recording)) {
            throw new UsageException("--html " + page + " would overwrite the recording");
        }
        WholeFiles.requireWritable(HTML.flag(), page);
        ReplayPage.write(file, span, Optional.empty(), page);
    }

    private static void serve(RecordingFile file, TickSpan span, InetSocketAddress address, PrintWriter out) {
        try (HttpServer server = ReplayServer.start(file, span, address)) {
            CountDownLatch stop = new CountDownLatch(1);
            Stream.of("INT", "TERM").forEach(signal -> Signals.on(signal, stop::countDown));
            out.println("replay at " + server.url());
            out.flush();
            stop.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
