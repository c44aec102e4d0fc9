package example.shooter;

import dev.backblast.game.Entity;
import dev.backblast.game.Field;
import dev.backblast.game.Member;
import dev.backblast.game.World;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What each person has earned in this match. It outlasts their leaving, so that leaving neither wipes nor wins anything. */
final class Records {
    private static final List<Field> KEPT =
            List.of(Soldier.TEAM, Soldier.KILLS, Soldier.MONEY, Soldier.ARMOUR, Soldier.GRENADES);

    /** The result lists them all, and must stay within what a room may report. */
    private static final int MAX_PEOPLE = 500;

    private record Entry(int round, Map<Field, Integer> values) {}

    private final World world;

    /** By client id. */
    private final Map<Long, Entry> entries = new TreeMap<>();

    Records(World world) {
        this.world = world;
    }

    boolean hasRoomFor(Member person) {
        return entries.size() < MAX_PEOPLE || entries.containsKey(person.clientId());
    }

    void keep(Entity soldier) {
        Member member = world.member(soldier);
        if (!member.isFiller()) {
            Map<Field, Integer> values = KEPT.stream().collect(Collectors.toMap(field -> field, soldier::get));
            entries.put(member.clientId(), new Entry(world.state().get(Round.NUMBER), values));
        }
    }

    /** Gives a soldier what its person had, and says whether there was any. One who left this round sits out its rest. */
    boolean restore(Entity soldier) {
        Member member = world.member(soldier);
        Entry entry = member.isFiller() ? null : entries.get(member.clientId());
        if (entry == null) {
            return false;
        }
        entry.values.forEach(soldier::set);
        if (entry.round == world.state().get(Round.NUMBER)) {
            soldier.kill();
        }
        return true;
    }

    /** The kills of everybody who has played, present or not, by client id. */
    Map<Long, Integer> kills() {
        world.players().forEach(this::keep);
        Map<Long, Integer> kills = new TreeMap<>();
        entries.forEach((clientId, entry) -> kills.put(clientId, entry.values.getOrDefault(Soldier.KILLS, 0)));
        return kills;
    }
}
