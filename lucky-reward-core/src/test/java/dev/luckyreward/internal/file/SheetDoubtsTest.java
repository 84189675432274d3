package dev.luckyreward.internal.file;

import static dev.luckyreward.internal.file.SheetFiles.sheet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a sheet leaves in doubt is refused, and pasting a line of the message settles it. */
class SheetDoubtsTest {
    @ParameterizedTest
    @ValueSource(strings = {"count", "num", "value", "数量", "Quantity"})
    void anAmountUnderAnotherHeaderIsAskedAbout(String header) {
        SheetFiles files = sheet("id,weight," + header + " / gold,1,500");

        assertThat(files.mistake()).startsWith("pets.csv:1:3: nothing says what is under '" + header + "'");
        assertThat(rewards(files.taking("columns: {amount: " + header + "}")))
                .containsExactly(Reward.asset("gold", 500));
    }

    @ParameterizedTest
    @ValueSource(strings = {"min,max", "MinAmount,MaxAmount", "count_min,count_max"})
    void aMinimumAndAMaximumMakeARange(String headers) {
        SheetFiles files = sheet("id,weight," + headers + " / gold,1,50,\"1,500\" / gem,1,2,2 / key,1,3,");

        assertThat(rewards(files.taking("columns: {amount: [" + headers.replace(",", ", ") + "]}")))
                .containsExactly(Reward.asset("gold", 50, 1_500), Reward.asset("gem", 2), Reward.asset("key", 3));
        assertThat(files.and("pets.csv", "id,weight," + headers + " / gold,1,,9")
                        .mistake())
                .contains("a whole number or a range");
    }

    @Test
    void anItemAndItsCountAreAskedAbout() {
        assertThat(rewards(sheet("id,weight,ItemId,ItemCount / 1,1,gold,500")
                        .taking("columns: {asset: ItemId, amount: ItemCount}")))
                .containsExactly(Reward.asset("gold", 500));
        assertThat(rewards(sheet("ItemId,ItemCount,Rate / gold,500,100")
                        .taking("columns: {id: ItemId, weight: Rate, amount: ItemCount}")))
                .containsExactly(Reward.asset("gold", 500));
    }

    @Test
    void aStockUnderAnotherHeaderIsAskedAbout() {
        assertThat(sheet("id,weight,库存 / crown,1,3").mistake()).contains("`columns: {stock: 库存}`");
        assertThat(sheet("id,weight,库存,fallback / crown,1,3,coin / coin,9,,")
                        .taking("columns: {stock: 库存}")
                        .read()
                        .prizes())
                .extracting(Prize::stock)
                .containsExactly(3L, null);
    }

    @Test
    void columnsThatCannotMatterNeedNoListing() {
        assertThat(prize(sheet("id,weight,Name,name_ko,icon,Rarity,notes / cat,1,Cat,고양이,c.png,5,old"))
                        .display())
                .isEqualTo(Map.of("name", "Cat", "nameko", "고양이", "icon", "c.png", "rarity", "5", "notes", "old"));
    }

    @Test
    void anOfferedLineKeepsWhatTheTableHasAndQuotesWhatYamlWouldMisread() {
        String rows = "Key,weight,Grade,\"Is: end, \"\"x\"\"\",count / cat,1,A,no,2";
        SheetFiles files = sheet(rows).with("columns: {id: Key}", "ignore: [Grade]");

        assertThat(prize(files.taking("columns: {id: Key, amount: count}")
                        .taking("ignore: [Grade, \"Is: end, \\\"x\\\"\"]")))
                .isEqualTo(Prize.of("cat", 1, Reward.asset("cat", 2)));
        assertThat(prize(sheet("id,weight,Grade / cat,1,A").taking("display: [Grade]"))
                        .display())
                .isEqualTo(Map.of("grade", "A"));
    }

