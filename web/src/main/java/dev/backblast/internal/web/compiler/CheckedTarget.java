package dev.backblast.internal.web.compiler;

import java.util.regex.Pattern;
import org.teavm.backend.javascript.JavaScriptTarget;
import org.teavm.backend.javascript.TeaVMJavaScriptHost;
import org.teavm.model.MethodReader;
import org.teavm.model.Program;

/**
 * JavaScript in which a bad index or a null throws, as on the server. It names its interface again, since TeaVM's plugins do
 * not look in a superclass.
 */
final class CheckedTarget extends JavaScriptTarget implements TeaVMJavaScriptHost {
    /** The netcode checks its input itself, as its fuzz tests show. More checks there would add a third to a frame. */
    private static final Pattern NETCODE = Pattern.compile(
            "dev\\.backblast\\.internal\\.(client|connection|message)\\.|com\\.(southernstorm|esotericsoftware)\\.");

    CheckedTarget() {
        setStrict(true);
    }

    /** Both kinds of check go in now, before a game's code is inlined into the netcode's. */
    @Override
    public void beforeInlining(Program program, MethodReader method) {
        if (!NETCODE.matcher(method.getOwnerName()).lookingAt()) {
            super.beforeInlining(program, method);
            super.beforeOptimizations(program, method);
        }
    }

    @Override
    public void beforeOptimizations(Program program, MethodReader method) {}
}
