package example.football;

import dev.backblast.game.Entity;
import dev.backblast.game.Member;
import dev.backblast.game.Rules;
import dev.backblast.game.World;
import java.util.Optional;

/** What only the server decides: the teams, the goals and the kick-off. */
final class Referee implements Rules {
    private static final int A_SIDE = 3;

    private final World world;
    private final int cheerTicks;
    private final Entity ball;
    private int ticksInNet;

    Referee(World world, int cheerTicks) {
        this.world = world;
        this.cheerTicks = cheerTicks;
        ball = world.spawn(Ball.KIND);
    }

    @Override
    public Optional<String> refusal(Member newcomer) {
        boolean welcome = newcomer.isSpectator() || world.players().size() < 2 * A_SIDE;
        return welcome ? Optional.empty() : Optional.of("Both teams are full.");
    }

    @Override
    public void join(Entity player) {
        long blues =
                world.players().stream().filter(each -> each.is(Player.TEAM)).count();
        player.set(Player.TEAM, 2 * blues < world.players().size() - 1);
        lineUp(player);
    }

    @Override
    public void tick() {
        ticksInNet = ball.alive() ? 0 : ticksInNet + 1;
        if (ticksInNet == 1) {
            awardGoal();
        } else if (ticksInNet == cheerTicks) {
            Ball.KIND.fields().forEach(field -> ball.set(field, 0));
            ball.respawn();
            world.players().forEach(this::lineUp);
        }
    }

    private void awardGoal() {
        world.state().add(ball.x() > 0 ? Football.RED : Football.BLUE, 1);
        world.emit(Football.GOAL).set(Football.SCORER, ball.get(Ball.TOUCHED_BY));
        Entity scorer = world.find(ball.get(Ball.TOUCHED_BY));
        if (scorer != null && Player.attack(scorer) * ball.x() > 0) {
            scorer.add(Player.GOALS, 1);
        }
    }

    private void lineUp(Entity player) {
        player.set(Player.X, -Player.attack(player) * world.random().nextInt(5000, 12_000));
        player.set(Player.Y, world.random().nextInt(-7000, 7000));
        player.teleport();
    }
}
