package dev.backblast.internal.server.logging;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.AppenderBase;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LoggingTest {
    private static final String FORGERY = "Bob\n2026-01-01T00:00:00.000Z ERROR \u001b[2J\u009b2J\"";

    private final LoggerContext context = new LoggerContext();
    private final Logger log = context.getLogger("test");
    private long nowNanos;

    @Test
    void aNameCannotForgeALineOrSteerTheTerminal() {
        assertThat(encode(LogFormat.TEXT, FORGERY, null))
                .hasLineCount(1)
                .doesNotContain("\u001b")
                .contains("WARN  Bob");
    }

    @Test
    void jsonIsOneObjectALineEvenWithAStackTrace() {
        String line = encode(LogFormat.JSON, FORGERY, new IllegalStateException("broken"));

        JsonObject event = JsonParser.parseString(line).getAsJsonObject();
        assertThat(line).hasLineCount(1).doesNotContain("\u009b");
        assertThat(event.keySet()).containsExactly("time", "level", "logger", "message", "exception");
        assertThat(event.get("message").getAsString()).isEqualTo(FORGERY);
        assertThat(event.get("exception").getAsString()).contains("IllegalStateException: broken");
    }

    @Test
    void aKeyNeverReachesTheLog() {
        String key = "5e".repeat(32);
        for (LogFormat format : LogFormat.values()) {
            assertThat(encode(format, "key " + key, new IllegalStateException(key)))
                    .doesNotContain("5e5e");
        }
    }

    @Test
    void aResultIsNeitherCutNorHidden() {
        String result = "5e".repeat(30_000);
        LoggingEvent event = new LoggingEvent("", context.getLogger(Logging.RESULTS), Level.WARN, result, null, null);

        for (LogFormat format : LogFormat.values()) {
            assertThat(new String(new LineEncoder(format).encode(event), StandardCharsets.UTF_8))
                    .contains(result);
        }
    }

    @Test
    void aLackOfMemoryIsLoggedWithItsRemedyInPlaceOfAStackTrace() {
        List<ILoggingEvent> events = new CopyOnWriteArrayList<>();
        BoundedAppender appender = attach(events::add);

        log.error("closing room", new IllegalStateException(new OutOfMemoryError("Java heap space")));
        appender.stop();

        assertThat(events).singleElement().satisfies(event -> {
            assertThat(event.getFormattedMessage()).contains("closing room", "JAVA_OPTS=-Xmx");
            assertThat(event.getThrowableProxy()).isNull();
        });
    }

    @Test
    void aFloodIsCutShortCountedAndHidesNoError() {
        List<String> lines = new CopyOnWriteArrayList<>();
        BoundedAppender appender = attach(event -> lines.add(event.getFormattedMessage()));

        for (int i = 0; i < 5_000; i++) {
            log.info("joined");
        }
        log.error("room failed");
        nowNanos += BoundedAppender.WINDOW_NANOS;
        log.info("calm again");
        appender.setMaxFlushTime(0);
        appender.stop();

        assertThat(lines.subList(BoundedAppender.LINES_PER_WINDOW, lines.size()))
                .containsExactly(
                        "room failed", "4900 more lines of this level came too fast and were left out", "calm again");
    }

    @Test
    @Timeout(60)
    void aBlockedTerminalNeverBlocksTheCaller() {
        Semaphore terminal = new Semaphore(0);
        BoundedAppender appender = attach(event -> terminal.acquireUninterruptibly());

        for (int i = 0; i < 5_000; i++) {
            nowNanos += BoundedAppender.WINDOW_NANOS;
            log.error("line");
        }

        assertThat(appender.getRemainingCapacity()).isLessThan(appender.getQueueSize() / 2 + 1);
        terminal.release(5_000);
        appender.stop();
    }

    private BoundedAppender attach(Consumer<ILoggingEvent> writer) {
        context.setMDCAdapter(new LogbackMDCAdapter());
        AppenderBase<ILoggingEvent> target = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                writer.accept(event);
            }
        };
        target.start();
        BoundedAppender appender = new BoundedAppender(() -> nowNanos);
        appender.setContext(context);
        appender.addAppender(target);
        appender.start();
        log.addAppender(appender);
        return appender;
    }

    private String encode(LogFormat format, String message, Throwable cause) {
        LoggingEvent event = new LoggingEvent("test", log, Level.WARN, "{}", cause, new Object[] {message});
        return new String(new LineEncoder(format).encode(event), StandardCharsets.UTF_8);
    }
}
