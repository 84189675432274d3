package dev.luckyreward.internal.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A sheet's header and the rows under it that are not blank, with every cell trimmed. */
record SheetRows(char separator, Row header, List<Row> rows) {
    /** Stands for a quote that opens a cell and does not close it. No file has this character. */
    private static final String OPEN_QUOTE = "\0";

    private static final int MAX_LINES_ABOVE_HEADER = 100;
    private static final int MAX_ROWS = 100_000;
    private static final int MAX_CELLS = 1_000_000;
    private static final Pattern PADDING =
            Pattern.compile("^[\\p{Z}\\p{Cf}\\s]++|(?<![\\p{Z}\\s\\u200B])[\\p{Z}\\s\\u200B]++$");

    record Row(String file, long line, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        Place at(int column) {
            return new Place(file, line, column + 1);
        }

        Stream<String> filled() {
            return cells.stream().filter(cell -> !cell.isEmpty());
        }

        /** The first column with this header, or -1. */
        int column(String header) {
            return cells.stream().map(Spelling::plain).toList().indexOf(Spelling.plain(header));
        }
    }

    /**
     * The header is the first row that passes the test, with any separator. Failing that, the fullest row stands in.
     *
     * @throws IllegalArgumentException saying why the sheet cannot be read
     */
    static SheetRows read(String file, String text, Predicate<Row> isHeader) {
        SheetRows top = ",;\t|"
                .chars()
                .mapToObj(each -> (char) each)
                .flatMap(separator -> rows(file, text, separator, MAX_LINES_ABOVE_HEADER).stream()
                        .map(row -> new SheetRows(separator, row, List.of())))
                .max(Comparator.comparingLong(each -> isHeader.test(each.header)
                        ? Long.MAX_VALUE
                        : each.header.filled().count()))
                .orElseThrow(() -> new IllegalArgumentException("it is empty"));
        List<Row> rows = rows(file, text, top.separator, Integer.MAX_VALUE);
        rows.removeIf(row -> row.line < top.header.line || row.cells.equals(top.header.cells));
        return new SheetRows(top.separator, top.header, rows);
    }

    Stream<String> cells(int column) {
        return rows.stream().map(row -> row.cell(column));
    }

    /** Reports the cells that a slip with quotes has split or run together. */
    void checkQuotes(Row row, FileMistakes mistakes) {
        for (int at = 0; at < row.cells.size(); at++) {
            Stream<Long> separators = row.cell(at)
                    .lines()
                    .skip(1)
                    .map(line -> line.chars().filter(each -> each == separator).count());
            if (row.cell(at).startsWith(OPEN_QUOTE) || separators.anyMatch(count -> count + 1 >= header.cells.size())) {
                mistakes.add(row.at(at), "the quote that opens this cell is not closed at its end");
            } else if (at >= header.cells.size() && !row.cell(at).isEmpty()) {
                mistakes.add(
                        row.at(at),
                        "this row has more cells than the header. Put quotes around any cell that holds a '" + separator
                                + "'");
                return;
            }
        }
    }

    private static List<Row> rows(String file, String text, char separator, int limit) {
        CsvReader.CsvReaderBuilder reader = CsvReader.builder().fieldSeparator(separator);
        try {
            reader.allowExtraFields(true).allowMissingFields(true);
        } catch (NoSuchMethodError e) {
            // FastCSV 3, which a host may have chosen, allows both unasked.
        }
        // Versions 3 and 4 also differ on spaces around quotes and on stray quotes, so neither is shown any.
        String quoted = "(?<![^%1$s\\r\\n])%2$s(?:(\"(?:[^\"]++|\"\")*+\")%2$s(?![^%1$s\\r\\n])|\")"
                .formatted(separator, separator == '\t' ? " *+" : "[ \t]*+");
        String strict = Pattern.compile(quoted)
                .matcher(text)
                .replaceAll(cell -> Matcher.quoteReplacement(Objects.toString(cell.group(1), OPEN_QUOTE)));
        List<Row> rows = new ArrayList<>();
        long cells = 0;
        try {
            for (CsvRecord record : reader.ofCsvRecord(strict)) {
                List<String> trimmed = record.getFields().stream()
                        .map(cell -> cell.isEmpty() ? "" : PADDING.matcher(cell).replaceAll(""))
                        .toList();
                Row row = new Row(file, record.getStartingLineNumber(), trimmed);
                long filled = row.filled().count();
                cells += filled;
                if (filled > 0 && rows.add(row) && rows.size() == limit) {
                    break;
                }
                if (rows.size() > MAX_ROWS || cells > MAX_CELLS) {
                    throw new IllegalArgumentException(
                            "it has more than " + MAX_ROWS + " rows or " + MAX_CELLS + " cells");
                }
            }
        } catch (CsvParseException e) {
            throw new IllegalArgumentException("a row has more cells than a spreadsheet has columns", e);
        }
        return rows;
    }
}
