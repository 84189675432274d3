package dev.luckyreward.internal.file;

import dev.luckyreward.internal.settings.Settings;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes any table the same: lists of prizes and tiers with whole weights, whether it was written out or in sheets. */
final class Sheets {
    /** The keys that say how a table is to be read, as the properties of a JSON Schema. */
    static final String SCHEMA = """
            {
            "csv": {"type": "string", "description": "A CSV or TSV sheet in this file's folder."},
            "columns": {"type": "object", "description": "The header of each key, or [minimum, maximum] for a range."},
            "display": {"type": ["array", "string"], "description": "The headers of display fields."},
            "ignore": {"type": ["array", "string"], "description": "The headers of columns to leave out."},
            "where": {"type": "object", "description": "Reads only the rows that have these values under these headers."},
            "skip": {"type": ["array", "string", "number"], "description": "The ids of rows to leave out."},
            "top": {"type": ["string", "number"], "description": "The root of a sheet that holds tiers and prizes."},
            "decimalMark": {"enum": [".", ","], "description": "The sheet's decimal mark."},
            "noReward": {"type": ["array", "string", "number"], "description": "The ids of rows that give nothing."},
            "idIsAsset": {"type": "boolean", "description": "A row that states no reward gives the asset named by its id."},
            "outOf": {"type": ["number", "string"], "description": "What the weights add up to, or 'sum' for anything."},
            "rest": {"description": "What takes the chance that is left: a row's id, or a prize written out."}
            }""";

    static final List<String> KEYS = SCHEMA.lines()
            .filter(line -> line.length() > 1)
            .map(line -> line.split("\"", 3)[1])
            .toList();

    /** The keys of a prize or a tier, those of them that hold whole numbers, and those that state a reward. */
    record Columns(List<String> keys, Set<String> wholeNumbers, Set<String> rewards) {}

    private record Row(Value value, Weights.Scale scale, boolean isTier) {}

    private final List<Row> rows = new ArrayList<>();
    private final Folder folder;
    private final FileMistakes mistakes;

    private Sheets(Folder folder, FileMistakes mistakes) {
        this.folder = folder;
        this.mistakes = mistakes;
    }

    /** The table without {@link #KEYS}. Empty, with the cause reported, if its rows cannot be had. */
    static Optional<Value> expand(Value written, Columns prize, Columns tier, Folder folder, FileMistakes mistakes) {
        Value value = written instanceof Value.Items ? Value.pairs(written.at(), Map.of("prizes", written)) : written;
        List<String> keys =
                Stream.concat(Stream.of("prizes", "tiers"), KEYS.stream()).toList();
        Map<Boolean, List<Value.Pair>> isOwn = value.pairs().stream()
                .collect(Collectors.partitioningBy(
                        pair -> Spelling.nearest(pair.key().text(), keys, 1).isPresent()));
        Section table = new Section(
                new Value.Pairs(value.at(), isOwn.getOrDefault(true, List.of())), "a table", keys, mistakes);
        if (table.has("csv") == table.has("prizes")
                || (!table.has("csv")
                        && KEYS.stream().filter(table::has).anyMatch(key -> !key.matches("outOf|rest")))) {
            table.mistake("prizes", "a table needs either 'prizes', or 'csv' with any 'columns'");
            return Optional.empty();
        }
        Sheets sheets = new Sheets(folder, mistakes);
        return Optional.<Value>of(new Value.Pairs(value.at(), isOwn.getOrDefault(false, List.of())))
                .filter(others -> sheets.readTiers(table, tier) & sheets.readPrizes(table, prize))
                .map(others -> sheets.withRows(others, table));
    }

    private boolean readTiers(Section table, Columns known) {
        Optional<Value> tiers = table.value("tiers");
        if (tiers.flatMap(value -> value.get("csv")).isEmpty()) {
            Stream<Value> written = tiers.orElse(null) instanceof Value.Pairs weights
                    ? weights.pairs().stream()
                            .map(each -> Value.pairs(each.key().at(), Map.of("id", each.key()))
                                    .with("weight", each.value()))
                    : table.items("tiers").stream();
            add(written.toList(), Weights.Scale.of(table, ""), true);
            return true;
        }
        Section own = table.section(
                        "tiers",
                        KEYS.stream()
                                .filter(key -> !key.matches("display|top|noReward|idIsAsset"))
                                .toList())
                .orElseThrow();
        Optional<Sheet> read = open(own, known, known.keys(), List.of("id", "weight"));
        read.ifPresent(sheet -> {
            add(
                    sheet.rows.stream()
                            .map(row -> Value.pairs(sheet.start(row), sheet.values(row)))
                            .toList(),
                    sheet.scale,
                    true);
            giveRest(own, sheet.scale, true);
        });
        return read.isPresent();
    }

