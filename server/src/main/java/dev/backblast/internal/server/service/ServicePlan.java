package dev.backblast.internal.server.service;

import dev.backblast.internal.connection.Key;
import dev.backblast.internal.server.admin.AdminSecret;
import dev.backblast.internal.server.core.ServerSetup;
import dev.backblast.internal.server.launch.Configuration;
import dev.backblast.internal.server.launch.HostOptions;
import dev.backblast.internal.server.launch.Parsers;
import dev.backblast.internal.server.launch.WebOptions;
import dev.backblast.internal.server.web.PemFiles;
import dev.backblast.internal.text.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** All that a person can get wrong about a server, gathered and checked before any port is opened. */
public record ServicePlan(
        Configuration configuration,
        Key key,
        ServerSetup setup,
        Optional<AdminSecret> secret,
        OptionalInt sidecarPort) {
    private static final String SIDECAR_PORT = "AGONES_SDK_HTTP_PORT";

    public ServicePlan {
        HostOptions.checkBind(configuration, key);
        WebOptions.check(configuration, key);
        if (configuration.isGiven(WebOptions.CERT)) {
            PemFiles.of(configuration).read(Instant.now()); // So that a bad pair is refused before any port is opened.
        }
    }

    /** The environment may name Agones' sidecar. */
    public static ServicePlan of(Configuration all, Key key, ServerSetup setup, Map<String, String> environment) {
        Optional<AdminSecret> secret = all.find(HostOptions.ADMIN_SECRET_FILE).map(AdminSecret::read);
        return new ServicePlan(all, key, setup, secret, sidecarPort(all, environment));
    }

    /** The key file, if it can be followed. A pipe can be read only once. */
    public Optional<Path> followedKeyFile() {
        return configuration.find(HostOptions.KEY_FILE).filter(Files::isRegularFile);
    }

    private static OptionalInt sidecarPort(Configuration configuration, Map<String, String> environment) {
        if (!configuration.get(HostOptions.AGONES)) {
            return OptionalInt.empty();
        }
        try {
            return OptionalInt.of(Parsers.integer(1, 65_535).apply(environment.getOrDefault(SIDECAR_PORT, "9358")));
        } catch (UsageException e) {
            throw new UsageException(SIDECAR_PORT + ": " + e.getMessage(), e);
        }
    }
}
