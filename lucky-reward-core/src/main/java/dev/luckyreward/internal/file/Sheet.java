package dev.luckyreward.internal.file;

import dev.luckyreward.internal.file.SheetRows.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Picks a table's rows from a sheet, and turns each into the keys and values that it would have in a campaign file. */
final class Sheet {
    private static final Set<String> EMPTY = Set.of("", "null", "n/a", "-");

    final List<Row> rows;
    final Weights.Scale scale;
    private final Section table;
    private final SheetColumns columns;
    private final Sheets.Columns known;
    private final FileMistakes mistakes;
    private final Map<Integer, UnaryOperator<String>> numbers = new HashMap<>();

    Sheet(Section table, SheetRows sheet, SheetColumns columns, Sheets.Columns known, FileMistakes mistakes) {
        this.table = table;
        this.columns = columns;
        this.known = known;
        this.mistakes = mistakes;
        scale = Weights.Scale.of(table, cell(sheet.header(), "weight"));
        rows = new ArrayList<>(sheet.rows());
        Set<String> skipped = Set.copyOf(table.texts("skip"));
        rows.removeIf(row -> RowLabels.isNote(row, cell(row, "weight")) || skipped.contains(cell(row, "id")));
        rows.forEach(row -> sheet.checkQuotes(row, mistakes));
        List<Row> prizes =
                rows.stream().filter(row -> !RowLabels.isTotal(cell(row, "id"))).toList();
        Map<Integer, List<String>> cells = new HashMap<>();
        columns.keys.forEach((key, all) -> all.stream()
                .filter(at -> key.equals("weight")
                        || key.equals("amount")
                        || known.wholeNumbers().contains(key))
                .forEach(at ->
                        cells.put(at, prizes.stream().map(row -> row.cell(at)).toList())));
        SheetNumbers locale = new SheetNumbers(
                table, sheet.separator(), cells.values().stream().flatMap(List::stream));
        List<Integer> weight = columns.keys.getOrDefault("weight", List.of());
        cells.forEach((at, all) -> numbers.put(at, locale.forColumn(all, !weight.contains(at), !scale.isChance())));
        List<Row> all = List.copyOf(rows);
        columns.where.forEach(
                (at, values) -> rows.removeIf(row -> values.stream().noneMatch(row.cell(at)::equalsIgnoreCase)));
        columns.where.keySet().forEach(at -> all.forEach(row -> text(row, "this cell", at)));
        int next = rows.size() == 1 ? all.indexOf(rows.get(0)) + 1 : all.size();
        for (int at : columns.where.keySet()) {
            if (rows.isEmpty()) {
                table.mistake(
                        "where",
                        "no row fits. The sheet has "
                                + sheet.cells(at).distinct().limit(20).toList());
            } else if (next < all.size() && all.get(next).cell(at).isEmpty()) {
                mistakes.add(all.get(next).at(at), "this cell is empty, as if merged with the one above. Fill it in");
            }
        }
        if (rows.size() > 1 && RowLabels.isTotal(cell(rows.get(rows.size() - 1), "id"))) {
            rows.remove(rows.size() - 1);
        }
    }

    String cell(Row row, String key) {
        return columns.keys.getOrDefault(key, List.of()).stream()
                .map(row::cell)
                .findFirst()
                .orElse("");
    }

    /** The row's cells that are not empty, by key. Two columns make a range. With no column of weights, each is 1. */
    Map<String, Value.Text> values(Row row) {
        RowLabels.doubt(cell(row, "id"), table).ifPresent(message -> mistakes.add(start(row), message));
        Map<String, Value.Text> values = new LinkedHashMap<>();
        columns.keys.forEach((key, all) -> {
            List<String> ends = all.stream().map(at -> text(row, key, at)).toList();
            String text = ends.get(ends.size() - 1).isEmpty() ? ends.get(0) : String.join("~", ends);
            if (!text.isEmpty()) {
                values.put(key, Value.text(row.at(all.get(0)), text));
            }
        });
        values.computeIfAbsent("weight", key -> columns.keys.containsKey(key) ? null : Value.text(start(row), "1"));
        return values;
    }

