package dev.luckyreward.internal.file;

import static dev.luckyreward.internal.file.SheetFiles.sheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.settings.Changes;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Unique prizes, tiers' fallbacks and conversions in files and sheets. */
class UniqueFileTest {
    private static final Prize CAT = Prize.of("cat", 1, Reward.asset("cat", 1));
    private static final Prize DOG = Prize.of("dog", 1, Reward.asset("dog", 1));
    private static final Prize FLEA = Prize.of("flea", 1, Reward.asset("flea", 1));
    private static final Reward CHANGE = Reward.bundle(Reward.asset("dust", 20, 30), Reward.asset("coin", 1));
    private static final Campaign PETS = pets(CHANGE);

    @Test
    void aSheetHasAColumnForEach() {
        Campaign read = sheet(
                        "id,tier,Unique,Convert after,Convert to / cat,top,TRUE,, / dog,low,FALSE,7,\"dust: 20-30, coin: 1\" / flea,low,,,")
                .with("tiers: [{id: top, weight: 1, fallback: flea}, {id: low, weight: 9}]")
                .read();

        assertThat(read.definition()).isEqualTo(PETS.definition());
    }

    @Test
    void aWrittenFileReadsBackTheSame() {
        byte[] written = CampaignFile.toYaml(PETS).getBytes(StandardCharsets.UTF_8);

        assertThat(CampaignFile.read("pets.yaml", Map.of("pets.yaml", written)).definition())
                .isEqualTo(PETS.definition());
    }

    @Test
    void aColumnThatIsListedAsShownOrIgnoredStaysSo() {
        String rows = "id,weight,Unique,ConvertTo / cat,1,yes,dust / dog,1,no,dust";

        Prize cat = sheet(rows)
                .with("display: [Unique]", "ignore: [ConvertTo]")
                .read()
                .wheel()
                .prize("cat");

        assertThat(cat).isEqualTo(CAT.display("unique", "yes"));
    }

    @Test
    void oneSheetCanHoldTheTreeWithItsFallbacks() {
        Campaign read = sheet(
                        "id,tier,weight,unique,fallback / top,all,1,FALSE,flea / low,all,9,FALSE, / cat,top,1,TRUE, / flea,low,1,FALSE,")
                .with("top: all")
                .read();

        assertThat(read.wheel().tiers().get(0).fallback()).isEqualTo("flea");
    }

    @Test
    void aReviewNamesAChangedConversionAsSuch() {
        assertThat(Changes.between(PETS, pets(Reward.asset("dust", 9))))
                .singleElement()
                .asString()
                .contains("converted reward of prize 'dog'", "{coin: 1, dust: 20-30}", "{dust: 9}");
    }

    private static Campaign pets(Reward converted) {
        return Campaign.builder("pets")
                .wheel(Wheel.of(
                                CAT.tier("top").unique(),
                                DOG.tier("low").convertAfter(7).convertTo(converted),
                                FLEA.tier("low"))
                        .tiers(Tier.of("top", 1).fallback("flea"), Tier.of("low", 9)))
                .build();
    }
}