    @Test
    void severalTablesInOneSheetAreAskedAboutAndWherePicksOne() {
        SheetFiles files = sheet("pool,id,weight / bronze,coin,90 / bronze,gem,10 / gold,crown,1 / gold,gem,#REF!");

        assertThat(files.taking("where: {pool: bronze}").read().prizes())
                .containsExactly(
                        Prize.of("coin", 90, Reward.asset("coin", 1)), Prize.of("gem", 10, Reward.asset("gem", 1)));
        assertThat(files.with("where: {pool: silver}").mistake()).contains("no row fits", "bronze, gold");
    }

    @Test
    void aMergedCellIsRefusedAlsoWhereSeveralPoolsAreChosen() {
        assertThat(sheet("pool,id,weight / bronze,coin,90 / ,gem,10 / gold,crown,1")
                        .with("where: {pool: [bronze, gold]}")
                        .mistake())
                .startsWith("pets.csv:3:1: this cell is empty, as if merged");
    }

    @Test
    void aTotalUnderAPoolOfOneRowIsNoMergedCell() {
        assertThat(weights(sheet("pool,id,weight / bronze,coin,90 / gold,crown,1 / ,Total,91")
                        .with("where: {pool: gold}")))
                .containsExactly(1L);
    }

    @Test
    void aMisspeltPoolIsRefusedAlsoBesideOneThatFits() {
        assertThat(sheet("pool,id,weight / bronze,coin,90 / gold,crown,1")
                        .with("where: {pool: [bronze, glod]}")
                        .mistake())
                .contains("no row fits 'glod'", "bronze, gold");
    }

    @Test
    void whereDropsNoRowThatMayBelong() {
        assertThat(sheet("pool,id,weight / bronze,coin,90 / ,gem,10 / gold,crown,1")
                        .with("where: {pool: bronze}")
                        .mistake())
                .startsWith("pets.csv:3:1: this cell is empty, as if merged");
        assertThat(sheet("pool,id,weight / bronze,coin,90 / #N/A,gem,10")
                        .with("where: {pool: bronze}")
                        .mistake())
                .contains("pets.csv:3:1", "a spreadsheet's error");
        assertThat(weights(
                        sheet("pool,id,weight / a,coin,90 / B,gem,10 / c,key,1").with("where: {pool: [a, b]}")))
                .containsExactly(90L, 10L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "weight | 0.01 | 0.09 | add up to 0.1, not 1 | outOf: 1",
                "chance | 0.01 | 0.09 | add up to 0.1, not 1 | outOf: 1",
                "chance | 1 | 9 | add up to 10, not 100 | outOf: 100",
                "Wahrscheinlichkeit | 1 | 9 | add up to 10, not 100 | outOf: 100",
                "Chance (%) | 1 | 9 | add up to 10, not 100 |",
                "weight | 1% | 9% | add up to 10%, not 100% |"
            })
    void chancesThatFallShortAreRefusedUntilAPrizeTakesTheRest(
            String header, String sword, String potion, String message, String outOf) {
        for (String rest : List.of("rest: {id: nothing}", "rest: potion")) {
            SheetFiles files = sheet("id," + header + " / sword," + sword + " / potion," + potion)
                    .with("columns: {weight: " + header + "}");
            assertThat(files.mistake()).contains(message);

            assertThat((outOf == null ? files.taking(rest) : files.taking(outOf, rest))
                            .read()
                            .prizes())
                    .extracting(Prize::weight, Prize::reward)
                    .isEqualTo(
                            rest.endsWith("potion")
                                    ? List.of(
                                            tuple(1L, Reward.asset("sword", 1)), tuple(99L, Reward.asset("potion", 1)))
                                    : List.of(
                                            tuple(1L, Reward.asset("sword", 1)),
                                            tuple(9L, Reward.asset("potion", 1)),
                                            tuple(90L, Reward.nothing())));
        }
    }

