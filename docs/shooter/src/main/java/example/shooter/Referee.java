package example.shooter;

import dev.backblast.game.Action;
import dev.backblast.game.Entity;
import dev.backblast.game.EntityView;
import dev.backblast.game.Field;
import dev.backblast.game.Filler;
import dev.backblast.game.Kind;
import dev.backblast.game.Member;
import dev.backblast.game.MutableValues;
import dev.backblast.game.Rules;
import dev.backblast.game.Sight;
import dev.backblast.game.Values;
import dev.backblast.game.World;
import java.util.Map;
import java.util.Optional;

/** What only the server decides. It hands each call to the part of the rules that it concerns. */
final class Referee implements Rules {
    static final int GRENADE_PRICE = 300;
    static final int ARMOUR_PRICE = 500;

    private final World world;
    private final Settings settings;
    private final Combat combat;
    private final Records records;
    private final Roster roster;
    private final Round round;

    /** Fillers leave a newcomer time to shop, until the door first opens. */
    private final long truceEndsAt;

    Referee(World world, Settings settings) {
        this.world = world;
        this.settings = settings;
        combat = new Combat(world, settings);
        records = new Records(world);
        roster = new Roster(world, records, this::fillerMind);
        round = new Round(world, settings, roster);
        truceEndsAt = world.tick() + settings.doorTicks();
        world.spawn(Door.KIND);
        round.begin();
    }

    @Override
    public Optional<String> refusal(Member newcomer) {
        if (newcomer.isSpectator()) {
            return Optional.empty();
        } else if (!records.hasRoomFor(newcomer)) {
            return Optional.of("Too many people have played in this match.");
        }
        return roster.isFull() ? Optional.of("Both teams are full.") : Optional.empty();
    }

    @Override
    public void join(Entity soldier) {
        roster.enlist(soldier);
    }

    @Override
    public void leave(Entity soldier) {
        roster.discharge(soldier);
    }

    @Override
    public Sight sight(EntityView viewer, EntityView entity) {
        if (entity.kind().equals(Soldier.KIND) && Team.of(viewer).has(entity)) {
            return Sight.ALLIED;
        }
        return entity.kind().equals(Door.KIND) || combat.sees(viewer, entity) ? Sight.VISIBLE : Sight.HIDDEN;
    }

    @Override
    public void command(Member from, Kind command, Values values) {
        Entity soldier = from.player();
        if (soldier == null) {
            return; // A spectator has no team and no money.
        }
        if (command.equals(Messages.PICK_TEAM)) {
            tell(from, roster.transfer(soldier, Team.of(values.get(Messages.SIDE))));
        } else if (command.equals(Messages.BUY_GRENADE)) {
            tell(from, sell(soldier, Soldier.GRENADES, "a grenade", GRENADE_PRICE));
        } else if (command.equals(Messages.BUY_ARMOUR)) {
            tell(from, sell(soldier, Soldier.ARMOUR, "armour", ARMOUR_PRICE));
        } else if (command.equals(Messages.SAY)) {
            Team team = Team.of(soldier);
            MutableValues chat = world.emitTo(Messages.CHAT, member -> team.has(member.player()));
            chat.set(Messages.SPEAKER, soldier.id());
            chat.set(Messages.WORDS, values.text(Messages.LINE));
        }
    }

    @Override
    public void act(Entity soldier, Action action, Values input, int lagTicks) {
        if (action.equals(Input.FIRE)) {
            combat.fire(soldier, input);
        }
    }

    @Override
    public void tick() {
        combat.tick();
        round.tick();
        world.entities(Door.KIND).forEach(door -> door.set(Door.Z, Door.lift(door, world.tick())));
        if (settings.fillers()) {
            roster.balanceFillers();
        }
    }

    /** This is the one place that reports, so a match has one result however it ends. */
    @Override
    public void ended() {
        Map<Long, Integer> kills = records.kills();
        if (!kills.isEmpty()) {
            world.report(round.result(kills));
        }
    }

    private void tell(Member member, String ruling) {
        world.emitTo(Messages.REFEREE, member::equals).set(Messages.RULING, ruling);
    }

    private static String sell(Entity soldier, Field item, String name, int price) {
        if (soldier.is(item)) {
            return "You already have " + name + ".";
        } else if (!soldier.alive() || !Level.isInBase(soldier)) {
            return "You can buy only while you are alive and in your base.";
        } else if (soldier.get(Soldier.MONEY) < price) {
            return "You need " + price + " for " + name + ", and have " + soldier.get(Soldier.MONEY) + ".";
        }
        soldier.add(Soldier.MONEY, -price);
        soldier.set(item, true);
        return "You have bought " + name + " for " + price + ".";
    }

    /** A filler plays as a bot does, and is shown no more than a client would be. */
    private Filler fillerMind() {
        Tactics tactics = new Tactics(world.random());
        return (self, input) -> tactics.steer(
                self,
                world.players().stream()
                        .filter(other -> world.tick() >= truceEndsAt && sight(self, other) == Sight.VISIBLE),
                input);
    }
}