    private boolean readPrizes(Section table, Columns known) {
        if (!table.has("csv")) {
            add(table.items("prizes"), Weights.Scale.of(table, ""), false);
            giveRest(table, Weights.Scale.of(table, ""), false);
            return true;
        }
        // With no tiers, a column called Tier is not known to be one. With them, prizes that have no weights share
        // equally.
        List<String> needed = table.has("top")
                ? List.of("id", "weight", "tier")
                : List.of("id", table.has("tiers") ? "tier" : "weight");
        boolean namesTier = needed.contains("tier")
                || table.value("columns").flatMap(map -> map.get("tier")).isPresent();
        List<String> keys = Stream.concat(known.keys().stream(), Stream.of("asset", "amount"))
                .filter(key -> !key.equals("display") && (namesTier || !key.equals("tier")))
                .toList();
        Optional<Sheet> read = open(table, known, keys, needed);
        read.ifPresent(sheet -> {
            SheetTree tree = table.text("top")
                    .map(top -> SheetTree.under(top, sheet, table, mistakes))
                    .orElse(new SheetTree(List.of(), sheet.rows));
            if (tree.prizes().size() > Settings.MAX_PRIZES) {
                throw mistakes.fatal(table.at("csv"), "the table has more than " + Settings.MAX_PRIZES + " prizes");
            }
            add(tree.tiers(), sheet.scale, true);
            add(sheet.prizes(tree.prizes()), sheet.scale, false);
            giveRest(table, sheet.scale, false);
        });
        return read.isPresent();
    }

    /** Empty if the sheet cannot be read, or if it is in doubt which of its columns and rows mean what. */
    private Optional<Sheet> open(Section table, Columns known, List<String> keys, List<String> needed) {
        Optional<Section> given = table.section("columns", keys);
        List<String> headers = needed.stream()
                .map(key -> given.flatMap(map -> map.text(key)).orElse(key))
                .toList();
        String file = table.text("csv").orElse("");
        SheetRows sheet;
        try {
            sheet = SheetRows.read(
                    file, folder.text(file), row -> headers.stream().allMatch(name -> row.column(name) >= 0));
        } catch (IllegalArgumentException e) {
            table.mistake("csv", "the sheet " + FileMistakes.quote(file) + " cannot be read: " + e.getMessage());
            return Optional.empty();
        }
        int before = mistakes.count();
        return Optional.of(new SheetColumns(table, sheet, keys, needed, mistakes))
                .filter(columns -> mistakes.count() == before)
                .map(columns -> new Sheet(table, sheet, columns, known, mistakes))
                .filter(read -> mistakes.count() == before);
    }

    private void add(List<Value> values, Weights.Scale scale, boolean areTiers) {
        values.forEach(value -> rows.add(new Row(value, scale, areTiers)));
    }

    private void giveRest(Section table, Weights.Scale scale, boolean areTiers) {
        List<String> ids = rows.stream()
                .map(row -> row.value.get("id").map(Value.Text::text).orElse(""))
                .toList();
        for (Value taker : table.items("rest")) {
            Value rest = Value.text(taker.at(), "rest");
            if (!(taker instanceof Value.Text id)) {
                add(List.of(taker.with("weight", rest)), scale, areTiers);
            } else if (ids.contains(id.text())) {
                Row row = rows.get(ids.lastIndexOf(id.text()));
                rows.set(ids.lastIndexOf(id.text()), new Row(row.value.with("weight", rest), row.scale, row.isTier));
            } else {
                mistakes.add(
                        id.at(),
                        "no row has this id. For a new prize that gives nothing, write `rest: {id: "
                                + Remedy.scalar(id.text()) + "}`");
            }
        }
    }

    /** Weighs the rows that lie in the same tier against each other. */
    private Value withRows(Value others, Section table) {
        Map<Row, Long> weights = new IdentityHashMap<>();
        rows.stream()
                .collect(Collectors.groupingBy(row -> row.value.get("tier").map(Value.Text::text)))
                .forEach((tier, siblings) -> {
                    Row last = siblings.get(siblings.size() - 1);
                    Iterator<Long> whole = Weights.of(
                                    siblings.stream().map(Row::value).toList(),
                                    last.scale,
                                    last.isTier && tier.isEmpty(),
                                    mistakes)
                            .iterator();
                    siblings.forEach(row -> weights.put(row, whole.next()));
                });
        Map<Boolean, List<Value>> isTier = rows.stream()
                .collect(Collectors.partitioningBy(
                        Row::isTier,
                        Collectors.mapping(
                                row -> row.value
                                        .get("weight")
                                        .map(cell -> row.value.with(
                                                "weight", Value.text(cell.at(), String.valueOf(weights.get(row)))))
                                        .orElse(row.value),
                                Collectors.toList())));
        return others.with("prizes", new Value.Items(table.at("prizes"), isTier.getOrDefault(false, List.of())))
                .with("tiers", new Value.Items(table.at("tiers"), isTier.getOrDefault(true, List.of())));
    }
}
