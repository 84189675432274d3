package dev.luckyreward.internal.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.InvalidCampaignException;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loads core beside the older parsers that a host may choose, which the build copies to {@code target/parsers}. */
class ParserVersionsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "id: a~wheel: {csv: a.csv} | Pets~id,weight,name,~a,1, \"Cat, \"\"big\"\"\" ~b,2~c,3,5\" dog,, | name=Cat, \"big\"",
                "id: a~wheel: {csv: a.csv} | id;weight;name~a;1,5;\"two~lines\"~b;x; | a.csv:4:2: weight is 'x'",
                "id: a~wheel: {csv: a.csv} | id,weight,name~a,1,\"Cat~b,1,\"Dog\" | a.csv:2:3: the quote that opens",
                "id: a~wheel: {csv: a.csv} | id,weight,name~a,1,\"Cat\"s | a.csv:2:3: the quote that opens",
                "id: a~wheel:~- &p {id: 007, weight: 1, stock: null}~- {<<: *p, id: 😀} | - | weight:😀=1",
                "{\"id\": \"a\",~ \"wheel\": [{\"id\":\"g\\u0065m\",\"weight\":1}]} | - | weight:gem=1",
                "{~\t\"id\": \"a\",~\t\"wheel\": [~\t\t{\"id\":\t\"gem\",\t\"weight\":1}~\t]~} | - | weight:gem=1",
                "id: a~wheel:~- {id: \"a, weight: 1}~- {id: \"b\", weight: 1} | - | a.yaml:3:8: the quote that opens",
                "id: a~wheel: [{id: a, weight: 1}~zone: UTC | - | a.yaml:2:8: the '[' that opens"
            })
    void olderParsersGiveTheSameAnswer(String yaml, String sheet, String answer) throws Exception {
        List<URL> path = new ArrayList<>();
        for (String jar : List.of("fastcsv-3.7.0.jar", "snakeyaml-engine-2.7.jar")) {
            assertThat(Path.of("target", "parsers", jar)).exists();
            path.add(Path.of("target", "parsers", jar).toUri().toURL());
        }
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!new File(entry).getName().matches("(fastcsv|snakeyaml-engine)-.*")) {
                path.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader host = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Object reader =
                    host.loadClass(Reader.class.getName()).getConstructor().newInstance();

            assertThat(BinaryOperator.class
                            .getMethod("apply", Object.class, Object.class)
                            .invoke(reader, yaml, sheet))
                    .isEqualTo(new Reader().apply(yaml, sheet))
                    .asString()
                    .contains(answer);
        }
    }

    /** Gives the stored version or the mistakes. A tilde ends a line. */
    public static final class Reader implements BinaryOperator<String> {
        @Override
        public String apply(String yaml, String sheet) {
            try {
                return new TreeMap<>(CampaignFile.read("a.yaml", Map.of("a.yaml", bytes(yaml), "a.csv", bytes(sheet)))
                                .definition())
                        .toString();
            } catch (InvalidCampaignException e) {
                return e.getMessage();
            }
        }

        private static byte[] bytes(String text) {
            return text.replace('~', '\n').getBytes(StandardCharsets.UTF_8);
        }
    }
}
