package dev.backblast.internal.server.replay;

import com.google.gson.JsonObject;
import dev.backblast.internal.server.launch.WholeFiles;
import dev.backblast.internal.server.view.OfflinePage;
import dev.backblast.internal.server.view.PageAssets;
import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Writes a stretch of a recording as one page that works offline. */
public final class ReplayPage {
    /** A browser holds the whole page in memory. This is over three hours of a room of 16 without bots' tracks. */
    static final int MAX_CHUNK_MEGABYTES = 64;

    static final String PAGE = "replay.html";
    static final PageAssets ASSETS = new PageAssets(ReplayPage.class);

    private ReplayPage() {}

    /**
     * Writes the page, a chunk at a time.
     *
     * @param failure if a failed test is what the page is of, its message; the page then opens at its end
     * @throws UsageException if the stretch is too long for one page
     */
    public static void write(RecordingFile file, TickSpan span, Optional<String> failure, Path page)
            throws IOException {
        requireFits(file, span);
        JsonObject overview = Overview.of(file, span);
        if (failure.isPresent()) {
            overview.addProperty("failure", failure.get());
            overview.addProperty("origin_tick", span.first());
        }
        WholeFiles.writeSecret(page, bytes -> {
            Writer out = new OutputStreamWriter(bytes, StandardCharsets.UTF_8);
            OfflinePage.write(ASSETS, PAGE, overview, out);
            file.forEachChunk(
                    span,
                    chunk -> out.append("<script type=\"text/plain\" class=\"chunk\">")
                            .append(Base64.getEncoder()
                                    .encodeToString(file.reader().bytes(chunk)))
                            .append("</script>\n"));
            out.flush();
        });
    }

    private static void requireFits(RecordingFile file, TickSpan span) throws IOException {
        AtomicLong bytes = new AtomicLong();
        file.forEachChunk(span, chunk -> bytes.addAndGet(chunk.endOffset() - chunk.offset()));
        double megabytes = bytes.get() / 1e6;
        if (megabytes > MAX_CHUNK_MEGABYTES) {
            double minutes = span.length() / 60.0 / file.tickRate();
            throw new UsageException("a page holds " + MAX_CHUNK_MEGABYTES + " MB of a recording, which is about "
                    + (long) (minutes * MAX_CHUNK_MEGABYTES / megabytes) + " of these " + Math.round(minutes)
                    + " minutes; choose a stretch with --from and --to, or leave out --html to serve it all");
        }
    }
}
