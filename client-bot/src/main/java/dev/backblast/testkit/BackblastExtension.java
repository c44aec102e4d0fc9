package dev.backblast.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.opentest4j.TestAbortedException;

/**
 * Gives a JUnit 5 test a {@link Match} or a {@link MatchBuilder} parameter, closes its matches afterwards, and adds
 * their seed to any failure. Tests share nothing, so they may run in parallel.
 *
 * <p>The seed comes from the test's name, so a test runs the same way every time. {@code -Dbackblast.seed=N} replaces
 * it, and {@code -Dbackblast.seed=random} explores.
 */
public final class BackblastExtension
        implements ParameterResolver,
                AfterEachCallback,
                TestExecutionExceptionHandler,
                LifecycleMethodExecutionExceptionHandler {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(BackblastExtension.class);

    private static final class Started {
        final List<Match> matches = new ArrayList<>();
    }

    public BackblastExtension() {}

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return (type == Match.class || type == MatchBuilder.class)
                && context.getTestMethod().isPresent();
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        MatchBuilder builder = new MatchBuilder(seed(context), matches(context)::add);
        return parameter.getParameter().getType() == Match.class ? builder.start() : builder;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        matches(context).forEach(Match::close);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        List<Long> seeds = matches(context).stream().map(Match::seed).distinct().toList();
        if (seeds.isEmpty() || failure instanceof TestAbortedException) {
            throw failure;
        }
        String message = failure instanceof AssertionError ? failure.getMessage() : failure.toString();
        throw new AssertionError(
                message + "\n[seed " + seeds.stream().map(String::valueOf).collect(Collectors.joining(", "))
                        + "; repeat with -Dbackblast.seed=" + seeds.get(0) + "]",
                failure);
    }

    @Override
    public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        handleTestExecutionException(context, failure);
    }

    private static List<Match> matches(ExtensionContext context) {
        return context.getStore(NAMESPACE)
                .getOrComputeIfAbsent(Started.class, unused -> new Started(), Started.class)
                .matches;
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
