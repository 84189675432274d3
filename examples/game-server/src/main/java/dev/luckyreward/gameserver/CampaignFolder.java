package dev.luckyreward.gameserver;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.InvalidCampaignException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads the campaign files that the server publishes when it starts. */
final class CampaignFolder {
    private CampaignFolder() {}

    /** Sheets, hidden files and the JSON Schema that an editor reads can lie beside the campaign files. */
    static boolean isCampaignFile(String name) {
        return name.matches("(?i)[^.].*(?<!\\.schema)\\.(ya?ml|json)");
    }

    /** The recipes in {@code resources/campaigns}. */
    static List<Campaign> recipes() {
        URI folder = URI.create(Objects.requireNonNull(CampaignFolder.class.getResource("/campaigns"))
                .toString());
        try (FileSystem jar = folder.getScheme().equals("jar") ? FileSystems.newFileSystem(folder, Map.of()) : null) {
            return read(jar == null ? Path.of(folder) : jar.getPath("/campaigns"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every campaign file of the folder, lower versions first. A failure lists the mistakes of all files. */
    static List<Campaign> read(Path folder) {
        List<Campaign> campaigns = new ArrayList<>();
        List<String> mistakes = new ArrayList<>();
        for (Path file : campaignFiles(folder)) {
            try {
                campaigns.add(CampaignFile.read(file));
            } catch (InvalidCampaignException e) {
                mistakes.addAll(e.mistakes());
            }
        }
        if (!mistakes.isEmpty()) {
            throw new InvalidCampaignException("The folder " + folder, mistakes);
        }
        campaigns.sort(Comparator.comparing(Campaign::id).thenComparingInt(Campaign::version));
        return campaigns;
    }

    private static List<Path> campaignFiles(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> isCampaignFile(String.valueOf(file.getFileName())))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(folder + " is not a folder that can be read", e);
        }
    }
}
