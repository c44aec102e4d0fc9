package dev.backblast.internal.server.core.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.backblast.internal.server.core.ServerSettings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private final Backlog backlog = new Backlog(ServerSettings.DEFAULTS);
    private final List<String> done = new ArrayList<>();

    @Test
    void aFloodOfPacketsFillsItWithoutATick() {
        for (int i = 0; i < 1024; i++) {
            assertThat(backlog.isFull()).isFalse();
            backlog.add(() -> done.add("packet"));
        }
        assertThat(backlog.isFull()).isTrue();

        backlog.runWhile(() -> true);

        assertThat(done).hasSize(1024);
        assertThat(backlog.isFull()).isFalse();
    }

    @Test
    void nothingRunsAfterAJobThatThrew() {
        backlog.add(() -> done.add("before"));
        backlog.addTick(() -> {
            throw new IllegalStateException();
        });
        backlog.addTick(() -> done.add("after"));

        assertThatIllegalStateException().isThrownBy(() -> backlog.runWhile(() -> true));
        backlog.runWhile(() -> true);

        assertThat(done).containsExactly("before");
        assertThat(backlog.ticks()).isZero();
    }
}
