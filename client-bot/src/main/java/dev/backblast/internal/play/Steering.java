package dev.backblast.internal.play;

import dev.backblast.client.Controls;
import dev.backblast.game.Field;
import dev.backblast.internal.client.ClientSession;
import dev.backblast.internal.server.view.Binding;
import dev.backblast.internal.server.view.Hints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works a client's controls from a person's hands. */
public final class Steering {
    private final Hints keys;
    private final Controls controls;
    /** For each key that is turning a field, the part of a step that it has yet to make. */
    private final Map<Binding.Turn, Double> remainders = new HashMap<>();

    public Steering(ClientSession session) {
        this.keys = DefaultKeys.complete(session.game().game());
        this.controls = session.controls();
    }

    public boolean works(ClientSession session) {
        return controls == session.controls();
    }

    /** Gives one frame's input. Of two keys that hold the same field, the one pressed later wins. */
    public void apply(Hands hands, double frameSeconds) {
        for (Binding binding : keys.bindings()) {
            if (binding instanceof Binding.Hold hold && !hold.field().isSticky()) {
                controls.set(hold.field(), hold.field().initial());
            }
        }
        keys.aimed().ifPresent(aim -> hands.bearing().ifPresent(radians -> point(aim, radians)));
        remainders.keySet().removeIf(turn -> !hands.keys().contains(turn.key()));
        List<Binding> active = hands.keys().stream()
                .flatMap(key ->
                        keys.bindings().stream().filter(binding -> binding.key().equals(key)))
                .toList();
        for (Binding binding : active) {
            if (binding instanceof Binding.Hold hold) {
                controls.set(hold.field(), hold.value());
            } else if (binding instanceof Binding.Turn turn) {
                turn(turn, frameSeconds);
            }
        }
        // Last, since a shot keeps the aim that it is triggered with.
        for (Binding binding : active) {
            if (binding instanceof Binding.Trigger trigger) {
                controls.trigger(trigger.action());
            }
        }
    }

    private void point(Field aim, double radians) {
        controls.set(aim, aim.confine(Math.round(radians / (2 * Math.PI) * (aim.max() + 1))));
    }

    /** The first frame of a press makes one step at least, so that a tap moves a field of few values. */
    private void turn(Binding.Turn turn, double seconds) {
        double change =
                remainders.getOrDefault(turn, (double) Integer.signum(turn.perSecond())) + turn.perSecond() * seconds;
        long steps = (long) change;
        remainders.put(turn, change - (double) steps);
        controls.set(turn.field(), turn.field().confine(controls.get(turn.field()) + steps));
    }
}
