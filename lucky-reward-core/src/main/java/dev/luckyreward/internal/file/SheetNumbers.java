package dev.luckyreward.internal.file;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Rewrites a sheet's numbers with a decimal point and no thousands marks. Only one such as {@code 1,000} or {@code
 * 12.345} can be read in two ways. The decimal mark that the table states decides, or else the one that the sheet shows.
 */
record SheetNumbers(char separator, Optional<String> stated, List<String> shown) {
    private static final Pattern NUMBER = Pattern.compile(
            "([.,]?\\d(?:[\\d.,]|[\\p{Z}'’](?=\\d{3}(?!\\d))){0,60}+)((?:[eE][+-]?\\d+)?(?:\\p{Z}?%)?)");
    private static final Pattern SPACING = Pattern.compile("[\\p{Z}'’]");
    private static final Pattern TWO_WAYS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern DECIMAL = Pattern.compile("\\d*[.,]\\d+");
    private static final Pattern GROUPED =
            Pattern.compile("(?!\\d*[.,]\\d+$)[1-9]\\d{0,2}([.,])(?:\\d{2,3}\\1)*\\d{3}(?:(?!\\1)[.,]\\d+)?");

    /** The decimal marks that numbers with only one reading show. A thousands mark shows the other one. */
    static List<String> shownBy(Stream<String> cells) {
        return numbers(cells)
                .filter(number -> !TWO_WAYS.matcher(number.group()).matches())
                .map(SheetNumbers::digits)
                .filter(DECIMAL.asMatchPredicate().or(GROUPED.asMatchPredicate()))
                .map(each -> mark(each).equals(".") == DECIMAL.matcher(each).matches() ? "." : ",")
                .distinct()
                .toList();
    }

    /** The rewriter for a column of whole numbers or of weights, of which perhaps only the proportions matter. */
    UnaryOperator<String> forColumn(Stream<String> cells, boolean isWhole, boolean isRelative) {
        List<String> all = numbers(cells).map(SheetNumbers::digits).toList();
        boolean alike = Stream.of("\\d*\\.\\d{3}", "\\d*,\\d{3}")
                .anyMatch(form -> all.stream().allMatch(digits -> digits.matches(form)));
        // A spreadsheet keeps a decimal's last zero only where it gives the whole column as many decimals.
        boolean hasLastZero = all.stream().filter(TWO_WAYS.asMatchPredicate()).anyMatch(each -> each.endsWith("0"));
        return cell -> NUMBER.matcher(Scalars.ascii(cell)).replaceAll(number -> {
            String digits = digits(number);
            boolean grouped = TWO_WAYS.matcher(number.group()).matches()
                    ? isThousands(mark(digits), isWhole || (hasLastZero && !alike), alike && isRelative && !isWhole)
                    : GROUPED.matcher(digits).matches();
            String plain = (grouped ? digits.replace(mark(digits), "") : digits).replace(',', '.');
            return (isWhole ? plain.replaceFirst("\\.0+$", "") : plain)
                    + SPACING.matcher(number.group(2)).replaceAll("");
        });
    }

    private boolean isThousands(String mark, boolean hasNoDecimals, boolean isSameEitherWay) {
        if (stated.isPresent() || (shown.size() == 1 && !(hasNoDecimals && shown.contains(mark)))) {
            return !stated.orElseGet(() -> shown.get(0)).equals(mark);
        }
        // Locales with a decimal point separate cells by commas, and those with a decimal comma by semicolons.
        if (shown.isEmpty() && (isSameEitherWay || (hasNoDecimals && separator == (mark.equals(",") ? ',' : ';')))) {
            return true;
        }
        throw new IllegalArgumentException("where '" + mark + "' could be a decimal mark or a thousands mark. Add to "
                + "the table `decimalMark: \".\"` if the sheet writes a half as 0.5, or `decimalMark: \",\"` for 0,5");
    }

    private static Stream<MatchResult> numbers(Stream<String> cells) {
        return cells.flatMap(cell -> NUMBER.matcher(Scalars.ascii(cell)).results());
    }

    private static String digits(MatchResult number) {
        return SPACING.matcher(number.group(1)).replaceAll("");
    }

    private static String mark(String digits) {
        return digits.replaceFirst("\\d*(.).*", "$1");
    }
}
