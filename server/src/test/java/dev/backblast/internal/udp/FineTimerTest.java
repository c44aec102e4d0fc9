package dev.backblast.internal.udp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FineTimerTest {
    @ParameterizedTest
    @CsvSource({"Windows 11, 1", "Windows Server 2022, 1", "Linux, 0", "Darwin, 0"})
    void onlyOnWindowsADaemonSleepsUntilTheTimerIsClosed(String system, int threads) throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        FineTimer timer = new FineTimer(system);
        List<Thread> sleepers = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("backblast-timer") && !before.contains(thread))
                .toList();
        timer.close();

        assertThat(sleepers).hasSize(threads).allMatch(Thread::isDaemon);
        for (Thread sleeper : sleepers) {
            sleeper.join(10_000);
            assertThat(sleeper.isAlive()).isFalse();
        }
    }
}
