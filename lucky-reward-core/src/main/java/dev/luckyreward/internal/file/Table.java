package dev.luckyreward.internal.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.luckyreward.internal.settings.Settings;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes any table the same: lists of prizes and tiers with whole weights, whether it was written out or in sheets. */
final class Table {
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

    /** A prize or a tier, and what its weight is out of. */
    private record Row(Value value, Weights.Scale scale, boolean isTier) {}

    private final List<Row> rows = new ArrayList<>();
    private final Folder folder;
    private final FileMistakes mistakes;
    private boolean isComplete = true;

    private Table(Folder folder, FileMistakes mistakes) {
        this.folder = folder;
        this.mistakes = mistakes;
    }

    /** The table without {@link #KEYS}. Empty, with the cause reported, if its rows cannot be had. */
    static Optional<Value> expand(Value written, Folder folder, FileMistakes mistakes) {
        Value value = written instanceof Value.Items ? Value.pairs(written.at(), Map.of("prizes", written)) : written;
        List<String> keys =
                Stream.concat(Stream.of("prizes", "tiers"), KEYS.stream()).toList();
        List<Value.Pair> own = new ArrayList<>();
        List<Value.Pair> others = new ArrayList<>();
        value.pairs().forEach(pair -> (isOwn(pair.key().text(), keys) ? own : others).add(pair));
        Value ownKeys = value instanceof Value.Pairs ? new Value.Pairs(value.at(), own) : value;
        Section table = new Section(ownKeys, "a table", keys, mistakes);
        if (!table.requireOne(List.of("prizes", "csv"))) {
            return Optional.empty();
        }
        Table reader = new Table(folder, mistakes);
        reader.readTiers(table);
        reader.readPrizes(table);
        return reader.isComplete ? Optional.of(reader.weighed(table, others)) : Optional.empty();
    }

    /** A misspelt key is reported here. A wheel's {@code prices} are no misspelling of its prizes. */
    private static boolean isOwn(String key, List<String> keys) {
        return !key.equals("prices") && Spelling.nearest(key, keys, 1).isPresent();
    }

    private void readTiers(Section table) {
        if (!(table.value("tiers").orElse(null) instanceof Value.Pairs tiers)) {
            add(table.items("tiers"), Weights.Scale.WRITTEN_TIERS, true);
        } else if (tiers.get("csv").isEmpty()) {
            for (Value.Pair tier : tiers.pairs()) {
                Value id = Value.pairs(tier.key().at(), Map.of("id", tier.key()));
                rows.add(new Row(id.with("weight", tier.value()), Weights.Scale.WRITTEN_TIERS, true));
            }
        } else {
            List<String> keys = new ArrayList<>(KEYS);
            keys.removeAll(List.of("display", "top", "noReward", "idIsAsset"));
            Section own = new Section(tiers, "a sheet of tiers", keys, mistakes);
            open(own, Settings.TIER.keys(), List.of("id", "weight")).ifPresent(sheet -> {
                sheet.rows.forEach(
                        row -> rows.add(new Row(Value.pairs(sheet.start(row), sheet.values(row)), sheet.scale, true)));
                giveRest(own, sheet.scale, true);
            });
        }
    }

    private void readPrizes(Section table) {
        if (!table.has("csv")) {
            KEYS.stream()
                    .filter(key -> table.has(key) && !key.matches("outOf|rest"))
                    .forEach(key -> table.mistake(key, "'" + key + "' is only for a table that has 'csv'"));
            add(table.items("prizes"), Weights.Scale.of(table, ""), false);
            giveRest(table, Weights.Scale.of(table, ""), false);
            return;
        }
        List<String> keys = new ArrayList<>(Settings.PRIZE.keys());
        keys.remove("display");
        keys.addAll(List.of("asset", "amount"));
        List<String> needed = new ArrayList<>(List.of("id", table.has("tiers") ? "tier" : "weight"));
        if (table.has("top")) {
            needed.add(table.has("tiers") ? "weight" : "tier");
        } else if (!table.has("tiers")
                && table.value("columns").flatMap(map -> map.get("tier")).isEmpty()) {
            // In a table with no tiers, a column called Tier is as unknown as any other.
            keys.remove("tier");
        }
        open(table, keys, needed).ifPresent(sheet -> {
            Optional<SheetTree> tree =
                    table.text("top").flatMap(top -> unlessRefused(() -> SheetTree.under(top, sheet, table)));
            List<SheetRows.Row> prizes =
                    table.has("top") ? tree.map(SheetTree::prizes).orElse(List.of()) : sheet.rows;
            if (prizes.size() > Settings.MAX_PRIZES) {
                throw mistakes.fatal(table.at("csv"), "the table has more than " + Settings.MAX_PRIZES + " prizes");
            }
            add(tree.map(SheetTree::tiers).orElse(List.of()), sheet.scale, true);
            add(sheet.prizes(prizes), sheet.scale, false);
            giveRest(table, sheet.scale, false);
        });
    }

