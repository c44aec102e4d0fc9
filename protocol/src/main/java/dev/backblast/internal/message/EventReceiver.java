package dev.backblast.internal.message;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The client's end of an {@link EventSender}. It yields each event once, and those of each stream in order. */
public final class EventReceiver {
    /** The events of one snapshot that are new. */
    public static final class News {
        private final List<Event> repeated;
        private final SelectiveStream.Batch selected;

        private News(List<Event> repeated, SelectiveStream.Batch selected) {
            this.repeated = repeated;
            this.selected = selected;
        }
    }

    private final EventCodec codec;

    /** Events that came before an older one. There are fewer than {@link Wire#MAX_UNACKNOWLEDGED}. */
    private final NavigableMap<Long, Event> early = new TreeMap<>();

    private long nextRepeated = Wire.FIRST_EVENT;
    private long nextSelected = Wire.FIRST_EVENT;
    private long sentEnd = Wire.FIRST_EVENT;

    public EventReceiver(EventCodec codec) {
        this.codec = codec;
    }

    /** Reads a snapshot's events. It changes nothing, since the rest of the snapshot may yet prove malformed. */
    public News read(BitBuffer in, long snapshotTick) {
        return new News(
                RepeatingStream.read(codec, in, nextRepeated, snapshotTick),
                SelectiveStream.read(codec, in, nextSelected, snapshotTick));
    }

    /** Takes what {@link #read} last returned, and hands over the events whose turn has come. */
    public void accept(News news, Consumer<Event> handler) {
        nextRepeated += news.repeated.size();
        news.repeated.forEach(handler);
        sentEnd = Math.max(sentEnd, news.selected.end());
        early.putAll(news.selected.news());
        while (!early.isEmpty() && early.firstKey() == nextSelected) {
            handler.accept(early.remove(nextSelected++));
        }
    }

    /** Writes what a packet of inputs says of the events. */
    public void writeReceipt(BitBuffer out) {
        (nextSelected == sentEnd ? Receipt.COMPLETE : receipt()).write(out);
    }

    private Receipt receipt() {
        List<Receipt.Gap> gaps = new ArrayList<>();
        for (long first = nextSelected; first < sentEnd && gaps.size() < Receipt.MAX_GAPS; first++) {
            long end = Objects.requireNonNullElse(early.ceilingKey(first), sentEnd);
            if (end > first) {
                gaps.add(new Receipt.Gap(first, (int) (end - first)));
                first = end;
            }
        }
        return new Receipt(gaps);
    }
}
