package dev.backblast.internal.server.web;

import dev.backblast.internal.server.http.Visitors;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The end of a peer's pipeline. Anybody can cause an exception there, so it ends that connection and fills no log. */
final class Failures extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private final WebPeer peer;

    Failures(WebPeer peer) {
        this.peer = peer;
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("closing a web connection: {}", cause.toString());
        if (cause instanceof IOException) {
            Visitors.closeAtOnce(peer.channel);
        } else {
            peer.refuse(WebCounters.Refusal.MALFORMED);
        }
    }
}
