package dev.backblast;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.DatagramSocket;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Random;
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

    @Test
    void theClientKnowsNothingOfBotsOrMetrics() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("client", "internal.client"))
                .should()
                .transitivelyDependOnClassesThat()
                .resideInAnyPackage(
                        packages("bot", "internal.bot..", "internal.measure", "internal.harness", "internal.server.."))
                .check(CODE);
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
                .resideOutsideOfPackage("dev.backblast.internal.message")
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

    private static String[] packages(String... names) {
        return Stream.of(names).map(name -> "dev.backblast." + name).toArray(String[]::new);
    }
}
