package dev.luckyreward.example.spring;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Reads a folder of campaign files and their sheets. Inside the application's jar they have no path, so it reads bytes. */
final class CampaignFiles {
    private CampaignFiles() {}

    /** Every campaign file at a location such as {@code classpath:campaigns}, lower versions first. */
    static List<Campaign> read(String location) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (Resource file : new PathMatchingResourcePatternResolver().getResources(location + "/*.*")) {
            if (file.isReadable()) {
                files.put(String.valueOf(file.getFilename()), file.getContentAsByteArray());
            }
        }
        List<Campaign> campaigns = files.keySet().stream()
                .filter(name -> name.matches("(?i)[^.].*(?<!\\.schema)\\.(ya?ml|json)"))
                .map(name -> CampaignFile.read(name, files))
                .sorted(Comparator.comparing(Campaign::id).thenComparingInt(Campaign::version))
                .toList();
        if (campaigns.isEmpty()) {
            throw new FileNotFoundException("There is no campaign file at " + location);
        }
        return campaigns;
    }
}
