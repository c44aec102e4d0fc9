package dev.backblast.internal.starter;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** A new project's {@code lib/pom.xml} repeats what our modules depend on, and must keep up with them. */
class StarterLibrariesTest {
    private static final String STARTER = "client-bot/src/main/starter";

    @Test
    void itNamesEveryLibraryThatTheModulesBring() throws Exception {
        List<String> brought = new ArrayList<>();
        for (String module : List.of(".", "sim", "protocol", "client", "server", "client-bot")) {
            brought.addAll(libraries(module, "artifactId"));
        }
        assertThat(libraries(STARTER, "artifactId")).hasSameElementsAs(brought);
    }

    @Test
    void itsVersionsAreThoseThatWeTestWith() throws Exception {
        List<String> names = libraries(STARTER, "artifactId");
        List<String> versions = libraries(STARTER, "version");
        assertThat(IntStream.range(0, names.size()).mapToObj(i -> names.get(i) + "-" + versions.get(i)))
                .isNotEmpty()
                .allMatch(System.getProperty("java.class.path")::contains);
    }

    /** One element of each third-party dependency that a POM passes on. */
    private static List<String> libraries(String folder, String element) throws Exception {
        String path = "/project/dependencies/dependency[not(optional or scope or groupId='dev.backblast')]/" + element;
        NodeList nodes =
                (NodeList) XPathFactory.newInstance().newXPath().evaluate(path, pom(folder), XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }

    private static Document pom(String folder) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(Path.of("..", folder, "pom.xml").toFile());
    }
}
