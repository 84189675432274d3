package dev.luckyreward.internal.file;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rewrites a sheet's numbers with a decimal point and no thousands marks. Only one such as {@code 1,000} or {@code
 * 12.345} can be read in two ways. The table's {@code decimalMark} decides, or else the sheet's other numbers.
 */
final class SheetNumbers {
    private static final Pattern NUMBER =
            Pattern.compile("([.,]?\\d(?:[\\d.,]|[\\p{Z}'’](?=\\d{3}(?!\\d))){0,60}+)([eE][+-]?\\d+)?(\\p{Z}?%)?");
    private static final Pattern SPACING = Pattern.compile("[\\p{Z}'’]");
    private static final Pattern TWO_WAYS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern DECIMAL = Pattern.compile("\\d*[.,]\\d+");
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}([.,])(?:\\d{2,3}\\1)*\\d{3}(?:(?!\\1)[.,]\\d+)?");

    private final char separator;
    private final Optional<String> stated;

    /** The decimal marks that numbers with only one reading show. A thousands mark shows the other one. */
    private final Set<String> shown;

    SheetNumbers(Section table, char separator, Stream<String> cells) {
        this.separator = separator;
        this.stated = table.text("decimalMark");
        if (!stated.orElse(".").matches("[.,]")) {
            table.mistake("decimalMark", "decimalMark must be \".\" or \",\"");
        }
        this.shown = numbers(cells)
                .filter(number -> !TWO_WAYS.matcher(number.group()).matches())
                .map(SheetNumbers::digits)
                .filter(DECIMAL.asMatchPredicate().or(GROUPED.asMatchPredicate()))
                .map(digits -> mark(digits).equals(".") == isGrouped(digits) ? "," : ".")
                .collect(Collectors.toSet());
    }

    /**
     * The rewriter for one column. It throws {@link IllegalArgumentException} with the end of a sentence about the cell.
     *
     * @param isWhole whether the column holds only whole numbers
     * @param isRelative whether only the proportions of its numbers matter
     */
    UnaryOperator<String> forColumn(List<String> cells, boolean isWhole, boolean isRelative) {
        List<String> all = numbers(cells.stream()).map(SheetNumbers::digits).toList();
        boolean alike = all.stream().allMatch(digits -> digits.matches("\\d*\\.\\d{3}"))
                || all.stream().allMatch(digits -> digits.matches("\\d*,\\d{3}"));
        // A spreadsheet keeps a decimal's last zero only where it gives the whole column as many decimals.
        boolean noDecimals = isWhole
                || (!alike && all.stream().filter(TWO_WAYS.asMatchPredicate()).anyMatch(each -> each.endsWith("0")));
        return cell -> NUMBER.matcher(Scalars.ascii(cell)).replaceAll(number -> {
            String digits = digits(number);
            boolean grouped = TWO_WAYS.matcher(number.group()).matches()
                    ? isThousands(mark(digits), noDecimals, alike && isRelative && !isWhole)
                    : isGrouped(digits);
            String plain = (grouped ? digits.replace(mark(digits), "") : digits).replace(',', '.');
            return (isWhole ? plain.replaceFirst("\\.0+$", "") : plain)
                    + Objects.toString(number.group(2), "")
                    + (number.group(3) == null ? "" : "%");
        });
    }

    private boolean isThousands(String mark, boolean noDecimals, boolean sameEitherWay) {
        if (stated.isPresent()) {
            return !stated.get().equals(mark);
        }
        if (shown.size() == 1 && !(noDecimals && shown.contains(mark))) {
            return !shown.contains(mark);
        }
        // Locales with a decimal point separate cells by commas, and those with a decimal comma by semicolons.
        if (shown.isEmpty() && (sameEitherWay || (noDecimals && separator == (mark.equals(",") ? ',' : ';')))) {
            return true;
        }
        throw new IllegalArgumentException(
                "where '" + mark + "' could be a decimal mark or a thousands mark. Add "
                        + "`decimalMark: \".\"` to the table if the sheet writes a half as 0.5, or `decimalMark: \",\"` if as 0,5");
    }

    private static Stream<MatchResult> numbers(Stream<String> cells) {
        return cells.flatMap(cell -> NUMBER.matcher(Scalars.ascii(cell)).results());
    }

    private static boolean isGrouped(String digits) {
        return !DECIMAL.matcher(digits).matches() && GROUPED.matcher(digits).matches();
    }

    private static String digits(MatchResult number) {
        return SPACING.matcher(number.group(1)).replaceAll("");
    }

    private static String mark(String digits) {
        return digits.replaceFirst("\\d*(.).*", "$1");
    }
}
