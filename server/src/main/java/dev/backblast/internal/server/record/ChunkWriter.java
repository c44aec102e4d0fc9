package dev.backblast.internal.server.record;

import dev.backblast.internal.server.launch.TextFiles;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Packs and writes the chunks of any number of recordings. In real time it does that on a thread of its own, behind a
 * bounded queue. In virtual time there is nobody to delay, so the caller does the work and nothing is ever dropped.
 */
final class ChunkWriter implements AutoCloseable {
    static final int MAX_WAITING_BYTES = 32 << 20;
    private static final long CLOSE_SECONDS = 10;

    private final @Nullable ExecutorService thread;
    private final Consumer<String> onProblem;
    private final ChunkEncoder encoder = new ChunkEncoder();
    private final SpareRows spare = new SpareRows();
    private final AtomicLong waitingBytes = new AtomicLong();

    /** Makes a writer, which gives {@code onProblem} a line for each recording that it has to end, on any thread. */
    ChunkWriter(boolean realTime, Consumer<String> onProblem) {
        this.thread = realTime
                ? Executors.newSingleThreadExecutor(new DefaultThreadFactory("backblast-recorder", true))
                : null;
        this.onProblem = onProblem;
    }

    /**
     * Starts a recording, unless the queue is full. A recording's last chunks may exceed the queue's bound, since they
     * are in memory already, and this is what keeps their number from growing.
     */
    Optional<ChunkSink> open(RecordedRoom room, RecordingOutput output) {
        if (isBehind()) {
            onProblem.accept("room '" + room.name() + "' is not recorded: the disk is too slow");
            return Optional.empty();
        }
        return Optional.of(new Sink(room, output));
    }

    /** Waits a while for what is in the queue. */
    @Override
    public void close() {
        if (thread == null) {
            return;
        }
        thread.shutdown();
        try {
            if (!thread.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS)) {
                onProblem.accept("a recording was cut short: the disk had not taken it after " + CLOSE_SECONDS + " s");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.shutdownNow();
    }

    private boolean isBehind() {
        return waitingBytes.get() >= MAX_WAITING_BYTES;
    }

    private void submit(Runnable work) {
        if (thread == null) {
            work.run();
        } else {
            thread.execute(work);
        }
    }

    private final class Sink implements ChunkSink {
        private final RecordedRoom room;
        private final RecordingOutput output;
        private final AtomicBoolean ended = new AtomicBoolean();

        // For the writer's thread.
        private byte @Nullable [] preamble;
        private boolean broken;

        Sink(RecordedRoom room, RecordingOutput output) {
            this.room = room;
            this.output = output;
        }

        @Override
        public boolean accept(RawChunk chunk) {
            if (isBehind()) {
                end("the disk is too slow");
            }
            enqueue(chunk);
            return !ended.get();
        }

        @Override
        public int[] spareRows(int wantedLength) {
            return spare.take(wantedLength);
        }

        @Override
        public void close(List<RawChunk> last, byte[] end) {
            last.forEach(this::enqueue);
            submit(() -> attempt(() -> output.close(ended.get() ? null : end)));
        }

        private void enqueue(RawChunk chunk) {
            if (!ended.get()) {
                waitingBytes.addAndGet(chunk.heldBytes());
                submit(() -> write(chunk));
            }
        }

        private void write(RawChunk chunk) {
            if (!broken) {
                attempt(() -> {
                    preamble = preamble != null ? preamble : encoder.preamble(room.description());
                    output.append(preamble, encoder.encode(chunk));
                });
            }
            waitingBytes.addAndGet(-chunk.heldBytes());
            spare.give(chunk);
        }

        private void attempt(DiskWork work) {
            try {
                work.run();
            } catch (IOException e) {
                broken = true;
                end("cannot write " + output.path() + ": " + TextFiles.reason(e));
            } catch (RuntimeException e) {
                // Left to the thread, it would leave a silent gap in the file, and the chunk's bytes counted for good.
                broken = true;
                end("cannot write " + output.path() + ": " + e);
            }
        }

        private void end(String why) {
            if (ended.compareAndSet(false, true)) {
                onProblem.accept("the recording of room '" + room.name() + "' has ended early: " + why);
            }
        }
    }

    private interface DiskWork {
        void run() throws IOException;
    }
}
