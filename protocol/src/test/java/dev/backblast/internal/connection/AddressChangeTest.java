package dev.backblast.internal.connection;

import static dev.backblast.internal.connection.TestNetwork.PROTOCOL_ID;
import static dev.backblast.internal.connection.TestNetwork.SERVER;
import static dev.backblast.internal.connection.TestNetwork.address;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.connection.NetcodeCounters.Total;
import dev.backblast.internal.connection.TestNetwork.Datagram;
import dev.backblast.internal.connection.TestNetwork.Player;
import java.net.InetSocketAddress;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AddressChangeTest {
    private static final InetSocketAddress THIEF = address(66, 666);

    @Property(tries = 100, seed = "1")
    void playGoesOnWithinASecondWhenANatChangesThePortAndThenTheAddress(
            @ForAll long seed, @ForAll boolean oldPathStillDelivers) {
        TestNetwork net = new TestNetwork(seed, 4);
        net.delayNanos = 50 * Netcode.MILLISECOND;
        net.loses = datagram -> net.random.nextInt(100) < 5;
        net.connect();
        Player player = net.connect();
        for (InetSocketAddress next : List.of(address(1, 2000), address(2, 2000))) {
            InetSocketAddress old = player.sendsFrom;
            player.moveTo(next);
            if (oldPathStillDelivers) {
                player.hearsAt.add(old);
            }
            net.run(200);
            assertThat(200 + net.runUntilEchoed(player)).isLessThan(1000);
            net.run(500);
        }
        assertThat(net.server.counters().get(Total.MIGRATIONS)).isEqualTo(2);
        assertThat(net.events).hasSize(2);
    }

    @Test
    void latePacketsFromTheOldAddressDoNotMoveItBack() {
        TestNetwork net = new TestNetwork(1, 4);
        Player player = net.connect();
        InetSocketAddress old = player.sendsFrom;
        net.loses = datagram -> datagram.from().equals(old) || datagram.to().equals(old);
        net.run(600);
        List<Datagram> heldBack = net.sentTo(SERVER);
        assertThat(heldBack).extracting(Datagram::type).contains(PacketType.PATH_CLAIM);
        player.moveTo(address(2, 2000));
        net.runUntilEchoed(player);

        net.tape.clear();
        heldBack.forEach(late -> net.inject(old, late.bytes()));
        net.run(500);
        assertThat(net.sentTo(old)).isEmpty();
        assertThat(net.server.counters().get(Total.MIGRATIONS)).isOne();
    }

    @Test
    void replayingAWholeMoveFromElsewhereGetsNoAnswer() {
        TestNetwork net = new TestNetwork(1, 4);
        Player player = net.connect();
        player.moveTo(address(2, 2000));
        net.runUntilEchoed(player);
        net.sentTo(SERVER).forEach(recorded -> net.inject(THIEF, recorded.bytes()));
        assertThat(net.sentTo(THIEF)).isEmpty();
        assertThat(net.runUntilEchoed(player)).isEqualTo(10);
    }

    @Test
    void aThiefWhoInterceptsFreshClaimsGetsOnlySmallerChallengesThatItCannotRead() {
        TestNetwork net = new TestNetwork(1, 4);
        Player player = net.connect();
        player.moveTo(address(2, 2000));
        net.loses = datagram -> {
            boolean stolen = datagram.type() == PacketType.PATH_CLAIM
                    && !net.taped(PacketType.PATH_CLAIM).get(0).equals(datagram);
            if (stolen) {
                net.inject(THIEF, datagram.bytes());
            }
            return stolen;
        };
        net.run(1000);
        assertThat(net.server.counters().get(Total.MIGRATIONS)).isZero();
        assertThat(net.sentTo(THIEF))
                .isNotEmpty()
                .allMatch(reply -> reply.type() == PacketType.PATH_CHALLENGE && reply.bytes().length < 37);

        net.loses = datagram -> false;
        assertThat(net.runUntilEchoed(player)).isLessThan(200);
    }

    @Test
    void twoPlayersMaySwapAddresses() {
        TestNetwork net = new TestNetwork(1, 4);
        Player a = net.connect();
        Player b = net.connect();
        InetSocketAddress first = a.sendsFrom;
        a.moveTo(b.sendsFrom);
        b.moveTo(first);
        net.run(1000);
        assertThat(List.of(net.runUntilEchoed(a), net.runUntilEchoed(b))).containsOnly(10L);
    }

    @Test
    void aStandardClientIsNeverSentAnExtensionPacket() {
        TestNetwork net = new TestNetwork(1, 4);
        ConnectToken token = net.token();
        InetSocketAddress from = address(3, 3000);
        net.inject(from, token.request().bytes());
        byte[] challenge = net.taped(PacketType.CHALLENGE).get(0).bytes();
        PacketReader reader = new PacketReader(PROTOCOL_ID, new PacketCipher(), new NetcodeCounters());
        assertThat(reader.parse(challenge, challenge.length)).isNull();
        assertThat(reader.open(token.terms().downKey())).isTrue();
        net.writerAt(from).send(SERVER, token.terms().upKey(), PacketType.RESPONSE, 0, reader.copyOfBody(), 308);
        net.run(6000);

        assertThat(net.events).containsExactly("+0 lobby/p1", "-0 timed out");
        assertThat(net.tape).extracting(Datagram::type).containsOnly(PacketType.CHALLENGE, PacketType.KEEP_ALIVE);
    }
}
