package dev.backblast.internal.server.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ResultCourierTest {
    @Test
    void aStuckBackendBlocksNobodyAndAFailingOneCostsTheOtherNothing() {
        CompletableFuture<Void> released = new CompletableFuture<>();
        List<String> heard = new CopyOnWriteArrayList<>();
        BiConsumer<String, String> stuckThenFailing = (room, result) -> {
            released.join();
            if (result.equals("0")) {
                throw new NoClassDefFoundError("the database's driver");
            }
        };

        try (ResultCourier courier =
                new ResultCourier(List.of(stuckThenFailing, (room, result) -> heard.add(result)))) {
            IntStream.range(0, ResultCourier.MAX_WAITING + 3).forEach(i -> courier.carry("r", Integer.toString(i)));
            released.complete(null);
        }

        assertThat(heard).hasSize(1 + ResultCourier.MAX_WAITING).startsWith("0", "1", "2");
    }
}
