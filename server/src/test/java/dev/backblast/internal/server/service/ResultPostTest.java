package dev.backblast.internal.server.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.backblast.internal.server.core.Result;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ResultPostTest {
    private final CompletableFuture<Void> begun = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final List<String> fallback = new CopyOnWriteArrayList<>();

    @AfterEach
    void release() {
        released.complete(null);
    }

    @Test
    void withNoSinkEachResultGoesWholeToTheFallbackAndIsNoFailure() {
        String text = "é\n\"" + "ab".repeat(30_000);
        ResultPost post = new ResultPost(Map.of(), fallback::add);
        post.accept(new Result("id", "finals", text));
        post.close();

        assertThat(fallenBack()).containsExactly(text);
        assertThat(fallback.get(0))
                .startsWith("{\"format\":1,\"time\":")
                .contains("\"match\":\"id\",\"room\":\"finals\"");
        assertThat(post.fellBack()).isZero();
    }

    @Test
    void aSinkThatThrowsAnythingIsGivenTheSameResultAgain() {
        Queue<Throwable> failures = new ArrayDeque<>(
                List.of(new IllegalStateException(), new TimeoutException(), new NoClassDefFoundError()));
        ResultPost post = post(line -> {
            Thread.currentThread().interrupt();
            if (!failures.isEmpty()) {
                ResultPostTest.<RuntimeException>sneak(failures.remove());
            }
            heard.add(line.result().text());
        });
        send(post, 3);
        post.close();

        assertThat(heard).containsExactly("0", "1", "2");
        assertThat(fallback).isEmpty();
    }

    @Test
    void aStuckSinkBlocksNobodyAndTheOldestThatWaitFallBack() {
        ResultPost post = post(this::stick);
        post.accept(result("first"));
        begun.join();
        send(post, ResultPost.MAX_WAITING + 2);
        assertThat(post.fellBack()).isEqualTo(2);
        released.complete(null);
        post.close();

        assertThat(heard).hasSize(ResultPost.MAX_WAITING + 1).startsWith("first", "2", "3");
        assertThat(fallenBack()).containsExactly("0", "1");
    }

    @Test
    void atShutdownTheResultThatASinkIsStuckOnFallsBackWithThoseBehindIt() {
        ResultPost post = post(this::stick);
        send(post, 3);
        begun.join();
        assertThat(post.waiting()).isEqualTo(3);
        post.close(Duration.ZERO);

        assertThat(fallenBack()).containsExactly("0", "1", "2");
        assertThat(List.of((long) post.waiting(), post.fellBack())).containsExactly(0L, 3L);
    }

    @Test
    void whatTwoSinksGiveUpAndWhatComesTooLateStandsOnceInTheFallback() {
        ResultPost post = new ResultPost(Map.of("one", this::stick, "two", this::stick), fallback::add);
        send(post, 2);
        post.close(Duration.ZERO);
        post.accept(result("late"));

        assertThat(fallenBack()).containsExactly("0", "1", "late");
    }

    @Test
    void anInterruptedShutdownStillWritesTheFallback() {
        ResultPost post = post(this::stick);
        send(post, 300);
        Thread.currentThread().interrupt();
        post.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(fallback).hasSize(300);
    }

    @Test
    void itIsFailingFromASinksErrorUntilItsNextSuccess() {
        CompletableFuture<Void> retried = new CompletableFuture<>();
        ResultPost post = post(line -> {
            if (begun.complete(null)) {
                throw new IOException("no space left");
            }
            retried.complete(null);
            released.join();
        });
        assertThat(post.isFailing()).isFalse();
        send(post, 1);
        retried.join();
        assertThat(post.isFailing()).isTrue();
        released.complete(null);
        post.close();

        assertThat(post.isFailing()).isFalse();
    }

    @Test
    void aSinkThatWaitsForTheServerStillGetsTheRest() {
        CompletableFuture<ResultPost> toClose = new CompletableFuture<>();
        ResultPost post = post(line -> {
            toClose.join().close();
            heard.add(line.result().text());
        });
        send(post, 2);
        toClose.complete(post);
        post.close();

        assertThat(heard).containsExactly("0", "1");
        assertThat(fallback).isEmpty();
    }

    private void stick(ResultLine line) {
        begun.complete(null);
        released.join();
        heard.add(line.result().text());
    }

    private ResultPost post(ResultCourier.Sink sink) {
        return new ResultPost(Map.of("the backend", sink), fallback::add);
    }

    private static void send(ResultPost post, int count) {
        IntStream.range(0, count).forEach(i -> post.accept(result(Integer.toString(i))));
    }

    private static Result result(String text) {
        return new Result("match", "room", text);
    }

    private List<String> fallenBack() {
        return fallback.stream()
                .map(line -> JsonParser.parseString(line)
                        .getAsJsonObject()
                        .get("result")
                        .getAsString())
                .toList();
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void sneak(Throwable failure) throws T {
        throw (T) failure;
    }
}
