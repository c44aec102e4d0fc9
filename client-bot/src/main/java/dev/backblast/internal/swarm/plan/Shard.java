package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.text.UsageException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One process's part of a run: every {@code count}th seat, starting with seat {@code index}. */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(0, 1);

    private static final Pattern SYNTAX = Pattern.compile("(\\d{1,4})/(\\d{1,4})");

    public static Shard parse(String text) {
        Matcher match = SYNTAX.matcher(text.strip());
        if (!match.matches() || Integer.parseInt(match.group(1)) >= Integer.parseInt(match.group(2))) {
            throw new UsageException("'" + text + "' is not I/N with I from 0 to N-1, as in 0/4 to 3/4");
        }
        return new Shard(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)));
    }

    public boolean has(int seat) {
        return seat % count == index;
    }
}
