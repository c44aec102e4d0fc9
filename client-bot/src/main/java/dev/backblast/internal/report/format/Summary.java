package dev.backblast.internal.report.format;

import dev.backblast.internal.report.Limit;
import dev.backblast.internal.report.Report;
import java.util.ArrayList;
import java.util.List;

/** The report for a terminal or a CI log: thresholds first, and the verdict last, where the eye rests. */
public final class Summary {
    private static final int RED = 31;
    private static final int GREEN = 32;
    private static final int YELLOW = 33;
    private static final int BOLD = 1;
    private static final int TOTALS_PER_LINE = 3;

    private final StringBuilder out = new StringBuilder();
    private final boolean colour;

    private Summary(boolean colour) {
        this.colour = colour;
    }

    public static String render(Report report, boolean colour) {
        return new Summary(colour).write(report);
    }

    private String write(Report report) {
        table(Table.thresholds(report));
        table(Table.breaches(report));
        report.warnings().forEach(warning -> line(YELLOW, "Warning: " + warning).append('\n'));
        if (report.metrics().get("bots_connected") > 0) {
            table(Table.distributions(report));
            table(Table.totals(report).folded(TOTALS_PER_LINE));
            if (report.run().groups().size() > 1) {
                table(Table.groups(report));
            }
        }
        table(Table.steps(report));
        out.append(Escape.plain(report.run().name() + ": " + Table.caption(report)))
                .append('\n');
        Limit limit = report.limit();
        if (limit != null) {
            line(BOLD, limit.describe());
        }
        line(report.awaitsMerge() ? YELLOW : report.verdict() == Report.Status.PASSED ? GREEN : RED, report.headline());
        return out.toString();
    }

    private void table(Table table) {
        if (table.rows().isEmpty()) {
            return;
        }
        List<List<String>> rows = new ArrayList<>(table.rows());
        // Columns of words explain themselves.
        if (table.textColumns() < table.header().size()) {
            rows.add(0, table.header());
        }
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        line(BOLD, table.title());
        for (List<String> row : rows) {
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                String cell = Escape.plain(row.get(i));
                String padding = " ".repeat(widths[i] - cell.length());
                if (i == 0 && (cell.equals(Table.PASS) || cell.equals(Table.FAIL))) {
                    cell = paint(cell.equals(Table.PASS) ? GREEN : RED, cell);
                }
                text.append(table.header().isEmpty() && i > 0 && i % 2 == 0 ? "     " : "  ")
                        .append(i < table.textColumns() ? cell + padding : padding + cell);
            }
            out.append(text.toString().stripTrailing()).append('\n');
        }
        out.append('\n');
    }

    private StringBuilder line(int style, String text) {
        return out.append(paint(style, Escape.plain(text))).append('\n');
    }

    private String paint(int style, String text) {
        return colour ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
    }
}
