package dev.luckyreward.internal.file;

import static dev.luckyreward.internal.file.FileMistakes.quote;
import static dev.luckyreward.internal.settings.Settings.PRIZE;

import dev.luckyreward.internal.file.SheetRows.Row;
import dev.luckyreward.internal.settings.Type.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Picks a table's rows from a sheet, and turns each into the keys and values that it would have in a campaign file. */
final class Sheet {
    private static final Set<String> EMPTY = Set.of("", "null", "n/a", "-");
    private static final List<String> REWARDS = List.of("progress", "spins", "assets", "asset", "amount");
    private static final List<String> NUMBERS = Stream.concat(
                    PRIZE.keysOf(Kind.NUMBER).stream(), Stream.of("weight", "progress", "spins", "amount"))
            .toList();

    final List<Row> rows;
    final Weights.Scale scale;
    private final Section table;
    private final SheetRows sheet;
    private final SheetColumns columns;
    private final Map<String, UnaryOperator<String>> numbers = new LinkedHashMap<>();

    Sheet(Section table, SheetRows sheet, SheetColumns columns) {
        this.table = table;
        this.sheet = sheet;
        this.columns = columns;
        scale = Weights.Scale.of(table, cell(sheet.header(), "weight"));
        rows = new ArrayList<>(sheet.rows());
        Set<String> skipped = ids("skip");
        rows.removeIf(row -> skipped.contains(cell(row, "id")));
        rows.removeIf(row -> RowLabels.isNote(row.filled(), cell(row, "weight"), cell(row, "tier")));
        rows.forEach(this::checkQuotes);
        SheetNumbers marks =
                SheetNumbers.of(table, sheet.separator(), NUMBERS.stream().flatMap(this::cells));
        NUMBERS.forEach(key -> numbers.put(key, marks.forColumn(cells(key), !key.equals("weight"), !scale.isChance())));
        columns.where.forEach(this::keepWhere);
        if (rows.size() > 1 && isTotal(rows.get(rows.size() - 1))) {
            rows.remove(rows.size() - 1);
        }
    }

    /** The key's cell in every row of the file, even those that the table leaves out. */
    Stream<String> all(String key) {
        return sheet.cells(column(key));
    }

    private Set<String> ids(String key) {
        Set<String> unknown = new TreeSet<>(table.texts(key));
        all("id").forEach(unknown::remove);
        unknown.forEach(id -> table.mistake(key, "no row has the id " + quote(id)));
        return Set.copyOf(table.texts(key));
    }

    private void checkQuotes(Row row) {
        int width = sheet.header().cells().size();
        Predicate<String> isRow = line -> line.split("[" + sheet.separator() + "]", -1).length >= width;
        for (int at = 0; at < row.cells().size(); at++) {
            String cell = row.cell(at);
            if (cell.lines().skip(1).anyMatch(isRow) || cell.startsWith(SheetRows.OPEN_QUOTE)) {
                table.mistakes.add(row.at(at), "the quote that opens this cell is not closed at its end");
            } else if (at >= width && !cell.isEmpty()) {
                String remedy = "Put quotes around any cell that holds a '" + sheet.separator() + "'";
                table.mistakes.add(row.at(width), "this row has more cells than the header. " + remedy);
            }
        }
    }

    private Stream<String> cells(String key) {
        Stream<Row> data = rows.stream().filter(row -> !isTotal(row));
        return data.flatMap(
                row -> columns.keys.getOrDefault(key, List.of()).stream().map(row::cell));
    }

    private void keepWhere(int at, List<String> values) {
        UnaryOperator<String> plain = text -> Scalars.ascii(text).replaceFirst("^(\\d+)[.,]00?$", "$1");
        BiPredicate<Row, String> fits =
                (row, value) -> plain.apply(row.cell(at)).equalsIgnoreCase(plain.apply(value));
        for (String value : values) {
            if (!rows.isEmpty() && rows.stream().noneMatch(row -> fits.test(row, value))) {
                List<String> some = sheet.cells(at).distinct().limit(20).toList();
                table.mistake("where", "no row fits " + quote(value) + ". The sheet has " + some);
            }
        }
        keep(at, row -> values.stream().anyMatch(value -> fits.test(row, value)), row -> values.contains(""));
    }

    /** Merged cells are saved with their text in the first row alone, so choosing rows by it would lose the others. */
    void keep(int at, Predicate<Row> isChosen, Predicate<Row> mayBeEmpty) {
        boolean isAboveChosen = false;
        for (Row row : rows) {
            text(row, "this cell", at);
            if (isAboveChosen && row.cell(at).isEmpty() && !mayBeEmpty.test(row) && !isTotal(row)) {
                table.mistakes.add(row.at(at), "this cell is empty, as if merged with the one above. Fill it in");
            }
            isAboveChosen = isChosen.test(row);
        }
        rows.removeIf(isChosen.negate());
    }

