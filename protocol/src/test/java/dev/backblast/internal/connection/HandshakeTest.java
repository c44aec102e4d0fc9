package dev.backblast.internal.connection;

import static dev.backblast.internal.connection.TestNetwork.PROTOCOL_ID;
import static dev.backblast.internal.connection.TestNetwork.SERVER;
import static dev.backblast.internal.connection.TestNetwork.address;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.connection.NetcodeClient.State;
import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.internal.connection.TestNetwork.Player;
import dev.backblast.internal.io.Addresses;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandshakeTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final TestNetwork net = new TestNetwork(1, 2);

    @Test
    void aValidTokenConnectsAndCarriesItsUserData() {
        assertThat(net.connect().state()).isEqualTo(State.CONNECTED);
        assertThat(net.events).containsExactly("+0 lobby/p1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"REQUEST", "CHALLENGE", "RESPONSE", "KEEP_ALIVE"})
    void theFirstPacketOfAnyKindMayBeLost(String type) {
        net.loses = datagram -> datagram.type().name().equals(type)
                && net.taped(datagram.type()).size() == 1;
        assertThat(net.runUntilEchoed(net.add(net.token()))).isLessThan(300);
    }

    @ParameterizedTest(name = "after {0} ms")
    @ValueSource(ints = {10, 30, 60, 90, 130, 160, 190, 210, 240})
    void aClientWhosePortChangesDuringTheHandshakeGetsItsOneConnection(int millis) {
        net.delayNanos = 50 * Netcode.MILLISECOND;
        Player player = net.add(net.token());
        net.run(millis);
        player.moveTo(address(1, 2000));

        assertThat(net.runUntilEchoed(player)).isLessThan(2000);
        assertThat(net.events).containsExactly("+0 lobby/p1");
    }

    @Test
    void aChallengeIsGoodOnlyFromTheAddressThatItWasSentTo() {
        net.loses = datagram -> datagram.type() == PacketType.RESPONSE;
        ConnectToken token = net.token();
        Player player = net.add(token);
        net.run(400);
        player.suspended = true;

        net.inject(address(6, 6), token.request().bytes());
        net.inject(address(6, 6), net.taped(PacketType.RESPONSE).get(0).bytes());

        assertThat(net.sentTo(address(6, 6)))
                .extracting(TestNetwork.Datagram::type)
                .containsExactly(PacketType.CHALLENGE);
        assertThat(net.events).isEmpty();
    }

    @Test
    void replaysOfARequestDoNotKeepItsClientOut() {
        net.delayNanos = 300 * Netcode.MILLISECOND;
        ConnectToken token = net.token();
        Player player = net.add(token);
        net.run(320);
        for (int port = 1; port <= 100; port++) {
            net.inject(address(6, port), token.request().bytes());
            net.run(10);
        }

        assertThat(player.state()).isEqualTo(State.CONNECTED);
    }

    @ParameterizedTest(name = "after {0} ms")
    @ValueSource(ints = {0, 10})
    void aClientThatIsNotUpdatedForLongWhileConnectingStillGetsIn(int millis) {
        Player player = net.add(net.token());
        net.run(millis);
        player.suspended = true;
        net.run(15_000);
        player.suspended = false;

        assertThat(net.runUntilEchoed(player)).isLessThan(2000);
    }

    @Test
    void aClientThatIsNotUpdatedForItsTimeoutLearnsSoAtOnce() {
        Player player = net.connect();
        player.suspended = true;
        net.run(15_000);
        player.suspended = false;
        net.run(10);

        assertThat(player.state()).isEqualTo(State.NEGLECTED);
    }

    @Test
    void badTokensGetSilenceAndAreCountedByCause() {
        net.add(net.token(Key.generate(net.random), PROTOCOL_ID, 1, MINUTE, SERVER));
        net.add(net.token(net.key, PROTOCOL_ID + 1, 2, MINUTE, SERVER));
        net.inject(
                address(2, 1),
                net.token(net.key, PROTOCOL_ID, 3, MINUTE, address(9, 9))
                        .request()
                        .bytes());
        net.wallStepSeconds = -60;
        net.add(net.token(net.key, PROTOCOL_ID, 4, MINUTE, SERVER));
        net.wallStepSeconds = 0;
        net.run(5100);

        assertThat(net.players).allMatch(player -> player.state() == State.REQUEST_TIMED_OUT);
        assertThat(net.server.counters().get(Total.DATAGRAMS_OUT)).isZero();
        assertThat(List.of(
                        DropReason.TOKEN_INVALID,
                        DropReason.WRONG_PROTOCOL,
                        DropReason.TOKEN_WRONG_SERVER,
                        DropReason.TOKEN_EXPIRED))
                .allMatch(reason -> net.dropped(reason) > 0);
    }

    @Test
    void aTokenOpensOneConnectionEvenFromTheSameAddress() {
        ConnectToken token = net.token();
        Player first = net.connect(token);
        first.client.disconnect(net.nowNanos);
        net.run(100);
        net.taped(PacketType.RESPONSE).forEach(response -> net.inject(first.sendsFrom, response.bytes()));
        Player second = net.add(token, first.sendsFrom);
        net.run(5100);

        assertThat(second.state()).isEqualTo(State.REQUEST_TIMED_OUT);
        assertThat(net.events).containsExactly("+0 lobby/p1", "-0");
        assertThat(net.dropped(DropReason.TOKEN_REUSED)).isPositive();
    }

    @Test
    void aWallClockThatStepsForwardAndBackDoesNotReviveAUsedToken() {
        ConnectToken token = net.token();
        net.connect(token).client.disconnect(net.nowNanos);
        net.wallStepSeconds = 3600;
        net.run(2000);
        net.wallStepSeconds = 0;
        Player again = net.add(token);
        net.run(1000);
        assertThat(again.state()).isEqualTo(State.REQUESTING);
    }

    @Test
    void aFreshTokenTakesOverItsClientIdEvenOnAFullServer() {
        Player old = net.add(net.token(net.key, PROTOCOL_ID, 9, MINUTE, SERVER));
        net.connect();
        Player fresh = net.add(net.token(net.key, PROTOCOL_ID, 9, MINUTE, SERVER));
        net.run(1000);
        assertThat(net.events).endsWith("-0", "+0 lobby/p9");
        assertThat(old.state().hasEnded()).isTrue();
        assertThat(fresh.state()).isEqualTo(State.CONNECTED);
    }

    @Test
    void aFullServerDeniesUntilASlotIsFree() {
        List<Player> three = List.of(net.add(net.token()), net.add(net.token()), net.add(net.token()));
        net.run(200);
        assertThat(three).extracting(Player::state).containsExactly(State.CONNECTED, State.CONNECTED, State.DENIED);

        three.get(0).client.disconnect(net.nowNanos);
        net.connect();
        assertThat(net.events).endsWith("-0", "+0 lobby/p4");
    }

    @Test
    void aDrainingServerDeniesNewcomersAndKeepsItsPlayers() {
        Player present = net.connect();
        net.draining = true;
        Player late = net.add(net.token());
        net.run(200);
        assertThat(late.state()).isEqualTo(State.DENIED);
        assertThat(net.runUntilEchoed(present)).isEqualTo(10);
    }

    @Test
    void rotatingTheKeyDropsNobody() {
        Player old = net.connect();
        Key next = Key.generate(net.random);
        net.server.setKeys(List.of(Key.DEVELOPMENT, next));
        Player stale = net.add(net.token());
        net.connect(net.token(next, PROTOCOL_ID, 9, MINUTE, SERVER));
        net.run(500);
        assertThat(List.of(old.state(), stale.state())).containsExactly(State.CONNECTED, State.REQUESTING);
    }

    @Test
    void theClientTriesEachServerInItsToken() {
        Player player = net.connect(net.token(net.key, PROTOCOL_ID, 1, MINUTE, address(9, 9), SERVER));
        assertThat(player.client.serverAddress()).isEqualTo(Addresses.inToken(SERVER));
    }

    @ParameterizedTest(name = "a token that lives for {0} s")
    @ValueSource(ints = {20, 60, 300})
    void theLastOf32ServersIsReachedBeforeTheTokenExpires(int lifeSeconds) {
        InetSocketAddress[] servers = new InetSocketAddress[32];
        Arrays.setAll(servers, index -> index == 31 ? SERVER : address(9, 1 + index));
        Player player = net.add(net.token(net.key, PROTOCOL_ID, 1, Duration.ofSeconds(lifeSeconds), servers));
        net.run(lifeSeconds * 1000L);
        assertThat(player.state()).isEqualTo(State.CONNECTED);
    }

    @Test
    void aDenialIsNotHiddenByTheSilenceOfALaterAddress() {
        net.draining = true;
        Player player = net.add(net.token(net.key, PROTOCOL_ID, 1, MINUTE, SERVER, address(9, 9)));
        net.run(6000);
        assertThat(player.state()).isEqualTo(State.DENIED);
        assertThat(player.client.serverAddress()).isEqualTo(Addresses.inToken(SERVER));
    }

    @Test
    void theClientNamesTheStageThatFailed() {
        net.loses = datagram -> datagram.type() == PacketType.RESPONSE;
        Player stuck = net.add(net.token());
        Player shortLived = net.add(net.token(net.key, PROTOCOL_ID, 9, Duration.ofSeconds(2), SERVER));
        net.run(5200);
        assertThat(stuck.state()).isEqualTo(State.RESPONSE_TIMED_OUT);
        assertThat(shortLived.state()).isEqualTo(State.TOKEN_EXPIRED);
    }

    @Test
    void aWildcardBindMayAnswerFromAnotherAddress() {
        net.serverSendsFrom = address(200, SERVER.getPort());
        assertThat(net.connect().state()).isEqualTo(State.CONNECTED);
    }

    @Test
    void aRefusalOnArrivalReachesTheClientThoughTheFirstKeepAliveIsLost() {
        net.loses = datagram -> datagram.type() == PacketType.KEEP_ALIVE
                && net.taped(datagram.type()).size() == 1;
        net.onConnected = slot -> {
            net.sendDown(slot, new byte[] {42}, net.nowNanos);
            net.server.disconnect(slot, net.nowNanos);
        };
        Player player = net.connect();
        assertThat(player.state()).isEqualTo(State.CLOSED_BY_SERVER);
        assertThat(net.events).containsExactly("+0 lobby/p1", "-0");
    }

    @Test
    void aThousandClientsThatAskAtOnceAreInWithinHalfASecond() {
        TestNetwork big = new TestNetwork(1, 1000);
        for (int i = 0; i < 1000; i++) {
            big.add(big.token()).quiet = true;
        }
        big.run(300);
        assertThat(big.server.connectedClients()).isEqualTo(1000);
    }

    @Property(tries = 20)
    void noNonceIsUsedTwiceWhenRestartedServersSeeTheSameToken(@ForAll long seed, @ForAll boolean longLived) {
        TestNetwork run = new TestNetwork(seed, 1);
        ConnectToken token = run.token(run.key, PROTOCOL_ID, 1, longLived ? Duration.ofDays(1) : MINUTE, SERVER);
        for (int restart = 0; restart < 3; restart++) {
            run.connect(token);
            run.run(1000);
            run.players.get(restart).suspended = true;
            run.restartServer();
        }
        assertThat(run.tape)
                .filteredOn(datagram -> datagram.type() != PacketType.REQUEST)
                .extracting(datagram -> datagram.to().equals(SERVER) + " " + datagram.sequence())
                .hasSizeGreaterThan(500)
                .doesNotHaveDuplicates();
    }
}
