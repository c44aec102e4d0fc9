package dev.backblast.internal.web.compiler;

import dev.backblast.internal.web.bridge.CoreExports;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.teavm.backend.javascript.JSModuleType;
import org.teavm.backend.javascript.JavaScriptTarget;
import org.teavm.model.PreOptimizingClassHolderSource;
import org.teavm.model.ReferenceCache;
import org.teavm.parsing.ClasspathClassHolderSource;
import org.teavm.parsing.ClasspathResourceProvider;
import org.teavm.parsing.resource.Resource;
import org.teavm.parsing.resource.ResourceProvider;
import org.teavm.vm.MemoryBuildTarget;
import org.teavm.vm.TeaVM;
import org.teavm.vm.TeaVMBuilder;
import org.teavm.vm.TeaVMOptimizationLevel;

/** Compiles the client and one game. Only what a client can reach is compiled, so the game's rules stay on the server. */
public final class JavaScriptCompiler {
    private static final String OUTPUT = "core.js";

    /**
     * What came of it.
     *
     * @param script statements that fill an object named {@code exports}; empty if there are errors
     */
    public record Compiled(String script, List<String> errors, List<String> warnings) {}

    /** Otherwise a class that TeaVM lacks would be taken from whichever JDK runs the command, and fail deep inside. */
    private record WithoutTheJdk(ResourceProvider all) implements ResourceProvider {
        @Override
        public Iterator<Resource> getResources(String name) {
            return ClassLoader.getPlatformClassLoader().getResource(name) == null
                    ? all.getResources(name)
                    : Collections.emptyIterator();
        }

        @Override
        public void close() {
            all.close();
        }
    }

    private JavaScriptCompiler() {}

    /** {@code factory} is the game's {@code GameFactory}. */
    public static Compiled compileGame(Class<?> factory) {
        return compile(CoreExports.class, factory);
    }

    /** Compiles what {@code entry} exports. */
    public static Compiled compile(Class<?> entry, Class<?> game) {
        JavaScriptTarget target = new CheckedTarget();
        target.setObfuscated(true);
        target.setModuleType(JSModuleType.COMMON_JS);
        ClassLoader loader = game.getClassLoader();
        ReferenceCache references = new ReferenceCache();
        try (ResourceProvider resources = new WithoutTheJdk(new ClasspathResourceProvider(loader))) {
            TeaVM vm = new TeaVMBuilder(target)
                    .setReferenceCache(references)
                    .setClassLoader(loader)
                    .setResourceProvider(resources)
                    .setClassSource(new PreOptimizingClassHolderSource(
                            new ClasspathClassHolderSource(resources, references, loader)))
                    .setObfuscated(true)
                    .setStrict(true)
                    .build();
            vm.setOptimizationLevel(TeaVMOptimizationLevel.ADVANCED);
            vm.add(new ExactOperators());
            vm.add(new MethodBodies(Map.of(
                    CoreExports.class.getName() + ".game",
                    game.getName(),
                    // Noise's own factory would bring AES along.
                    "com.southernstorm.noise.protocol.Noise.createCipher",
                    "com.southernstorm.noise.protocol.ChaChaPolyCipherState")));
            vm.installPlugins(); // After ours, since one of them turns our calls of JavaScript into the real thing.
            vm.setEntryPoint(entry.getName());
            MemoryBuildTarget output = new MemoryBuildTarget();
            vm.build(output, OUTPUT);
            Findings findings = new Findings(
                    vm.getDependencyInfo(), game.getPackageName().replaceFirst("^(\\w+\\.\\w+)\\..*", "$1"));
            List<String> errors = findings.errors(vm.getProblemProvider().getSevereProblems());
            String script = errors.isEmpty() ? new String(output.getContent(OUTPUT), StandardCharsets.UTF_8) : "";
            return new Compiled(script, errors, findings.warnings());
        }
    }
}
