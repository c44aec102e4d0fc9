package dev.backblast.internal.server.service;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.admin.AdminServer;
import dev.backblast.internal.server.agones.Agones;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.host.KeyRotation;
import dev.backblast.internal.server.host.ServerHost;
import dev.backblast.internal.server.http.HttpServer;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.record.RecordingFolder;
import dev.backblast.server.GameServer;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** A running server with all that its settings ask for: results, recordings, admin port, key rotation and Agones. */
public final class Service implements GameServer {
    private static final long KEY_POLL_MILLIS = 500;

    /** What has been opened, the last first. */
    private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();

    private final ServicePlan plan;
    private final ServerHost host;
    private final Optional<String> adminUrl;

    /**
     * Opens the ports and starts ticking.
     *
     * @throws UncheckedIOException with one line that names the cause
     */
    public Service(ServicePlan plan) {
        this.plan = plan;
        try {
            BiConsumer<String, String> results = openResults();
            host = new ServerHost(
                    plan.configuration(), plan.key(), recorded(plan.setup()).withResults(results));
            closers.push(host::close);
            adminUrl = openAdminPort();
            plan.followedKeyFile().ifPresent(this::followKeyFile);
        } catch (IOException e) {
            close();
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public ServerHost host() {
        return host;
    }

    @Override
    public String address() {
        return Addresses.format(host.address());
    }

    @Override
    public Optional<String> adminUrl() {
        return adminUrl;
    }

    @Override
    public int connections() {
        return host.occupancy().connections();
    }

    @Override
    public void drain(Duration timeout) throws InterruptedException {
        host.drain(timeout);
        awaitStop();
    }

    @Override
    public void awaitStop() throws InterruptedException {
        try {
            host.finished().get();
        } catch (ExecutionException e) {
            throw new IllegalStateException("the server failed: " + e.getCause(), e);
        }
    }

    /** Tells Agones that the server is ready, if the settings ask for that. */
    public void announce() {
        plan.sidecarPort()
                .ifPresent(port -> closers.push(
                        new Agones(port, host, plan.configuration().get(HostOptions.AGONES_IDLE_TIMEOUT))::close));
    }

    @Override
    public void close() {
        for (Runnable closer = closers.poll(); closer != null; closer = closers.poll()) {
            closer.run();
        }
    }

    /** Each backend has a courier of its own, so that a stuck one does not hold up the other. */
    private BiConsumer<String, String> openResults() {
        BiConsumer<String, String> toListener = courierTo(plan.setup().results());
        Optional<Path> file = plan.configuration().find(HostOptions.RESULTS);
        return file.isPresent() ? courierTo(ResultFile.open(file.get())).andThen(toListener) : toListener;
    }

    private BiConsumer<String, String> courierTo(BiConsumer<String, String> backend) {
        ResultCourier courier = new ResultCourier(backend);
        closers.push(courier::close);
        return courier::carry;
    }

    private ServerSetup recorded(ServerSetup setup) {
        Optional<Path> folder = plan.configuration().find(HostOptions.RECORD);
        if (folder.isEmpty()) {
            return setup;
        }
        RecordingFolder recordings =
                new RecordingFolder(folder.get(), plan.configuration().get(HostOptions.RECORD_LIMIT));
        closers.push(recordings::close);
        return setup.withObservers(recordings);
    }

    private Optional<String> openAdminPort() throws IOException {
        Optional<InetSocketAddress> address = plan.configuration().find(HostOptions.ADMIN);
        if (address.isEmpty()) {
            return Optional.empty();
        }
        HttpServer admin = AdminServer.start(host, address.get(), plan.secret().orElse(null));
        closers.push(admin::close);
        return Optional.of(admin.url());
    }

    private void followKeyFile(Path file) {
        KeyRotation rotation =
                new KeyRotation(file, plan.key(), plan.configuration().get(HostOptions.KEY_OVERLAP));
        ScheduledExecutorService thread =
                Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("backblast-keys", true));
        closers.push(thread::shutdown);
        var unused = thread.scheduleWithFixedDelay(
                () -> host.setKeys(rotation.poll(System.nanoTime())),
                KEY_POLL_MILLIS,
                KEY_POLL_MILLIS,
                TimeUnit.MILLISECONDS);
    }
}