    Place start(Row row) {
        return row.at(columns.keys.getOrDefault("id", List.of(0)).get(0));
    }

    private String text(Row row, String key, int column) {
        String text = row.cell(column);
        try {
            RowLabels.refuseError(text);
            boolean isEmpty = !key.equals("id") && EMPTY.contains(text.toLowerCase(Locale.ROOT));
            return isEmpty
                    ? ""
                    : numbers.getOrDefault(column, UnaryOperator.identity()).apply(text);
        } catch (IllegalArgumentException e) {
            mistakes.add(row.at(column), key + " is " + FileMistakes.quote(text) + ", " + e.getMessage());
            return "1";
        }
    }

    /** A row gives what its cells state. One that states nothing gives the asset that its id names, unless in doubt. */
    List<Value> prizes(List<Row> chosen) {
        Set<String> noReward = Set.copyOf(table.texts("noReward"));
        boolean idIsAsset = table.flag("idIsAsset");
        boolean hasRewards = columns.keys.keySet().stream()
                .anyMatch(key -> known.rewards().contains(key) || key.matches("asset|amount"));
        Map<String, Place> doubts = new LinkedHashMap<>();
        List<Value> prizes = new ArrayList<>();
        for (Row row : chosen) {
            Map<String, Value.Text> values = values(row);
            Value.Text asset = values.remove("asset");
            Value.Text amount = values.remove("amount");
            List<Value.Pair> assets = assets(values.get("assets"));
            boolean statesOther = known.rewards().stream()
                    .map(values::get)
                    .anyMatch(cell -> cell != null && !cell.text().matches("0|\\{}"));
            boolean givesAsset = asset != null || amount != null || !statesOther;
            Value.Text name = asset != null ? asset : Value.text(start(row), cell(row, "id"));
            boolean isBlank = hasRewards && asset == null && amount == null;
            boolean saysNothing = RowLabels.isNothing(name.text());
            if (givesAsset && !noReward.contains(cell(row, "id")) && (idIsAsset || !isBlank || !saysNothing)) {
                assets.add(new Value.Pair(name, amount != null ? amount : Value.text(name.at(), "1")));
                if ((asset == null) != (amount == null)
                        && columns.keys.keySet().containsAll(List.of("asset", "amount"))) {
                    mistakes.add(start(row), "this row needs both an asset and an amount, or neither");
                } else if (!idIsAsset && (isBlank || saysNothing)) {
                    doubts.put(cell(row, "id"), start(row));
                }
            }
            Map<String, Value.Text> display = new LinkedHashMap<>();
            columns.display.forEach((field, at) -> display.put(field, Value.text(row.at(at), row.cell(at))));
            display.values().removeIf(cell -> EMPTY.contains(cell.text().toLowerCase(Locale.ROOT)));
            prizes.add(Value.pairs(start(row), values)
                    .with("display", Value.pairs(start(row), display))
                    .with("assets", new Value.Pairs(start(row), assets)));
        }
        doubts.entrySet().stream()
                .limit(1)
                .forEach(
                        first -> mistakes.add(
                                first.getValue(),
                                "it is not clear what " + FileMistakes.quote(first.getKey())
                                        + " gives. Add to the table "
                                        + Remedy.line(table, "noReward", List.copyOf(doubts.keySet()))
                                        + " for rows that give nothing, or `idIsAsset: true` if they give an asset of that name"));
        return prizes;
    }

    private List<Value.Pair> assets(Value.@Nullable Text cell) {
        List<Value.Pair> assets = new ArrayList<>();
        for (String part : cell == null
                ? new String[0]
                : cell.text().replaceAll("^\\{|}$", "").split("[,;\\n]", -1)) {
            String[] sides = part.split(":", 2);
            Place at = Objects.requireNonNull(cell).at();
            if (sides.length == 2) {
                assets.add(new Value.Pair(Value.text(at, sides[0].strip()), Value.text(at, sides[1])));
            } else if (!part.isBlank()) {
                mistakes.add(
                        at,
                        "assets must be like 'gem: 5, gold: 50-150', with no thousands marks, and not "
                                + FileMistakes.quote(part));
            }
        }
        return assets;
    }
}
