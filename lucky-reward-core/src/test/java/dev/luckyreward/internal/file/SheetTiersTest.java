package dev.luckyreward.internal.file;

import static dev.luckyreward.internal.file.SheetFiles.sheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.Tier;
import dev.luckyreward.internal.rules.DrawOdds;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SheetTiersTest {
    private static final String ITEMS = "id,tier,weight / hero,five,1 / mage,five,2 / sword,four,7 / dust,three,1";
    private static final List<String> CHANCES = List.of("hero 1/500", "mage 1/250", "sword 51/1000", "dust 943/1000");
    private static final String TREE =
            "Group,Item,weight,amount / 2000,gem,1,5 / 1000,2000,30,1 / 1000,3000,70, / 2000,2100,2,0 / "
                    + "2100,crown,1,1 / 3000,coin,1,9 / 9000,old,#REF!,1 / ,1000,,";

    @Test
    void tiersWrittenInTheFileHoldASheetsPrizes() {
        assertThat(chances(sheet(ITEMS).with("tiers: {five: 0.6%, four: 5.1%, three: rest}")))
                .isEqualTo(CHANCES);
    }

    @Test
    void tiersAreASheetOfTheirOwnThatIsReadLikeAnyOther() {
        SheetFiles files = sheet(ITEMS.replace("tier", "Rarity"))
                .and(
                        "rarities.csv",
                        "Banner;Rarity;Chance (%);Name / a;five;0,6;Gold / a;four;5,1;Violet / a;three;;Blue / b;five;100;Gold")
                .with(
                        "tiers: {csv: rarities.csv, columns: {id: Rarity, weight: Chance (%)}, where: {Banner: a}, rest: three}");

        assertThat(chances(files.taking("columns: {tier: Rarity}"))).isEqualTo(CHANCES);
    }

    @Test
    void aMistakeInTheTiersSheetIsReportedThere() {
        SheetFiles files = sheet(ITEMS).with("tiers: {csv: rarities.csv}");

        assertThat(files.and("rarities.csv", "id,weight / five,0.6% / four,5.1% / three,90%")
                        .mistake())
                .contains("rarities.csv:2:2", "95.7%", "`rest: three`")
                .doesNotContain("nothing");
        assertThat(files.and("rarities.csv", "id,weight,Pity / five,1,90 / four,1, / three,1,")
                        .mistake())
                .contains("rarities.csv:1:3", "`ignore: [Pity]`");
        assertThat(files.and("rarities.csv", "id,weight / five,1 / four,1 / three,1 / two,1")
                        .mistake())
                .contains("rarities.csv:5:2", "nothing is in it");
        assertThat(files.and("rarities.csv", "id,weight / five,1 / four,1").mistake())
                .contains("pets.csv:5:2", "'three'");
    }

    @Test
    void prizesWithNoColumnOfWeightsShareTheirTierEqually() {
        assertThat(chances(sheet("id,tier / a,top / b,top / c,low").with("tiers: {top: 10%, low: rest}")))
                .containsExactly("a 1/20", "b 1/20", "c 9/10");
    }

    @Test
    void aSheetWithNoWeightsLosesItsTypesAndCommentsButNoPrize() {
        SheetFiles files = sheet("name,id,tier / string,string,string / # New / # 1 Fan,fan,top / Coin,coin,low");

        assertThat(chances(files.with("tiers: {top: 10%, low: rest}"))).containsExactly("fan 1/10", "coin 9/10");
    }

    @Test
    void outOfSpeaksOfThePrizesAndNeverRescalesTiersThatAreWrittenOut() {
        SheetFiles files = sheet("id,tier,weight / a,top,5% / b,low,90%").with("outOf: sum");

        assertThat(files.with("tiers: {top: 10%, low: 50%}").mistake())
                .contains("the chances add up to 60%, not 100%")
                .doesNotContain("outOf");
        assertThat(files.with("tiers: {top: 10, low: rest}").mistake())
                .contains("as percentages")
                .doesNotContain("outOf");
    }

    @Test
    void chancesAddUpWithinEachTier() {
        SheetFiles files =
                sheet("id,tier,weight / a,top,10% / b,top,20% / c,low,1").with("tiers: {top: 1, low: 1}");

        assertThat(chances(files.taking("rest: {id: nothing, tier: top}")))
                .containsExactly("a 1/20", "b 1/10", "c 1/2", "nothing 7/20");
    }

    @Test
    void oneSheetHoldsTheTreeAndRowsThatTheTopDoesNotLeadToAreLeftOut() {
        SheetFiles files = sheet(TREE).with("top: 1000").taking("columns: {id: Item, tier: Group}");

        assertThat(chances(files)).containsExactly("gem 1/10", "crown 1/5", "coin 7/10");
        assertThat(files.read().wheel().tiers())
                .containsExactly(
                        Tier.of("2000", 30),
                        Tier.of("3000", 70),
                        Tier.of("2100", 2).in("2000"));
        assertThat(chances(files.with("top: 2000"))).containsExactly("gem 1/3", "crown 2/3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "b,a,1,, / c,b,1,, / b,c,1,, | pets.csv:4:1: tier 'b' is inside itself",
                "b,a,1,, / a,b,1,, | pets.csv:3:1: tier 'a' is inside itself",
                "b,a,1,, / c,,1,, | pets.csv:3:2: this cell is empty, as if merged",
                "b,a,1,1, / c,#N/A,1,1, | pets.csv:3:2: this cell is '#N/A', which is a spreadsheet's error",
                "SSR,a,1,, / c,ssr,1,, | pets.csv:3:2: no row is called 'ssr'. Did you mean 'SSR'?",
                "five,a,1,, / b,five,1,1, / c,fiev,1,1, | pets.csv:4:2: no row is called 'fiev'. Did you mean 'five'?",
                "b,a,1,1, / c,c,1,, / d,c,1,1, | pets.csv:3:1: tier 'c' is inside itself",
                "b,x,1,, | no row of the sheet is in the tier 'a'",
                "b,a,1,3, / c,b,1,1, | pets.csv:2:4: 'amount' is not a key of a tier",
                "b,a,1,,5 / c,b,1,1, | pets.csv:2:5: 'stock' is not a key of a tier"
            })
    void aTreeThatCannotBeDrawnFromIsRefused(String rows, String message) {
        assertThat(sheet("id,tier,weight,amount,stock / " + rows).with("top: a").mistake())
                .contains(message);
    }

    @Test
    void aTierWhoseRowsAreAllLeftOutDoesNotBecomeAPrize() {
        SheetFiles files = sheet("id,tier,weight / five,a,3 / three,a,97 / hero,five,1 / dust,three,1");

        assertThat(files.with("top: a", "skip: [hero]").mistake()).contains("'five'", "nothing is in it");
    }

    private static List<String> chances(SheetFiles files) {
        return DrawOdds.base(files.read().wheel()).prizes().stream()
                .map(line -> line.prize().id() + " " + line.chance())
                .toList();
    }
}
