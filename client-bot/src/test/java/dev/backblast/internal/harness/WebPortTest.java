package dev.backblast.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A machine that has no more sockets is no fault of the bot that wanted one. */
class WebPortTest {
    private final VirtualNetwork network = new VirtualNetwork();

    @Test
    void aPortThatGetsNoSocketIsNotOpened() {
        assertThatThrownBy(this::portWith).hasMessage("out of file descriptors");
    }

    @Test
    @Timeout(10)
    void aPortThatGetsNoSecondSocketSaysSoAndThrowsNothingAtItsBot() throws InterruptedException {
        EmbeddedChannel first = new EmbeddedChannel();
        WebPort port = portWith(first);
        first.finish();

        while (port.trouble().isEmpty()) {
            Thread.sleep(50);
            port.send(first.remoteAddress(), new byte[1], 1);
        }

        assertThat(port.trouble()).contains("cannot open it: out of file descriptors");
        port.close();
    }

    private WebPort portWith(Channel... sockets) {
        ArrayDeque<Channel> left = new ArrayDeque<>(List.of(sockets));
        WebPort.Dial dial = call -> {
            if (left.isEmpty()) {
                throw new UncheckedIOException("out of file descriptors", new IOException());
            }
            return left.remove();
        };
        return new WebPort(network, "it", dial, new byte[1]);
    }
}
