package dev.luckyreward.campaign;

import dev.luckyreward.internal.file.CampaignReader;
import dev.luckyreward.internal.file.CampaignWriter;
import dev.luckyreward.internal.file.Folder;
import java.nio.file.Path;
import java.util.Map;

/**
 * Reads a campaign from YAML or JSON, with any tables that it keeps in CSV or TSV sheets, and writes one back. The JSON
 * Schema of the format is in this package, as {@code campaign.schema.json}.
 *
 * <p>An id such as {@code no} or {@code 007} stays text, and full-width digits are read. In a sheet, the header must be in
 * the first 100 rows, a comment is a row that starts with {@code # } or {@code //} and has no weight, and {@code null},
 * {@code n/a} and {@code -} are empty cells. Up to 1,000 mistakes are reported at once.
 *
 * <p>On the class path, a host may bring FastCSV 3.7 and snakeyaml-engine 2.7 in place of the newer ones.
 */
public final class CampaignFile {
    private CampaignFile() {}

    /**
     * Reads the file, and the sheets that it names in its own folder.
     *
     * @throws InvalidCampaignException listing every mistake with its file, line and column, or why a file cannot be read
     */
    public static Campaign read(Path file) {
        return CampaignReader.read(String.valueOf(file.getFileName()), Folder.of(file), Campaign.Builder::unchecked);
    }

    /**
     * Reads files that are in memory, such as those of an upload. It opens nothing.
     *
     * @param name which of them is the campaign file
     * @param files that file and its sheets, by name
     * @throws InvalidCampaignException listing every mistake with its file, line and column
     */
    public static Campaign read(String name, Map<String, byte[]> files) {
        return CampaignReader.read(name, Folder.of(files), Campaign.Builder::unchecked);
    }

    /** The campaign as one YAML file, which reads as the same campaign. Its weights are whole numbers. */
    public static String toYaml(Campaign campaign) {
        return CampaignWriter.yaml(campaign);
    }
}
