package dev.backblast.internal.report.format;

import dev.backblast.internal.report.Report;
import dev.backblast.internal.report.Threshold;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The report as JUnit XML, which CI systems show: a test case for the run itself, and one for each threshold. */
final class JUnitReport {
    private JUnitReport() {}

    static String render(Report report) {
        String suite = Escape.markup("backblast." + report.run().name());
        List<String> problems = new ArrayList<>(report.failures());
        if (report.run().interrupted() || (problems.isEmpty() && report.verdict() == Report.Status.FAILED)) {
            problems.add(report.headline());
        }
        StringBuilder cases = new StringBuilder(testCase(suite, "run completes", String.join("; ", problems)));
        int failures = problems.isEmpty() ? 0 : 1;
        for (Threshold.Check check : report.checks()) {
            String failure = check.passed()
                    ? ""
                    : "measured: " + check.measured()
                            + report.breach(check)
                                    .map(breach -> ". " + breach.describe())
                                    .orElse("")
                            + (report.generatorOverloaded()
                                    ? " The generator was overloaded, which is the likely cause."
                                    : "");
            cases.append(testCase(suite, check.threshold().toString(), failure));
            failures += check.passed() ? 0 : 1;
        }
        List<String> unjudged = report.unjudged();
        for (String threshold : unjudged) {
            cases.append(opening(suite, threshold))
                    .append("><skipped message=\"not judged until merge\"/></testcase>\n");
        }
        String totals = "tests=\"" + (report.checks().size() + unjudged.size() + 1) + "\" failures=\"" + failures
                + "\" errors=\"0\" time=\""
                + String.format(Locale.ROOT, "%.3f", report.results().timeline().seconds()) + "\"";
        String summary =
                Summary.render(report, false).lines().map(Escape::markup).collect(Collectors.joining("\n"));
        // Jenkins' schema allows "skipped" only on the inner element, and a time of three decimals at most.
        return """
                <?xml version="1.0" encoding="UTF-8"?>
                <testsuites %1$s>
                  <testsuite name="%2$s" %1$s skipped="%5$s">
                %3$s    <system-out>%4$s</system-out>
                  </testsuite>
                </testsuites>
                """.formatted(totals, suite, cases, summary, unjudged.size());
    }

    private static String opening(String suite, String name) {
        return "    <testcase classname=\"" + suite + "\" name=\"" + Escape.markup(name) + "\"";
    }

    private static String testCase(String suite, String name, String failure) {
        String open = opening(suite, name);
        String message = Escape.markup(failure);
        return failure.isEmpty()
                ? open + "/>\n"
                : open + "><failure message=\"" + message + "\">" + message + "</failure></testcase>\n";
    }
}