    /** The row's cells that are not empty, by key. Two columns make a range. */
    Map<String, Value.Text> values(Row row) {
        String id = cell(row, "id");
        boolean isNote = id.matches(RowLabels.COMMENT)
                || row.cells().equals(sheet.header().cells());
        boolean mayBeNote = id.matches("#\\p{L}.*") || row.cell(0).startsWith("//");
        if (isNote || isTotal(row) || (!table.has("skip") && (mayBeNote || RowLabels.mayBeTotal(id, names(row))))) {
            String kind = isNote || mayBeNote ? "comment or a second header" : "total";
            String remedy = table.line("skip", List.of(id)) + " to the table to leave it out"
                    + (isNote || isTotal(row) ? "" : ", or `skip: []` if it is a prize");
            table.mistakes.add(start(row), "the row " + quote(id) + " looks like a " + kind + ". Add " + remedy);
        }
        Map<String, Value.Text> values = new LinkedHashMap<>(Map.of("weight", Value.text(start(row), "1")));
        columns.keys.forEach((key, all) -> {
            List<String> ends = all.stream().map(at -> text(row, key, at)).toList();
            String text = ends.get(ends.size() - 1).isEmpty() ? ends.get(0) : String.join("~", ends);
            values.compute(key, (same, old) -> text.isEmpty() ? null : Value.text(row.at(all.get(0)), text));
        });
        return values;
    }

    /** A row gives what its cells state. One that states nothing gives the asset that its id names, unless in doubt. */
    List<Value> prizes() {
        Set<String> noReward = ids("noReward");
        boolean hasRewards = REWARDS.stream().anyMatch(columns.keys::containsKey);
        List<Row> doubts = new ArrayList<>();
        List<Value> prizes = new ArrayList<>();
        for (Row row : rows) {
            Map<String, Value.Text> values = values(row);
            Value.Text asset = values.remove("asset");
            Value.Text amount = values.remove("amount");
            Value.Text name = asset != null ? asset : Value.text(start(row), cell(row, "id"));
            List<Value.Pair> assets = assets(values.getOrDefault("assets", Value.text(start(row), "")));
            boolean isBlank = asset == null && amount == null;
            Stream<Value.Text> rewards = REWARDS.stream().flatMap(key -> Stream.ofNullable(values.get(key)));
            boolean givesOther = rewards.anyMatch(cell -> !cell.text().equals("0"));
            if (!(isBlank && givesOther) && !noReward.contains(cell(row, "id")) && values.containsKey("id")) {
                assets.add(new Value.Pair(name, amount != null ? amount : Value.text(name.at(), "1")));
                if ((asset == null) != (amount == null) && column("asset") >= 0 && column("amount") >= 0) {
                    table.mistakes.add(start(row), "this row needs both an asset and an amount, or neither");
                } else if (RowLabels.isNothing(name.text())
                        || name.text().matches("\\p{Pd}+")
                        || (amount != null && amount.text().matches("0(~0)?"))
                        || (isBlank && (hasRewards || names(row).anyMatch(RowLabels::isNothing)))) {
                    doubts.add(row);
                }
            }
            Map<String, Value.Text> display = new LinkedHashMap<>();
            columns.display.forEach((field, at) -> display.put(field, Value.text(row.at(at), row.cell(at))));
            display.values().removeIf(cell -> EMPTY.contains(cell.text().toLowerCase(Locale.ROOT)));
            Value prize = Value.pairs(start(row), values).with("display", Value.pairs(start(row), display));
            Value.Text other = values.get("convertTo");
            prize = other == null ? prize : prize.with("convertTo", new Value.Pairs(other.at(), assets(other)));
            prizes.add(prize.with("assets", new Value.Pairs(start(row), assets)));
        }
        if (!table.flag("idIsAsset") && !doubts.isEmpty()) {
            List<String> ids = doubts.stream().map(row -> cell(row, "id")).toList();
            String message = "it is not clear what this row gives. Add to the table " + table.line("noReward", ids)
                    + " for rows that give nothing, or `idIsAsset: true` if they give an asset of that name";
            table.mistakes.add(start(doubts.get(0)), message);
        }
        return prizes;
    }

    private List<Value.Pair> assets(Value.Text cell) {
        List<Value.Pair> assets = new ArrayList<>();
        for (String part : cell.text().replaceAll("^\\{|}$", "").split("[,;\\n]", -1)) {
            String[] sides = part.split(":", 2);
            if (sides.length == 2) {
                assets.add(new Value.Pair(Value.text(cell.at(), sides[0].strip()), Value.text(cell.at(), sides[1])));
            } else if (!part.isBlank()) {
                table.mistakes.add(
                        cell.at(), "assets must be written like 'gem: 5, gold: 50-150', with no thousands marks");
            }
        }
        return assets;
    }

    /** A cell that is refused counts as 1, which any column takes, so that reading goes on. */
    private String text(Row row, String key, int column) {
        UnaryOperator<String> parser = text -> {
            if (RowLabels.ERROR.matcher(text).matches()) {
                throw new IllegalArgumentException("which is a spreadsheet's error. Repair the formula");
            } else if (!numbers.containsKey(key) && text.matches("\\d[.,]\\d+E\\+\\d\\d")) {
                throw new IllegalArgumentException("which is rounded. Format the column as text, and retype it");
            }
            boolean isEmpty = !key.equals("id") && EMPTY.contains(text.toLowerCase(Locale.ROOT));
            return isEmpty ? "" : numbers.getOrDefault(key, same -> same).apply(text);
        };
        return table.mistakes
                .parse(row.at(column), key, row.cell(column), parser)
                .orElse("1");
    }

    private Stream<String> names(Row row) {
        return columns.display.entrySet().stream()
                .filter(field -> field.getKey().startsWith("name"))
                .map(field -> row.cell(field.getValue()));
    }

    private boolean isTotal(Row row) {
        return RowLabels.TOTAL.matcher(cell(row, "id")).matches();
    }

    int column(String key) {
        return columns.keys.getOrDefault(key, List.of(-1)).get(0);
    }

    String cell(Row row, String key) {
        return row.cell(column(key));
    }

    Place start(Row row) {
        return row.at(column("id"));
    }
}
