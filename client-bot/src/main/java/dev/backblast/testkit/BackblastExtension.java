package dev.backblast.testkit;

import dev.backblast.internal.server.record.FileNames;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.opentest4j.TestAbortedException;

/**
 * Gives a JUnit 5 test a {@link Match} or a {@link MatchBuilder} parameter, and closes its matches afterwards. A failure
 * keeps its type, and gains the seed and the name of a page that replays the match's last 30 seconds. Tests share
 * nothing, so they may run in parallel.
 *
 * <p>The seed comes from the test's name, so a test runs the same way every time. {@code -Dbackblast.seed=N} replaces
 * it, and {@code -Dbackblast.seed=random} explores. Pages go to {@code target/backblast-replays}, or to the folder in
 * {@code -Dbackblast.replays}, which may also be {@code off}.
 */
public final class BackblastExtension
        implements ParameterResolver,
                AfterEachCallback,
                InvocationInterceptor,
                TestExecutionExceptionHandler,
                LifecycleMethodExecutionExceptionHandler {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(BackblastExtension.class);
    private static final int MAX_NAME_CHARACTERS = 80;

    public BackblastExtension() {}

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return (type == Match.class || type == MatchBuilder.class)
                && context.getTestMethod().isPresent();
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        MatchBuilder builder = new MatchBuilder(matches(context));
        return parameter.getParameter().getType() == Match.class ? builder.start() : builder;
    }

    /** Some failures pass no handler, such as one in a factory's lazy stream or in another extension. */
    @Override
    public void afterEach(ExtensionContext context) {
        StartedMatches matches = matches(context);
        context.getExecutionException()
                .filter(failure -> !matches.isExplained(failure))
                .ifPresent(failure -> note(context, failure, 0).ifPresent(note -> FailureNotes.attach(failure, note)));
        matches.close();
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw explained(context, failure, 0);
    }

    @Override
    public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw explained(context, failure, 0);
    }

    @Override
    public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw explained(context, failure, 0);
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        matches(context).during(invocation::proceed);
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        matches(context).during(invocation::proceed);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        matches(context).during(invocation::proceed);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        matches(context).during(invocation::proceed);
    }

    @Override
    public <T> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        return proceed(invocation, context);
    }

    @Override
    public void interceptDynamicTest(
            Invocation<Void> invocation, DynamicTestInvocationContext test, ExtensionContext context) throws Throwable {
        proceed(invocation, context);
    }

    /** A factory's tests share its list of matches. One that starts matches of its own is taken to be about those. */
    private static <T> T proceed(Invocation<T> invocation, ExtensionContext context) throws Throwable {
        int before = matches(context).count();
        try {
            return matches(context).during(invocation::proceed);
        } catch (Throwable failure) {
            throw explained(context, failure, matches(context).count() > before ? before : 0);
        }
    }

    private static Throwable explained(ExtensionContext context, Throwable failure, int firstMatch) {
        Throwable explained = note(context, failure, firstMatch)
                .map(note -> FailureNotes.withNote(failure, note))
                .orElse(failure);
        matches(context).setExplained(explained);
        return explained;
    }

    private static Optional<String> note(ExtensionContext context, Throwable failure, int firstMatch) {
        if (failure instanceof TestAbortedException || matches(context).count() == 0) {
            return Optional.empty();
        }
        Optional<Path> pageStem = replayFolder(context).map(folder -> folder.resolve(fileName(context)));
        return Optional.of(matches(context).describe(firstMatch, failure, pageStem));
    }

    /** The same for each run of a test, and different for each invocation of a method. */
    private static String fileName(ExtensionContext context) {
        ExtensionContext method = context;
        while (method.getTestMethod().isEmpty()) {
            method = method.getParent().orElseThrow();
        }
        return FileNames.safe(method.getRequiredTestClass().getSimpleName(), MAX_NAME_CHARACTERS) + "."
                + FileNames.safe(method.getRequiredTestMethod().getName(), MAX_NAME_CHARACTERS) + "-"
                + Integer.toHexString(context.getUniqueId().hashCode());
    }

    private static Optional<Path> replayFolder(ExtensionContext context) {
        String chosen = context.getConfigurationParameter("backblast.replays")
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .orElse("target/backblast-replays");
        return chosen.equalsIgnoreCase("off")
                ? Optional.empty()
                : Optional.of(Path.of(chosen).toAbsolutePath());
    }

    private static StartedMatches matches(ExtensionContext context) {
        return context.getStore(NAMESPACE)
                .getOrComputeIfAbsent(
                        StartedMatches.class,
                        unused -> new StartedMatches(
                                seed(context), replayFolder(context).isPresent()),
                        StartedMatches.class);
    }

    private static long seed(ExtensionContext context) {
        String chosen =
                context.getConfigurationParameter("backblast.seed").orElse("").strip();
        if (chosen.isEmpty()) {
            return Integer.toUnsignedLong(context.getUniqueId().hashCode());
        }
        try {
            return chosen.equalsIgnoreCase("random") ? MatchBuilder.randomSeed() : Long.parseLong(chosen);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    "backblast.seed must be a whole number or 'random', not '" + chosen + "'", e);
        }
    }
}
