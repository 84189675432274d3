package dev.luckyreward.internal.file;

import static dev.luckyreward.internal.file.SheetFiles.sheet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.campaign.InvalidCampaignException;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class SheetUpgradeTest {
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "sheets-of-0.2.0.txt", delimiter = '|')
    void theChangelogsStepGivesTheVersionThatWasStored(
            String kind, String table, String step, String rows, String stored) {
        SheetFiles files = table.equals("-") ? sheet(rows) : sheet(rows).with(table);
        assertThatThrownBy(files::read).as(kind).isInstanceOf(InvalidCampaignException.class);

        assertThat(new TreeMap<>(files.with(step.split(" / ", -1)).read().definition()))
                .hasToString(stored);
    }
}
