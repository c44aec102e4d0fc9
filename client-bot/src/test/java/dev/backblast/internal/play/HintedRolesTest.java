package dev.backblast.internal.play;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.Schema;
import dev.backblast.game.Shape;
import dev.backblast.internal.server.view.GameJson;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The description is what the live view, a recording and play all draw by. */
class HintedRolesTest {
    @Test
    void theHintsNameTheHealthAndTheTeam() {
        Corridor game = new Corridor();
        game.chooser = hints -> hints.health(Corridor.AMMO).team(Corridor.SHOTS);

        assertThat(roles(game)).containsExactly("aim", "ammo", "shots");
    }

    @Test
    void withoutHintsTheUsualNamesAndTheAimedAngleAreTaken() {
        Kind tank = Kind.entity(
                "tank",
                Shape.circle(1),
                Field.of("x", 0, 9).linear(),
                Field.of("y", 0, 9).linear(),
                Field.angle("hull"),
                Field.of("hp", 0, 9),
                Field.of("side", 0, 1));
        Schema schema =
                Schema.builder(tank, Kind.input(Field.angle("turret")), 1).build();

        assertThat(roles(new Corridor(schema))).containsExactly("turret", "hp", "side");
    }

    @Test
    void badHintsDoNotStopAServerFromDescribingItsGame() {
        Corridor game = new Corridor();
        game.chooser = hints -> hints.aim(Corridor.PITCH).health(Corridor.RUN).team(Corridor.LINE);
        assertThat(roles(game)).containsExactly("aim", "health");

        game.chooser = hints -> {
            throw new IllegalStateException("unfinished");
        };
        assertThat(roles(game)).containsExactly("aim", "health");
    }

    private static List<String> roles(Corridor game) {
        JsonObject player = new GameJson(game.setup().game())
                .description()
                .object()
                .getAsJsonArray("kinds")
                .get(0)
                .getAsJsonObject();
        return Stream.of("angle", "health", "team")
                .filter(player::has)
                .map(role -> player.get(role).getAsString())
                .toList();
    }
}
