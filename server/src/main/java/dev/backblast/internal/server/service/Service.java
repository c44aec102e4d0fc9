package dev.backblast.internal.server.service;

import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.server.admin.AdminServer;
import dev.backblast.internal.server.admin.ResultStatus;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A running server with all that its settings ask for: results, recordings, admin port, key rotation and Agones. */
public final class Service implements GameServer {
    private static final long KEY_POLL_MILLIS = 500;

    /** What has been opened, the last first. */
    private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();

    private final ServicePlan plan;
    private final ResultPost results;
    private final ServerHost host;
    private final Optional<String> adminUrl;

    /**
     * Opens the ports and starts ticking.
     *
     * @param fallback writes the line of a result that no sink has taken
     * @throws UncheckedIOException with one line that names the cause
     */
    public Service(ServicePlan plan, Consumer<String> fallback) {
        this.plan = plan;
        this.results = new ResultPost(sinks(plan), fallback);
        closers.push(results::close);
        try {
            host = new ServerHost(
                    plan.configuration(), plan.key(), recorded(plan.setup()).withResults(results));
            closers.push(host::close);
            adminUrl = openAdminPort();
            plan.followedKeyFile().ifPresent(this::followKeyFile);
        } catch (IOException e) {
            closeAll();
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (Throwable e) {
            closeAll();
            throw e;
        }
    }

    public ResultStatus results() {
        return results;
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
    public Optional<String> webAddress() {
        return host.web().map(web -> Addresses.format(web.address()));
    }

    @Override
    public List<String> webHashes() {
        return host.webHashes();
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
            results.close();
        } catch (ExecutionException e) {
            results.close();
            throw new IllegalStateException("the server failed: " + e.getCause(), e);
        }
    }

    /** Ends the rooms that are left, and returns once every result is with its sink or in the fallback. */
    public void finishRooms() {
        host.close();
        results.close();
    }

    /** Tells Agones that the server is ready, if the settings ask for that. */
    public void announce() {
        plan.sidecarPort()
                .ifPresent(port -> closers.push(
                        new Agones(port, host, plan.configuration().get(HostOptions.AGONES_IDLE_TIMEOUT))::close));
    }

    @Override
    public void close() {
        if (host.isTickThread() || results.isOwnThread()) {
            // Rules or a sink are closing the server, which has to wait for them. The process must wait for that.
            Thread closer = new Thread(this::close, "backblast-closer");
            closer.setDaemon(false);
            closer.start();
        } else {
            finishRooms();
            closeAll();
        }
    }

    private void closeAll() {
        for (Runnable closer = closers.poll(); closer != null; closer = closers.poll()) {
            closer.run();
        }
    }

    private static Map<String, ResultCourier.Sink> sinks(ServicePlan plan) {
        Map<String, ResultCourier.Sink> sinks = new LinkedHashMap<>();
        plan.configuration()
                .find(HostOptions.RESULTS)
                .ifPresent(file -> sinks.put(file.toString(), ResultFile.open(file)));
        if (plan.setup().hasSink()) {
            sinks.put("onResult", line -> plan.setup().results().accept(line.result()));
        }
        return sinks;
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
        HttpServer admin =
                AdminServer.start(host, results, address.get(), plan.secret().orElse(null));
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
