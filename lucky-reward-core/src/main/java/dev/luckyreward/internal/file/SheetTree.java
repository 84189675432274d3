package dev.luckyreward.internal.file;

import dev.luckyreward.internal.file.SheetRows.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** One sheet that holds tiers and prizes. A row whose id is other rows' tier is a tier. */
record SheetTree(List<Value> tiers, List<Row> prizes) {

    /** The rows that the table's {@code top} leads to, in the sheet's order. */
    static SheetTree under(String top, Sheet sheet, Section table, FileMistakes mistakes) {
        Map<String, List<Row>> inside =
                sheet.rows.stream().collect(Collectors.groupingBy(row -> sheet.cell(row, "tier")));
        if (!inside.containsKey(top)) {
            table.mistake("top", "no row of the sheet is in the tier " + FileMistakes.quote(top));
        }
        Set<String> reached = new HashSet<>(Set.of(top));
        for (Deque<String> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
            for (Row row : inside.getOrDefault(open.pop(), List.of())) {
                String id = sheet.cell(row, "id");
                if (id.isEmpty() || !inside.containsKey(id)) {
                    continue;
                }
                if (reached.add(id)) {
                    open.add(id);
                } else {
                    mistakes.add(
                            sheet.start(row), "tier " + FileMistakes.quote(id) + " is inside itself, or in two places");
                }
            }
        }
        Map<Boolean, List<Row>> isTier = sheet.rows.stream()
                .filter(row -> reached.contains(sheet.cell(row, "tier")))
                .collect(Collectors.partitioningBy(row -> reached.contains(sheet.cell(row, "id"))));
        List<Row> prizes = isTier.getOrDefault(false, List.of());
        List<Value> tiers = new ArrayList<>();
        // Every prize needs a tier, so the root is one if a prize lies directly in it.
        boolean hasRoot =
                prizes.stream().anyMatch(row -> sheet.cell(row, "tier").equals(top));
        if (hasRoot) {
            Place at = table.at("top");
            tiers.add(Value.pairs(at, Map.of("id", Value.text(at, top))).with("weight", Value.text(at, "100%")));
        }
        for (Row row : isTier.getOrDefault(true, List.of())) {
            Map<String, Value.Text> values = sheet.values(row);
            // What a sheet puts there to fill the cell. Any other amount, or a limit, is refused as no key of a tier.
            values.entrySet().removeIf(cell -> switch (cell.getKey()) {
                case "id", "weight" -> false;
                case "tier" -> !hasRoot && cell.getValue().text().equals(top);
                case "asset" ->
                    cell.getValue().text().equals(sheet.cell(row, "id"))
                            || cell.getValue().text().equals("0");
                case "amount" -> cell.getValue().text().matches("[01](~[01])?");
                default -> false;
            });
            tiers.add(Value.pairs(sheet.start(row), values));
        }
        return new SheetTree(tiers, prizes);
    }
}
