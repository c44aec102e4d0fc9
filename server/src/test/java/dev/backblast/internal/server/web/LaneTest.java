package dev.backblast.internal.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backblast.internal.message.Message.Fetch;
import dev.backblast.internal.server.http.Visitors;
import dev.backblast.internal.server.web.Doorstep.Caller;
import dev.backblast.internal.server.web.WebCounters.Drop;
import dev.backblast.internal.server.web.WebCounters.Refusal;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** How long, how many and how much, for those who have shown a token and for those who have not. */
class LaneTest {
    @AutoClose
    private final Doorstep door = new Doorstep(Path.of("nowhere"));

    @Test
    void aStrangerGetsFiveSecondsWhateverItSends() {
        Caller idle = door.dial("127.0.0.2");
        Caller slow = door.dial("127.0.0.2");
        Caller chatty = door.openSocket("127.0.0.2");
        for (int second = 0; second < 4; second++) {
            door.pass(Duration.ofSeconds(1));
            slow.write("G".getBytes(StandardCharsets.US_ASCII));
            chatty.send(new byte[20]);
        }
        assertThat(List.of(idle, slow, chatty)).allMatch(Caller::isOpen);

        door.pass(Duration.ofSeconds(1));

        assertThat(List.of(idle, slow, chatty)).noneMatch(Caller::isOpen);
        assertThat(door.counters.refused(Refusal.TIMED_OUT)).isEqualTo(3);
        assertThat(door.counters.strangers(Carrier.WEBSOCKET)).isZero();
    }

    @Test
    void aStrangerGetsAFewKilobytesInLongDatagramsOrInEmptyOnes() {
        Caller wordy = door.openSocket("127.0.0.2");
        IntStream.range(0, 100).forEach(i -> wordy.send(new byte[1078]));
        door.step(0);
        assertThat(door.received).isEqualTo(12);

        Caller terse = door.openSocket("127.0.0.2");
        IntStream.range(0, 1000).forEach(i -> terse.send(new byte[0]));
        door.step(0);

        assertThat(door.received - 12).isBetween(32, 64);
        assertThat(List.of(wordy, terse)).noneMatch(Caller::isOpen);
        assertThat(door.counters.refused(Refusal.GREEDY)).isEqualTo(2);
    }

    @Test
    void oneAddressCrowdsOutOnlyItsOwnOldestStrangers() {
        Caller elsewhere = door.openSocket("[2001:db8:0:2::1]");
        Caller player = door.seat("[2001:db8:0:1::1]");

        List<Caller> crowd = open(100, i -> "[2001:db8:0:1::" + (i + 1) + "]");

        assertThat(crowd.subList(0, 36)).noneMatch(Caller::isOpen);
        assertThat(crowd.subList(36, 100)).allMatch(Caller::isOpen);
        assertThat(List.of(elsewhere, player)).allMatch(Caller::isOpen);
        assertThat(door.counters.refused(Refusal.CROWDED)).isEqualTo(36);
    }

    @Test
    void manyAddressesFillOnlySoManyPlacesAndANewcomerStillGetsIn() {
        open(1100, i -> "127.1." + i / 200 + "." + i % 200);

        assertThat(door.counters.strangers(Carrier.WEBSOCKET)).isEqualTo(1024);
        assertThat(door.seat("127.0.0.2").messages).isOne();
    }

    @Test
    void oneAddressGetsOnlySoManyTlsHandshakes() throws SSLException {
        door.credentials = Credentials.of(door.credentials.identity(), List.of());
        IntStream.range(0, 250)
                .forEach(i -> assertThat(door.dial("127.0.0.2").isOpen()).isTrue());

        assertThat(door.dial("127.0.0.2").isOpen()).isFalse();
        door.pass(Duration.ofMillis(100));
        assertThat(door.dial("127.0.0.2").isOpen()).isTrue();
    }

    @Test
    void noSumsAreDoneForAHandshakeWhoseCallerHasLeft() throws Exception {
        AtomicInteger draws = new AtomicInteger();
        SecureRandom counted = new SecureRandom() {
            private static final long serialVersionUID = 1;

            @Override
            public void nextBytes(byte[] bytes) {
                draws.incrementAndGet();
                super.nextBytes(bytes);
            }
        };
        Identity identity = door.credentials.identity();
        SslContext tls = SslContextBuilder.forServer(identity.key(), identity.chain())
                .sslProvider(SslProvider.JDK)
                .secureRandom(counted)
                .build();
        door.credentials = new Credentials(identity, List.of(), null, tls);
        Visitors.closeAtOnce(sayHello().channel);
        sayHello();
        int before = draws.get();

        door.handshakes.get(0).run();
        assertThat(draws).hasValue(before);
        door.handshakes.get(1).run();
        assertThat(draws).hasValueGreaterThan(before);
    }

    @Test
    void aPlayerStaysForHoursAndGoesSoonAfterTheCoreHasLetItGo() {
        Caller player = door.seat("127.0.0.2");
        for (int second = 0; second < 2 * 3600; second++) {
            player.send(new byte[1200]);
            door.step(1000);
        }
        assertThat(player.messages).isEqualTo(1 + 2 * 3600);

        door.clients.clear();
        door.pass(Duration.ofSeconds(4));
        assertThat(player.isOpen()).isTrue();
        door.pass(Duration.ofSeconds(3));
        assertThat(player.isOpen()).isFalse();
        assertThat(door.counters.admitted(Carrier.WEBSOCKET)).isZero();
    }

