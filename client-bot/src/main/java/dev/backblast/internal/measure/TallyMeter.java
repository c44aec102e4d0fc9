package dev.backblast.internal.measure;

import dev.backblast.bot.Tally;
import dev.backblast.internal.sim.LoadedGame;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks what a behaviour measures, and files it with the bot's other measurements. */
public final class TallyMeter implements Tally {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,31}");
    private static final int MAX_NAMES = 64;
    private static final double MAX_SAMPLE = 2e6;

    private final Recorder recorder;
    private final List<String> scores;
    private final Set<String> counters = new HashSet<>();
    private final Set<String> distributions = new HashSet<>();

    public TallyMeter(Recorder recorder, LoadedGame game, OwnMetrics declared) {
        this.recorder = recorder;
        this.scores = game.scoreNames();
        declared.counters().forEach(name -> admit(name, counters, distributions));
        declared.distributions().forEach(name -> admit(name, distributions, counters));
        declared.declareIn(recorder.measurements());
    }

    @Override
    public void count(String name, long amount) {
        admit(name, counters, distributions);
        recorder.file(into -> into.scored(name, amount));
    }

    @Override
    public void record(String name, double value) {
        admit(name, distributions, counters);
        if (!(value >= 0 && value <= MAX_SAMPLE)) {
            throw new IllegalArgumentException("a sample of '" + name + "' must be from 0 to 2,000,000, not " + value);
        }
        recorder.file(into -> into.own(name).record(value, 1));
    }

    private void admit(String name, Set<String> alike, Set<String> unlike) {
        if (alike.contains(name)) {
            return;
        } else if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "the metric '" + name + "' needs a name of up to 32 lower-case letters, digits and underscores");
        } else if (Measurements.isBuiltIn(name) || scores.contains(name) || unlike.contains(name)) {
            throw new IllegalArgumentException("'" + name + "' is already the name of another metric or of a score");
        } else if (alike.size() + unlike.size() == MAX_NAMES) {
            throw new IllegalArgumentException(
                    "a bot has " + MAX_NAMES + " metrics of its own at most, so none called '" + name + "'");
        }
        alike.add(name);
    }
}
