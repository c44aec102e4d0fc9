package dev.backblast.internal.harness;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.CodecException;
import io.netty.handler.codec.PrematureChannelClosureException;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpContentException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/**
 * One GET, with a deadline on the whole of it. The JDK's clients will not do: one times only each read and drops some
 * headers silently, the other refuses a host with an underscore, and both dial only the first address of a name.
 */
final class HttpGet {
    /** For the headers, and again for the body. */
    private static final int MAX_BYTES = 64 << 10;

    private final URI uri;
    private final HttpHeaders headers;
    private final Duration timeout;
    private final CompletableFuture<byte[]> body = new CompletableFuture<>();

    HttpGet(URI uri, HttpHeaders headers, Duration timeout) {
        this.uri = uri;
        this.headers = headers;
        this.timeout = timeout;
    }

    /** The body of a 2xx answer. It fails with an {@code IOException}, or at the deadline a {@code TimeoutException}. */
    CompletableFuture<byte[]> body() {
        return body;
    }

    /** Makes the request on the calling thread. The time counts from here. */
    void run() {
        var unused = body.orTimeout(timeout.toNanos(), TimeUnit.NANOSECONDS);
        try {
            URL url = uri.toURL(); // Unlike a URI, it finds the host and port in a name with an underscore.
            Socket socket = connect(url);
            body.complete(exchange(url, url.getProtocol().equals("https") ? secure(socket, url) : socket));
        } catch (IOException | RuntimeException e) {
            body.completeExceptionally(e);
        }
    }

    /** Tries each of the host's addresses, for an equal share of the time. */
    private Socket connect(URL url) throws IOException {
        int port = url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
        Proxy proxy = ProxySelector.getDefault().select(uri).get(0);
        List<InetSocketAddress> addresses = proxy.type() == Proxy.Type.DIRECT
                ? Arrays.stream(InetAddress.getAllByName(url.getHost()))
                        .map(host -> new InetSocketAddress(host, port))
                        .toList()
                : List.of(InetSocketAddress.createUnresolved(url.getHost(), port));
        for (int i = 0; ; i++) {
            Socket socket = new Socket(proxy);
            // This is also what wakes a thread that still waits on the socket at the deadline.
            var unused = body.whenComplete((bytes, failure) -> close(socket));
            try {
                socket.connect(addresses.get(i), (int) (timeout.toMillis() / addresses.size()));
                return socket;
            } catch (IOException e) {
                if (i == addresses.size() - 1) {
                    throw e;
                }
            }
        }
    }

    private static Socket secure(Socket plain, URL url) throws IOException {
        SSLSocket socket = (SSLSocket) ((SSLSocketFactory) SSLSocketFactory.getDefault())
                .createSocket(plain, url.getHost(), plain.getPort(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        return socket;
    }

    private byte[] exchange(URL url, Socket socket) throws IOException {
        EmbeddedChannel codec = new EmbeddedChannel(
                new HttpClientCodec(new HttpDecoderConfig().setMaxHeaderSize(MAX_BYTES), false, false),
                new HttpObjectAggregator(MAX_BYTES));
        try {
            codec.writeOutbound(request(url));
            for (ByteBuf bytes = codec.readOutbound(); bytes != null; bytes = codec.readOutbound()) {
                byte[] copy = ByteBufUtil.getBytes(bytes);
                bytes.release();
                socket.getOutputStream().write(copy);
            }
            return bodyOf(read(socket.getInputStream(), codec));
        } catch (TooLongHttpContentException e) {
            throw new IOException("its answer is over " + (MAX_BYTES >> 10) + " KB", e);
        } catch (CodecException e) {
            throw new IOException("its answer was cut short", e);
        } finally {
            codec.finishAndReleaseAll();
        }
    }

    private FullHttpRequest request(URL url) {
        String target = url.getPath().isEmpty() ? "/" + url.getFile() : url.getFile();
        FullHttpRequest request = new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, target);
        request.headers()
                .set("Host", url.getAuthority())
                .set("User-Agent", "backblast")
                .set("Accept", "*/*")
                .set("Connection", "close");
        headers.names().forEach(request.headers()::remove);
        request.headers().add(headers);
        return request;
    }

    /** Passes over interim answers, such as early hints. */
    private static FullHttpResponse read(InputStream in, EmbeddedChannel codec) throws IOException {
        byte[] buffer = new byte[4096];
        while (true) {
            FullHttpResponse response = codec.readInbound();
            if (response != null && response.status().codeClass() != HttpStatusClass.INFORMATIONAL) {
                return response;
            } else if (response != null) {
                response.release();
            } else if (!codec.isOpen()) {
                throw new IOException("it closed the connection without an answer");
            } else {
                int length = in.read(buffer);
                var unused = length < 0 ? codec.finish() : codec.writeInbound(Unpooled.copiedBuffer(buffer, 0, length));
            }
        }
    }

    private static byte[] bodyOf(FullHttpResponse response) throws IOException {
        try {
            if (response.decoderResult().isFailure()) {
                boolean cut = response.decoderResult().cause() instanceof PrematureChannelClosureException;
                throw new IOException(cut ? "its answer was cut short" : "its answer is not HTTP");
            }
            if (response.status().codeClass() != HttpStatusClass.SUCCESS) {
                throw new IOException("it answered HTTP " + response.status().code());
            }
            return ByteBufUtil.getBytes(response.content());
        } finally {
            response.release();
        }
    }

    private static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // The request is over, and nothing is left to do with its socket.
        }
    }
}
