package dev.luckyreward.internal.file;

import static dev.luckyreward.internal.file.FileMistakes.quote;

import dev.luckyreward.internal.file.SheetRows.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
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
            table.mistake("top", "no row of the sheet is in the tier " + quote(top));
        }
        // A tier stays one when 'where' or 'skip' has taken all its rows, and is then refused as empty.
        Set<String> parents = sheet.all("tier").filter(tier -> !tier.isEmpty()).collect(Collectors.toSet());
        Predicate<Row> isTier = row -> parents.contains(sheet.cell(row, "id"));
        Set<String> reached = new HashSet<>(Set.of(top));
        for (Deque<String> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
            for (Row row : inside.getOrDefault(open.pop(), List.of())) {
                String id = sheet.cell(row, "id");
                if (isTier.test(row) && reached.add(id)) {
                    open.add(id);
                } else if (isTier.test(row)) {
                    table.mistakes.add(sheet.start(row), "tier " + quote(id) + " is inside itself, or in two tiers");
                }
            }
        }
        checkStrays(inside, reached, sheet, table);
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

    /** Rows that the top does not lead to belong to other tables, unless their tier is plainly a slip. */
    private static void checkStrays(Map<String, List<Row>> inside, Set<String> reached, Sheet sheet, Section table) {
        Set<String> ids = sheet.all("id").collect(Collectors.toSet());
        Map<String, String> ours = new HashMap<>();
        reached.forEach(tier -> inside.getOrDefault(tier, List.of())
                .forEach(row -> ours.put(letters(sheet.cell(row, "id")), sheet.cell(row, "id"))));
        for (Row row : sheet.rows) {
            String tier = sheet.cell(row, "tier");
            String meant =
                    tier.isEmpty() || ids.contains(tier) || reached.contains(tier) ? null : ours.get(letters(tier));
            if (meant != null) {
                String skip = table.line("skip", List.of(sheet.cell(row, "id")));
                table.mistakes.add(
                        row.at(sheet.column("tier")),
                        "no row is called " + quote(tier) + ". Did you mean " + quote(meant) + "? If not, add " + skip);
            } else if (!reached.contains(tier) && !tier.isEmpty() && tier.equals(sheet.cell(row, "id"))) {
                table.mistakes.add(sheet.start(row), "tier " + quote(tier) + " is inside itself");
            }
        }
    }

    /** The same for names that differ in case, or in the order of their letters. Numbers must be equal. */
    private static String letters(String name) {
        char[] signs = Spelling.plain(name).toCharArray();
        if (!name.matches("(?s).*\\d.*")) {
            Arrays.sort(signs);
        }
        return new String(signs);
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
