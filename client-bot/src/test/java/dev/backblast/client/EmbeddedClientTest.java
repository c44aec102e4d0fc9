package dev.backblast.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.arena.Arena;
import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.Kind;
import dev.backblast.game.Values;
import dev.backblast.testkit.BackblastExtension;
import dev.backblast.testkit.Match;
import dev.backblast.testkit.MatchBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A game's main loop around {@link GameClient}, over real UDP. */
@ExtendWith(BackblastExtension.class)
class EmbeddedClientTest {
    @Test
    void aGameConnectsRunsFiresAndHearsTheExplosion(MatchBuilder builder) throws IOException {
        Match match = builder.overUdp().start();
        byte[] token = match.token("", "Ada"); // A real game gets this from its matchmaker.
        List<String> heard = new ArrayList<>();
        ClientListener listener = new ClientListener() {
            @Override
            public void event(Kind kind, Values values, long tick) {
                heard.add(kind.name());
            }
        };

        try (GameClient client = GameClient.connect(token, new ArenaFactory(), listener)) {
            Set<Integer> places = new HashSet<>();
            for (int frame = 0; frame < 10_000 && (heard.isEmpty() || places.size() < 10); frame++) {
                if (client.update() == ClientState.PLAYING) {
                    client.controls().set(Arena.RUN, 1);
                    client.controls().trigger(Arena.FIRE); // True means: play the animation now.
                    places.add(client.scene().self().x()); // A real game draws the scene here.
                }
                LockSupport.parkNanos(3_000_000); // Any frame rate will do.
            }
            assertThat(heard).contains("explosion");
            assertThat(client.roundTrip()).isPositive();
            assertThat(client.loss()).isLessThan(0.5);
            assertThat(client.bufferDepth()).isBetween(Duration.ZERO, Duration.ofMillis(200));
            assertThat(places).hasSizeGreaterThanOrEqualTo(10);
            assertThat(client.scene().name(client.scene().self().id())).isEqualTo("Ada");
        }
        match.advanceUntil(
                "the server has let the player go",
                Duration.ofSeconds(20),
                () -> match.rooms().isEmpty());
    }
}