    @Test
    void aCoreThatStandsStillCostsNoPlayerItsConnectionAndNoMoreThanAFullMailbox() {
        List<Caller> players = List.of(door.seat("127.0.0.2"), door.seat("127.0.0.3"));
        door.ticking = false;
        for (int second = 0; second < 20; second++) {
            players.forEach(player -> IntStream.range(0, 500).forEach(i -> player.send(new byte[20])));
            door.step(1000);
        }

        door.ticking = true;
        door.step(0);

        assertThat(players).allMatch(Caller::isOpen);
        assertThat(door.received).isEqualTo(2 + Mailbox.CAPACITY);
        assertThat(door.counters.dropped(Drop.QUEUE_FULL)).isEqualTo(20_000 - Mailbox.CAPACITY);
    }

    @Test
    void aPlayerMaySendAStallsBacklogButNotAFlood() {
        Caller player = door.seat("127.0.0.2");
        IntStream.range(0, 900).forEach(i -> player.send(new byte[200]));
        assertThat(player.isOpen()).isTrue();

        IntStream.range(0, 900).forEach(i -> player.send(new byte[200]));
        assertThat(player.isOpen()).isFalse();
    }

    @Test
    void connectionsThatTheCoreHasLeftBehindMakeWayForThoseThatItAnswers() {
        List<Caller> players = Stream.generate(() -> door.seat("127.0.0.2"))
                .limit(Doorstep.MAX_PLAYERS)
                .toList();
        var kept = List.copyOf(door.clients);
        for (int i = 0; i < 1400; i++) {
            door.seat("127.0.0.3");
            door.clients.retainAll(kept);
        }

        assertThat(door.counters.admitted(Carrier.WEBSOCKET)).isEqualTo(Doorstep.MAX_PLAYERS + 1024);
        assertThat(players).allMatch(Caller::isOpen);
    }

    @Test
    void snapshotsAreSkippedWhileAWebSocketIsBackedUp() {
        Caller player = door.seat("127.0.0.2");
        door.pass(Duration.ofSeconds(1));
        player.pongs = false;
        player.messages = 0;
        door.pass(Duration.ofSeconds(3));
        assertThat(player.messages).isBetween(3, 5);
        assertThat(door.counters.dropped(Drop.BACKED_UP)).isEqualTo(30 - player.messages);

        player.messages = 0;
        door.sink.send(door.clients.iterator().next(), new byte[] {0x16, 0}, 2);
        door.step(0);
        assertThat(player.messages).as("a goodbye is no snapshot").isOne();

        player.write(Doorstep.frame(Doorstep.PONG, new byte[1]));
        player.pongs = true;
        door.pass(Duration.ofSeconds(1));
        assertThat(player.messages).isEqualTo(11);
    }

    @Test
    void aWindowOfPiecesThatTheSocketCannotTakeIsThinnedAndEndsNoConnection() {
        Caller loading = door.seat("127.0.0.2");
        loading.channel.pipeline().addFirst(new ChannelOutboundHandlerAdapter() {
            @Override
            public void flush(ChannelHandlerContext context) {} // The kernel's buffer is full.
        });
        byte[] piece = Arrays.copyOf(Doorstep.PAYLOAD, 1050);
        for (int i = 0; i < Fetch.MAX_UNDERWAY; i++) {
            door.sink.send(door.clients.iterator().next(), piece, piece.length);
        }
        door.step(0);

        assertThat(loading.isOpen()).isTrue();
        assertThat(door.counters.dropped(Drop.BACKED_UP)).isBetween(400L, 490L);
    }

    @Test
    void aMessageInPiecesIsOnePacketAndATextOrAnOversizedOneEndsTheConnection() {
        Caller pieces = door.openSocket("127.0.0.2");
        pieces.write(Doorstep.frame(0x02, new byte[] {0}));
        pieces.write(Doorstep.frame(0x80, new byte[] {42}));
        Caller text = door.openSocket("127.0.0.2");
        text.write(Doorstep.frame(0x81, new byte[] {'a'}));
        Caller oversized = door.openSocket("127.0.0.2");
        oversized.send(new byte[1226]);
        door.step(0);

        assertThat(door.received).isOne();
        assertThat(pieces.messages).isOne();
        assertThat(List.of(text, oversized)).noneMatch(Caller::isOpen);
        assertThat(door.counters.refused(Refusal.MALFORMED)).isEqualTo(2);
    }

    private Caller sayHello() throws GeneralSecurityException, SSLException {
        SSLEngine browser = SSLContext.getDefault().createSSLEngine();
        browser.setUseClientMode(true);
        ByteBuffer hello = ByteBuffer.allocate(browser.getSession().getPacketBufferSize());
        browser.wrap(ByteBuffer.allocate(0), hello);
        Caller caller = door.dial("127.0.0.2");
        caller.write(Arrays.copyOf(hello.array(), hello.position()));
        return caller;
    }

    private List<Caller> open(int count, IntFunction<String> host) {
        return IntStream.range(0, count).mapToObj(host).map(door::openSocket).toList();
    }
}