    @ParameterizedTest
    @CsvSource({"概率(万分比),10000", "Drop ‰,1000"})
    void aHeaderCanNameTheWhole(String header, long whole) {
        SheetFiles files = sheet("id," + header + " / a,10 / b,90").with("columns: {weight: " + header + "}");

        assertThat(weights(files.taking("rest: {id: nothing}"))).containsExactly(10L, 90L, whole - 100);
    }

    @Test
    void theRestNeedsAWholeAndARowThatExists() {
        assertThat(weights(sheet("id,weight / a,0.3 / b,rest").taking("outOf: 1")))
                .containsExactly(3L, 7L);
        assertThat(weights(sheet("id,weight / a,0.3 / b,rest").with("outOf: 100")))
                .containsExactly(3L, 997L);
        assertThat(weights(sheet("id,weight / a,1%").with("rest: miss").taking("rest: {id: miss}")))
                .containsExactly(1L, 99L);
    }

    @ParameterizedTest
    @CsvSource({"weight,0.25,0.75", "chance,0.25,0.75", "Chance (%),25,75", "Drop rate,2500,7500", "weight,0.5,1.5"})
    void chancesThatAddUpAreRead(String header, String first, String second) {
        List<Long> weights = weights(
                sheet("id," + header + " / a," + first + " / b," + second).with("columns: {weight: " + header + "}"));

        assertThat(weights.get(1)).isEqualTo(3 * weights.get(0));
    }

    @Test
    void roundingExplainsATenthOfAPointAtMost() {
        assertThat(sheet("id,weight / a,98% / b,3%").mistake())
                .contains("add up to 101%, not 100%")
                .doesNotContain("rest");
        assertThat(sheet("id,weight / a,33.3% / b,33.3% / c,16.6% / d,16.6%").mistake())
                .contains("99.8%");
        assertThat(weights(sheet("id,weight / a,0.333 / b,0.333 / c,0.333"))).containsExactly(1L, 1L, 1L);
        assertThat(weights(sheet("id,weight / a,98% / b,3%").taking("outOf: sum")))
                .containsExactly(98L, 3L);
    }

    @Test
    void aTableThatIsWrittenOutObeysTheSameSums() {
        String table = "id: a\nwheel: {prizes: [{id: a, weight: 0.01}, {id: b, weight: 0.09}]%s}";

        assertThatThrownBy(() -> read("a.yaml", table.formatted(""))).hasMessageContainingAll("not 1.", "`outOf: sum`");
        assertThat(read("a.yaml", table.formatted(", outOf: sum")))
                .extracting(Prize::weight)
                .containsExactly(1L, 9L);
        assertThat(read("a.yaml", table.formatted(", outOf: 1, rest: {id: c}")))
                .extracting(Prize::weight)
                .containsExactly(1L, 9L, 90L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,weight,spins / cat,70, / again,5,1",
                "id,weight,spins / cat,70,0 / again,5,1",
                "id,weight,amount / cat,70, / gem,5,3",
                "id,weight,asset,amount / cat,70,, / gems,5,gem,3",
                "id,weight,assets / cat,70, / gems,5,gem: 3"
            })
    void aRowThatStatesNoRewardBesideRowsThatDoIsAskedAbout(String rows) {
        assertThat(prize(sheet(rows).taking("idIsAsset: true")).reward()).isEqualTo(Reward.asset("cat", 1));
        assertThat(prize(sheet(rows).taking("noReward: [cat]")).reward()).isEqualTo(Reward.nothing());
    }

