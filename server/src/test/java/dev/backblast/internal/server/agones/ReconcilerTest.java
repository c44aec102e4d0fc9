package dev.backblast.internal.server.agones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.server.host.Managed;
import dev.backblast.internal.server.host.Occupancy;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReconcilerTest {
    @AutoClose
    private final StandInSidecar sidecar = new StandInSidecar();

    private final FakeServer server = new FakeServer();
    private final Reconciler reconciler = new Reconciler(new Sidecar(sidecar.port()), server, Duration.ofSeconds(10));
    private long nowNanos;

    ReconcilerTest() throws IOException {}

    @Test
    void becomesReadyOnceAndOnlyWhenItKnowsWhatTokensWillName() {
        sidecar.schedule("", 0);
        runSeconds(3);
        assertThat(sidecar.state()).isEqualTo("Scheduled");

        sidecar.schedule("127.0.0.2", 7654);
        runSeconds(3);
        assertThat(server.addresses).containsExactly(new InetSocketAddress("127.0.0.2", 7654));
        assertThat(sidecar.calls("POST /ready")).isOne();
        assertThat(sidecar.counter()).isEqualTo("0/64");
        assertThat(sidecar.refused()).isEmpty();
    }

    @Test
    void publishesTheWebHashesOnceForEachCertificate() {
        runSeconds(2);
        assertThat(sidecar.annotations()).isEmpty();

        server.hashes = List.of("aa", "bb");
        runSeconds(3);
        server.hashes = List.of("bb", "cc");
        runSeconds(3);

        assertThat(sidecar.annotations()).containsOnly(Map.entry("agones.dev/sdk-web-hashes", "bb,cc"));
        assertThat(sidecar.calls("PUT /metadata/annotation")).isEqualTo(2);
    }

    @Test
    void waitsForASidecarThatStartsLate() {
        sidecar.setUp(false);
        runSeconds(3);
        sidecar.setUp(true);
        runSeconds(1);
        assertThat(sidecar.state()).isEqualTo("Ready");
    }

    @Test
    void reportsHealthOnlyWhileTicksAdvance() {
        runSeconds(2);
        server.ticking = false;
        runSeconds(5);
        assertThat(sidecar.calls("POST /health")).isEqualTo(2);
    }

    @Test
    void anOccupiedServerStaysAllocatedAndAnEmptyOneReturnsToReady() {
        runSeconds(2);
        server.players = 3;
        runSeconds(30);
        assertThat(sidecar.state()).isEqualTo("Allocated");
        assertThat(sidecar.counter()).isEqualTo("3/64");

        server.players = 0;
        runSeconds(9);
        assertThat(sidecar.state()).isEqualTo("Allocated");
        runSeconds(3);
        assertThat(sidecar.state()).isEqualTo("Ready");
        assertThat(sidecar.counter()).isEqualTo("0/64");
        assertThat(sidecar.refused()).isEmpty();
    }

    @Test
    void eachAllocationGivesItsPlayersTheWholeIdleTimeoutToArrive() {
        runSeconds(2);
        for (int i = 0; i < 3; i++) {
            sidecar.allocateByMatchmaker();
            runSeconds(9);
            assertThat(sidecar.state()).isEqualTo("Allocated");
        }
    }

    @Test
    void allocatedPlacesStayReservedWhileOthersComeAndGo() {
        server.arrive(42);
        runSeconds(2);
        assertThat(List.of(sidecar.allocate(16), sidecar.allocate(16))).containsExactly(true, false);
        for (int second = 0; second < 8; second++) {
            server.players--;
            runSeconds(1);
            assertThat(sidecar.allocate(16)).isFalse();
        }
        assertThat(sidecar.counter()).isEqualTo("50/64");
    }

    @Test
    void aReservedPlaceIsUsedByANewcomerOrElseExpires() {
        server.arrive(5);
        runSeconds(2);
        sidecar.allocate(16);
        runSeconds(4);
        sidecar.allocate(8);
        server.arrive(10);
        server.players -= 5;
        runSeconds(6);
        assertThat(sidecar.counter()).as("10 present, and 6 + 8 reserved").isEqualTo("24/64");
        runSeconds(1);
        assertThat(sidecar.counter()).isEqualTo("18/64");
        runSeconds(4);
        assertThat(sidecar.counter()).isEqualTo("10/64");
        assertThat(sidecar.refused()).isEmpty();
    }

    @Test
    void anAllocationThatRacesWithAnUpdateIsKept() {
        runSeconds(2);
        server.arrive(3);
        sidecar.allocateAfterNextRead(16);
        runSeconds(3);
        assertThat(sidecar.counter()).isEqualTo("19/64");
    }

    @Test
    void aServerWithReservedPlacesIsAllocatedUntilTheyExpire() {
        runSeconds(2);
        sidecar.allocate(16);
        sidecar.overwriteWithReady();
        runSeconds(3);
        assertThat(sidecar.state()).isEqualTo("Allocated");
        runSeconds(15);
        assertThat(sidecar.state()).isEqualTo("Ready");
    }

    @Test
    void aHeldSeatKeepsItsPlaceAndTheServerAllocated() {
        server.heldSeats = 1;
        runSeconds(30);
        assertThat(sidecar.counter()).isEqualTo("1/64");
        assertThat(sidecar.state()).isEqualTo("Allocated");
    }

    @Test
    void aNodeWhoseNameDoesNotResolveIsReadyByItsIpAddress() {
        sidecar.schedule("[node]", 7654); // The resolver refuses this without asking any name server.
        runSeconds(3);
        assertThat(sidecar.state()).isEqualTo("Scheduled");

        sidecar.listInternalIp("127.0.0.3");
        runSeconds(1);
        assertThat(sidecar.state()).isEqualTo("Ready");
        assertThat(server.addresses).containsExactly(new InetSocketAddress("127.0.0.3", 7654));
    }

    @Test
    void aRestartedProcessDoesNotGiveUpItsAllocation() {
        sidecar.allocateByMatchmaker();
        runSeconds(3);
        assertThat(sidecar.state()).isEqualTo("Allocated");
        assertThat(server.addresses).hasSize(1);
    }

    @Test
    void aMissingCounterCostsNothingElse() {
        sidecar.undeclareCounter();
        server.players = 1;
        runSeconds(4);
        assertThat(sidecar.state()).isEqualTo("Allocated");
        assertThat(sidecar.calls("POST /health")).isEqualTo(4);
    }

    @Test
    void aDrainingServerOffersNoPlaceAndThenShutsDown() {
        server.players = 2;
        runSeconds(3);
        server.draining = true;
        runSeconds(1);
        assertThat(sidecar.counter()).isEqualTo("2/2");

        server.players = 0;
        runSeconds(12);
        assertThat(sidecar.state()).isEqualTo("Allocated");
        reconciler.shutDown();
        assertThat(sidecar.state()).isEqualTo("Shutdown");
    }

    private void runSeconds(int seconds) {
        for (int i = 0; i < seconds; i++) {
            reconciler.step(nowNanos += 1_000_000_000L);
        }
    }

    private static final class FakeServer implements Managed {
        boolean ticking = true;
        boolean draining;
        int players;
        int heldSeats;
        long newcomers;
        List<String> hashes = List.of();
        List<InetSocketAddress> addresses = List.of();

        void arrive(int count) {
            players += count;
            newcomers += count;
        }

        @Override
        public boolean isTicking() {
            return ticking;
        }

        @Override
        public boolean isDraining() {
            return draining;
        }

        @Override
        public Occupancy occupancy() {
            return new Occupancy(players, heldSeats, newcomers);
        }

        @Override
        public List<String> webHashes() {
            return hashes;
        }

        @Override
        public int maxPlayers() {
            return 64;
        }

        @Override
        public void setExtraPublicAddresses(List<InetSocketAddress> addresses) {
            this.addresses = addresses;
        }
    }
}
