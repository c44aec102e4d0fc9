package dev.backblast.internal.server.logging;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LogbackServiceProvider;

/**
 * Logback with nothing configured. Its own provider searches for configuration files and loads the time zones for a
 * default layout, which slows the start, and {@link Logging} would then throw all that away.
 */
public final class BareLogback extends LogbackServiceProvider {
    /** Has SLF4J take this provider, unless it has one already. */
    static void prefer() {
        System.getProperties().putIfAbsent("slf4j.provider", BareLogback.class.getName());
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "WARN"); // Or it announces the provider.
    }

    @Override
    public void initialize() {
        LoggerContext context = (LoggerContext) getLoggerFactory();
        context.setMDCAdapter(getMDCAdapter());
        context.start();
    }
}