    @ParameterizedTest
    @ValueSource(strings = {"nothing", "No prize", "Nothing.", "Better luck next time", "谢谢参与", "꽝"})
    void aRowThatSaysNothingIsAskedAbout(String id) {
        assertThat(rewards(sheet("id,weight / sword,1% / " + id + ",rest").taking("noReward: [" + id + "]")))
                .containsExactly(Reward.asset("sword", 1), Reward.nothing());
        assertThat(rewards(sheet("id,weight,amount / sword,1%,2 / " + id + ",rest,0")
                        .with("noReward: [" + id + "]")))
                .containsExactly(Reward.asset("sword", 2), Reward.nothing());
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", "—"})
    void aRowWhoseIdIsADashIsAskedAbout(String id) {
        assertThat(rewards(sheet("id,weight / sword,1% / " + id + ",rest").taking("noReward: [\"" + id + "\"]")))
                .containsExactly(Reward.asset("sword", 1), Reward.nothing());
    }

    @Test
    void aRowThatSaysNothingInAnyLanguagesNameIsAskedAbout() {
        assertThat(rewards(sheet("id,name_ko,weight / 1001,검,30 / 0,꽝,70").taking("noReward: [0]")))
                .containsExactly(Reward.asset("1001", 1), Reward.nothing());
    }

    @ParameterizedTest
    @ValueSource(strings = {",計,9", ",ALL,9", ",Total(check),9", "Total,3,9", "Old,#old,9", "// Old,old,9"})
    void aRowThatMayBeATotalOrCommentedOutIsAskedAbout(String row) {
        SheetFiles files = sheet("name,id,weight / Sword,sword,9 / " + row);

        assertThat(files.mistake()).contains("pets.csv:3:2", "looks like a");
        assertThat(weights(files.taking("skip: []"))).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"skip", "noReward"})
    void anIdThatNoRowHasIsRefused(String key) {
        assertThat(sheet("id,weight / sword,1 / old,1").with(key + ": [Old]").mistake())
                .contains("no row has the id 'Old'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "아이템,수량,가중치 | columns: {id: 아이템, weight: 가중치, amount: 수량}",
                "id,name,Poids | columns: {weight: Poids}",
                "weight,name,amount | columns: {id: name}",
                "weight,amount,item_code | columns: {id: item_code}"
            })
    void theLineForAMissingColumnNamesNoHeaderThatIsInUse(String header, String line) {
        assertThat(weights(sheet(header + " / 1,2,3").taking(line))).hasSize(1);
    }

    @Test
    void oneNumberShowsTheDecimalMarkOfTheOthers() {
        assertThat(weights(sheet("id;weight / a;6,66717 / b;3,315"))).containsExactly(222_239L, 110_500L);
    }

    @Test
    void aTableCanStateItsDecimalMark() {
        String rows = "id;weight / a;3,315 / b;20";

        assertThat(weights(sheet(rows).taking("decimalMark: \",\""))).containsExactly(663L, 4_000L);
        assertThat(weights(sheet(rows).taking("decimalMark: \".\""))).containsExactly(3_315L, 20L);
        assertThat(sheet("id,weight / a,1").with("decimalMark: comma").mistake())
                .contains("must be \".\" or \",\"");
    }

    @Test
    void semicolonsDoNotShowThatAPointMarksThousands() {
        String weights = "id;weight / a;1.500 / b;86";
        String amounts = "id;weight;amount / gem;1;5.000";

        assertThat(weights(sheet(weights).taking("decimalMark: \".\""))).containsExactly(3L, 172L);
        assertThat(weights(sheet(weights).taking("decimalMark: \",\""))).containsExactly(1_500L, 86L);
        assertThat(rewards(sheet(amounts).taking("decimalMark: \".\""))).containsExactly(Reward.asset("gem", 5));
        assertThat(rewards(sheet(amounts).taking("decimalMark: \",\""))).containsExactly(Reward.asset("gem", 5_000));
    }

    @Test
    void aSecondTableUnderItsOwnHeaderIsAskedAbout() {
        SheetFiles files = sheet("id,weight / coin,90 / gem,10 /  / id,weight / crown,1");

        assertThatThrownBy(files::read).hasMessageContainingAll("pets.csv:5:1", "a second header", "`skip: [id]`");
        assertThat(weights(files.with("skip: [id]"))).containsExactly(90L, 10L, 1L);
    }