    /** Empty if the sheet cannot be read, or if it is in doubt which of its columns and rows mean what. */
    private Optional<Sheet> open(Section table, List<String> keys, List<String> needed) {
        Optional<Section> given = table.section("columns", keys);
        List<String> headers = new ArrayList<>(needed);
        headers.replaceAll(key -> given.flatMap(map -> map.text(key)).orElse(key));
        String file = table.text("csv").orElse("");
        SheetRows sheet;
        try {
            sheet = SheetRows.read(file, folder.text(file), headers);
        } catch (IllegalArgumentException | CsvParseException e) {
            table.mistake("csv", "the sheet " + FileMistakes.quote(file) + " cannot be read: " + e.getMessage());
            isComplete = false;
            return Optional.empty();
        }
        return unlessRefused(() -> new SheetColumns(table, sheet, keys, needed))
                .flatMap(columns -> unlessRefused(() -> new Sheet(table, sheet, columns)));
    }

    /** For a step after whose mistakes the next ones would only mislead. */
    private <T> Optional<T> unlessRefused(Supplier<T> step) {
        int before = mistakes.count();
        Optional<T> result = Optional.of(step.get()).filter(done -> mistakes.count() == before);
        isComplete &= result.isPresent();
        return result;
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
                rows.add(new Row(taker.with("weight", rest), scale, areTiers));
            } else if (ids.contains(id.text())) {
                Row row = rows.get(ids.lastIndexOf(id.text()));
                rows.set(ids.lastIndexOf(id.text()), new Row(row.value.with("weight", rest), row.scale, row.isTier));
            } else {
                String line = "`rest: {id: " + Section.scalar(id.text()) + "}`";
                mistakes.add(id.at(), "no row has this id. For a new prize that gives nothing, write " + line);
                isComplete = false;
            }
        }
    }

    /** Weighs the rows that lie in the same tier against each other, and adds them all to the table's other keys. */
    private Value weighed(Section table, List<Value.Pair> others) {
        Map<Optional<String>, List<Row>> byTier = rows.stream()
                .collect(Collectors.groupingBy(row -> row.value.get("tier").map(Value.Text::text)));
        IdentityHashMap<Row, Long> weights = new IdentityHashMap<>();
        byTier.forEach((tier, siblings) -> {
            Row last = siblings.get(siblings.size() - 1);
            List<Value> values = siblings.stream().map(Row::value).toList();
            List<Long> whole = Weights.of(values, last.scale, last.isTier && tier.isEmpty(), mistakes);
            IntStream.range(0, whole.size()).forEach(i -> weights.put(siblings.get(i), whole.get(i)));
        });
        Value.Items prizes = new Value.Items(table.at("prizes"), new ArrayList<>());
        Value.Items tiers = new Value.Items(table.at("tiers"), new ArrayList<>());
        for (Row row : rows) {
            Optional<Value> weight = row.value.get("weight").map(cell -> Value.text(cell.at(), "" + weights.get(row)));
            (row.isTier ? tiers : prizes)
                    .items()
                    .add(weight.map(whole -> row.value.with("weight", whole)).orElse(row.value));
        }
        return new Value.Pairs(table.at(""), others).with("prizes", prizes).with("tiers", tiers);
    }
}
