package dev.backblast.internal.server.core.input;

import dev.backblast.internal.message.CommandCodec;
import dev.backblast.internal.message.Commands;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.server.core.world.Allowance;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * One connection's commands, from their arrival until the rules get them: each once, and in order. One that is over its
 * kind's rate waits. What there is no room for is left for the client to send again.
 */
public final class CommandQueue {
    private final Allowance allowance;
    private final ArrayDeque<Tuple> waiting = new ArrayDeque<>(0);
    private long next = Wire.FIRST_COMMAND;
    private long end = Wire.FIRST_COMMAND;

    CommandQueue(Allowance allowance) {
        this.allowance = allowance;
    }

    /** Takes a message. A malformed one throws before it has changed anything. */
    public void receive(Commands message, CommandCodec codec) {
        long number = Wire.widen(message.first, Wire.COMMAND_BITS, next);
        for (Tuple command : codec.read(message)) {
            if (number++ == end && end - next < Commands.WINDOW) {
                end++;
                waiting.addLast(command);
            }
        }
    }

    /** The next command that the rules may have on this tick, or null. */
    @Nullable
    Tuple poll(long tick) {
        if (next == end || !allowance.tryCommand(waiting.getFirst().kind(), tick)) {
            return null;
        }
        next++;
        return waiting.removeFirst();
    }

    /** The number of the next command that the rules will get. */
    public long next() {
        return next;
    }
}
