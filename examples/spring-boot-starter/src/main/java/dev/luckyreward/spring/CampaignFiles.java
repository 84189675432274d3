package dev.luckyreward.spring;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.ResourcePatternResolver;

/**
 * The campaigns that the application publishes each time it starts.
 *
 * @param campaigns in the order in which they are published
 */
public record CampaignFiles(List<Campaign> campaigns) {
    /** Copies the list. */
    public CampaignFiles {
        campaigns = List.copyOf(campaigns);
    }

    /** Reads a folder, lower versions first. Inside the application's jar its files have no path, so it reads bytes. */
    static CampaignFiles read(ResourcePatternResolver resources, @Nullable String location) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (Resource file : resources.getResources((location == null ? "classpath*:campaigns" : location) + "/*.*")) {
            String name = String.valueOf(file.getFilename());
            if (file.isReadable() && files.put(name, file.getContentAsByteArray()) != null) {
                throw new IOException("Two campaign folders have a file called " + name + ", one of them " + file);
            }
        }
        List<Campaign> campaigns = files.keySet().stream()
                .filter(name -> name.matches("(?i)[^.].*(?<!\\.schema)\\.(ya?ml|json)"))
                .map(name -> CampaignFile.read(name, files))
                .sorted(Comparator.comparing(Campaign::id).thenComparingInt(Campaign::version))
                .toList();
        if (campaigns.isEmpty() && location != null) {
            throw new FileNotFoundException("There is no campaign file at " + location);
        }
        return new CampaignFiles(campaigns);
    }
}
