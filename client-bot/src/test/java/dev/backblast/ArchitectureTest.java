package dev.backblast;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.backblast.internal.sim.NotOnClients;
import java.net.DatagramSocket;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The design's boundaries. Maven's module order holds the rest. */
class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.backblast");

    private static final String[] RULES = packages("game", "arena", "internal.sim", "internal.text");
    private static final String[] CORES = packages(
            "game",
            "arena",
            "internal.sim",
            "internal.message",
            "internal.connection",
            "internal.server.core..",
            "internal.client",
            "internal.bot..",
            "internal.measure");
    private static final String[] SUPPORTED = packages("game", "arena", "client", "bot", "testkit", "token", "server");

    @Test
    void theRulesKnowNothingOfTheNetwork() {
        classes()
                .that()
                .resideInAnyPackage(RULES)
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(RULES)
                        .or(resideInAnyPackage(
                                "",
                                "java.lang..",
                                "java.util..",
                                "java.time",
                                "java.math",
                                "java.nio.charset",
                                "org.jspecify..")))
                .check(CODE);
    }

    @Test
    void theCoresHaveNoSocketFileClockThreadOrUnseededRandomness() {
        noClasses()
                .that()
                .resideInAnyPackage(CORES)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.netty..", "java.nio.file..", "java.nio.channels..", "java.util.concurrent.locks")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(
                        Thread.class,
                        Executors.class,
                        DatagramSocket.class,
                        Clock.class,
                        Instant.class,
                        SecureRandom.class,
                        Random.class)
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callConstructor(SplittableRandom.class)
                .check(CODE);
    }

    @Test
    void theCoresDoNotReachNettyEvenThroughOtherClasses() {
        noClasses()
                .that()
                .resideInAnyPackage(CORES)
                .should()
                .transitivelyDependOnClassesThat()
                .resideInAPackage("io.netty..")
                .check(CODE);
    }

    /** The built-in game counts as part of a client, which ships its game. */
    @Test
    void theClientReachesOnlyWhatAGameShips() {
        Set<JavaClass> reached = reachedFrom(packages("client", "internal.client..", "arena"));
        DescribedPredicate<JavaClass> shipped = resideInAnyPackage(RULES)
                .or(resideInAnyPackage(packages(
                        "client", "internal.client..", "internal.connection", "internal.io", "internal.message")))
                .or(resideInAnyPackage("", "java..", "javax.crypto", "org.jspecify..", "com.southernstorm.noise.."))
                .or(resideInAnyPackage("com.esotericsoftware.kryo.io"))
                .or(name("com.esotericsoftware.kryo.KryoException"));
        assertThat(reached).allMatch(shipped);
        assertThat(reached)
                .filteredOn(resideInAnyPackage("java.lang.reflect", "java.lang.invoke"))
                .extracting(JavaClass::getSimpleName)
                .as("an exception's type is no reflection")
                .containsExactly("UndeclaredThrowableException");
    }

    @Test
    void theClientReachesNothingThatIsExemptFromAndroidsLimits() {
        List<JavaClass> ours = reachedFrom(packages("client", "internal.client..", "arena")).stream()
                .filter(resideInAPackage("dev.backblast.."))
                .toList();
        assertThat(ours).noneMatch(type -> type.getEnclosingClass().orElse(type).isAnnotatedWith(NotOnClients.class));
        assertThat(ours.stream().flatMap(type -> type.getCodeUnitAccessesFromSelf().stream()))
                .filteredOn(access -> access.getTarget().isAnnotatedWith(NotOnClients.class))
                .extracting(access -> access.getOriginOwner().getSimpleName())
                .as("only rules, which no client runs, call an exempt method")
                .containsOnly("ArenaRules");
    }

    @Test
    void theClientsCoreReachesNothingThatABrowserLacksOrComputesOtherwise() {
        Set<JavaClass> reached = reachedFrom(packages("internal.client", "game", "arena"));
        assertThat(reached)
                .noneMatch(resideInAnyPackage("java.net", "java.nio.channels").or(type(StrictMath.class)));
    }

    @Test
    void eachNameIsUsedOnce() {
        assertThat(CODE.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyTheArenaAndItsBotsKnowTheArena() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("arena", "internal.bot.arena"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("arena", "internal.bot.arena"))
                .check(CODE);
    }

    @Test
    void onlyCodeThatEmbedsAServerImportsIt() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(
                        "internal.server..",
                        "server",
                        "testkit",
                        "internal.harness",
                        "internal.play",
                        "internal.swarm",
                        "internal.swarm.cli"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("internal.server.core..", "internal.server.host"))
                .check(CODE);
    }

    @Test
    void theLibrariesNeedNoOptionalDependency() {
        noClasses()
                .that()
                .resideInAnyPackage(CORES)
                .or()
                .resideInAnyPackage(SUPPORTED)
                .or()
                .resideInAnyPackage(packages(
                        "internal.link",
                        "internal.report",
                        "internal.udp",
                        "internal.server.launch",
                        "internal.swarm",
                        "internal.swarm.plan"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("ch.qos.logback..", "picocli..", "com.google.gson..", "io.prometheus..")
                .check(CODE);
        noClasses()
                .that()
                .haveNameNotMatching(".*BackblastExtension.*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.junit..")
                .check(CODE);
    }

    @Test
    void kryoStaysInTheCodecs() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..internal.message", "..internal.server.record", "..internal.server.replay")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.esotericsoftware..")
                .check(CODE);
    }

    @Test
    void allButTheSupportedPackagesAreInternalAndNoSignatureLeaksThem() {
        classes()
                .should()
                .resideInAnyPackage(SUPPORTED)
                .orShould()
                .resideInAPackage("dev.backblast.internal..")
                .check(CODE);
        List<String> leaks = CODE.stream()
                .filter(resideInAnyPackage(SUPPORTED))
                .filter(type ->
                        type.getEnclosingClass().orElse(type).getModifiers().contains(JavaModifier.PUBLIC))
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(member ->
                        member.getAllInvolvedRawTypes().stream().anyMatch(resideInAPackage("dev.backblast.internal..")))
                .map(Object::toString)
                .toList();
        assertThat(leaks).isEmpty();
    }

    /** All of ours that the classes of some packages lead to, and whatever those use of the JDK and of libraries. */
    private static Set<JavaClass> reachedFrom(String... packages) {
        Set<JavaClass> reached = new HashSet<>();
        Deque<JavaClass> waiting = new ArrayDeque<>(CODE.that(resideInAnyPackage(packages)));
        while (!waiting.isEmpty()) {
            JavaClass next = waiting.pop().getBaseComponentType();
            if (reached.add(next) && next.getPackageName().startsWith("dev.backblast")) {
                next.getDirectDependenciesFromSelf().forEach(dependency -> waiting.add(dependency.getTargetClass()));
            }
        }
        return reached;
    }

    private static String[] packages(String... names) {
        return Stream.of(names).map(name -> "dev.backblast." + name).toArray(String[]::new);
    }
}
