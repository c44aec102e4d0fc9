package example.shooter;

import dev.backblast.game.Entity;
import dev.backblast.game.Filler;
import dev.backblast.game.Member;
import dev.backblast.game.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Who is on which team. Fillers keep both at full strength, and make way for people. */
final class Roster {
    private final World world;
    private final Supplier<Filler> minds;
    private final Records records;
    private int fillersHired;

    /** The team of each dead person who has just left. The filler that takes such a place is dead too. */
    private final List<Team> deadPlaces = new ArrayList<>();

    Roster(World world, Records records, Supplier<Filler> minds) {
        this.records = records;
        this.world = world;
        this.minds = minds;
    }

    List<Entity> of(Team team) {
        return world.players().stream().filter(team::has).toList();
    }

    /** Whether people have all the places. */
    boolean isFull() {
        return world.players().stream()
                        .filter(soldier -> !world.member(soldier).isFiller())
                        .count()
                >= 2 * Team.SIZE;
    }

    /**
     * A soldier gets its old team, or else the one that its token names, if that has room. Otherwise it gets the
     * smaller.
     */
    void enlist(Entity soldier) {
        Member member = world.member(soldier);
        byte[] wish = records.restore(soldier) ? new byte[] {(byte) Team.of(soldier).code} : member.data();
        Team smaller = rivalsForPlace(member, Team.RED) <= rivalsForPlace(member, Team.BLUE) ? Team.RED : Team.BLUE;
        Team team = wish.length == 1 && hasRoom(member, Team.of(wish[0])) ? Team.of(wish[0]) : smaller;
        soldier.set(Soldier.TEAM, team.code);
        deploy(soldier);
        if (member.isFiller() && deadPlaces.remove(team)) {
            soldier.kill();
        }
    }

    void discharge(Entity soldier) {
        records.keep(soldier);
        if (!soldier.alive() && !world.member(soldier).isFiller()) {
            deadPlaces.add(Team.of(soldier));
        }
    }

    /** Puts everybody back in its base, alive, for a new round. */
    void muster() {
        deadPlaces.clear();
        for (Entity soldier : world.players()) {
            deploy(soldier);
            soldier.respawn();
        }
    }

    /** Who changes sides sits out the rest of the round. Returns what became of the wish. */
    String transfer(Entity soldier, Team team) {
        if (team.has(soldier)) {
            return "You are on that team already.";
        } else if (!hasRoom(world.member(soldier), team)) {
            return "That team is full.";
        }
        soldier.set(Soldier.TEAM, team.code);
        soldier.kill();
        return "You play for your new team from the next round.";
    }

    /** Puts a soldier in its base, fit and with a full magazine. */
    private void deploy(Entity soldier) {
        Team team = Team.of(soldier);
        Level.start(team, of(team).indexOf(soldier)).store(soldier, Soldier.X, Soldier.Y, Soldier.Z);
        new Point(0, 0, 0).store(soldier, Soldier.VX, Soldier.VY, Soldier.VZ);
        soldier.set(Soldier.HEALTH, Soldier.FULL_HEALTH);
        soldier.set(Soldier.AMMO, Soldier.MAGAZINE);
        soldier.set(Soldier.RELOADING, 0);
    }

    void balanceFillers() {
        for (Team team : Team.values()) {
            List<Entity> soldiers = of(team);
            for (int size = soldiers.size(); size < Team.SIZE; size++) {
                world.addFiller("Filler " + ++fillersHired, minds.get());
            }
            soldiers.stream()
                    .sorted(Comparator.comparing(Entity::alive))
                    .map(world::member)
                    .filter(Member::isFiller)
                    .limit(Math.max(0, soldiers.size() - Team.SIZE))
                    .forEach(filler -> world.kick(filler, "A person has taken this place."));
        }
    }

    private boolean hasRoom(Member member, Team team) {
        return rivalsForPlace(member, team) < Team.SIZE;
    }

    /** A filler counts everybody else on a team, and a person only the other people. */
    private long rivalsForPlace(Member member, Team team) {
        return of(team).stream()
                .map(world::member)
                .filter(other -> !other.equals(member) && (member.isFiller() || !other.isFiller()))
                .count();
    }
}
