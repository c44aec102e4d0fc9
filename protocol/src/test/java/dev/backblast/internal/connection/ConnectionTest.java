package dev.backblast.internal.connection;

import static dev.backblast.internal.connection.TestNetwork.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.connection.NetcodeClient.State;
import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.internal.connection.TestNetwork.Datagram;
import dev.backblast.internal.connection.TestNetwork.Player;
import dev.backblast.internal.io.Addresses;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest {
    private final TestNetwork net = new TestNetwork(1, 4);
    private final ConnectToken token = net.token();
    private final Player player = net.connect(token);

    @Test
    void steadyPlayCostsTwentyBytesAPacketAndNothingElse() {
        net.run(100);
        net.tape.clear();
        net.run(2000);
        assertThat(net.tape)
                .hasSize(400)
                .allMatch(datagram -> datagram.type() == PacketType.PAYLOAD && datagram.bytes().length == 3 + 20);
    }

    @Test
    void keepAlivesHoldAnIdleConnection() {
        player.quiet = true;
        net.run(20_000);
        assertThat(player.state()).isEqualTo(State.CONNECTED);
        assertThat(net.taped(PacketType.PATH_CLAIM)).isEmpty();
    }

    @Test
    void bothSidesTimeOutOnSilence() {
        net.loses = datagram -> true;
        net.run(4900);
        assertThat(player.state()).isEqualTo(State.CONNECTED);
        net.run(200);
        assertThat(player.state()).isEqualTo(State.TIMED_OUT);
        assertThat(net.events).endsWith("-0 timed out");
        assertThat(net.server.counters().get(Total.TIMEOUTS)).isOne();
    }

    @Test
    void aSuspendedClientReadsWhatIsQueuedBeforeItJudges() {
        player.suspended = true;
        net.run(4900);
        player.suspended = false;
        net.run(6000);
        assertThat(player.state()).isEqualTo(State.CONNECTED);
    }

    @Test
    void aClientThatCrashesAndReturnsOnTheSamePortPlaysOnceTheOldConnectionTimesOut() {
        net.players.remove(player);
        net.run(500);
        net.runUntilEchoed(net.add(net.token(), player.sendsFrom));
        assertThat(net.events).containsExactly("+0 lobby/p1", "-0 timed out", "+0 lobby/p2");
    }

    @Test
    void aClientNoticesThatTheServerHasRestarted() {
        net.restartServer();
        net.run(5100);
        assertThat(player.state()).isEqualTo(State.TIMED_OUT);
    }

    @ParameterizedTest
    @ValueSource(ints = {3600, -3600})
    void aStepOfTheWallClockDisturbsNoPlayer(int seconds) {
        net.run(100);
        int before = player.echoes;
        net.wallStepSeconds = seconds;
        net.run(6000);
        assertThat(player.echoes).isEqualTo(before + 600);
    }

    @Test
    void duplicatesAreDroppedQuietlyOnBothSides() {
        net.run(100);
        List<Datagram> delivered = net.taped(PacketType.PAYLOAD).subList(0, 10);
        int payloads = net.payloads;
        int echoes = player.echoes;
        for (Datagram copy : delivered) {
            if (copy.to().equals(SERVER)) {
                net.inject(copy.from(), copy.bytes());
            } else {
                player.client.receive(Addresses.inToken(SERVER), copy.bytes(), copy.bytes().length, net.nowNanos);
            }
        }
        assertThat(List.of(net.payloads, player.echoes)).containsExactly(payloads, echoes);
        assertThat(net.dropped(DropReason.REPLAYED) + player.client.counters().dropped(DropReason.REPLAYED))
                .isEqualTo(10);
    }

    @Test
    void lossIsMeasuredFromTheGapsInTheSequence() {
        net.loses = datagram -> datagram.to().equals(SERVER) && datagram.sequence() % 4 == 0;
        net.run(3000);
        assertThat(net.server.lossFraction(0)).isEqualTo(0.25);
        net.loses = datagram -> false;
        net.run(3000);
        assertThat(net.server.lossFraction(0)).isZero();
    }

    @Test
    void weSendAtMost1200BytesAndAccept1225() {
        var writer = net.writerAt(player.sendsFrom);
        int before = net.payloads;
        writer.send(SERVER, token.terms().upKey(), PacketType.PAYLOAD, -2L, new byte[1200], 1200);
        net.inject(player.sendsFrom, new byte[1226]);

        assertThat(net.payloads).isEqualTo(before + 1);
        assertThat(net.dropped(DropReason.OVERSIZED)).isOne();
        assertThat(net.tape).allMatch(datagram -> datagram.bytes().length <= 1200);
        assertThatThrownBy(() -> net.sendDown(0, new byte[1176], net.nowNanos))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
