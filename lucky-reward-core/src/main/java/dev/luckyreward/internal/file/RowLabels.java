package dev.luckyreward.internal.file;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a sheet holds beside its prizes: comments, types, totals, and formulas that have failed. */
final class RowLabels {
    /** Each locale translates these, as in #N/A and #NV, or #REF! and #BEZUG!. */
    static final Pattern ERROR =
            Pattern.compile("#[¡¿]?\\p{Lu}[\\p{Lu}/0_. ]{1,20}[!?]|#(\\p{Lu}/\\p{Lu}|NV)|(Err|Fehler):\\d{3}");

    static final String COMMENT = "(?s)(#+\\s|//).*";
    private static final Pattern NOTHING =
            Pattern.compile("(nothing|none|null|empty|blank|miss|lose|tryagain|thanks|betterluck.*"
                    + "|no(prize|reward|drop|item|win|luck)|niete|nada|rien|[谢謝]{2}.*|未中奖|[无無空]|ハズレ|外れ|はずれ|꽝)[!！.。]*");
    private static final Pattern TYPE = Pattern.compile(
            "(?i)u?(int|integer|long|short|float|double|decimal|number|numeric|real|percent|string|str|text)\\d{0,2}");
    private static final String SUM =
            "totals?|totale|totaal|subtotals?|sum|summe|somme|suma|gesamt|razem|toplam|итого|всего";
    private static final String SIGNS = "合计|总计|合計|總計|小计|小計|总和|总权重|합계|총합|소계";
    private static final String OTHER =
            "grand|of|all|weights?|chances?|probability|probabilities|rates?|odds|gewicht|权重|概率|[\\p{Z}\\p{P}]";

    /** A label that can only be that of a total, such as "Total" or "Sum of weights". */
    static final Pattern TOTAL =
            Pattern.compile("(?iu)(%3$s){0,9}(%1$s|%2$s)(%1$s|%3$s){0,9}".formatted(SUM, SIGNS, OTHER));

    private static final Pattern MENTIONS_TOTAL =
            Pattern.compile("(?iu)(^|\\p{Z})(" + SUM + ")($|[\\p{Z}:(])|" + SIGNS + "|^(all|[計计계]|[汇匯彙][总總])$");

    private RowLabels() {}

    static boolean isNothing(String label) {
        return NOTHING.matcher(Spelling.plain(label)).matches();
    }

    static boolean mayBeTotal(String id, Stream<String> names) {
        return MENTIONS_TOTAL.matcher(id).find() || names.anyMatch(TOTAL.asMatchPredicate());
    }

    /** A comment, or a row of types. A comment's own commas can put text in the weight's column, but a row with a weight or a tier may be a prize. */
    static boolean isNote(List<String> filled, String weight, String tier) {
        boolean isComment = filled.size() == 1 && filled.get(0).matches("(?s)(#|```).*");
        isComment |= filled.get(0).matches(COMMENT) && !weight.matches("(?i)[\\d.,].*|rest") && tier.isEmpty();
        boolean isTypes = TYPE.matcher(weight).matches()
                || (filled.size() > 1 && filled.stream().allMatch(TYPE.asMatchPredicate()));
        return isTypes || (isComment && filled.stream().noneMatch(ERROR.asMatchPredicate()));
    }
}
