package dev.luckyreward.internal.file;

import static dev.luckyreward.internal.file.SheetFiles.sheet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.campaign.InvalidCampaignException;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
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

    @Test
    void closingAQuoteThatTheLastRowLeftOpenGivesTheVersionThatWasStored() {
        assertThat(sheet("id,weight,name / a,1,\"Cat").mistake()).startsWith("pets.csv:2:3: the quote that opens");

        assertThat(new TreeMap<>(sheet("id,weight,name / a,1,\"Cat\"").read().definition()))
                .hasToString("{calendar.cycle.kind=NONE, display:a\tname=Cat, effectiveAt=1970-01-01T00:00:00Z, "
                        + "reward:a=ASSET 1 1 a, weight:a=1, wheel[0]=a}");
    }
}
