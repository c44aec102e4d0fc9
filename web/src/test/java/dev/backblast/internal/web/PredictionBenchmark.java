package dev.backblast.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.client.ClientListener;
import dev.backblast.client.ClientState;
import dev.backblast.client.GameClient;
import dev.backblast.game.EntityView;
import dev.backblast.internal.browser.Browser;
import dev.backblast.internal.server.service.Service;
import dev.backblast.server.GameServer;
import dev.backblast.server.GameServerBuilder;
import dev.backblast.token.TokenIssuer;
import example.scrum.Scrum;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Times a client's frames in {@link Scrum}, at a round trip of 200 ms: its update, and a look at everything. Half of them
 * bring a snapshot, and so a replay. It runs only when it is named.
 */
class PredictionBenchmark {
    private static final String LINK = "delay=100ms";
    private static final int WARM_FRAMES = 1200;
    private static final int FRAMES = 1200;

    private static final String TIMED_FRAMES = """
            const times = [];
            for (let frame = -%d; frame < %d; frame++) {
              const time = await new Promise(requestAnimationFrame);
              const start = performance.now();
              client.update(time);
              client.controls.set("heading", frame * 3);
              const { self, others } = client.scene;
              for (const entity of [self, ...others, ...client.scene.entities("ball")]) window.sum = entity.x + entity.y;
              if (frame >= 0) times.push(performance.now() - start);
            }
            return [client.stats.roundTrip, client.scene.others.length + client.scene.entities("ball").length, ...times];
            """.formatted(WARM_FRAMES, FRAMES);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onTheJvm(boolean clash) throws IOException {
        String key = TokenIssuer.newKey();
        try (SlowRelay relay = new SlowRelay();
                GameServer server = GameServer.builder()
                        .bind("127.0.0.1:0")
                        .set("public-address", relay.address())
                        .key(key)
                        .game(new Scrum())
                        .gameConfig("clash = " + clash)
                        .start()) {
            relay.passTo(((Service) server).host().address(), LINK, 1);
            byte[] token =
                    TokenIssuer.withKey(key).token().server(relay.address()).issue();
            try (GameClient client = GameClient.connect(token, new Scrum(), new ClientListener() {})) {
                List<Double> times = new ArrayList<>();
                long sum = 0;
                for (long due = System.nanoTime(); times.size() < WARM_FRAMES + FRAMES; due += 16_666_667) {
                    LockSupport.parkNanos(due - System.nanoTime());
                    long start = System.nanoTime();
                    assertThat(client.state()).as(client.endReason()).isNotEqualTo(ClientState.ENDED);
                    if (client.update() == ClientState.PLAYING) {
                        client.controls().add(Scrum.HEADING, 3);
                        sum += sumOf(client.scene().others())
                                + sumOf(client.scene().entities(Scrum.BALL));
                        times.add((System.nanoTime() - start) / 1e6);
                    }
                }
                assertThat(sum).isNotZero();
                print("JVM", clash, client.roundTrip().toMillis(), times.subList(WARM_FRAMES, times.size()));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"Chromium, false", "Chromium, true", "Firefox, false"})
    void inABrowser(String name, boolean clash) throws IOException {
        GameServerBuilder settings = Visit.serving(Sites.ofATestGame(new Scrum()))
                .set("web-origin", "*")
                .game(new Scrum())
                .gameConfig("clash = " + clash);
        try (Browser browser = BrowserBenchmark.open(name);
                Visit visit = new Visit(browser, settings);
                SlowRelay relay = new SlowRelay()) {
            relay.passTo(visit.web().address(), LINK, 1);
            String ticket = "{ ...await ticket(), web: '" + relay.address() + "' }";
            List<Double> found = ((List<?>) visit.openBlankPage()
                            .connect(ticket, "{ transport: 'webtransport' }")
                            .run(TIMED_FRAMES))
                    .stream().map(number -> ((Number) number).doubleValue()).toList();

            assertThat(found.get(1)).isEqualTo(59);
            print(name, clash, Math.round(found.get(0)), found.subList(2, found.size()));
        }
    }

    private static long sumOf(List<EntityView> entities) {
        return entities.stream().mapToLong(entity -> entity.x() + entity.y()).sum();
    }

    private static void print(String where, boolean clash, long roundTripMillis, List<Double> millis) {
        double[] sorted = millis.stream().mapToDouble(each -> each).sorted().toArray();
        System.out.printf(
                "| %s | %s | round trip %d ms | mean %.2f ms, p90 %.2f ms, p99 %.2f ms |%n",
                where,
                clash ? "balls meet balls" : "balls meet players",
                roundTripMillis,
                Arrays.stream(sorted).average().orElseThrow(),
                sorted[sorted.length * 9 / 10],
                sorted[sorted.length * 99 / 100]);
    }
}
