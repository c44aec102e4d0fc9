package dev.backblast.internal.server.service;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.LoggerFactory;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ResultCourierTest {
    private final Logger logger = (Logger) LoggerFactory.getLogger(ResultCourier.class);
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final List<String> heard = new CopyOnWriteArrayList<>();

    @BeforeEach
    void listen() {
        log.start();
        logger.addAppender(log);
    }

    @AfterEach
    void stopListening() {
        released.complete(null);
        logger.detachAppender(log);
    }

    @Test
    void aStuckBackendBlocksNobodyAndAFailureCostsOneResult() {
        try (ResultCourier courier = new ResultCourier((room, result) -> {
            released.join();
            if (result.equals("0")) {
                throw new NoClassDefFoundError("the database's driver");
            }
            heard.add(result);
        })) {
            IntStream.range(0, ResultCourier.MAX_WAITING + 3).forEach(i -> courier.carry("r", Integer.toString(i)));
            released.complete(null);
        }

        assertThat(heard).hasSize(ResultCourier.MAX_WAITING).startsWith("1", "2");
        assertThat(undelivered()).containsExactly("1025", "1026", "0");
    }

    @Test
    void theResultThatABackendIsStuckOnIsLoggedWithThoseBehindIt() {
        CompletableFuture<Void> begun = new CompletableFuture<>();
        ResultCourier courier = new ResultCourier((room, result) -> {
            begun.complete(null);
            released.join();
        });
        List.of("a", "b", "c").forEach(result -> courier.carry("r", result));
        begun.join();

        courier.close(Duration.ZERO);

        assertThat(undelivered()).containsExactly("a", "b", "c");
    }

    @Test
    void aBackendThatClosesTheServerStillGetsTheRest() {
        CompletableFuture<ResultCourier> toClose = new CompletableFuture<>();
        ResultCourier courier = new ResultCourier((room, result) -> {
            toClose.join().close(Duration.ZERO);
            heard.add(result);
        });
        List.of("a", "b").forEach(result -> courier.carry("r", result));
        toClose.complete(courier);

        courier.close();

        assertThat(heard).containsExactly("a", "b");
        assertThat(undelivered()).isEmpty();
    }

    private List<Object> undelivered() {
        return log.list.stream().map(event -> event.getArgumentArray()[2]).toList();
    }
}
