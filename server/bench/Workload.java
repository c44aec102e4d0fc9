import java.util.List;

/** The load on one server: how many fighters, their rates a second, and any further flags of the server. */
record Workload(String name, int players, int inputRate, int snapshotRate, List<String> serverFlags) {
    /** Fighters at the main workload's rates. */
    static Workload of(String name, int players, String... serverFlags) {
        return new Workload(name, players, 30, 20, List.of(serverFlags));
    }
}
