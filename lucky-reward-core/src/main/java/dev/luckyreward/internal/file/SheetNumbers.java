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
    private static final Pattern SPACING = Pattern.compile("(?<=\\d)([\\p{Z}'’](?=\\d{3}(?!\\d))|\\p{Z}(?=%))");
    private static final Pattern NUMBER = Pattern.compile("[.,]?\\d[\\d.,]{0,60}+([eE][+-]?\\d+)?%?");
    private static final String TWO_WAYS = "[1-9]\\d{0,2}[.,]\\d{3}";
    private static final String DECIMAL = "\\d*[.,]\\d+([eE%].*)?";
    private static final String GROUPED = "[1-9]\\d{0,2}([.,])(\\d{2,3}\\1)*\\d{3}((?!\\1)[.,]\\d+)?([eE%].*)?";

    /** A number with only one reading shows the decimal mark. A thousands mark shows the other one. */
    static SheetNumbers of(Section table, char separator, Stream<String> cells) {
        Optional<String> stated = table.text("decimalMark");
        if (!stated.orElse(".").matches("[.,]")) {
            table.mistake("decimalMark", "decimalMark must be \".\" or \",\"");
        }
        Stream<String> shown = numbers(cells)
                .filter(number -> !number.matches(TWO_WAYS) && (number.matches(DECIMAL) || number.matches(GROUPED)))
                .map(number -> mark(number).equals(".") == number.matches(DECIMAL) ? "." : ",");
        return new SheetNumbers(separator, stated, shown.distinct().toList());
    }

    /** The rewriter for a column of whole numbers or of weights, of which perhaps only the proportions matter. */
    UnaryOperator<String> forColumn(Stream<String> cells, boolean isWhole, boolean isRelative) {
        List<String> all = numbers(cells).toList();
        boolean alike = Stream.of("\\d*\\.\\d{3}", "\\d*,\\d{3}")
                .anyMatch(form -> all.stream().allMatch(number -> number.matches(form)));
        // A spreadsheet keeps a decimal's last zero only where it gives the whole column as many decimals.
        boolean hasNoDecimals =
                isWhole || (!alike && all.stream().anyMatch(each -> each.matches("(?=.*0$)" + TWO_WAYS)));
        // Sheets with a decimal point use semicolons too, so there 1.500 is certain only where 1.5 cannot be.
        String usual = separator == ',' ? ".*,.*" : separator == ';' && isWhole ? ".*\\.(?!000).*" : "";
        return cell -> NUMBER.matcher(unspaced(cell)).replaceAll(found -> {
            String number = found.group();
            boolean grouped = number.matches(TWO_WAYS)
                    ? isThousands(
                            mark(number), hasNoDecimals, hasNoDecimals ? number.matches(usual) : alike && isRelative)
                    : number.matches(GROUPED) && !number.matches(DECIMAL);
            String plain = (grouped ? number.replace(mark(number), "") : number).replace(',', '.');
            return isWhole ? plain.replaceFirst("\\.0+$", "") : plain;
        });
    }

    private boolean isThousands(String mark, boolean hasNoDecimals, boolean needsNoEvidence) {
        if (stated.isPresent() || (shown.size() == 1 && !(hasNoDecimals && shown.contains(mark)))) {
            return !stated.orElseGet(() -> shown.get(0)).equals(mark);
        }
        if (shown.isEmpty() && needsNoEvidence) {
            return true;
        }
        throw new IllegalArgumentException("where '" + mark + "' could be a decimal mark or a thousands mark. Add to "
                + "the table `decimalMark: \".\"` if the sheet writes a half as 0.5, or `decimalMark: \",\"` for 0,5");
    }

    private static Stream<String> numbers(Stream<String> cells) {
        return cells.flatMap(cell -> NUMBER.matcher(unspaced(cell)).results()).map(MatchResult::group);
    }

    private static String unspaced(String cell) {
        return SPACING.matcher(Scalars.ascii(cell)).replaceAll("");
    }

    private static String mark(String number) {
        return number.replaceFirst("\\d*(.).*", "$1");
    }
}
