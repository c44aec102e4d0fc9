package dev.backblast.internal.client;

import dev.backblast.client.Controls;
import dev.backblast.game.Action;
import dev.backblast.game.Field;
import dev.backblast.game.Kind;
import dev.backblast.game.MutableValues;
import dev.backblast.internal.message.InputRing;
import dev.backblast.internal.sim.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** The input that the next tick will take. */
final class PlayerControls implements Controls {
    private final Tuple held;
    private final Tuple taken;
    private final List<Field> flags;
    private final Triggers triggers;
    private final List<OwnShot> queued;
    private final CommandSender commands;

    private long frame;
    private int tapped;

    PlayerControls(Kind input, Triggers triggers, CommandSender commands) {
        this.held = new Tuple(input);
        this.taken = new Tuple(input);
        this.flags = input.fields().stream()
                .filter(field -> field.max() - field.min() == 1 && !field.isSticky())
                .collect(Collectors.toList());
        this.triggers = triggers;
        this.queued = triggers.queue();
        this.commands = commands;
    }

    @Override
    public int get(Field field) {
        return held.get(field);
    }

    /** A shot keeps the aim that it was triggered with, but takes the rest of its own frame's input. */
    @Override
    public void set(Field field, int value) {
        held.set(field, value);
        for (int i = 0; i < queued.size(); i++) {
            if (queued.get(i).frame == frame && !field.isSticky()) {
                queued.get(i).input.set(field, value);
            }
        }
    }

    @Override
    public boolean ready(Action action) {
        return triggers.ready(action);
    }

    @Override
    public Duration readyIn(Action action) {
        return triggers.readyIn(action);
    }

    @Override
    public boolean trigger(Action action) {
        return triggers.trigger(action, held, frame);
    }

    @Override
    public MutableValues send(Kind command) {
        return commands.start(command);
    }

    @Override
    public boolean canSend(Kind command) {
        return commands.hasRoom(command);
    }

    /** Takes the sticky fields, such as the aim, from the input that the server has for the player. */
    void resumeFrom(Tuple input) {
        held.copy(input);
        held.neutralize();
    }

    /** Ends a frame's input. The next is expected by {@code horizon}, in parts of an input. */
    void endFrame(long horizon) {
        frame++;
        triggers.setHorizon(horizon);
    }

    /** Notes the buttons that are down while no tick takes them, so that a press shorter than a tick still counts. */
    void keepTaps() {
        keepDown(held);
    }

    /** Puts the present input in the ring, with the shots that are due. */
    void commit(InputRing ring, long number) {
        int actionMask = 0;
        taken.copy(held);
        // An input has one aim, and its actions are carried out in the schema's order. Any other shot takes the next.
        for (OwnShot shot = triggers.due();
                shot != null && (actionMask == 0 || (shot.input.sameValues(taken) && 1 << shot.index > actionMask));
                shot = triggers.due()) {
            actionMask |= 1 << shot.index;
            taken.copy(shot.input);
            triggers.carried();
            keepTaps();
        }
        // A queued shot's buttons stay down until it goes, or its tick would press them a second time.
        for (int i = 0; actionMask == 0 && i < queued.size(); i++) {
            keepDown(queued.get(i).input);
        }
        for (int i = 0; tapped != 0; i++, tapped >>>= 1) {
            if ((tapped & 1) != 0) {
                taken.set(
                        flags.get(i),
                        flags.get(i).min() + flags.get(i).max() - flags.get(i).initial());
            }
        }
        ring.put(number, taken, actionMask);
        if (actionMask != 0) {
            triggers.carriedBy(taken);
        }
    }

    /** Puts in what the server plays for a silent client. */
    void commitNeutral(InputRing ring, long number) {
        ring.get(number - 1, taken);
        taken.neutralize();
        ring.put(number, taken, 0);
    }

    private void keepDown(Tuple input) {
        for (int i = 0; i < flags.size(); i++) {
            tapped |= input.get(flags.get(i)) != flags.get(i).initial() ? 1 << i : 0;
        }
    }
}