    @Test
    void aNumberedRowWhoseNameSaysNothingIsAskedAbout() {
        assertThat(rewards(sheet("id,weight,name / 7,5,Sword / 0,95,Nothing").taking("noReward: [0]")))
                .containsExactly(Reward.asset("7", 1), Reward.nothing());
    }

    @Test
    void aRowOfUnitsIsToldThatItHasNoId() {
        assertThat(sheet("id,weight,asset,amount / ,1,,pcs / a,1,gem,2").mistake())
                .isEqualTo("pets.csv:2:1: a prize needs 'id'");
    }

    @Test
    void whereIsOfferedAlsoIfEachPoolHasOneRow() {
        assertThat(weights(sheet("box,id,weight / 1,coin,90 / 2,gem,10").taking("where: {box: 1}")))
                .containsExactly(90L);
    }

    @Test
    void aMaximumMayComeBeforeItsMinimum() {
        assertThat(rewards(sheet("id,weight,Max,Min / ore,1,8,2").taking("columns: {amount: [Min, Max]}")))
                .containsExactly(Reward.asset("ore", 2, 8));
    }

    @Test
    void whereReadsFullWidthDigitsAndAsksAboutAnEmptyCellBelowAnyChosenRow() {
        SheetFiles files =
                sheet("box,id,weight / 1,coin,90 / １,ore,5 / ,gem,10 / 2,key,1").with("where: {box: 1}");

        assertThat(files.mistake()).startsWith("pets.csv:4:1: this cell is empty");
        assertThat(weights(files.with("skip: [gem]"))).containsExactly(90L, 5L);
    }

    @Test
    void whereKeepsARowWhoseNumberWasSavedWithDecimals() {
        SheetFiles files = sheet("box,id,weight / 1,coin,90 / 1.0,ore,5 / 10,gem,10 / 1.5,key,1");

        assertThat(weights(files.with("where: {box: 1}"))).containsExactly(90L, 5L);
    }

    @Test
    void fullWidthDigitsAreRead() {
        assertThat(sheet("id,weight,amount / gem,２５％,１，５００ / gold,７５％,２０～６０")
                        .read()
                        .prizes())
                .containsExactly(
                        Prize.of("gem", 1, Reward.asset("gem", 1_500)),
                        Prize.of("gold", 3, Reward.asset("gold", 20, 60)));
    }

    @Test
    void aRowThatMayBeATotalIsAskedAbout() {
        assertThat(weights(sheet("id,weight / a,90 / Subtotal,90 / b,10").taking("skip: [Subtotal]")))
                .containsExactly(90L, 10L);
        assertThat(weights(sheet("id,weight / a,90 / Total Recall,10").taking("skip: []")))
                .containsExactly(90L, 10L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"504b030414000600", "d0cf11e0a1b11ae1"})
    void aWorkbookIsToldHowToSaveItself(String firstBytes) {
        byte[] yaml = "id: a\nwheel: {csv: pets.xlsx}".getBytes(StandardCharsets.UTF_8);

        assertThatThrownBy(() -> CampaignFile.read(
                        "a.yaml",
                        Map.of("a.yaml", yaml, "pets.xlsx", HexFormat.of().parseHex(firstBytes))))
                .hasMessageContainingAll("it is a workbook", "Save As > CSV UTF-8");
    }

    private static List<Prize> read(String name, String text) {
        return CampaignFile.read(name, Map.of(name, text.getBytes(StandardCharsets.UTF_8)))
                .prizes();
    }

    private static Prize prize(SheetFiles files) {
        return files.read().prizes().get(0);
    }

    private static List<Reward> rewards(SheetFiles files) {
        return files.read().prizes().stream().map(Prize::reward).toList();
    }

    private static List<Long> weights(SheetFiles files) {
        return files.read().prizes().stream().map(Prize::weight).toList();
    }
}
