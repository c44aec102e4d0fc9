package dev.backblast.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.opentest4j.AssertionFailedError;

/** What the extension makes of tests that fail. They are run by a launcher of their own. */
class FailuresTest {
    private static final Pattern PAGE = Pattern.compile("(?m)^replay: (.*)$");

    @TempDir
    Path folder;

    @ExtendWith(BackblastExtension.class)
    @EnabledIf("nested")
    static class Failing {
        private Runnable afterwards = () -> {};

        static boolean nested(ExtensionContext context) {
            return context.getConfigurationParameter("kit.nested").isPresent();
        }

        @AfterEach
        void tidy() {
            afterwards.run();
        }

        @Test
        void compares(Match match) {
            play(match);
            assertEquals(1, 2);
        }

        @Test
        void closesFirst(MatchBuilder builder) {
            try (Match match = builder.start()) {
                play(match);
                assertThat(2).isEqualTo(1);
            }
        }

        @Test
        void ownBuilder() {
            try (Match match = Match.builder().start()) {
                play(match);
                assertEquals(1, 2);
            }
        }

        @Test
        @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
        void ownBuilderOnAnotherThread() {
            ownBuilder();
        }

        @Test
        void loopsOverOwnBuilders() {
            IntStream.range(0, 10).forEach(unused -> Match.builder().start().close());
            assertEquals(1, 2);
        }

        @Test
        void overUdp(MatchBuilder builder) {
            play(builder.overUdp().start());
            assertEquals(1, 2);
        }

        @Test
        void inAfterEach(Match match) {
            play(match);
            afterwards = () -> assertEquals(1, 2);
        }

        @TestFactory
        List<DynamicTest> inFactory(Match match) {
            play(match);
            assertEquals(1, 2);
            return List.of();
        }

        @TestFactory
        Stream<DynamicTest> inDynamicTest(MatchBuilder builder) {
            return Stream.of(1, 2)
                    .map(number -> DynamicTest.dynamicTest("a/b", () -> {
                        play(builder.start());
                        assertEquals(1, number);
                    }));
        }

        @TestFactory
        Stream<DynamicTest> inLazyStream(Match match) {
            play(match);
            return Stream.generate(() -> {
                throw new IllegalStateException("lazily");
            });
        }

        @Test
        void throwsItsOwn(Match match) {
            play(match);
            throw new IllegalStateException("mine", new IOException("the cause"));
        }

        @Test
        void failsTwice(Match match) {
            play(match);
            assertAll(() -> assertEquals(1, 2), () -> assertEquals(3, 4));
        }

        @Test
        void manyMatchesAndRooms(MatchBuilder builder) {
            IntStream.range(0, 6).forEach(unused -> play(builder.start()));
            Match last = builder.start();
            IntStream.range(0, 6).forEach(room -> last.bot().room("../" + room).join());
            assertEquals(1, 2);
        }

        @Test
        void hasNoRoom(Match match) {
            assertThat(match.rooms()).isNotEmpty();
        }

        @Test
        void passes(Match match) {
            play(match);
        }

        @Test
        void aborts(Match match) {
            play(match);
            assumeTrue(false);
        }

        private static void play(Match match) {
            match.bot().join();
            match.advance(10);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "compares",
                "closesFirst",
                "ownBuilder",
                "ownBuilderOnAnotherThread",
                "overUdp",
                "inAfterEach",
                "inFactory",
                "inDynamicTest"
            })
    void aComparisonKeepsItsValuesAndGainsTheSeedAndAPage(String test) {
        Throwable failure = failureOf(test, folder.resolve("new/pages").toString());

        assertThat(failure)
                .hasMessageContaining("repeat with -Dbackblast.seed=77")
                .hasNoSuppressedExceptions()
                .isInstanceOfSatisfying(AssertionFailedError.class, compared -> {
                    assertThat(compared.getExpected().getStringRepresentation()).isEqualTo("1");
                    assertThat(compared.getActual().getStringRepresentation()).isEqualTo("2");
                });
        assertThat(failure.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().contains(test));
        assertThat(pagesIn(failure.getMessage())).singleElement().satisfies(page -> {
            assertThat(page).content().contains("class=\"chunk\"", "AssertionFailedError");
            assertThat(page.getParent().toFile().list())
                    .singleElement()
                    .asString()
                    .startsWith("Failing." + test);
        });
    }

