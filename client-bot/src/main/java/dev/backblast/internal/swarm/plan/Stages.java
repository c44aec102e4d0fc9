package dev.backblast.internal.swarm.plan;

import dev.backblast.internal.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** How many bots should be playing at each moment of a run. */
public record Stages(List<Stage> list) {
    /** Moves the population evenly to {@code bots} over {@code ramp}, then keeps it there for {@code hold}. */
    public record Stage(int bots, Duration ramp, Duration hold) {}

    public static Stages steady(int bots, Duration duration) {
        return new Stages(List.of(new Stage(bots, Duration.ZERO, duration)));
    }

    public int peak() {
        return list.stream().mapToInt(Stage::bots).max().orElseThrow();
    }

    public Duration duration() {
        return list.stream().map(stage -> stage.ramp().plus(stage.hold())).reduce(Duration.ZERO, Duration::plus);
    }

    /** The population at a time of the run. The first stage ramps up from none. */
    public int botsAt(long elapsedNanos) {
        int before = 0;
        long left = elapsedNanos;
        for (Stage stage : list) {
            long rampNanos = stage.ramp().toNanos();
            if (left < rampNanos) {
                return before + (int) Math.round((double) (stage.bots() - before) * left / rampNanos);
            }
            left -= rampNanos + stage.hold().toNanos();
            before = stage.bots();
            if (left < 0) {
                break;
            }
        }
        return before;
    }

    /** The same shape, with another peak and length. */
    Stages scaled(int peak, Duration duration) {
        double taller = (double) peak / peak();
        double longer = (double) duration.toNanos() / duration().toNanos();
        // Moments are stretched and not lengths, so that no error of rounding adds up.
        UnaryOperator<Duration> stretch = moment -> Duration.ofNanos(Math.round(moment.toNanos() * longer));
        List<Stage> scaled = new ArrayList<>();
        Duration start = Duration.ZERO;
        for (Stage stage : list) {
            Duration top = start.plus(stage.ramp());
            Duration end = top.plus(stage.hold());
            scaled.add(new Stage(
                    (int) Math.round(stage.bots() * taller),
                    stretch.apply(top).minus(stretch.apply(start)),
                    stretch.apply(end).minus(stretch.apply(top))));
            start = end;
        }
        return new Stages(List.copyOf(scaled));
    }

    String describe() {
        return list.stream()
                .map(stage -> stage.bots() + " bots"
                        + (stage.ramp().isZero() ? "" : " within " + Durations.format(stage.ramp()))
                        + " for " + Durations.format(stage.hold()))
                .collect(Collectors.joining(", then "));
    }
}
