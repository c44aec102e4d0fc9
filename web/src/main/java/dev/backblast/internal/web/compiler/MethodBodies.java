package dev.backblast.internal.web.compiler;

import dev.backblast.internal.web.jdk.LibraryMends;
import dev.backblast.internal.web.jdk.Replaces;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.teavm.model.AccessLevel;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;

/**
 * Gives methods other bodies: those of {@link LibraryMends}, and for a factory, a plain {@code new}. A browser has no
 * reflection to find a class by, and TeaVM keeps only what a constructor leads to.
 *
 * @param factories for each {@code class.method}, the class that it is to make
 */
record MethodBodies(Map<String, String> factories) implements ClassHolderTransformer {
    private static final List<Method> MENDS = Stream.of(LibraryMends.class.getMethods())
            .filter(method -> method.isAnnotationPresent(Replaces.class))
            .sorted(Comparator.comparing(Method::toString))
            .toList();

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        for (MethodHolder method : type.getMethods()) {
            String made = factories.get(type.getName() + "." + method.getName());
            if (made != null) {
                ProgramEmitter.create(method, context.getHierarchy())
                        .construct(made)
                        .returnValue();
            }
        }
        for (Method mend : MENDS) {
            if (Stream.of(mend.getAnnotation(Replaces.class).value())
                    .anyMatch(owner -> owner.getName().equals(type.getName()))) {
                delegate(type, mend, context);
            }
        }
    }

    private static void delegate(ClassHolder type, Method mend, ClassHolderTransformerContext context) {
        ValueType[] signature = Stream.concat(Stream.of(mend.getParameterTypes()), Stream.of(mend.getReturnType()))
                .map(ValueType::parse)
                .toArray(ValueType[]::new);
        int instances = signature.length > 1 && signature[0].isObject(type.getName()) ? 1 : 0;
        MethodDescriptor descriptor =
                new MethodDescriptor(mend.getName(), Arrays.copyOfRange(signature, instances, signature.length));
        MethodHolder method = type.getMethod(descriptor);
        if (method == null) {
            method = new MethodHolder(descriptor);
            method.setLevel(AccessLevel.PUBLIC);
            if (instances == 0) {
                method.getModifiers().add(ElementModifier.STATIC);
            }
            type.addMethod(method);
        }
        ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
        ValueEmitter[] arguments = new ValueEmitter[signature.length - 1];
        // Variable 0 is the instance, even in a static method.
        Arrays.setAll(arguments, i -> body.var(i + 1 - instances, signature[i]));
        ValueEmitter result =
                body.invoke(new MethodReference(LibraryMends.class.getName(), mend.getName(), signature), arguments);
        if (mend.getReturnType() == void.class) {
            body.exit();
        } else {
            result.returnValue();
        }
    }
}
