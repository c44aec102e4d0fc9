package dev.backblast.internal.server.cli;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.slf4j.LoggerFactory;

/**
 * Handles POSIX signals. A shutdown hook will not do: it cannot tell one signal from another or see a second, and can
 * only choose the exit code by halting the JVM under the other hooks. The JDK exports {@code sun.misc.Signal} for this
 * purpose, but javac warns of it in a way that cannot be suppressed, hence the reflection.
 */
public final class Signals {
    private Signals() {}

    /**
     * Runs {@code action} on a thread of its own each time a signal such as {@code "TERM"} arrives. It does nothing
     * where the system lacks the signal or the JVM keeps it for itself.
     */
    public static void on(String name, Runnable action) {
        InvocationHandler handle = (proxy, method, arguments) -> {
            action.run();
            return null;
        };
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name),
                            Proxy.newProxyInstance(Signals.class.getClassLoader(), new Class<?>[] {handler}, handle));
        } catch (InvocationTargetException e) {
            LoggerFactory.getLogger(Signals.class).debug("SIG{} cannot be handled here", name, e);
        } catch (ReflectiveOperationException e) {
            throw new RunFailure("this Java runtime lacks the module jdk.unsupported, which handles signals", e);
        }
    }
}
