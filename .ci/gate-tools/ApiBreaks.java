import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_NOW_DEFAULT;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiHasAccessModifier;
import japicmp.model.JApiMethod;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.Modifier;
import javassist.NotFoundException;

/**
 * Prints each binary or source break that japicmp finds between two jars, and exits with 1 if there is any. It lets an
 * interface gain abstract methods if its released Javadoc says "Implemented by Backblast only".
 *
 * <p>Usage: {@code ApiBreaks RELEASED_TREE RELEASED_JAR NEW_JAR PACKAGE...}
 */
final class ApiBreaks {
    private static final Set<JApiCompatibilityChangeType> NEW_ABSTRACT_METHOD =
            Set.of(METHOD_ADDED_TO_INTERFACE, METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE);

    private record Break(String where, JApiCompatibilityChangeType change) {}

    public static void main(String[] args) throws IOException, NotFoundException {
        Set<String> mayGrow = implementedByBackblastOnly(Path.of(args[0]));
        List<String> breaks = new ArrayList<>();
        for (String name : List.of(args).subList(3, args.length)) {
            List<JApiClass> types = compare(args[1], args[2], name);
            if (types.isEmpty()) {
                breaks.add(name + ": neither jar has this package");
            }
            for (JApiClass type : types) {
                if (type.getOldClass().isPresent()
                        && isReachable(type.getOldClass().get())) {
                    breaks.addAll(breaksIn(type, mayGrow.contains(type.getFullyQualifiedName())));
                }
            }
        }
        System.out.println("These may gain methods: " + mayGrow);
        breaks.forEach(System.out::println);
        System.exit(breaks.isEmpty() ? 0 : 1);
    }

    private static List<JApiClass> compare(String releasedJar, String newJar, String packageName) {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.getFilters().getIncludes().add(new JavadocLikePackageFilter(packageName, true));
        // With one class path for both, a supertype that the new jar has changed would be read from the released one.
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(List.of(releasedJar));
        options.setNewClassPath(List.of(newJar));
        return new JarArchiveComparator(options)
                .compare(
                        new JApiCmpArchive(new File(releasedJar), "released"),
                        new JApiCmpArchive(new File(newJar), "new"));
    }

    /** japicmp also reports a public type inside a package-private one, which no user can name. */
    private static boolean isReachable(CtClass type) throws NotFoundException {
        boolean visible = Modifier.isPublic(type.getModifiers()) || Modifier.isProtected(type.getModifiers());
        return visible && (type.getDeclaringClass() == null || isReachable(type.getDeclaringClass()));
    }

    /** japicmp also reports package-private members. One that is new has no old modifier, and counts. */
    private static boolean couldBeUsed(JApiHasAccessModifier member) {
        return member.getAccessModifier()
                .getOldModifier()
                .map(old -> old == AccessModifier.PUBLIC || old == AccessModifier.PROTECTED)
                .orElse(true);
    }

    private static List<String> breaksIn(JApiClass type, boolean mayGrow) {
        String name = type.getFullyQualifiedName();
        return Stream.of(
                        breaksIn(name, Stream.of(type, type.getSuperclass())),
                        breaksIn(name, type.getInterfaces().stream()),
                        breaksIn(name, type.getGenericTemplates().stream()),
                        type.getFields().stream()
                                .filter(ApiBreaks::couldBeUsed)
                                .flatMap(it -> breaksIn(name + "." + it.getName(), Stream.of(it))),
                        type.getConstructors().stream()
                                .filter(ApiBreaks::couldBeUsed)
                                .flatMap(it -> breaksIn("new " + name + "()", partsOf(it))),
                        type.getMethods().stream()
                                .filter(ApiBreaks::couldBeUsed)
                                .flatMap(it -> breaksIn(name + "." + it.getName() + "()", partsOf(it))))
                .flatMap(breaks -> breaks)
                .filter(found -> !(mayGrow && NEW_ABSTRACT_METHOD.contains(found.change())))
                // Whatever compiled against the abstract method implements it, and so never meets the default.
                .filter(found -> found.change() != METHOD_ABSTRACT_NOW_DEFAULT)
                .map(found -> found.where() + ": " + found.change())
                .toList();
    }

    private static Stream<Break> breaksIn(String where, Stream<? extends JApiCompatibility> parts) {
        return parts.flatMap(part -> part.getCompatibilityChanges().stream())
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .map(change -> new Break(where, change.getType()));
    }

    /** japicmp records a change of generics on the parameter or the return type, and not on the method. */
    private static Stream<JApiCompatibility> partsOf(JApiBehavior behavior) {
        List<JApiCompatibility> parts = new ArrayList<>(List.of(behavior));
        parts.addAll(behavior.getParameters());
        parts.addAll(behavior.getGenericTemplates());
        if (behavior instanceof JApiMethod method) {
            parts.add(method.getReturnType());
        }
        return parts.stream();
    }

    private static Set<String> implementedByBackblastOnly(Path tree) throws IOException {
        Set<String> names = new TreeSet<>();
        try (Stream<Path> files = Files.walk(tree)) {
            for (Path file : files.toList()) {
                String name = file.toString().replaceFirst(".*/src/main/java/(.*)\\.java$", "$1");
                // The phrase may be wrapped over two lines of Javadoc.
                if (!name.equals(file.toString())
                        && Files.readString(file)
                                .replaceAll("[\\s*]+", " ")
                                .contains("Implemented by Backblast only")) {
                    names.add(name.replace('/', '.'));
                }
            }
        }
        return names;
    }
}
