package dev.backblast.internal.measure;

import java.util.function.Consumer;

/** Files one bot's samples: all go to the charts, and those within the measured period go to its results too. */
public final class Recorder {
    private final MeasuredPeriod period;
    private final Measurements charted;
    private final Measurements own = new Measurements();
    private final Measurements[] outsideOrWithin;
    private long nowNanos;

    /** Makes a recorder, which may share its period and charts with the other bots of its thread. */
    public Recorder(MeasuredPeriod period, Measurements charted) {
        this.period = period;
        this.charted = charted;
        this.outsideOrWithin = new Measurements[] {period.discarded(), own};
    }

    public Measurements measurements() {
        return own;
    }

    /** Sets the time of the samples that follow, on the run's clock rather than the client's. */
    public void setTime(long nanos) {
        nowNanos = nanos;
    }

    long nowNanos() {
        return nowNanos;
    }

    boolean isMeasuring() {
        return period.contains(nowNanos) == 1;
    }

    void count(Count count, long amount) {
        charted.count(count, amount);
        measured().count(count, amount);
    }

    void record(Spread spread, double value) {
        charted.record(spread, value, 1);
        measured().record(spread, value, 1);
    }

    /** Where a sample of the present goes, apart from the charts. */
    Measurements measured() {
        return outsideOrWithin[period.contains(nowNanos)];
    }

    /** Files what belongs to another time than the present. */
    void file(long nanos, Consumer<Measurements> sample) {
        sample.accept(charted);
        sample.accept(outsideOrWithin[period.contains(nanos)]);
    }

    void played(long fromNanos, long untilNanos) {
        charted.count(Count.BOT_MICROS, Math.round((untilNanos - fromNanos) / 1e3));
        own.count(Count.BOT_MICROS, Math.round(period.overlap(fromNanos, untilNanos) / 1e3));
    }
}
