package dev.luckyreward.internal.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.luckyreward.internal.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** The tiers, and then the prizes. */
    private final List<Value> rows = new ArrayList<>();

    private final Folder folder;
    private final FileMistakes mistakes;
    private int tiers;
    private Weights.Scale tierScale = Weights.Scale.WRITTEN_TIERS;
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
        return reader.readPrizes(table)
                .filter(scale -> reader.giveRest(table) && reader.isComplete)
                .map(scale -> reader.weighed(table, scale, others));
    }

    /** A misspelt key is reported here. A wheel's {@code prices} are no misspelling of its prizes. */
    private static boolean isOwn(String key, List<String> keys) {
        return !key.equals("prices") && Spelling.nearest(key, keys, 1).isPresent();
    }

    private void readTiers(Section table) {
        if (!(table.value("tiers").orElse(null) instanceof Value.Pairs written)) {
            rows.addAll(table.items("tiers"));
        } else if (written.get("csv").isEmpty()) {
            written.pairs()
                    .forEach(tier -> rows.add(Value.pairs(tier.key().at(), Map.of("id", tier.key()))
                            .with("weight", tier.value())));
        } else {
            List<String> keys = new ArrayList<>(KEYS);
            keys.removeAll(List.of("display", "top", "noReward", "idIsAsset"));
            Section own = new Section(written, "a sheet of tiers", keys, mistakes);
            Optional<Sheet> opened = open(own, Settings.TIER.keys(), List.of("id", "weight"));
            opened.ifPresent(sheet -> {
                sheet.rows.forEach(row -> rows.add(Value.pairs(sheet.start(row), sheet.values(row))));
                tierScale = sheet.scale;
            });
            isComplete = opened.isPresent() && giveRest(own);
        }
        tiers = rows.size();
    }

    /** Gives what the prizes' weights are out of, unless they cannot be read. */
    private Optional<Weights.Scale> readPrizes(Section table) {
        if (!table.has("csv")) {
            KEYS.stream()
                    .filter(key -> table.has(key) && !key.matches("outOf|rest"))
                    .forEach(key -> table.mistake(key, "'" + key + "' is only for a table that has 'csv'"));
            rows.addAll(table.items("prizes"));
            return Optional.of(Weights.Scale.of(table, ""));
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
        return open(table, keys, needed)
                .filter(sheet -> !table.has("top") || readTree(table, sheet))
                .map(sheet -> {
                    if (sheet.rows.size() > Settings.MAX_PRIZES) {
                        throw mistakes.fatal(
                                table.at("csv"), "the table has more than " + Settings.MAX_PRIZES + " prizes");
                    }
                    rows.addAll(sheet.prizes());
                    return sheet.scale;
                });
    }

    private boolean readTree(Section table, Sheet sheet) {
        Optional<List<Value>> tree =
                mistakes.unlessAny(() -> SheetTree.takeTiers(table.text("top").orElse(""), sheet, table));
        tree.ifPresent(rows::addAll);
        tiers = rows.size();
        tierScale = table.has("tiers") ? tierScale : sheet.scale;
        return tree.isPresent();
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
            return Optional.empty();
        }
        return mistakes.unlessAny(() -> new SheetColumns(table, sheet, keys, needed))
                .flatMap(columns -> mistakes.unlessAny(() -> new Sheet(table, sheet, columns)));
    }

    /** Whether each row that is to take the rest was found. */
    private boolean giveRest(Section table) {
        List<String> ids = rows.stream()
                .map(row -> row.get("id").map(Value.Text::text).orElse(""))
                .toList();
        int before = mistakes.count();
        for (Value taker : table.items("rest")) {
            Value rest = Value.text(taker.at(), "rest");
            if (!(taker instanceof Value.Text id)) {
                rows.add(taker.with("weight", rest));
            } else if (ids.contains(id.text())) {
                int at = ids.lastIndexOf(id.text());
                rows.set(at, rows.get(at).with("weight", rest));
            } else {
                String line = "`rest: {id: " + Section.scalar(id.text()) + "}`";
                mistakes.add(id.at(), "no row has this id. For a new prize that gives nothing, write " + line);
            }
        }
        return mistakes.count() == before;
    }

    /** Weighs the rows that lie in the same tier against each other, and adds them all to the table's other keys. */
    private Value weighed(Section table, Weights.Scale scale, List<Value.Pair> others) {
        Map<Optional<String>, List<Integer>> byTier = IntStream.range(0, rows.size())
                .boxed()
                .collect(Collectors.groupingBy(at -> rows.get(at).get("tier").map(Value.Text::text)));
        byTier.forEach((tier, siblings) -> {
            boolean areTiers = siblings.get(siblings.size() - 1) < tiers;
            List<Value> written = siblings.stream().map(rows::get).toList();
            List<Long> whole = Weights.of(written, areTiers ? tierScale : scale, areTiers && tier.isEmpty(), mistakes);
            for (int i = 0; i < whole.size(); i++) {
                Value row = written.get(i);
                String weight = whole.get(i).toString();
                rows.set(
                        siblings.get(i),
                        row.get("weight")
                                .map(cell -> row.with("weight", Value.text(cell.at(), weight)))
                                .orElse(row));
            }
        });
        return new Value.Pairs(table.at(""), others)
                .with("prizes", new Value.Items(table.at("prizes"), rows.subList(tiers, rows.size())))
                .with("tiers", new Value.Items(table.at("tiers"), rows.subList(0, tiers)));
    }
}
