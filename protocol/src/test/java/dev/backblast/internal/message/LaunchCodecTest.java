package dev.backblast.internal.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.arena.ArenaFactory;
import dev.backblast.game.World;
import dev.backblast.internal.sim.LoadedGame;
import dev.backblast.internal.text.ConfigTree;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LaunchCodecTest {
    private static final long TICK = 70_000;

    @Test
    void theBitsAreThoseOfTheProtocolsPage() {
        BitBuffer bits = new BitBuffer();
        Launch.writeAll(List.of(new Launch(5000, Launch.key(2, 4097, 3), TICK - 9)), true, TICK, bits);

        assertThat(List.of(bits.read(1), bits.read(16), bits.read(1))).containsExactly(1, 5000, 1);
        assertThat(List.of(bits.read(4), bits.read(12), bits.read(3))).containsExactly(3, 1, 2);
        assertThat(bits.readGolomb(3)).isEqualTo(9);
        assertThat(List.of(bits.readBit(), bits.readBit())).containsExactly(false, true);
    }

    @Test
    void aFullListIsReadBackAndALongerOneIsMalformed() {
        SplittableRandom random = new SplittableRandom(1);
        List<Launch> launches = new ArrayList<>(List.of(new Launch(65_535, Launch.NO_SHOT, TICK)));
        while (launches.size() < World.MAX_PREDICTED) {
            int key = Launch.key(random.nextInt(8), random.nextInt(), random.nextInt(16));
            launches.add(new Launch(random.nextInt(1, 65_536), key, TICK - random.nextInt(5000)));
        }
        assertThat(sentAndRead(launches)).isEqualTo(launches);

        launches.add(launches.get(0));
        assertThatThrownBy(() -> sentAndRead(launches)).isInstanceOf(MalformedException.class);
    }

    private static List<Launch> sentAndRead(List<Launch> launches) {
        BitBuffer bits = new BitBuffer();
        Launch.writeAll(launches, false, TICK, bits);
        assertThat(bits.length())
                .isEqualTo(Launch.END_BITS
                        + launches.stream()
                                .mapToInt(launch -> launch.bits(TICK))
                                .sum());
        WorldView view = new WorldView(new LoadedGame(new ArenaFactory(), 60, ConfigTree.EMPTY).layout());
        Launch.readAll(bits, TICK, view);
        return view.launches();
    }
}
