package dev.luckyreward.internal.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.InvalidCampaignException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeFileTest {
    @TempDir
    Path folder;

    @Test
    void inASmallHeapTenThousandPrizesAreReadAndFilesOfFarMoreAreRefused() throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Reader.class.getName()));
        for (int prizes : List.of(10_000, 200_000)) {
            command.add(write(prizes + ".yaml", "id: a\nwheel:\n" + rows(prizes, "- {id: p%d, weight: 1}", "\n")));
            command.add(write(
                    prizes + ".json",
                    "{\"id\":\"a\",\"wheel\":[" + rows(prizes, "{\"id\":\"p%d\",\"weight\":1}", ",") + "]}"));
            write(prizes + ".csv", "id,weight,name\n" + rows(prizes, "p%1$d,1,Prize no. %1$d", "\n"));
            command.add(write(prizes + "-sheet.yaml", "id: a\nwheel: {csv: " + prizes + ".csv}"));
        }
        command.add(write("values.yaml", rows(400, "a%d: [" + "1,".repeat(10_000) + "]", "\n")));
        write("cells.csv", "id,weight\n" + ("1,".repeat(4_000) + "\n").repeat(1_000));
        command.add(write("cells.yaml", "id: a\nwheel: {csv: cells.csv}"));

        Process reader = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(new String(reader.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .containsSubsequence(
                        "10000.yaml has 10000 prizes",
                        "10000.json has 10000 prizes",
                        "10000-sheet.yaml has 10000 prizes",
                        "200000.yaml:3:1: this list has more than 20000 prizes",
                        "200000.json:1:19: this list has more than 20000 prizes",
                        "'200000.csv' cannot be read: it has more than 100000 rows",
                        "the file has more than 600000 keys and values",
                        "'cells.csv' cannot be read: it has more than 100000 rows or 1000000 cells");
    }

    private static String rows(int count, String format, String separator) {
        return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining(separator));
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    /** Prints what becomes of each file. */
    static final class Reader {
        private Reader() {}

        public static void main(String[] files) {
            for (String name : files) {
                Path file = Path.of(name);
                try {
                    System.out.println(
                            file + " has " + CampaignFile.read(file).prizes().size() + " prizes");
                } catch (InvalidCampaignException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }
}
