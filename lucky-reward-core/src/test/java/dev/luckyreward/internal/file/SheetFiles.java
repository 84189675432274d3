package dev.luckyreward.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.InvalidCampaignException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A campaign whose wheel is the sheet {@code pets.csv}. A sheet's rows are separated by " / ". */
final class SheetFiles {
    private final Map<String, byte[]> files = new HashMap<>();
    private final Map<String, String> table = new LinkedHashMap<>();

    static SheetFiles sheet(String rows) {
        return new SheetFiles().and("pets.csv", rows).with("csv: pets.csv");
    }

    SheetFiles and(String name, String rows) {
        files.put(name, rows.replace(" / ", "\n").getBytes(StandardCharsets.UTF_8));
        return this;
    }

    /** Pastes lines into the table, each in place of any line with the same key. */
    SheetFiles with(String... lines) {
        List.of(lines).forEach(line -> table.put(line.substring(0, line.indexOf(':')), line));
        return this;
    }

    /** Pastes these lines, which the one mistake must offer word for word. */
    SheetFiles taking(String... lines) {
        List<String> offered = Pattern.compile("`(.+?)`")
                .matcher(mistake())
                .results()
                .map(line -> line.group(1))
                .toList();
        assertThat(offered).contains(lines);
        return with(lines);
    }

    Campaign read() {
        String yaml = "id: pets\nwheel:\n  " + String.join("\n  ", table.values());
        files.put("pets.yaml", yaml.getBytes(StandardCharsets.UTF_8));
        return CampaignFile.read("pets.yaml", files);
    }

    String mistake() {
        InvalidCampaignException refusal = catchThrowableOfType(InvalidCampaignException.class, this::read);
        assertThat(refusal).as("the refusal").isNotNull();
        assertThat(refusal.mistakes()).hasSize(1);
        return refusal.mistakes().get(0);
    }
}
