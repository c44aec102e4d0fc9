package dev.backblast.internal.server.logging;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import com.google.gson.JsonObject;
import java.nio.charset.StandardCharsets;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;

/** Writes an event so that nothing in its message, a player's name say, can pass for another event. */
final class LineEncoder extends LayoutWrappingEncoder<ILoggingEvent> {
    private static final int MAX_MESSAGE_CHARS = 2_000;
    private static final int MAX_TRACE_CHARS = 8_000;
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

    private final LogFormat format;

    LineEncoder(LogFormat format) {
        this.format = format;
    }

    @Override
    public byte[] encode(ILoggingEvent event) {
        String time = TIME.format(event.getInstant());
        String said = String.valueOf(event.getFormattedMessage());
        String message = Logging.RESULTS.equals(event.getLoggerName()) ? said : clip(said, MAX_MESSAGE_CHARS);
        String trace = clip(ThrowableProxyUtil.asString(event.getThrowableProxy()), MAX_TRACE_CHARS);
        String line = format == LogFormat.JSON ? json(time, event, message, trace) : text(time, event, message, trace);
        return (line + "\n").getBytes(StandardCharsets.UTF_8);
    }

    private static String text(String time, ILoggingEvent event, String message, String trace) {
        StringBuilder line =
                new StringBuilder("%s %-5s %s".formatted(time, event.getLevel(), SafeText.escaped(message)));
        trace.lines().forEach(frame -> line.append("\n    ").append(SafeText.line(frame.strip())));
        return line.toString();
    }

    private static String json(String time, ILoggingEvent event, String message, String trace) {
        JsonObject object = new JsonObject();
        object.addProperty("time", time);
        object.addProperty("level", event.getLevel().toString());
        object.addProperty("logger", event.getLoggerName());
        object.addProperty("message", message);
        if (!trace.isEmpty()) {
            object.addProperty("exception", trace);
        }
        return SafeText.escaped(object.toString()); // JSON itself escapes only the controls below the space.
    }

    private static String clip(String text, int maxChars) {
        String safe = SafeText.withoutKeys(text);
        return safe.length() <= maxChars ? safe : safe.substring(0, maxChars) + "...";
    }
}
