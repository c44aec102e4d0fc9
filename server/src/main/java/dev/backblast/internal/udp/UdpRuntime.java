package dev.backblast.internal.udp;

/** Process-wide settings for Netty. They are for the runnable jars: a library must leave them to its user. */
public final class UdpRuntime {
    private UdpRuntime() {}

    /** Call it before any Netty class loads. A property that the user has set stays as it is. */
    public static void configureForCommandLine() {
        setDefault("io.netty.leakDetection.level", "disabled");
        // Loading the flight recorder's event classes slows the start.
        setDefault("io.netty.jfr.enabled", "false");
        // Otherwise Netty lists the network interfaces, only to name its channels.
        setDefault("io.netty.machineId", "02:00:00:00:00:00:00:01");
        if (Runtime.version().feature() >= 24 && System.getProperty("sun.misc.unsafe.memory.access") == null) {
            // These JDKs print a warning when sun.misc.Unsafe is first used.
            setDefault("io.netty.noUnsafe", "true");
        }
    }

    private static void setDefault(String name, String value) {
        System.getProperties().putIfAbsent(name, value);
    }
}