    @Test
    void anExceptionKeepsItsTypeAndItsCause() {
        assertThat(failureOf("throwsItsOwn", folder.toString()))
                .isExactlyInstanceOf(IllegalStateException.class)
                .hasMessageStartingWith("mine\n[seed 77")
                .hasCauseInstanceOf(IOException.class);
    }

    @ParameterizedTest
    @CsvSource({"failsTwice, MultipleFailuresError", "inLazyStream, IllegalStateException"})
    void aFailureThatCannotBeMadeAnewCarriesTheNoteAsItIs(String test, String type) {
        Throwable failure = failureOf(test, folder.toString());

        assertThat(failure.getClass().getSimpleName()).isEqualTo(type);
        assertThat(failure.getSuppressed())
                .filteredOn(each -> each.getMessage().startsWith("[seed 77"))
                .singleElement()
                .satisfies(note ->
                        assertThat(pagesIn(note.getMessage())).singleElement().matches(Files::exists));
    }

    @Test
    void theNewestFourMatchesGetAPageForEachOfFourRooms() {
        assertThat(pagesIn(failureOf("manyMatchesAndRooms", folder.toString()).getMessage()))
                .hasSize(3 + 4)
                .doesNotHaveDuplicates()
                .allMatch(page -> Files.exists(page) && page.getParent().equals(folder));
    }

    @Test
    void aLoopOfOwnBuildersHasRepeatableSeedsAndTheNewestFourAreNamed() {
        assertThat(failureOf("loopsOverOwnBuilders", "off"))
                .hasMessageEndingWith("[seed 83, 84, 85, 86; repeat with -Dbackblast.seed=77]");
    }

    @Test
    void aClosedMatchIsNotHeldForTheRestOfItsTest() {
        StartedMatches matches = new StartedMatches(1, true);
        MatchBuilder builder = new MatchBuilder(matches);
        WeakReference<Match> first = new WeakReference<>(builder.start());
        Objects.requireNonNull(first.get()).close();
        IntStream.range(0, 4).forEach(unused -> builder.start().close());

        System.gc();

        assertThat(first.get()).isNull();
        assertThat(matches.count()).isEqualTo(5);
    }

    @Test
    void withoutAPageTheFailureStillHasItsSeed() throws IOException {
        Path notAFolder = Files.createFile(folder.resolve("file"));

        assertThat(failureOf("hasNoRoom", folder.toString())).hasMessageEndingWith("-Dbackblast.seed=77]");
        assertThat(failureOf("compares", "off")).hasMessageEndingWith("-Dbackblast.seed=77]");
        assertThat(failureOf("compares", notAFolder.toString()))
                .isInstanceOf(AssertionFailedError.class)
                .hasMessageContainingAll("seed 77", "no replay could be written to " + notAFolder);
    }

    @Test
    void aTestThatDoesNotFailLeavesNothing() {
        assertThat(run("passes", folder.toString()).getTestsSucceededCount()).isOne();
        assertThat(run("aborts", folder.toString()).getTestsAbortedCount()).isOne();
        assertThat(folder).isEmptyDirectory();
    }

    private static List<Path> pagesIn(String message) {
        return PAGE.matcher(message)
                .results()
                .map(line -> Path.of(line.group(1)))
                .toList();
    }

    private static Throwable failureOf(String test, String replays) {
        List<TestExecutionSummary.Failure> failures = run(test, replays).getFailures();
        assertThat(failures).hasSize(1);
        return failures.get(0).getException();
    }

    private static TestExecutionSummary run(String test, String replays) {
        Method method = Stream.of(Failing.class.getDeclaredMethods())
                .filter(each -> each.getName().equals(test))
                .findFirst()
                .orElseThrow();
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectMethod(Failing.class, method))
                                .configurationParameters(Map.of(
                                        "kit.nested", "true", "backblast.seed", "77", "backblast.replays", replays))
                                .build(),
                        listener);
        return listener.getSummary();
    }
}
