package dev.backblast.internal.web.compiler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.teavm.callgraph.CallGraph;
import org.teavm.callgraph.CallGraphNode;
import org.teavm.callgraph.CallSite;
import org.teavm.dependency.DependencyInfo;
import org.teavm.diagnostics.DefaultProblemTextConsumer;
import org.teavm.diagnostics.Problem;
import org.teavm.model.CallLocation;
import org.teavm.model.MethodReference;
import org.teavm.model.TextLocation;

/** Puts what the compiler has met in terms of the game's own methods, since it may lie deep in a library that they call. */
final class Findings {
    /** Java leaves their last digits open, or a browser cannot keep to them. */
    private static final Pattern INEXACT = Pattern.compile("java\\.lang\\.(Strict)?Math\\."
            + "(a?sin|a?cos|a?tan|atan2|sinh|cosh|tanh|exp|expm1|log|log10|log1p|pow|cbrt|hypot|IEEEremainder)\\(.*"
            + "|java\\.util\\.(random\\.RandomGenerator|Random)\\.(nextGaussian\\(|next\\w+\\((?!I\\))[^)]).*");

    /** A call on the way from the game to a finding, and the one that it leads to. */
    private record Call(
            MethodReference method,
            @Nullable TextLocation line,
            @Nullable Call inner) {
        @Override
        public String toString() {
            String name = method.getName().replaceFirst("^lambda\\$(.*)\\$\\d+$", "$1");
            String where = line == null || line.getFileName() == null
                    ? ""
                    : " (" + line.getFileName().replaceFirst(".*/", "") + ":" + line.getLine() + ")";
            return switch (name) {
                case "<init>", "new" -> "the constructor of " + method.getClassName() + where;
                case "<clinit>", "static" -> "the static initializer of " + method.getClassName() + where;
                default -> method.getClassName() + "." + name + where;
            };
        }
    }

    private final DependencyInfo reached;
    private final CallGraph calls;
    private final String gamePackage;

    /** {@code gamePackage} starts the names of the game's own classes, as against those of its libraries. */
    Findings(DependencyInfo reached, String gamePackage) {
        this.reached = reached;
        this.calls = reached.getCallGraph();
        this.gamePackage = gamePackage;
    }

    /** A sentence for each, with those that name the game first. */
    List<String> errors(List<Problem> problems) {
        Set<String> named = new TreeSet<>();
        Set<String> others = new TreeSet<>();
        for (Problem problem : problems) {
            DefaultProblemTextConsumer text = new DefaultProblemTextConsumer();
            problem.render(text);
            String what = text.getText()
                    .replaceFirst("^(?:Class|Field) (\\S+) was not found$", "a browser has no $1")
                    .replaceFirst("^Method ([^(]+)\\S* was not found$", "a browser has no $1");
            CallLocation at = problem.getLocation();
            Call direct = at == null || at.getMethod() == null
                    ? null
                    : new Call(at.getMethod(), at.getSourceLocation(), null);
            Call own = direct == null ? null : nearestOfTheGame(direct);
            if (own == null) {
                others.add(what + (direct == null ? "" : ", in " + direct));
            } else {
                named.add(own
                        + (own.inner == null
                                ? ""
                                : " calls " + own.inner.method.getClassName() + "." + own.inner.method.getName())
                        + ": " + what);
            }
        }
        return List.copyOf(named.isEmpty() ? others : named);
    }

    /** A sentence for each call by which the game may predict otherwise than its server. */
    List<String> warnings() {
        Set<String> warnings = new TreeSet<>();
        for (MethodReference method : reached.getReachableMethods()) {
            if (INEXACT.matcher(method.toString()).matches()) {
                String name = method.getClassName().replaceFirst(".*\\.", "") + "." + method.getName();
                callersOf(new Call(method, null, null)).stream()
                        .filter(caller -> Code.isGames(caller.method.getClassName()))
                        .forEach(caller ->
                                warnings.add(caller + " calls " + name + ", whose result may differ in a browser"));
            }
        }
        return List.copyOf(warnings);
    }

    private @Nullable Call nearestOfTheGame(Call start) {
        Deque<Call> waiting = new ArrayDeque<>(List.of(start));
        Set<MethodReference> seen = new HashSet<>();
        Call inALibrary = null;
        for (Call call = waiting.poll(); call != null; call = waiting.poll()) {
            String owner = call.method.getClassName();
            if (Code.isGames(owner) && owner.startsWith(gamePackage) && !owner.contains("$lambda$")) {
                return call;
            } else if (seen.add(call.method) && !Code.isOurs(owner)) {
                inALibrary = inALibrary == null && Code.isGames(owner) ? call : inALibrary;
                waiting.addAll(callersOf(call));
            }
        }
        return inALibrary;
    }

    private List<Call> callersOf(Call call) {
        List<Call> callers = new ArrayList<>();
        CallGraphNode node = calls.getNode(call.method);
        for (CallSite site : node == null ? List.<CallSite>of() : node.getCallerCallSites()) {
            for (CallGraphNode caller : site.getCallers()) {
                callers.add(new Call(
                        caller.getMethod(),
                        site.getLocations(caller).stream().findFirst().orElse(null),
                        call));
            }
        }
        return callers;
    }
}
