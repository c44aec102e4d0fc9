package dev.backblast.play;

import dev.backblast.bot.Behavior;
import dev.backblast.client.ClientListener;
import dev.backblast.client.Controls;
import dev.backblast.client.Outcome;
import dev.backblast.client.Scene;
import dev.backblast.game.Action;
import dev.backblast.game.EntityView;
import dev.backblast.play.Armoury.Deed;
import dev.backblast.testkit.Backstage;
import dev.backblast.testkit.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Plays the {@link Armoury}, and gives each action a serial number, which is its place in {@link #deeds}. */
final class Marksman implements Behavior, ClientListener {
    final List<Deed> deeds = new ArrayList<>();
    final List<Outcome> outcomes = new ArrayList<>();

    /** What it does on each frame. */
    Consumer<Marksman> plan = self -> self.trigger(Armoury.FIRE);

    private final Match match;
    private Scene scene;
    private Controls controls;
    private int weapon;

    Marksman(Match match) {
        this.match = match;
    }

    /** It strafes too. */
    @Override
    public void act(Scene drawn, Controls held) {
        scene = drawn;
        controls = held;
        controls.set(Armoury.WALK, nowMillis() / 890 % 2 == 0 ? 1 : -1);
        plan.accept(this);
    }

    @Override
    public void actionSettled(Action action, Outcome outcome) {
        outcomes.add(outcome);
    }

    EntityView self() {
        return scene.self();
    }

    /** A deed's weapon is the one that the swaps up to it have chosen, and its time is in milliseconds. */
    boolean trigger(Action action) {
        controls.set(Armoury.SERIAL, deeds.size());
        boolean started = controls.trigger(action);
        if (started) {
            weapon = action == Armoury.SWAP ? 1 - weapon : weapon;
            deeds.add(new Deed(
                    self().id(),
                    deeds.size(),
                    action,
                    weapon,
                    self().is(Armoury.HASTE),
                    self().get(Armoury.LIFE),
                    self().x(),
                    Armoury.firstX(scene.others()),
                    nowMillis()));
        }
        return started;
    }

    private long nowMillis() {
        return Backstage.nowNanos(match) / 1_000_000;
    }
}
