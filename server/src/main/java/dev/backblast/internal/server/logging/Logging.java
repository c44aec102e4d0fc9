package dev.backblast.internal.server.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import org.slf4j.LoggerFactory;

/** Configures Logback in code, since a {@code logback.xml} in our jars would bind the libraries' users too. */
public final class Logging {
    /** The logger of results that have no other place. Nothing cuts, hides or drops its lines. */
    public static final String RESULTS = "dev.backblast.results";

    private static volatile boolean started;

    private Logging() {}

    /** Sends the log to standard error from now on, in place of any earlier set-up. */
    public static void start(LogFormat format, org.slf4j.event.Level threshold) {
        started = true;
        BareLogback.prefer();
        if (!(LoggerFactory.getILoggerFactory() instanceof LoggerContext context)) {
            return;
        }
        context.reset();

        BoundedAppender bounded = new BoundedAppender(System::nanoTime);
        bounded.setContext(context);
        bounded.addAppender(console(context, new LineEncoder(format)));
        bounded.start();

        Level level = Level.convertAnSLF4JLevel(threshold);
        context.getLogger("dev.backblast").setLevel(level);
        Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(level.isGreaterOrEqual(Level.INFO) ? level : Level.INFO); // Libraries' debug lines are noise.
        root.addAppender(bounded);

        Logger results = context.getLogger(RESULTS);
        results.setLevel(Level.WARN);
        results.setAdditive(false);
        results.addAppender(console(context, new LineEncoder(format)));
    }

    private static ConsoleAppender<ILoggingEvent> console(LoggerContext context, LineEncoder encoder) {
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(context);
        console.setTarget("System.err");
        console.setEncoder(encoder);
        console.start();
        return console;
    }

    /** Writes what is still queued, waiting a second at most. */
    public static void stop() {
        if (started && LoggerFactory.getILoggerFactory() instanceof LoggerContext context) {
            context.getLogger(Logger.ROOT_LOGGER_NAME).detachAndStopAllAppenders();
        }
    }
}
