package dev.backblast.internal.server.web;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.WebOptions;
import dev.backblast.internal.udp.SocketDriver;
import dev.backblast.internal.udp.Sockets;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.quic.Quic;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where browsers connect: one port number on UDP and on TCP, each with a thread of its own, and a third thread for
 * certificates. Any thread may call it.
 */
public final class WebEndpoint implements AutoCloseable {
    private static final long CERTIFICATE_POLL_SECONDS = 2;

    /** A browser throws away the datagrams that it has not read when their session closes. */
    private static final long GOODBYE_NANOS = 500_000_000;

    /** A port that is free for TCP may be taken for UDP. */
    private static final int TRIES_FOR_ANY_PORT = 10;

    private static final Logger LOG = LoggerFactory.getLogger(WebEndpoint.class);

    private final WebCounters counters = new WebCounters();
    private final Certificates certificates;
    private final EventLoopGroup threads;
    private final ScheduledExecutorService chores =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("backblast-certificates", true));
    private final Optional<Guests> guests;
    private final Switchboard switchboard;
    private final InetSocketAddress address;
    private volatile Credentials credentials;

    /**
     * Opens the ports. What arrives waits until the {@link #switchboard} is driven.
     *
     * @param game the address of the server's own socket, which guests' tokens name
     * @throws IOException with one line that names the cause
     */
    public WebEndpoint(Configuration settings, Key key, InetSocketAddress game, int maxPlayers) throws IOException {
        Instant now = Instant.now();
        certificates = settings.isGiven(WebOptions.CERT)
                ? new OperatorCertificates(PemFiles.of(settings), now)
                : new OwnCertificates(now);
        credentials = Credentials.of(certificates.current(now), certificates.hashes());
        InetSocketAddress named =
                settings.find(HostOptions.PUBLIC_ADDRESS).map(all -> all.get(0)).orElse(game);
        guests = settings.get(WebOptions.GUESTS)
                ? Optional.of(new Guests(key, settings.get(HostOptions.PROTOCOL_ID), named, counters))
                : Optional.empty();
        threads = new MultiThreadIoEventLoopGroup(
                2,
                new DefaultThreadFactory("backblast-web", true),
                settings.get(HostOptions.TRANSPORT).ioHandler());
        Lane udp = new Lane(Carrier.WEBTRANSPORT, threads.next(), maxPlayers, counters);
        Lane tcp = new Lane(Carrier.WEBSOCKET, threads.next(), maxPlayers, counters);
        switchboard = new Switchboard(List.of(udp, tcp));
        try {
            address = listen(settings, udp, tcp);
        } catch (Throwable e) {
            stopThreads();
            throw e;
        }
        var unused = chores.scheduleWithFixedDelay(
                () -> renew(Instant.now()), CERTIFICATE_POLL_SECONDS, CERTIFICATE_POLL_SECONDS, TimeUnit.SECONDS);
    }

    public Switchboard switchboard() {
        return switchboard;
    }

    public InetSocketAddress address() {
        return address;
    }

    /** One that a browser on this machine can open, which a wildcard address is not. */
    public String url() {
        return url(address, credentials.tls() != null);
    }

    static String url(InetSocketAddress address, boolean hasTls) {
        String authority =
                address.getAddress().isAnyLocalAddress() ? "localhost:" + address.getPort() : Addresses.format(address);
        return (hasTls ? "https://" : "http://") + authority + "/";
    }

    /** What tickets must list: the current certificate's hash and the next one's, or none for the operator's. */
    public List<String> hashes() {
        return credentials.hashes();
    }

    public Instant certificateExpiry() {
        return credentials.identity().expiry();
    }

    public WebCounters counters() {
        return counters;
    }

    /** Sets the key of guests' tokens. */
    public void setKey(Key key) {
        guests.ifPresent(open -> open.setKey(key));
    }

    /** Gives out no more tickets. The core refuses newcomers itself, and tells them why. */
    public void drain() {
        guests.ifPresent(Guests::close);
    }

    /** Takes the certificate that is due at a time. */
    public synchronized void renew(Instant now) {
        try {
            Identity due = certificates.current(now);
            if (!due.equals(credentials.identity())) {
                credentials = Credentials.of(due, certificates.hashes());
                LOG.info("Browsers now get a new certificate, which lasts until {}", due.expiry());
            }
        } catch (SSLException | RuntimeException e) {
            LOG.warn("Keeping the current certificate: {}", e.toString());
        }
    }

    /** Gives browsers a moment to read their goodbyes and hang up, and frees the ports. */
    @Override
    public void close() {
        if (threads.isShuttingDown()) {
            return;
        }
        long startNanos = System.nanoTime();
        while (Stream.of(Carrier.values()).anyMatch(carrier -> counters.admitted(carrier) > 0)
                && System.nanoTime() - startNanos < GOODBYE_NANOS) {
            LockSupport.parkNanos(GOODBYE_NANOS / 50);
        }
        stopThreads();
    }

    private void stopThreads() {
        chores.shutdown();
        threads.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly(5, TimeUnit.SECONDS);
    }

    private InetSocketAddress listen(Configuration settings, Lane udp, Lane tcp) throws IOException {
        InetSocketAddress wanted = settings.get(WebOptions.WEB);
        SocketDriver driver = settings.get(HostOptions.TRANSPORT);
        Origins origins = new Origins(
                settings.all(WebOptions.ORIGIN),
                credentials.tls() != null,
                wanted.getAddress().isLoopbackAddress());
        SiteFiles site = settings.find(WebOptions.ROOT).map(SiteFiles::new).orElse(null);
        WebRoutes routes = new WebRoutes(tcp, origins, () -> credentials, chores, guests.orElse(null), site);
        for (int tries = 1; ; tries++) {
            Channel stream = listenOnTcp(wanted, driver, tcp, routes);
            InetSocketAddress same =
                    new InetSocketAddress(wanted.getAddress(), ((InetSocketAddress) stream.localAddress()).getPort());
            if (!Quic.isAvailable()) {
                LOG.warn(
                        "Browsers get only WebSocket, since QUIC's library does not load here: {}",
                        Quic.unavailabilityCause().toString());
                return same;
            }
            try {
                int bufferBytes = settings.get(HostOptions.SOCKET_BUFFER);
                WebTransportListener.open(same, driver, bufferBytes, udp, origins, () -> credentials);
                return same;
            } catch (IOException e) {
                stream.close().awaitUninterruptibly();
                if (wanted.getPort() != 0 || tries == TRIES_FOR_ANY_PORT) {
                    throw e;
                }
            }
        }
    }

    private static Channel listenOnTcp(InetSocketAddress address, SocketDriver driver, Lane lane, WebRoutes routes)
            throws IOException {
        ChannelFuture bound = new ServerBootstrap()
                .group(lane.loop)
                .channelFactory(driver::newListener)
                .childOption(ChannelOption.ALLOCATOR, Sockets.ALLOCATOR)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        routes.serve(channel, channel.remoteAddress(), channel.localAddress());
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw Sockets.failure("TCP", Addresses.format(address), bound.cause());
        }
        return bound.channel();
    }
}
