package dev.backblast.internal.connection;

import static dev.backblast.internal.connection.TestNetwork.SERVER;
import static dev.backblast.internal.connection.TestNetwork.address;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.connection.NetcodeClient.State;
import dev.backblast.internal.connection.TestNetwork.Player;
import org.junit.jupiter.api.Test;

class HostileTrafficTest {
    private final TestNetwork net = new TestNetwork(1, 4);
    private final ConnectToken token = net.token();
    private final Player player = net.connect(token);

    @Test
    void forgeriesFromAPlayersOwnAddressCostItNoPacket() {
        net.run(100);
        byte[] forged = net.sentTo(SERVER).get(5).bytes().clone();
        forged[3]++;
        int before = player.echoes;
        for (int tick = 0; tick < 50; tick++) {
            for (int i = 0; i < 500; i++) {
                net.inject(player.sendsFrom, forged);
            }
            net.run(10);
        }
        assertThat(player.echoes).isEqualTo(before + 50);
        assertThat(net.dropped(DropReason.FORGED)).isEqualTo(25_000);
    }

    @Test
    void aNewcomerJoinsAtOnceThroughFiftyThousandForgedRequestsASecond() {
        byte[] forged = net.token().request().bytes();
        forged[500] ^= 1;
        Player newcomer = net.add(net.token());
        for (int tick = 0; tick < 8; tick++) {
            for (int i = 0; i < 500; i++) {
                net.inject(address(66, 1 + i), forged);
            }
            net.run(10);
        }
        assertThat(newcomer.state()).isEqualTo(State.CONNECTED);
        assertThat(net.dropped(DropReason.TOKEN_INVALID)).isEqualTo(4000);
    }

    @Test
    void theWorkForStrangersIsCappedAndSparesPlayers() {
        byte[] forged = net.token().request().bytes();
        forged[500] ^= 1;
        for (int i = 0; i < 5000; i++) {
            net.inject(address(66, 1), forged);
        }
        assertThat(net.dropped(DropReason.TOKEN_INVALID)).isEqualTo(4096);
        assertThat(net.dropped(DropReason.RATE_LIMITED)).isEqualTo(5000 - 4096);
        assertThat(net.runUntilEchoed(player)).isEqualTo(10);
    }

    @Test
    void aReplayedRequestDrawsFewAndSmallerReplies() {
        byte[] request = net.token().request().bytes();
        for (int tick = 0; tick < 100; tick++) {
            for (int i = 0; i < 20; i++) {
                net.inject(address(66, 1 + i % 2), request);
            }
            net.run(10);
        }
        assertThat(net.sentTo(address(66, 1))).hasSize(50).allMatch(reply -> reply.bytes().length < request.length);
        assertThat(net.sentTo(address(66, 2))).isEmpty();
    }

    @Test
    void anHonestBacklogGetsThroughAndAFloodDoesNot() {
        Player bystander = net.connect();
        assertThat(deliveredOfBurst(300)).isEqualTo(300);
        net.run(2000);
        assertThat(deliveredOfBurst(5000)).isBetween(500, 520);
        assertThat(net.runUntilEchoed(bystander)).isEqualTo(10);
    }

    @Test
    void aFullTokenHistoryRefusesNewcomersUntilATokenExpires() {
        TokenHistory history = new TokenHistory(1);
        TokenHistory.Caller caller = new TokenHistory.Caller(SERVER, 0);
        assertThat(history.add(new TokenHistory.Tag(1, 1), caller, 110, 100, 0)).isNotNull();
        history.forgetExpired(109, 9 * Netcode.SECOND);
        assertThat(history.add(new TokenHistory.Tag(2, 2), caller, 200, 109, 0)).isNull();
        history.forgetExpired(110, 10 * Netcode.SECOND);
        assertThat(history.add(new TokenHistory.Tag(2, 2), caller, 200, 110, 0)).isNotNull();
    }

    @Test
    void unfinishedHandshakesAreBoundedAndForgotten() {
        for (int i = 0; i < 4100; i++) {
            net.inject(address(66, 1 + i), net.token().request().bytes());
            net.run(i % 50 == 0 ? 10 : 0);
        }
        assertThat(net.dropped(DropReason.TABLE_FULL)).isEqualTo(4);
        net.run(6100);
        assertThat(net.runUntilEchoed(net.add(net.token()))).isLessThan(100);
    }

    /** Counts how many of the packets reach the game, less the one that was already on its way from each player. */
    private int deliveredOfBurst(int count) {
        int before = net.payloads;
        for (int i = 0; i < count; i++) {
            player.client.send(new byte[1], 1, net.nowNanos);
        }
        net.run(10);
        return net.payloads - before - net.players.size();
    }
}
