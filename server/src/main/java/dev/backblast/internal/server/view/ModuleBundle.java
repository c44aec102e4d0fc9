package dev.backblast.internal.server.view;

import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Joins a JavaScript module and all that it imports into one script, since a page opened from a file can import
 * nothing. Each module keeps its own scope. It takes these forms at the start of a line, and refuses others:
 *
 * <pre>
 * import { a, b as c } from "./name.js";
 * export const|class|function|async function name
 * </pre>
 */
public final class ModuleBundle {
    private static final Pattern IMPORT =
            Pattern.compile("^import (\\{[^}]*}) from \"\\./([^\"]+)\";", Pattern.MULTILINE);
    private static final Pattern EXPORT =
            Pattern.compile("^export (?=(?:const|class|(?:async )?function\\*?) (\\w+))", Pattern.MULTILINE);
    private static final Pattern UNSUPPORTED = Pattern.compile("^(import|export)\\b.*", Pattern.MULTILINE);

    private final UnaryOperator<String> sources;
    private final StringBuilder script = new StringBuilder("const $modules = {};\n");
    private final Set<String> begun = new HashSet<>();
    private final Set<String> finished = new HashSet<>();

    private ModuleBundle(UnaryOperator<String> sources) {
        this.sources = sources;
    }

    /** The script leaves each module's exports in {@code $modules}, by the module's name. */
    public static String of(String entry, UnaryOperator<String> sources) {
        ModuleBundle bundle = new ModuleBundle(sources);
        bundle.add(entry);
        return bundle.script.toString();
    }

    private void add(String name) {
        if (finished.contains(name)) {
            return;
        }
        if (!begun.add(name)) {
            throw new IllegalStateException(name + " imports itself, through other modules");
        }
        String source = sources.apply(name);
        IMPORT.matcher(source).results().forEach(imported -> add(imported.group(2)));
        String exports =
                EXPORT.matcher(source).results().map(export -> export.group(1)).collect(Collectors.joining(", "));
        String body = IMPORT.matcher(EXPORT.matcher(source).replaceAll(""))
                .replaceAll(imported -> Matcher.quoteReplacement("const %s = $modules[\"%s\"];"
                        .formatted(imported.group(1).replace(" as ", ": "), imported.group(2))));
        Matcher unsupported = UNSUPPORTED.matcher(body);
        if (unsupported.find()) {
            throw new IllegalStateException(name + " cannot be inlined because of: " + unsupported.group());
        }
        script.append("$modules[\"" + name + "\"] = (() => {\n")
                .append(body)
                .append("\nreturn { " + exports + " };\n})();\n");
        finished.add(name);
    }
}
