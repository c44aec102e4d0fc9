package dev.backblast.internal.server.web;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.handler.codec.http3.DefaultHttp3SettingsFrame;
import io.netty.handler.codec.http3.Http3Settings;
import io.netty.handler.codec.http3.Http3SettingsFrame;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import java.util.concurrent.TimeUnit;

/**
 * What both ends of a WebTransport session agree on. The session is an HTTP/3 CONNECT request whose stream stays open.
 *
 * <pre>
 * datagram   the stream's id / 4, as a varint | one packet of the connection layer
 * </pre>
 */
public final class WebTransportWire {
    public static final String PROTOCOL = "webtransport";

    /** Netty drops the settings that it does not know, unless it is told to keep them. */
    public static final Http3Settings.NonStandardHttp3SettingsValidator ANY_SETTING = (id, value) -> true;

    /** Above any path's MTU, since a browser probes for it. */
    public static final int RECEIVE_BYTES = 1500;

    /** The ids under which the standard's drafts turn WebTransport on. Browsers differ in which they know. */
    private static final long[] ENABLING_SETTINGS = {0x2b603742L, 0xc671706aL, 0x14e9cd29L};

    /** As much as Chromium sends, and enough for a packet of 1,200 bytes. */
    private static final int SEND_BYTES = 1250;

    private static final int WINDOW_BYTES = 16 << 10;
    private static final int RECEIVE_QUEUE = 32;

    /** Enough for a goodbye's copies. More would only keep stale snapshots while the congestion window is shut. */
    private static final int SEND_QUEUE = 16;

    private WebTransportWire() {}

    /** BBR, because CUBIC takes a radio's loss for congestion, and then queues datagrams for half a second. */
    public static <B extends QuicCodecBuilder<B>> B tuned(B codec) {
        return codec.maxIdleTimeout(30, TimeUnit.SECONDS)
                .maxSendUdpPayloadSize(SEND_BYTES)
                .maxRecvUdpPayloadSize(RECEIVE_BYTES)
                .initialMaxData(WINDOW_BYTES)
                .initialMaxStreamDataBidirectionalLocal(WINDOW_BYTES)
                .initialMaxStreamDataBidirectionalRemote(WINDOW_BYTES)
                .initialMaxStreamsBidirectional(2)
                .datagram(RECEIVE_QUEUE, SEND_QUEUE)
                .congestionControlAlgorithm(QuicCongestionControlAlgorithm.BBR);
    }

    public static Http3SettingsFrame settings() {
        Http3Settings settings = new Http3Settings(ANY_SETTING)
                .enableConnectProtocol(true)
                .enableH3Datagram(true)
                .maxFieldSectionSize(WINDOW_BYTES / 2);
        for (long id : ENABLING_SETTINGS) {
            settings.put(id, 1L);
        }
        return new DefaultHttp3SettingsFrame(settings);
    }

    /** Sends a packet, which is lost if it does not fit the path. The quarter is below 64, so its varint is one byte. */
    public static void send(Channel quic, int quarter, byte[] packet, int length) {
        var unused = quic.writeAndFlush(
                quic.alloc().directBuffer(1 + length).writeByte(quarter).writeBytes(packet, 0, length));
    }

    /** Reads a datagram up to its packet, and returns whether it is of the session. */
    public static boolean skipQuarter(ByteBuf datagram, int quarter) {
        return datagram.isReadable() && datagram.readUnsignedByte() == quarter;
    }
}
