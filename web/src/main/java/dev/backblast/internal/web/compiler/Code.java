package dev.backblast.internal.web.compiler;

import java.util.ArrayList;
import java.util.List;
import org.teavm.model.Instruction;
import org.teavm.model.Program;

/** Small questions about the code that TeaVM holds. */
final class Code {
    private Code() {}

    /** Whether a class is of the JDK, as TeaVM has it, or of TeaVM itself. */
    static boolean isLibrary(String className) {
        return className.matches("(java|javax|jdk|sun|org\\.teavm|org\\.threeten)\\..*");
    }

    /** Whether a class is the engine's. */
    static boolean isOurs(String className) {
        return className.matches("dev\\.backblast\\.(internal|game|client)\\..*");
    }

    /** Whether a class came with the game. */
    static boolean isGames(String className) {
        return !isLibrary(className) && !isOurs(className);
    }

    /** A copy, so that the program may be changed meanwhile. */
    static List<Instruction> instructionsOf(Program program) {
        List<Instruction> all = new ArrayList<>();
        program.getBasicBlocks().forEach(block -> block.forEach(all::add));
        return all;
    }
}
