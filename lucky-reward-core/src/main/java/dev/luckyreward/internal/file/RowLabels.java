package dev.luckyreward.internal.file;

import java.util.List;
import java.util.regex.Pattern;

/** Recognises what a sheet holds beside its prizes: comments, totals, and formulas that have failed. */
final class RowLabels {
    /** Each locale translates these, as in #N/A and #NV, or #REF! and #BEZUG!. */
    private static final Pattern ERROR =
            Pattern.compile("#[¡¿]?\\p{Lu}[\\p{Lu}/0_. ]{1,20}[!?]|#(\\p{Lu}/\\p{Lu}|NV)|(Err|Fehler):\\d{3}");

    private static final Pattern COMMENT_WITH_TEXT = Pattern.compile("(?s)(#+\\s|//).*");
    private static final String TOTAL_WORDS =
            "totals?|totale|totaal|subtotals?|sum|summe|somme|suma|gesamt|razem|toplam|итого|всего";
    private static final String TOTAL_SIGNS = "合计|总计|合計|總計|小计|小計|总和|总权重|합계|총합|소계";
    private static final String OTHER_WORDS =
            "grand|of|all|weights?|chances?|probability|probabilities|rates?|odds|gewicht|权重|概率|[\\p{Z}\\p{P}]";

    /** Matches any label that is made of these words alone. */
    private static final Pattern ONLY_TOTAL = Pattern.compile("(?iu)(" + OTHER_WORDS + "){0,9}(" + TOTAL_WORDS + "|"
            + TOTAL_SIGNS + ")(" + TOTAL_WORDS + "|" + OTHER_WORDS + "){0,9}");

    private static final Pattern MENTIONS_TOTAL =
            Pattern.compile("(?iu)(^|\\p{Z})(" + TOTAL_WORDS + ")($|[\\p{Z}:])|" + TOTAL_SIGNS);

    private RowLabels() {}

    static boolean isError(String cell) {
        return ERROR.matcher(cell).matches();
    }

    /** Whether the text starts as only a comment does. An id or a colour can start with a bare '#' too. */
    static boolean isCommentText(String cell) {
        return COMMENT_WITH_TEXT.matcher(cell).matches();
    }

    /** A comment's own commas can put text in the weight's column, but never a weight. */
    static boolean isComment(List<String> cells, String weight) {
        List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
        if (filled.isEmpty() || filled.stream().anyMatch(RowLabels::isError) || weight.matches("(?i)[\\d.,].*|rest")) {
            return false;
        }
        return isCommentText(filled.get(0))
                || (filled.size() == 1 && filled.get(0).startsWith("#"));
    }

    /** Whether the label can only be that of a total, as "Total" and "Sum of weights" are. */
    static boolean isTotal(String label) {
        return ONLY_TOTAL.matcher(label).matches();
    }

    static boolean mayBeTotal(String label) {
        return isTotal(label) || MENTIONS_TOTAL.matcher(label).find();
    }
}
