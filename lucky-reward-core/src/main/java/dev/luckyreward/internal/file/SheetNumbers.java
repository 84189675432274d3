package dev.luckyreward.internal.file;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Rewrites a sheet's numbers, which are in its designer's locale, with a decimal point and no thousands marks.
 *
 * <p>Only a number such as {@code 1,000} or {@code 12.345} can be read in two ways. The rest of the sheet decides
 * which, and where it cannot, the number is refused.
 */
final class SheetNumbers {
    private static final Pattern NUMBER =
            Pattern.compile("[.,]?\\d(?:[\\d.,]|[\\p{Z}'’](?=\\d{3}(?!\\d))){0,60}+([eE][+-]?\\d+)?(\\p{Z}?%)?");
    private static final Pattern SPACING = Pattern.compile("[\\p{Z}'’]");
    private static final Pattern TWO_WAYS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}([.,])(?:\\d{2,3}\\1)*\\d{3}(?:(?!\\1)[.,]\\d+)?");
    private static final Pattern UNGROUPED = Pattern.compile("\\d*[.,]?\\d+");

    private final char separator;

    /** The decimal marks that numbers with only one reading show. A thousands mark shows the other one. */
    private final Set<Character> decimalMarks = new HashSet<>();

    /** Learns the locale from every cell of the columns that hold numbers. */
    SheetNumbers(char separator, Stream<String> cells) {
        this.separator = separator;
        cells.flatMap(cell -> NUMBER.matcher(cell).results())
                .filter(number -> !hasTwoReadings(number))
                .forEach(number -> {
                    String digits = digits(number);
                    if (UNGROUPED.matcher(digits).matches()
                            ? mark(digits) != 0
                            : GROUPED.matcher(digits).matches()) {
                        decimalMarks.add(UNGROUPED.matcher(digits).matches() ? mark(digits) : other(mark(digits)));
                    }
                });
    }

    /**
     * The rewriter for one column. It throws {@link IllegalArgumentException} with the end of a sentence about the cell.
     *
     * @param isWhole whether the column can hold only whole numbers
     */
    UnaryOperator<String> forColumn(List<String> cells, boolean isWhole) {
        List<String> numbers = cells.stream()
                .flatMap(cell -> NUMBER.matcher(cell).results())
                .map(SheetNumbers::digits)
                .toList();
        boolean allHaveThreeDecimals = numbers.stream().allMatch(digits -> digits.matches("\\d*\\.\\d{3}"))
                || numbers.stream().allMatch(digits -> digits.matches("\\d*,\\d{3}"));
        // A spreadsheet drops trailing zeros unless it gives every number of the column as many decimals.
        boolean showsThousands = !allHaveThreeDecimals
                && numbers.stream().anyMatch(digits -> TWO_WAYS.matcher(digits).matches() && digits.endsWith("0"));
        return cell -> NUMBER.matcher(cell).replaceAll(number -> {
            String digits = digits(number);
            boolean grouped = hasTwoReadings(number)
                    ? isThousands(mark(digits), isWhole, allHaveThreeDecimals, showsThousands)
                    : !UNGROUPED.matcher(digits).matches()
                            && GROUPED.matcher(digits).matches();
            String plain = (grouped ? digits.replace(String.valueOf(mark(digits)), "") : digits).replace(',', '.');
            return (isWhole ? plain.replaceFirst("\\.0+$", "") : plain)
                    + Objects.toString(number.group(1), "")
                    + (number.group(2) == null ? "" : "%");
        });
    }

    private boolean isThousands(char mark, boolean isWhole, boolean allHaveThreeDecimals, boolean showsThousands) {
        if (decimalMarks.equals(Set.of(other(mark)))) {
            return true;
        }
        if (decimalMarks.equals(Set.of(mark))
                && !isWhole
                && (allHaveThreeDecimals || (mark == '.' && !showsThousands))) {
            return false;
        }
        if (decimalMarks.isEmpty()) {
            // Locales with a decimal point separate cells by commas, and those with a decimal comma by semicolons.
            boolean fitsSeparator = separator == (mark == ',' ? ',' : ';');
            // Weights that are all alike have the same proportions in either reading.
            if (isWhole ? fitsSeparator : allHaveThreeDecimals || (fitsSeparator && showsThousands)) {
                return true;
            }
        }
        throw new IllegalArgumentException("where '" + mark
                + "' could be a decimal mark or a thousands mark. Write the sheet's numbers with no thousands marks, and "
                + (isWhole ? "this column's with no decimals" : "give a decimal like this one a fourth digit"));
    }

    private static boolean hasTwoReadings(MatchResult number) {
        return number.group(1) == null
                && number.group(2) == null
                && TWO_WAYS.matcher(number.group()).matches();
    }

    private static String digits(MatchResult number) {
        return SPACING.matcher(number.group().replaceFirst("[eE%].*", "")).replaceAll("");
    }

    /** The first mark in the digits, or 0. */
    private static char mark(String digits) {
        return (char) digits.chars()
                .filter(each -> each == '.' || each == ',')
                .findFirst()
                .orElse(0);
    }

    private static char other(char mark) {
        return mark == '.' ? ',' : '.';
    }
}
