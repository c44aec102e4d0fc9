package dev.backblast.internal.server.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.message.Terms;
import dev.backblast.internal.text.ConfigTable;
import dev.backblast.internal.text.UsageException;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TomlParserTest {
    @Test
    void linesAreCountedThroughCommentsAndBlankLines() {
        ConfigTable root = TomlParser.parse(
                        "a.toml", "# note\n\n".repeat(3000) + "[[group]]\n\n[[group]]\n# why\nBots = 'many'\n")
                .read();
        assertThatThrownBy(() -> root.sections("group").get(1).integer("bots", 1, 9))
                .hasMessage("a.toml:6005: group.bots: must be a number, not 'many'");
        assertThat(root.sections("group").get(1).error("name", "is missing")).hasMessageStartingWith("a.toml:6003:");
    }

    @Test
    void aSyntaxErrorNamesItsLinesAndKey() {
        assertThatThrownBy(() ->
                        TomlParser.parse("a.toml", "\n\nrate = 1\n\nrate = 2").read())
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
        assertThat(TomlParser.meaningful((document + "\n # note\n\n").lines().toList()))
                .containsExactly(IntStream.rangeClosed(1, lines).toArray());
    }

    @Test
    void aNumberOfAbsurdLengthIsNotWorkedOut() {
        ConfigTable root = TomlParser.parse("a.toml", "bots = \'" + "0".repeat(200_000) + "1\'")
                .read();
        assertThatThrownBy(() -> root.integer("bots", 1, 9)).hasMessageStartingWith("a.toml:1: bots: must be a number");
    }

    @Test
    void nestingHasALimit() {
        assertThat(TomlParser.parse("a.toml", "a.".repeat(127) + "b = 1").entries())
                .containsKey("a");
        assertThatThrownBy(() -> TomlParser.parse("a.toml", "\n" + "a.".repeat(128) + "b = 1"))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith("a.toml:2: ")
                .hasMessageContaining("128");
    }

    /** The first three take the most room on the wire for their length in the file. */
    @ParameterizedTest
    @ValueSource(strings = {"1,", "9e6,", "{a.a.a.a.a.a.a.a=1},", "'\u540d',"})
    void aClientGetsTheLargestConfigWhole(String element) {
        String toml = "\n".repeat(200) + "a=[" + element.repeat(32_500 / element.getBytes(UTF_8).length) + "]";
        Terms terms = new Terms(60, 20, TomlParser.parse("a.toml", toml).entries(), Map.of(), "");
        assertThat(terms.toBytes()).hasSizeLessThan(Terms.MAX_BYTES / 2);
        assertThat(Terms.parse(terms.toBytes())).isEqualTo(terms);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"\"\"", "'''"})
    void aStringOfManyLinesIsReadWhole(String quotes) {
        String text = "a\n\n# b\n".repeat(8_000);
        assertThat(TomlParser.parse("a.toml", "text = " + quotes + text + quotes)
                        .read()
                        .text("text"))
                .contains(text);
    }
}
