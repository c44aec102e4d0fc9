package dev.backblast.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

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

    @Test
    void aMultiLineStringKeepsItsBlankLines() {
        assertThat(TomlSection.parse("a.toml", "text = '''a\n\n# b'''").text("text"))
                .contains("a\n\n# b");
    }
}
