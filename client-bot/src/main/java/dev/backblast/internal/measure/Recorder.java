package dev.backblast.internal.measure;

import java.util.function.Consumer;

/** Files one bot's samples: all go to the charts, and those within the measured period go to its results too. */
public final class Recorder {
    private final MeasuredPeriod period;
    private final ChartFeed charts;
    private final Measurements own = new Measurements();
    private final Measurements[] outsideOrWithin;
    private long nowNanos;

    /** A recorder may share its period and charts with the other bots of its thread. */
    Recorder(MeasuredPeriod period, ChartFeed charts) {
        this.period = period;
        this.charts = charts;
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

    /** Not for code that runs on every frame: see {@link MeasuredPeriod#contains}. */
    boolean measures(long nanos) {
        return period.contains(nanos) == 1;
    }

    void count(Count count, long amount) {
        charts.present().count(count, amount);
        measured().count(count, amount);
    }

    void record(Spread spread, double value) {
        charts.present().record(spread, value, 1);
        measured().record(spread, value, 1);
    }

    /** Counts one of something that became known only later, and charts it when it happened. */
    void countAt(long nanos, Count count) {
        charts.at(nanos).count(count, 1);
        outsideOrWithin[period.contains(nanos)].count(count, 1);
    }

    /** The bot has got in, which counts once however often it comes back, and in a warm-up too. */
    void connected() {
        if (own.get(Count.BOTS_CONNECTED) == 0) {
            countAlways(Count.BOTS_CONNECTED);
        }
    }

    /** Counts one of something that a warm-up does not excuse. */
    void countAlways(Count count) {
        charts.at(nowNanos).count(count, 1);
        own.count(count, 1);
    }

    /** Where a sample of the present goes, apart from the charts. */
    private Measurements measured() {
        return outsideOrWithin[period.contains(nowNanos)];
    }

    void file(Consumer<Measurements> sample) {
        file(nowNanos, sample);
    }

    /** Files what belongs to another time than the present. */
    void file(long nanos, Consumer<Measurements> sample) {
        sample.accept(charts.present());
        sample.accept(outsideOrWithin[period.contains(nanos)]);
    }

    void played(long fromNanos, long untilNanos) {
        charts.present().count(Count.BOT_MICROS, Math.round((untilNanos - fromNanos) / 1e3));
        own.count(Count.BOT_MICROS, Math.round(period.overlap(fromNanos, untilNanos) / 1e3));
    }
}
