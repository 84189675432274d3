package dev.luckyreward.internal.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The header of a designer's sheet and the rows of prizes under it, with every cell trimmed.
 *
 * @param separator the one of comma, semicolon, tab and bar that gives a header
 */
record SheetRows(char separator, Row header, List<Row> rows) {
    private static final int MAX_LINES_ABOVE_HEADER = 100;
    private static final int MAX_ROWS = 10_000;
    private static final Pattern PADDING =
            Pattern.compile("^[\\p{Z}\\p{Cf}\\s]++|(?<![\\p{Z}\\s\\u200B])[\\p{Z}\\s\\u200B]++$");
    private static final Pattern TYPE_NAME = Pattern.compile(
            "(?i)u?(int|integer|long|short|float|double|decimal|number|numeric|real|percent|string|str|text)\\d{0,2}");

    record Row(long line, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        /** The first column with this header, or -1. */
        int column(String header) {
            return cells.stream().map(Spelling::plain).toList().indexOf(Spelling.plain(header));
        }
    }

    /**
     * Finds the header, which is the first row that has both of these.
     *
     * @throws IllegalArgumentException saying why the sheet cannot be read
     */
    static SheetRows read(String text, String idHeader, String weightHeader) {
        for (char separator : ",;\t|".toCharArray()) {
            boolean hasHeader = false;
            try (CsvReader<CsvRecord> csv = CsvReader.builder()
                    .fieldSeparator(separator)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .trimWhitespacesAroundQuotes(true)
                    .ofCsvRecord(text)) {
                Iterator<Row> rows = csv.stream()
                        .map(record -> new Row(
                                record.getStartingLineNumber(),
                                record.getFields().stream()
                                        .map(cell -> PADDING.matcher(cell).replaceAll(""))
                                        .toList()))
                        .iterator();
                for (int above = 0; above < MAX_LINES_ABOVE_HEADER && rows.hasNext(); above++) {
                    Row row = rows.next();
                    if (row.column(idHeader) >= 0 && row.column(weightHeader) >= 0) {
                        hasHeader = true;
                        return new SheetRows(
                                separator, row, prizeRows(rows, row, row.column(idHeader), row.column(weightHeader)));
                    }
                }
            } catch (IOException | CsvParseException e) {
                // Above a header, it only shows that this is the wrong separator.
                if (hasHeader) {
                    throw new IllegalArgumentException("it has a stray quote. " + e.getMessage(), e);
                }
            }
        }
        throw new IllegalArgumentException(
                "no row near its top has both the headers '" + idHeader + "' and '" + weightHeader
                        + "'. If they are called otherwise, say so, as in columns: {id: Name, weight: Probability}");
    }

    /** Leaves out blank rows, comments, a row of types under the header, the header again, and a total at the end. */
    private static List<Row> prizeRows(Iterator<Row> all, Row header, int idColumn, int weightColumn) {
        List<Row> rows = new ArrayList<>();
        while (all.hasNext()) {
            Row row = all.next();
            String weight = row.cell(weightColumn);
            if (!row.cells().stream().allMatch(String::isEmpty)
                    && !RowLabels.isComment(row.cells(), weight)
                    && !row.cells().equals(header.cells())
                    && !(rows.isEmpty() && TYPE_NAME.matcher(weight).matches())) {
                rows.add(row);
            }
            if (rows.size() > MAX_ROWS + 1) {
                throw new IllegalArgumentException("it has more than " + MAX_ROWS + " prizes");
            }
        }
        if (rows.size() > 1 && RowLabels.isTotal(rows.get(rows.size() - 1).cell(idColumn))) {
            rows.remove(rows.size() - 1);
        }
        return rows;
    }
}
