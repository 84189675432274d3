package dev.luckyreward.internal.file;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A sheet's header and the rows under it that are not blank, with every cell trimmed. */
record SheetRows(char separator, Row header, List<Row> rows) {
    /** Stands for a quote that opens a cell and does not close it. No file has this character. */
    static final String OPEN_QUOTE = "\0";

    private static final int MAX_ROWS_ABOVE_HEADER = 100;
    private static final int MAX_ROWS = 100_000;
    private static final int MAX_CELLS = 1_000_000;
    private static final Pattern PADDING =
            Pattern.compile("^[\\p{Z}\\p{Cf}\\s]++|(?<![\\p{Z}\\s\\u200B])[\\p{Z}\\s\\u200B]++$");

    record Row(String file, long line, List<String> cells) {
        Place at(int column) {
            return new Place(file, line, column + 1);
        }

        String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        List<String> filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).toList();
        }

        /** The first column with this header, or -1. */
        int column(String header) {
            return cells.stream().map(Spelling::plain).toList().indexOf(Spelling.plain(header));
        }
    }

    /** The header is the first row with all of these, under any separator. Failing that, it is the fullest row. */
    static SheetRows read(String file, String text, List<String> headers) {
        SheetRows best = Stream.of(',', ';', '\t', '|')
                .flatMap(separator -> rows(file, text, separator, MAX_ROWS_ABOVE_HEADER).stream()
                        .map(row -> new SheetRows(separator, row, new ArrayList<>())))
                .max(Comparator.comparingInt(sheet -> headers.stream().allMatch(name -> sheet.header.column(name) >= 0)
                        ? Integer.MAX_VALUE
                        : sheet.header.filled().size()))
                .filter(sheet -> text.codePoints().anyMatch(Character::isLetterOrDigit))
                .orElseThrow(() -> new IllegalArgumentException("it is empty"));
        best.rows.addAll(rows(file, text, best.separator, Integer.MAX_VALUE));
        best.rows.removeIf(row -> row.line <= best.header.line);
        return best;
    }

    Stream<String> cells(int column) {
        return rows.stream().map(row -> row.cell(column));
    }

    private static List<Row> rows(String file, String text, char separator, int limit) {
        CsvReader.CsvReaderBuilder reader = CsvReader.builder().fieldSeparator(separator);
        try {
            reader.allowExtraFields(true).allowMissingFields(true);
        } catch (NoSuchMethodError e) {
            // FastCSV 3, which a host may have chosen, allows both unasked.
        }
        // Versions 3 and 4 also differ on spaces around quotes and on stray quotes, so neither is shown any.
        String form = "(?<![^%1$s\\r\\n])%2$s(?:(\"(?:[^\"]++|\"\")*+\")%2$s(?![^%1$s\\r\\n])|\")";
        Pattern quoted = Pattern.compile(form.formatted(separator, separator == '\t' ? " *+" : "[ \t]*+"));
        String strict = quoted.matcher(text).replaceAll(cell -> cell.start(1) < 0 ? OPEN_QUOTE : "$1");
        List<Row> rows = new ArrayList<>();
        long cells = 0;
        for (CsvRecord record : reader.ofCsvRecord(strict)) {
            Stream<String> trimmed = record.getFields().stream()
                    .map(cell -> cell.isEmpty() ? "" : PADDING.matcher(cell).replaceAll(""));
            Row row = new Row(file, record.getStartingLineNumber(), trimmed.toList());
            cells += row.filled().size();
            if (!row.filled().isEmpty() && rows.add(row) && rows.size() == limit) {
                break;
            } else if (rows.size() > MAX_ROWS || cells > MAX_CELLS) {
                throw new IllegalArgumentException("it has more than " + MAX_ROWS + " rows or " + MAX_CELLS + " cells");
            }
        }
        return rows;
    }
}
