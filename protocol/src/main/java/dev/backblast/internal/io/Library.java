package dev.backblast.internal.io;

import dev.backblast.internal.sim.NotOnClients;

/**
 * The libraries that fail us when a project pins an older version, as Spring Boot does. Left alone, most would fail
 * only once a player had come, and on another thread. Each is known by classes that its older versions lack, since a
 * jar's version does not survive shading.
 */
@NotOnClients
public enum Library {
    BOUNCY_CASTLE(
            "Bouncy Castle 1.85 (org.bouncycastle:bcprov-jdk18on)", "org.bouncycastle.crypto.modes.XChaCha20Poly1305"),
    KRYO("Kryo 5.0 (com.esotericsoftware:kryo)", "com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy"),
    NETTY(
            "Netty 4.2 (io.netty:netty-bom)",
            "io.netty.channel.ManualIoEventLoop",
            "io.netty.util.concurrent.ThreadAwareExecutor"),
    NETTY_HTTP3(
            "Netty 4.2.22 with netty-codec-http3 (io.netty:netty-bom)",
            "io.netty.handler.codec.http3.Http3Settings$NonStandardHttp3SettingsValidator",
            "io.netty.handler.codec.quic.QuicTokenHandler$TokenValidationResult"),
    PROMETHEUS(
            "the Prometheus client 1.3.7 (io.prometheus:prometheus-metrics-bom)",
            "io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter$Builder",
            "io.prometheus.metrics.model.snapshots.DuplicateLabelsException"),
    LOGBACK(
            "Logback 1.3 (ch.qos.logback:logback-classic) and SLF4J 2.0 (org.slf4j:slf4j-api)",
            "ch.qos.logback.classic.spi.LogbackServiceProvider"),
    COMMONS_IO("Commons IO 2.12 (commons-io:commons-io)", "org.apache.commons.io.input.BOMInputStream$Builder"),
    COMMONS_CSV(
            "Commons CSV 1.13 (org.apache.commons:commons-csv) and Commons IO 2.17 (commons-io:commons-io)",
            "org.apache.commons.csv.CSVParser$Builder",
            "org.apache.commons.io.input.UnsynchronizedBufferedReader");

    private final String least;

    @SuppressWarnings("ImmutableEnumChecker") // Never changed.
    private final String[] classNames;

    Library(String least, String... classNames) {
        this.least = least;
        this.classNames = classNames;
    }

    /** Throws an {@link IllegalStateException} that names the version needed, if the library is older or missing. */
    public void require() {
        require(() -> {});
    }

    /** As {@link #require()}, and also if {@code trial} does not link, as when a library's jars are of two versions. */
    public void require(Runnable trial) {
        try {
            for (String name : classNames) {
                Class.forName(name, false, Library.class.getClassLoader());
            }
            trial.run();
        } catch (ClassNotFoundException | LinkageError e) {
            throw new IllegalStateException(
                    "Backblast needs " + least + " or newer, but the class path has an older version or none;"
                            + " set the version in your build, above any that a parent or BOM pins",
                    e);
        }
    }
}
