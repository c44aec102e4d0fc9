package dev.backblast.internal.server.core.world;

import dev.backblast.internal.message.CommandCodec;
import dev.backblast.internal.message.Commands;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * One member's commands, from their arrival until the rules get them: each once, and in order. One that is over its
 * kind's rate waits. What there is no room for is left for the client to send again.
 */
public final class CommandQueue {
    private final Allowance allowance;
    private final ArrayDeque<Tuple> waiting = new ArrayDeque<>(0);
    /** The number of the next command to come. Each connection starts afresh, behind what earlier ones have left. */
    private long end = Wire.FIRST_COMMAND;

    CommandQueue(Allowance allowance) {
        this.allowance = allowance;
    }

    void restart() {
        end = Wire.FIRST_COMMAND;
    }

    /** Takes a message. A malformed one throws before it has changed anything. */
    public void receive(Commands message, CommandCodec codec) {
        long number = Wire.widen(message.first, Wire.COMMAND_BITS, end);
        for (Tuple command : codec.read(message)) {
            if (number++ == end && waiting.size() < Commands.WINDOW) {
                end++;
                waiting.addLast(command);
            }
        }
    }

    /** The next command that the rules may have on this tick, or null. */
    @Nullable
    Tuple poll(long tick) {
        return !isEmpty() && allowance.tryCommand(waiting.getFirst().kind(), tick) ? waiting.removeFirst() : null;
    }

    public boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** The number of the next command for the rules. Those that earlier connections have left come before the first. */
    public long next() {
        return end - waiting.size();
    }
}
