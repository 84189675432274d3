package dev.luckyreward.internal.file;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises what a sheet holds beside its prizes: comments, types, totals, and formulas that have failed. */
final class RowLabels {
    /** Each locale translates these, as in #N/A and #NV, or #REF! and #BEZUG!. */
    private static final Pattern ERROR =
            Pattern.compile("#[¡¿]?\\p{Lu}[\\p{Lu}/0_. ]{1,20}[!?]|#(\\p{Lu}/\\p{Lu}|NV)|(Err|Fehler):\\d{3}");

    private static final Pattern COMMENT = Pattern.compile("(?s)(#+\\s|//).*");
    private static final Pattern TYPE = Pattern.compile(
            "(?i)u?(int|integer|long|short|float|double|decimal|number|numeric|real|percent|string|str|text)\\d{0,2}");
    private static final Pattern NOTHING = Pattern.compile("nothing|none|null|empty|blank|miss|lose|tryagain|thanks"
            + "|no(prize|reward|drop|item|win|luck)|niete|nada|rien|[谢謝]{2}.*|未中奖|[无無空]|ハズレ|はずれ|꽝");
    private static final String SUM =
            "totals?|totale|totaal|subtotals?|sum|summe|somme|suma|gesamt|razem|toplam|итого|всего";
    private static final String SIGNS = "合计|总计|合計|總計|小计|小計|总和|总权重|합계|총합|소계";
    private static final String OTHER =
            "grand|of|all|weights?|chances?|probability|probabilities|rates?|odds|gewicht|权重|概率|[\\p{Z}\\p{P}]";
    private static final Pattern TOTAL =
            Pattern.compile("(?iu)(%3$s){0,9}(%1$s|%2$s)(%1$s|%3$s){0,9}".formatted(SUM, SIGNS, OTHER));
    private static final Pattern MENTIONS_TOTAL = Pattern.compile("(?iu)(^|\\p{Z})(" + SUM + ")($|[\\p{Z}:])|" + SIGNS);

    private RowLabels() {}

    static void refuseError(String cell) {
        if (ERROR.matcher(cell).matches()) {
            throw new IllegalArgumentException("which is a spreadsheet's error. Repair the formula, or delete the row");
        }
    }

    static boolean isBlank(String cell) {
        return cell.isEmpty() || COMMENT.matcher(cell).matches();
    }

    /** A comment, or a row of types. A comment's own commas can put text in the weight's column, but never a weight. */
    static boolean isNote(SheetRows.Row row, String weight) {
        List<String> filled = row.filled().toList();
        boolean isComment = COMMENT.matcher(filled.get(0)).matches()
                || (filled.size() == 1 && filled.get(0).startsWith("#"));
        return TYPE.matcher(weight).matches()
                || (isComment
                        && filled.stream().noneMatch(ERROR.asMatchPredicate())
                        && !weight.matches("(?i)[\\d.,].*|rest"));
    }

    /** Whether the label can only be that of a total, as "Total" and "Sum of weights" are. */
    static boolean isTotal(String label) {
        return TOTAL.matcher(label).matches();
    }

    static boolean isNothing(String name) {
        return NOTHING.matcher(Spelling.plain(name)).matches();
    }

    /** Why the row with this id may be no prize. A table that lists rows to skip is trusted with "Total Recall". */
    static Optional<String> doubt(String id, Section table) {
        if (id.matches("\\d[.,]\\d+E\\+\\d\\d")) {
            return Optional.of(
                    "the spreadsheet has rounded this id. Format the column as text, and enter the ids again");
        }
        boolean isTotal =
                isTotal(id) || (!table.has("skip") && MENTIONS_TOTAL.matcher(id).find());
        return Optional.of(id)
                .filter(label -> isTotal || COMMENT.matcher(id).matches())
                .map(label -> "the row " + FileMistakes.quote(id) + " looks like a " + (isTotal ? "total" : "comment")
                        + ". Add " + Remedy.line(table, "skip", List.of(id)) + " to the table to leave it out"
                        + (isTotal && !isTotal(id) ? ", or `skip: []` if it is a prize" : ""));
    }
}
