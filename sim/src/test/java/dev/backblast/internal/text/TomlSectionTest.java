package dev.backblast.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TomlSectionTest {
    @Test
    void linesAreCountedThroughCommentsAndBlankLines() {
        TomlSection root = TomlSection.parse(
                "a.toml", "# note\n\n".repeat(3000) + "[[group]]\n\n[[group]]\n# why\nBots = 'many'\n");
        assertThatThrownBy(() -> root.sections("group").get(1).integer("bots", 1, 9))
                .hasMessage("a.toml:6005: group.bots: must be a number, not 'many'");
        assertThat(root.sections("group").get(1).error("name", "is missing")).hasMessageStartingWith("a.toml:6003:");
    }

    @Test
    void aSyntaxErrorNamesItsLinesAndKey() {
        assertThatThrownBy(() -> TomlSection.parse("a.toml", "\n\nrate = 1\n\nrate = 2"))
                .hasMessageStartingWith("a.toml:5: rate: not valid TOML")
                .hasMessageContaining("line 3");
    }

    /** Each document is followed by a comment, which the parser must not be given. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a = \"\"\"x\n\n# y\"\"\"",
                "a = \"\"\"x\\\"\"\"\n# y\"\"\"\"\"",
                "a = \'\'\'x\\\'\'\'",
                "a = [\'\'\'\n\n\'\'\', \"\"\"\n#\n\"\"\"]",
                "a = 1 # = \"\"\"",
                "a = \"= \'\'\'\"",
                "a = \'#\' \"\"\"",
                "\"\"\""
            })
    void commentsAreLeftOutEverywhereButInsideStrings(String document) {
        int lines = (int) document.lines().count();
        assertThat(TomlLines.meaningful((document + "\n # note\n\n").lines().toList()))
                .containsExactly(IntStream.rangeClosed(1, lines).toArray());
    }

    @Test
    void aNumberOfAbsurdLengthIsNotWorkedOut() {
        TomlSection root = TomlSection.parse("a.toml", "bots = \'" + "0".repeat(200_000) + "1\'");
        assertThatThrownBy(() -> root.integer("bots", 1, 9)).hasMessageStartingWith("a.toml:1: bots: must be a number");
    }

    @Test
    void aMultiLineStringKeepsItsBlankLines() {
        assertThat(TomlSection.parse("a.toml", "text = '''a\n\n# b'''").text("text"))
                .contains("a\n\n# b");
    }
}
