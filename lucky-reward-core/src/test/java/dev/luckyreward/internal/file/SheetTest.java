package dev.luckyreward.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
    private static final String PLAIN = "{csv: pets.csv}";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,weight\ncat,0.5\n狗,1234.25\n",
                "\uFEFFid,weight\r\ncat,0.5\r\n狗,\"1,234.25\"",
                "ID ; Weight \n cat ;0,5\n狗;1.234,25\n",
                "id\tweight\rcat\t0,50\r狗\t1\u202F234,25\r",
                "sep=;\nid;weight\ncat;0.5\n狗;1'234.25\n",
                "\"id\",\"weight\"\n\"cat\",\"0,5\"\n\"狗\",\"1234,25\"\n",
                "Pet rates; final,,\n,,\n,id,weight\n,string,float\n# from the old event,,\n,cat,5E-01\n,,\n,狗,1234.25\n,Total,1234.75\n\n",
                "```csv\nid,weight,Remarks\ncat,0.5,\n狗,1234.25,\n```\n",
                "weight,id,stock,\n0.5,cat,null,\n1234.25,狗\n"
            })
    void aSheetIsTheSameHoweverItWasSaved(String sheet) {
        assertThat(read(PLAIN, sheet))
                .containsExactly(
                        Prize.of("cat", 2, Reward.asset("cat", 1)), Prize.of("狗", 4_937, Reward.asset("狗", 1)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "6.66717 93.33285 | 222239 3111095",
                "1.30% 98.7% | 13 987",
                "33.3% 33.3% 33.3% | 1 1 1",
                "1,250% 98,75% | 1 79",
                "1/381 rest 0 | 1 380 0",
                "1/3 50% REST | 2 3 1",
                "1/2.5 3/5 | 2 3",
                "1,000 500 2,345 1,000,000 | 1000 500 2345 1000000",
                "1.234 0.5 | 617 250",
                "1,250 0,750 | 5 3",
                "1,00,000 1,234 | 100000 1234",
                "10 20 | 10 20"
            })
    void weightsAreKeptExactly(String written, String whole) {
        assertThat(read(PLAIN, column(written)).stream().map(prize -> Long.toString(prize.weight())))
                .containsExactly(whole.split(" "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "1,000 0,5 | pets.csv:2:2: weight is '1,000', where ',' could be a decimal mark or a thousands mark",
                "1.000 0.5 | could be a decimal mark or a thousands mark",
                "1.500 20 78 | could be a decimal mark or a thousands mark",
                "1,000 500 | could be a decimal mark or a thousands mark",
                "1,500 2.500 | could be a decimal mark or a thousands mark",
                "1,234 500 | could be a decimal mark or a thousands mark",
                "56% 50% | add up to 106%, not 100%",
                "13% 13% | add up to 26%, not 100%",
                "33.30% 33.30% 33.30% | add up to 99.9%",
                "33% 33% 33% | add up to 99%",
                "1/3 1/3 | add up to 66.6666666667%",
                "60% 50% rest | which leaves no rest",
                "50% rest rest | pets.csv:4:2: only one prize can take the rest",
                "50% 50 | pets.csv:3:2: this weight is a plain number",
                "33.3333333333333 1 | Round them to fewer digits",
                "1/0 1 | divides by zero",
                "-1 2 | must not be negative",
                "1.2.3 1 | must be a number",
                "#DIV/0! 1 | Repair the formula"
            })
    void weightsThatAreWrongOrAmbiguousAreRefused(String written, String message) {
        assertRefused(PLAIN, column(written), message);
    }

    @Test
    void columnsCanHaveOtherHeadersAndBeForDisplay() {
        List<Prize> prizes = read(
                "{csv: pets.csv, columns: {id: Name, weight: 'Probability, base'}, display: [Icon URL], outOf: sum}",
                "Name,\"Probability, base\",Icon URL,Stock,Fall back\n1234567890123456,1,\"a,\"\"b\"\".png\",\"1,000\",007\n007,3,,,\n");

        assertThat(prizes)
                .containsExactly(
                        Prize.of("1234567890123456", 1, Reward.asset("1234567890123456", 1))
                                .stock(1_000)
                                .fallback("007")
                                .display("iconurl", "a,\"b\".png"),
                        Prize.of("007", 3, Reward.asset("007", 1)));
    }

    @Test
    void rewardsComeFromTheirColumns() {
        assertThat(
                        read(
                                "{csv: pets.csv, noReward: [c]}",
                                "id;weight;asset;amount;progress;spins;assets\na;1;gem;1.500;;0;\nb;1;;;20~60;1;gem: 5, gold: 50-150\nc;9;;;;;\n"))
                .extracting(Prize::reward)
                .containsExactly(
                        Reward.asset("gem", 1_500),
                        Reward.bundle(
                                Reward.progress(20, 60),
                                Reward.spins(1),
                                Reward.asset("gem", 5),
                                Reward.asset("gold", 50, 150)),
                        Reward.nothing());
        assertThat(read(PLAIN, "id,weight,amount\ngem,1,5.00\n"))
                .extracting(Prize::reward)
                .containsExactly(Reward.asset("gem", 5));
    }

    @Test
    void whatWouldBeMisreadIsRefusedWithItsCauseAndRemedy() {
        assertRefused(PLAIN, "id,weight,stok\na,1,5\n", "`columns: {stock: stok}`");
        assertRefused(PLAIN, "id,weight,Stock (pcs)\na,1,5\n", "`columns: {stock: Stock (pcs)}`");
        assertRefused(PLAIN, "id,weight,Weight\na,1,5\n", "pets.csv:1:3: the header 'Weight' is repeated");
        assertRefused(PLAIN, "id,weight\na,1\n\na,2\n", "pets.csv:4:1: prize 'a' is repeated");
        assertRefused(PLAIN, "id,weight\na,0,5\nb,1\n", "pets.csv:2:3: this row has more cells than the header");
        assertRefused(PLAIN, "id,weight\n1.23457E+15,1\n", "Format the column as text");
        assertRefused(
                PLAIN, "id,weight,asset\na,1,1.23457E+15\n", "pets.csv:2:3: asset is '1.23457E+15', which is rounded");
        assertRefused(PLAIN, "id,weight,progress\na,1,20-Jun\n", "write it as 20~60");
        assertRefused(PLAIN, "id,weight\na,\n", "pets.csv:2:1: a prize needs 'weight'");
        assertRefused(PLAIN, "id,weight,asset,amount\na,1,gem,\n", "both an asset and an amount");
        assertRefused(PLAIN, "id,weight,name\na,1,\"Cat\nb,1,Dog\n", "pets.csv:2:3: the quote that opens this cell");
        assertRefused(PLAIN, "Name,Probability\na,1\n", "columns: {id: Name, weight: Probability}");
        assertRefused(
                "{csv: pets.csv, columns: {stock: Stocks}}",
                "id,weight,Stock\na,1,1\n",
                "has no column 'Stocks'. Did you mean 'Stock'?");
        assertRefused(PLAIN, "\n,,\n", "it is empty");
        assertRefused(PLAIN, "id,weight,amount\na,1,0\n", "`noReward: [a]`");
        assertRefused(PLAIN, "pool_id,item_id,ratio\np,a,1\n", "`columns: {id: item_id, weight: ratio}`");
        assertRefused("{csv: cats.csv}", "", "not among the files given");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "GBK", "EUC-KR"})
    void aSheetThatIsNotUtf8IsRefusedWithTheRemedy(String charset) {
        assertThatThrownBy(() -> read(PLAIN, "id,weight\n金狗,1\n".getBytes(Charset.forName(charset))))
                .hasMessageContainingAll("not UTF-8", "choose CSV UTF-8");
    }

    @Test
    void twentyThousandPrizesAreReadAndMoreAreRefused() {
        assertThat(read(PLAIN, column("0.005% ".repeat(20_000).strip()))).hasSize(20_000);
        assertRefused(PLAIN, column("1 ".repeat(20_001).strip()), "more than 20000 prizes");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "id,weight/a,1.500/b,20/c,78 | pets.csv:2:2: weight is '1.500', where '.' could be a decimal mark",
                "id;weight/a;1,500/b;20 | could be a decimal mark",
                "id,weight,amount/a,1,5.000/b,1,20 | amount is '5.000'",
                "id;weight;amount/a;0,5;1,000/b;99,5;5,000 | pets.csv:2:3: amount is '1,000'",
                "id,weight,amount/a,0.5,1.000/b,99.5,5.000 | amount is '1.000'",
                "weight,id/90,a/#REF!,b | pets.csv:3:1: weight is '#REF!', which is a spreadsheet's error",
                "weight,id/90,a/###,b | weight is '###'",
                "id,weight/a,90/#NV,#NV | id is '#NV', which is a spreadsheet's error",
                "id,weight/a,90/#NAME?, | id is '#NAME?'",
                "id,weight,asset/a,90,Err:502 | asset is 'Err:502'",
                "icon,id,weight/#fff,a,9/#f00,b,l0 | weight is 'l0'",
                "icon,id,weight/#fff,a,9/#f00,b, | a prize needs 'weight'",
                "id,weight/a,9/# b,1 | looks like a comment",
                "id,weight/Total,100/a,90/b,10 | pets.csv:2:1: the row 'Total' looks like a total",
                "id,weight/a,90/Subtotal,90/b,10/Total,100 | the row 'Subtotal' looks like a total",
                "id,weight/a,90/b,10/Total of pets,100 | the row 'Total of pets' looks like a total",
                "id,weight,Total stock,fallback/a,1,5,b/b,10,, | nothing says what is under 'Total stock'",
                "id,weight,dailyCap/a,1,5 | nothing says what is under 'dailyCap'",
                "id,weight,Gem amount/a,1,5 | nothing says what is under 'Gem amount'",
                "id,weight,Bestand,fallback/a,1,5,b/b,10,, | pets.csv:1:3: nothing says what is under 'Bestand'"
            })
    void whatCouldBeReadAsSomethingElseIsRefused(String rows, String message) {
        assertRefused(PLAIN, rows.replace('/', '\n'), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"#DIV/0!,jackpot", "#N/A,#N/A"})
    void aRowWithASpreadsheetsErrorIsNoComment(String row) {
        assertRefused(PLAIN, "weight,id\n90,coin\n" + row + "\n10,gem\n", "pets.csv:3:1: weight is '#");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Total weight,100",
                "TOTAL (%),100",
                "Sum of weights:,100",
                "Gesamtgewicht,100",
                "权重合计,100",
                "# old, do not use",
                "//note,"
            })
    void aLastRowThatIsATotalOrACommentIsNoPrize(String row) {
        assertThat(read(PLAIN, "id,weight\ntotal_recall,90\nsummer hat,10\n" + row))
                .extracting(Prize::id)
                .containsExactly("total_recall", "summer hat");
    }

    @Test
    void thousandsMarksThatFitTheSeparatorAreRead() {
        assertThat(read(PLAIN, "id;weight;amount;display.stock\na;1,30%;1.500;few\nb;98,70%;20;\n"))
                .containsExactly(
                        Prize.of("a", 13, Reward.asset("a", 1_500)).display("stock", "few"),
                        Prize.of("b", 987, Reward.asset("b", 20)));
        assertThat(read(PLAIN, "id,weight\na,\"1,500\"\nb,20\n"))
                .extracting(Prize::weight)
                .containsExactly(1_500L, 20L);
    }

    private static String column(String weights) {
        List<String> each = List.of(weights.split(" "));
        return IntStream.range(0, each.size())
                .mapToObj(i -> "p" + i + "\t" + each.get(i))
                .collect(Collectors.joining("\n", "id\tweight\n", ""));
    }

    private static void assertRefused(String wheel, String sheet, String message) {
        assertThatThrownBy(() -> read(wheel, sheet))
                .isInstanceOf(InvalidCampaignException.class)
                .hasMessageContaining(message);
    }

    private static List<Prize> read(String wheel, String sheet) {
        return read(wheel, sheet.getBytes(StandardCharsets.UTF_8));
    }

    private static List<Prize> read(String wheel, byte[] sheet) {
        return CampaignFile.read(
                        "pets.yaml",
                        Map.of(
                                "pets.yaml",
                                ("id: pets\nwheel: " + wheel).getBytes(StandardCharsets.UTF_8),
                                "pets.csv",
                                sheet))
                .prizes();
    }
}
