package dev.backblast.internal.server.logging;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import dev.backblast.internal.text.OutOfMemory;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Hands events to a writer thread without ever waiting for it, at a bounded rate. Each level has an allowance of its
 * own, so that a crowd of joining players cannot hide an error.
 */
final class BoundedAppender extends AsyncAppender {
    static final int LINES_PER_WINDOW = 100;
    static final long WINDOW_NANOS = 10_000_000_000L;
    private static final int QUEUE_SIZE = 1_024;

    private final LongSupplier nanoClock;
    private final Map<Level, Allowance> allowances = new HashMap<>();

    BoundedAppender(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        setName("log");
        setQueueSize(QUEUE_SIZE);
        setNeverBlock(true);
    }

    @Override
    protected synchronized void append(ILoggingEvent event) {
        long nowNanos = nanoClock.getAsLong();
        Allowance allowance = allowances.computeIfAbsent(event.getLevel(), level -> new Allowance(level, nowNanos));
        if (nowNanos - allowance.sinceNanos >= WINDOW_NANOS) {
            renew(allowance, nowNanos);
        }
        if (++allowance.lines <= LINES_PER_WINDOW) {
            super.append(withRemedy(event));
        }
    }

    /** Where memory happened to run out says nothing, so the remedy takes the place of that stack trace. */
    private ILoggingEvent withRemedy(ILoggingEvent event) {
        return event.getThrowableProxy() instanceof ThrowableProxy thrown && OutOfMemory.caused(thrown.getThrowable())
                ? line(event.getLevel(), "{}: out of memory; {}", event.getFormattedMessage(), OutOfMemory.REMEDY)
                : event;
    }

    @Override
    public void stop() {
        renewAll();
        super.stop();
    }

    private synchronized void renewAll() {
        allowances.values().forEach(allowance -> renew(allowance, nanoClock.getAsLong()));
    }

    private void renew(Allowance allowance, long nowNanos) {
        long leftOut = allowance.lines - LINES_PER_WINDOW;
        allowance.lines = 0;
        allowance.sinceNanos = nowNanos;
        if (leftOut > 0) {
            super.append(line(allowance.level, "{} more lines of this level came too fast and were left out", leftOut));
        }
    }

    private LoggingEvent line(Level level, String message, Object... arguments) {
        Logger logger = ((LoggerContext) getContext()).getLogger(BoundedAppender.class);
        return new LoggingEvent(BoundedAppender.class.getName(), logger, level, message, null, arguments);
    }

    private static final class Allowance {
        final Level level;
        long sinceNanos;
        long lines;

        Allowance(Level level, long sinceNanos) {
            this.level = level;
            this.sinceNanos = sinceNanos;
        }
    }
}
