package example.shooter;

import dev.backblast.game.Entity;
import dev.backblast.game.Filler;
import dev.backblast.game.Member;
import dev.backblast.game.World;
import java.util.List;
import java.util.function.Supplier;

/** Who is on which team. Fillers keep both at full strength, and make way for people. */
final class Roster {
    private final World world;
    private final Supplier<Filler> minds;
    private int fillersHired;

    Roster(World world, Supplier<Filler> minds) {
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

    /** A newcomer gets the team that its token names if that has room, and otherwise the smaller one. */
    void enlist(Entity soldier) {
        Member member = world.member(soldier);
        byte[] wish = member.data();
        Team smaller = rivalsForPlace(member, Team.RED) <= rivalsForPlace(member, Team.BLUE) ? Team.RED : Team.BLUE;
        Team team = wish.length == 1 && hasRoom(member, Team.of(wish[0])) ? Team.of(wish[0]) : smaller;
        soldier.set(Soldier.TEAM, team.code);
        deploy(soldier);
    }

    /** Who changes sides sits out the rest of the round. */
    void transfer(Entity soldier, Team team) {
        if (!team.has(soldier) && hasRoom(world.member(soldier), team)) {
            soldier.set(Soldier.TEAM, team.code);
            soldier.kill();
        }
    }

    /** Puts a soldier in its base, fit and with a full magazine. */
    void deploy(Entity soldier) {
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
