package dev.backblast.internal.server.core.input;

import dev.backblast.internal.message.BitBuffer;
import dev.backblast.internal.message.CommandCodec;
import dev.backblast.internal.message.Commands;
import dev.backblast.internal.message.Wire;
import dev.backblast.internal.sim.Tuple;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * One connection's commands, from their arrival until the rules get them: each once, and in order. One that is over its
 * kind's rate waits. What there is no room for is left for the client to send again.
 */
public final class CommandQueue {
    private final CommandCodec codec;
    private final CommandRates rates;
    private final ArrayDeque<Tuple> waiting = new ArrayDeque<>(0);
    private long next = Wire.FIRST_COMMAND;

    public CommandQueue(CommandCodec codec, CommandRates rates) {
        this.codec = codec;
        this.rates = rates;
    }

    /** Takes a message. A malformed one throws before it has changed anything. */
    public void receive(Commands message) {
        long number = Wire.widen(message.first, Wire.COMMAND_BITS, next);
        for (Tuple command : codec.read(message)) {
            if (number++ == next + waiting.size() && waiting.size() < Commands.WINDOW) {
                waiting.addLast(command);
            }
        }
    }

    /** The next command that the rules may have on this tick, or null. */
    public @Nullable Tuple poll(long tick) {
        if (waiting.isEmpty() || !rates.tryTake(waiting.getFirst().kind(), tick)) {
            return null;
        }
        next++;
        return waiting.removeFirst();
    }

    /** Tells the client how many the rules have had. */
    public void writeProgress(BitBuffer out) {
        codec.writeProgress(next, out);
    }
}
