import java.util.List;

/** The load on one server: how many fighters, their rates a second, any further flags of the server, and their carrier. */
record Workload(String name, int players, int inputRate, int snapshotRate, List<String> serverFlags, String via) {
    /** Fighters at the main workload's rates. */
    static Workload of(String name, int players, String... serverFlags) {
        return new Workload(name, players, 30, 20, List.of(serverFlags), "udp");
    }

    /** The same, carried as {@code swarm --via} says. */
    Workload via(String carrier) {
        return new Workload(name + " over " + carrier, players, inputRate, snapshotRate, serverFlags, carrier);
    }

    boolean usesWeb() {
        return !via.equals("udp");
    }
}
