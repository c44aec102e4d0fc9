package dev.backblast.internal.server.view;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes one file of a page, its styles, its modules and its data. Its Content-Security-Policy allows just those styles
 * and scripts, by their hashes, and no connection.
 *
 * <p>The page names its parts as {@code <link rel="stylesheet" href="view.css">} and
 * {@code <script type="module" src="main.js"></script>}, so the same file can be served too. It reads its data with
 * {@code embeddedData()} from {@code dom.js}.
 */
public final class OfflinePage {
    private static final String CHARSET = "<meta charset=\"utf-8\">";
    private static final Pattern PART = Pattern.compile(
            "<link rel=\"stylesheet\" href=\"([^\"]+)\">|<script type=\"module\" src=\"([^\"]+)\"></script>");
    private static final Pattern ENDS_AN_ELEMENT = Pattern.compile("(?i)</script|</style|<!--");

    /** Gson writes {@code <}, {@code >} and {@code &} as escapes, so no text in the data can end its element. */
    private static final Gson HTML_SAFE = new GsonBuilder().serializeNulls().create();

    private OfflinePage() {}

    /** Writes the page to {@code out}, which must encode it as UTF-8. */
    public static void write(PageAssets assets, String page, JsonElement data, Writer out) throws IOException {
        StringBuilder styles = new StringBuilder();
        StringBuilder scripts = new StringBuilder();
        String html = PART.matcher(assets.text(page))
                .replaceAll(part -> Matcher.quoteReplacement(
                        part.group(1) != null
                                ? "<style>" + allow(assets.text(part.group(1)), styles) + "</style>"
                                : "<script type=\"module\">"
                                        + allow(ModuleBundle.of(part.group(2), assets::text), scripts) + "</script>"));
        if (!html.contains(CHARSET)) {
            throw new IllegalStateException(page + " lacks " + CHARSET + ", which its policy must follow");
        }
        int afterCharset = html.indexOf(CHARSET) + CHARSET.length();
        out.append(html, 0, afterCharset)
                .append("\n<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; ")
                .append("base-uri 'none'; form-action 'none'; style-src" + styles + "; script-src" + scripts + "\">")
                .append("\n<script type=\"application/json\" id=\"embedded-data\">");
        HTML_SAFE.getAdapter(JsonElement.class).write(HTML_SAFE.newJsonWriter(out), data);
        out.append("</script>").append(html, afterCharset, html.length());
    }

    /** Adds the hash of some code to a list of sources, and returns the code. */
    private static String allow(String code, StringBuilder sources) {
        Matcher ending = ENDS_AN_ELEMENT.matcher(code);
        if (ending.find()) {
            throw new IllegalStateException("code that holds " + ending.group() + " cannot be inlined");
        }
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(code.getBytes(StandardCharsets.UTF_8));
            sources.append(" 'sha256-" + Base64.getEncoder().encodeToString(hash) + "'");
            return code;
        } catch (NoSuchAlgorithmException e) {
            throw new LinkageError("every JDK has SHA-256", e);
        }
    }
}
