package dev.backblast.internal.server.core.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.game.EntityView;
import java.util.List;
import org.junit.jupiter.api.Test;

class LotsTest {
    @Test
    void anIdRestsLongAfterItsEntityAndOneInUseIsNeverGivenAgain() {
        Lots lots = new Lots(1, 0);
        int kept = lots.takeId(0, 0, 1);
        int[] lastGiven = new int[EntityView.MAX_ID + 1];
        int shortestRest = Integer.MAX_VALUE;
        for (int count = 1; count < 500_000; count++) {
            int id = lots.takeId(count / 100, count % 3, 1);
            lots.returnId(id);
            shortestRest = lastGiven[id] == 0 ? shortestRest : Math.min(shortestRest, count - lastGiven[id] - 1);
            lastGiven[id] = count;
        }

        assertThat(shortestRest).isBetween(16_384, 20_000);
        assertThat(List.of(lastGiven[0], lastGiven[kept])).containsOnly(0);
    }
}
