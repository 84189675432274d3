package dev.luckyreward.internal.file;

import dev.luckyreward.internal.file.SheetRows.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What each column of a sheet holds. One that neither its header nor the table explains is refused. */
final class SheetColumns {
    /** Headers that cannot change a draw. They are display fields. */
    private static final Pattern HARMLESS = Pattern.compile("display\\..+|icon|image|rarity|notes?|comments?|desc"
            + "|description|name(ar|cn|de|en|es|fr|it|ja|jp|ko|kr|pl|pt|ru|th|tr|tw|vi|zh[a-z]*)?");

    /** Headers that hint at a key. They shape the line that a refusal offers, and never what is read. */
    private static final List<Map.Entry<String, String>> HINTS = List.of(
            Map.entry("weight", ".*(weight|权重|" + Weights.CHANCE_WORDS + ").*"),
            Map.entry("tier", ".*(tier|grade|group|parent|稀有|品质|등급).*"),
            Map.entry("stock", ".*(stock|inventory|limit|库存|在庫|재고).*"),
            Map.entry("amount", "min.*|max.*|.*(amount|count|quantity|qty|num|value|数|수량).*"),
            Map.entry("id", ".*(id|item|name|编号|名称?)"),
            Map.entry("asset", "(item|reward)(id|code)?"));

    /** The column of each key, or two for a range. */
    final Map<String, List<Integer>> keys = new LinkedHashMap<>();

    final Map<String, Integer> display = new LinkedHashMap<>();
    final Map<Integer, List<String>> where = new LinkedHashMap<>();
    private final Section table;
    private final SheetRows sheet;
    private final Row header;

    SheetColumns(Section table, SheetRows sheet, List<String> known, List<String> needed, FileMistakes mistakes) {
        this.table = table;
        this.sheet = sheet;
        this.header = sheet.header();
        table.section("columns", known).ifPresent(map -> map.keys().forEach(key -> keys.put(key, find(map, key))));
        table.section("where", null)
                .ifPresent(map -> map.keys().forEach(name -> where.put(find(map, name, name), map.texts(name))));
        keys.values().removeIf(List::isEmpty);
        find(table, "display").forEach(column -> display.put(field(column), column));
        List<String> ignored = find(table, "ignore").stream().map(this::name).toList();
        Set<Integer> named = keys.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        Set<String> seen = new HashSet<>();
        List<Integer> unknown = new ArrayList<>();
        for (int column = 0; column < header.cells().size(); column++) {
            String name = name(column);
            Optional<String> key = Spelling.nearest(name, known, 0).filter(each -> !keys.containsKey(each));
            if (ignored.contains(name) || (name.isEmpty() && sheet.cells(column).allMatch(RowLabels::isBlank))) {
                continue;
            }
            if (!name.isEmpty() && !seen.add(name)) {
                mistakes.add(header.at(column), "the header " + quoted(column) + " is repeated. Keep one of them");
            } else if (named.contains(column) || display.containsValue(column)) {
                continue;
            } else if (key.isPresent()) {
                keys.put(key.get(), List.of(column));
            } else if (HARMLESS.matcher(name).matches()) {
                display.put(field(column), column);
            } else if (!where.containsKey(column)) {
                unknown.add(column);
            }
        }
        display.remove("");
        List<String> free = known.stream().filter(key -> !keys.containsKey(key)).toList();
        List<String> missing = needed.stream().filter(free::contains).toList();
        if (!missing.isEmpty() || !unknown.isEmpty()) {
            mistakes.add(header.at(missing.isEmpty() ? unknown.get(0) : 0), question(unknown, free, missing));
        }
    }

    private List<Integer> find(Section given, String key) {
        return given.texts(key).stream().map(name -> find(given, key, name)).toList();
    }

    private int find(Section given, String key, String name) {
        if (header.column(name) < 0) {
            String hint = Spelling.nearest(name, header.cells(), 2)
                    .map(near -> ". Did you mean '" + near + "'?")
                    .orElse("");
            given.mistake(key, header.file() + " has no column " + FileMistakes.quote(name) + hint);
        }
        return Math.max(0, header.column(name));
    }

    /** Names the keys that have no column, or else the columns that have no meaning, with each line that may settle it. */
    private String question(List<Integer> unknown, List<String> free, List<String> missing) {
        Map<String, List<String>> offer = new LinkedHashMap<>();
        missing.forEach(key -> offer.put(key, List.of()));
        String filter = "";
        for (int column : unknown) {
            String name = name(column);
            Stream<String> hints =
                    HINTS.stream().filter(hint -> name.matches(hint.getValue())).map(Map.Entry::getKey);
            Optional<String> key = Stream.concat(Spelling.nearest(name, free, name.length() / 4).stream(), hints)
                    .filter(each -> free.contains(each)
                            && offer.getOrDefault(each, List.of()).size() <= (name.contains("max") ? 1 : 0))
                    .findFirst();
            if (key.isPresent()) {
                offer.merge(
                        key.get(),
                        List.of(header.cell(column)),
                        (min, max) -> Stream.concat(min.stream(), max.stream()).toList());
            } else if (filter.isEmpty()
                    && !name.isEmpty()
                    && sheet.cells(column).distinct().count() < sheet.rows().size()) {
                filter = Remedy.line(
                                table,
                                "where",
                                Map.of(
                                        header.cell(column),
                                        sheet.cells(column).limit(1).toList()))
                        + " if it says which rows are this table, ";
            }
        }
        offer.replaceAll((key, found) -> found.isEmpty()
                ? List.of(header.cell(key.equals("id") ? 0 : display.getOrDefault("rarity", 1)))
                : found);
        String columns = offer.isEmpty() ? "'columns'" : Remedy.line(table, "columns", offer);
        if (!missing.isEmpty()) {
            return "no column is called '" + String.join("' or '", missing) + "'. Add " + columns
                    + " to the table, if those are the right headers";
        }
        List<String> headers = unknown.stream().map(header::cell).toList();
        return "nothing says what is under "
                + unknown.stream().map(this::quoted).collect(Collectors.joining(", "))
                + ". Add each header to the table, in " + columns + " if it holds a key such as amount or stock, "
                + filter
                + Remedy.line(table, "display", headers) + " if it is for showing, or "
                + Remedy.line(table, "ignore", headers);
    }

    private String name(int column) {
        return Spelling.plain(header.cell(column));
    }

    private String field(int column) {
        return name(column).replaceFirst("^display\\.", "");
    }

    private String quoted(int column) {
        return name(column).isEmpty()
                ? "the blank header of column " + (column + 1)
                : FileMistakes.quote(header.cell(column));
    }
}
