package dev.luckyreward.internal.file;

import dev.luckyreward.internal.file.SheetRows.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One sheet that holds tiers and prizes. A row whose id is other rows' tier is a tier. */
final class SheetTree {
    private SheetTree() {}

    /** Takes out of the sheet the tiers that {@code top} leads to, and leaves it only their prizes. */
    static List<Value> takeTiers(String top, Sheet sheet, Section table) {
        Map<String, List<Row>> inside =
                sheet.rows.stream().collect(Collectors.groupingBy(row -> sheet.cell(row, "tier")));
        inside.remove("");
        if (!inside.containsKey(top)) {
            table.mistake("top", "no row of the sheet is in the tier " + FileMistakes.quote(top));
        }
        Predicate<Row> isTier = row -> inside.containsKey(sheet.cell(row, "id"));
        Set<String> reached = new HashSet<>(Set.of(top));
        for (Deque<String> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
            for (Row row : inside.getOrDefault(open.pop(), List.of())) {
                String id = sheet.cell(row, "id");
                if (isTier.test(row) && reached.add(id)) {
                    open.add(id);
                } else if (isTier.test(row)) {
                    table.mistakes.add(
                            sheet.start(row), "tier " + FileMistakes.quote(id) + " is inside itself, or in two tiers");
                }
            }
        }
        sheet.keep(sheet.column("tier"), row -> reached.contains(sheet.cell(row, "tier")), isTier);
        List<Value> tiers = new ArrayList<>();
        // Every prize needs a tier, so the root is one if a prize lies directly in it.
        boolean hasRoot = !inside.getOrDefault(top, List.of()).stream().allMatch(isTier);
        if (hasRoot) {
            Place at = table.at("top");
            tiers.add(Value.pairs(at, Map.of("id", Value.text(at, top))).with("weight", Value.text(at, "100%")));
        }
        sheet.rows.stream().filter(isTier).forEach(row -> {
            Map<String, Value.Text> values = sheet.values(row);
            values.entrySet()
                    .removeIf(cell -> isFiller(cell.getKey(), cell.getValue().text(), sheet.cell(row, "id")));
            values.computeIfPresent(
                    "tier", (key, tier) -> hasRoot || !tier.text().equals(top) ? tier : null);
            tiers.add(Value.pairs(sheet.start(row), values));
        });
        sheet.rows.removeIf(isTier);
        return tiers;
    }

    /** What a tier's row has only to fill a cell. Any other amount, or a limit, is refused as no key of a tier. */
    private static boolean isFiller(String key, String text, String id) {
        return key.equals("unique")
                ? text.matches("(?i)false|no|0")
                : key.equals("amount")
                        ? text.matches("[01](~[01])?")
                        : key.equals("asset") && (text.equals(id) || text.equals("0"));
    }
}
