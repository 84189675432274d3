package dev.luckyreward.internal.file;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What each column of a sheet holds. One that neither its header nor the table explains is refused. */
final class SheetColumns {
    /** Headers that cannot change a draw. They are display fields. */
    private static final String HARMLESS = "display\\..+|icon|image|rarity|notes?|comments?|remarks?|备注"
            + "|desc|description|name(ar|cn|de|en|es|fr|it|ja|jp|ko|kr|pl|pt|ru|th|tr|tw|vi|zh[a-z]*)?";

    /** Headers that hint at a key. They shape the line that a refusal offers, and never what is read. */
    private static final List<Map.Entry<String, String>> HINTS = List.of(
            Map.entry("weight", ".*(weight|gewicht|ratio|[权權]重|重み|가중치|" + Weights.CHANCE_WORDS + ").*"),
            Map.entry("tier", ".*(tier|grade|group|parent|稀有|品质|등급).*"),
            Map.entry("stock", ".*(stock|inventory|limit|库存|在庫|재고).*"),
            Map.entry("amount", "min|max|.*(amount|anzahl|count|quantity|qty|num|value|数|수량).*"),
            Map.entry("id", "(?!.*(pool|table|group)).*(id|item|code|name|编号|名称?|アイテム|아이템)"),
            Map.entry("asset", "(item|reward)(id|code)?"));

    /** The column of each key, or two for a range. */
    final Map<String, List<Integer>> keys = new LinkedHashMap<>();

    final Map<String, Integer> display = new LinkedHashMap<>();
    final Map<Integer, List<String>> where = new LinkedHashMap<>();
    private final SheetRows.Row header;

    SheetColumns(Section table, SheetRows sheet, List<String> known, List<String> needed) {
        this.header = sheet.header();
        table.section("columns", known).ifPresent(map -> map.keys().forEach(key -> keys.put(key, find(map, key))));
        keys.values().removeIf(List::isEmpty);
        table.section("where", null)
                .ifPresent(map -> map.keys().forEach(name -> where.put(find(map, name, name), map.texts(name))));
        List<Integer> shown = find(table, "display");
        List<String> ignored = find(table, "ignore").stream().map(this::name).toList();
        List<Integer> named = keys.values().stream().flatMap(List::stream).toList();
        Set<String> seen = new HashSet<>();
        List<Integer> unknown = new ArrayList<>();
        for (int at = 0; at < header.cells().size(); at++) {
            String name = name(at);
            Optional<String> key = Spelling.nearest(name, known, 0).filter(each -> !keys.containsKey(each));
            boolean isBlank = name.isEmpty()
                    && sheet.cells(at).allMatch(cell -> cell.isEmpty() || cell.matches(RowLabels.COMMENT));
            if (ignored.contains(name) || isBlank || (name.isEmpty() && shown.contains(header.column("")))) {
                continue;
            }
            if (!name.isEmpty() && !seen.add(name)) {
                table.mistakes.add(header.at(at), "the header '" + header.cell(at) + "' is repeated. Keep one");
            } else if (shown.contains(at) || (!named.contains(at) && name.matches(HARMLESS))) {
                display.put(name.replaceFirst("^display\\.", ""), at);
            } else if (!named.contains(at) && key.isPresent()) {
                keys.put(key.get(), List.of(at));
            } else if (!named.contains(at) && !where.containsKey(at)) {
                unknown.add(at);
            }
        }
        List<String> free = known.stream().filter(key -> !keys.containsKey(key)).toList();
        ask(table, sheet, unknown, free, needed.stream().filter(free::contains).toList());
    }

    /** Reports the keys that have no column, or else the columns with no meaning, with each line that may settle it. */
    private void ask(Section table, SheetRows sheet, List<Integer> unknown, List<String> free, List<String> missing) {
        Map<String, List<String>> offer = new LinkedHashMap<>();
        missing.forEach(key -> offer.put(key, new ArrayList<>()));
        List<Integer> unexplained = new ArrayList<>();
        String filter = "";
        for (int at : unknown) {
            String name = name(at);
            int room = name.matches(".*(min|max).*") ? 2 : 1;
            Stream<String> hints =
                    HINTS.stream().filter(hint -> name.matches(hint.getValue())).map(Map.Entry::getKey);
            Optional<String> key = Stream.concat(Spelling.nearest(name, free, name.length() / 4).stream(), hints)
                    .filter(free::contains)
                    .filter(each -> offer.getOrDefault(each, List.of()).size() < room)
                    .findFirst();
            key.map(each -> offer.computeIfAbsent(each, none -> new ArrayList<>()))
                    .ifPresent(ends -> ends.add(name.contains("min") ? 0 : ends.size(), header.cell(at)));
            if (key.isEmpty() && unexplained.add(at) && filter.isEmpty()) {
                List<String> first = sheet.cells(at).limit(1).toList();
                filter = table.line("where", Map.of(header.cell(at), first)) + " if it picks the rows, ";
            }
        }
        offer.replaceAll((key, found) -> found.isEmpty() ? List.of(header.cell(guess(key, unexplained))) : found);
        String columns = offer.isEmpty() ? "'columns'" : table.line("columns", offer);
        List<String> headers = unknown.stream().map(header::cell).toList();
        if (!missing.isEmpty()) {
            String cause = "no column is called '" + String.join("' or '", missing) + "'. Add ";
            table.mistakes.add(header.at(0), cause + columns + " to the table, if those are the right headers");
        } else if (!unknown.isEmpty()) {
            String message = "nothing says what is under '" + String.join("', '", headers) + "'. Add each header to "
                    + "the table, in " + columns + " if it holds a key such as amount or stock, " + filter
                    + table.line("display", headers) + " if it is for showing, or ";
            table.mistakes.add(header.at(unknown.get(0)), message + table.line("ignore", headers));
        }
    }

    private int guess(String key, List<Integer> unexplained) {
        int shown = display.getOrDefault(key.equals("id") ? "name" : key.equals("tier") ? "rarity" : "", -1);
        return shown >= 0 ? shown : !unexplained.isEmpty() ? unexplained.remove(0) : key.equals("id") ? 0 : 1;
    }

    private List<Integer> find(Section given, String key) {
        return given.texts(key).stream().map(name -> find(given, key, name)).toList();
    }

    private int find(Section given, String key, String name) {
        if (header.column(name) < 0) {
            Optional<String> near = Spelling.nearest(name, header.cells(), 2);
            String hint = near.map(text -> ". Did you mean '" + text + "'?").orElse("");
            given.mistake(key, header.file() + " has no column " + FileMistakes.quote(name) + hint);
        }
        return header.column(name);
    }

    private String name(int column) {
        return Spelling.plain(header.cell(column));
    }
}
