package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.InvalidCampaignException;
import dev.luckyreward.internal.file.SheetRows.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns each row of a designer's sheet into the keys and values that a prize has in a campaign file. */
final class Sheet {
    private static final String DISPLAY = "display.";

    /** The columns that mean something. Any other is a display field. */
    static final List<String> COLUMNS = Stream.concat(
                    PrizeReader.KEYS.stream().filter(key -> !key.equals("display")), Stream.of("asset", "amount"))
            .toList();

    private static final Set<String> WHOLE_NUMBERS = Set.of(
            "progress",
            "spins",
            "amount",
            "stock",
            "stockPerDay",
            "capPerPlayer",
            "capPerDay",
            "capPerCycle",
            "copies");
    private static final List<String> LIMITS =
            List.of("stock", "stockPerDay", "capPerPlayer", "capPerDay", "capPerCycle");

    /** A header with one of these words is about the key beside it, and is hardly meant just for showing. */
    private static final Map<String, String> KEY_BY_WORD = Map.of(
            "stock",
            "stock",
            "inventory",
            "stock",
            "limit",
            "stock",
            "cap",
            "capPerPlayer",
            "copies",
            "copies",
            "amount",
            "amount",
            "quantity",
            "amount",
            "qty",
            "amount");

    private static final Pattern BETWEEN_WORDS = Pattern.compile("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Set<String> EMPTY = Set.of("", "null", "n/a", "-");
    private static final Pattern MANGLED_ID = Pattern.compile("\\d[.,]\\d+E\\+\\d\\d");
    private static final Pattern ASSET_AND_AMOUNT = Pattern.compile("([^:]+):(.+)");

    private final String file;
    private final SheetRows rows;
    private final FileMistakes mistakes;

    /** The column of each key. A display field's key starts with {@code display.}. */
    private final Map<String, Integer> columns = new LinkedHashMap<>();

    private final Map<String, UnaryOperator<String>> numbers = new HashMap<>();

    private Sheet(String file, SheetRows rows, FileMistakes mistakes) {
        this.file = file;
        this.rows = rows;
        this.mistakes = mistakes;
    }

    /** The prizes of the sheet that a table's {@code csv} names; empty if it cannot be read at all. */
    static Optional<List<Value>> prizes(Section table, Folder folder, FileMistakes mistakes) {
        Map<String, String> headers = new LinkedHashMap<>();
        Optional<Section> given = table.section("columns", COLUMNS);
        given.ifPresent(section ->
                section.keys().forEach(key -> section.text(key).ifPresent(header -> headers.put(key, header))));
        return table.text("csv").flatMap(file -> {
            try {
                Sheet sheet = new Sheet(
                        file,
                        SheetRows.read(
                                folder.text(file),
                                headers.getOrDefault("id", "id"),
                                headers.getOrDefault("weight", "weight")),
                        mistakes);
                headers.forEach((key, header) -> sheet.findColumn(key, header, given.orElseThrow()));
                sheet.nameOtherColumns();
                sheet.learnNumbers();
                return Optional.of(sheet.rows.rows().stream().map(sheet::prize).toList());
            } catch (InvalidCampaignException e) {
                throw e;
            } catch (IllegalArgumentException e) {
                table.mistake("csv", "the sheet " + FileMistakes.quote(file) + " cannot be read: " + e.getMessage());
                return Optional.empty();
            }
        });
    }

    private void findColumn(String key, String header, Section given) {
        int column = rows.header().column(header);
        if (column < 0) {
            given.mistake(
                    key,
                    file + " has no column " + FileMistakes.quote(header)
                            + Spelling.nearest(header, rows.header().cells(), 2)
                                    .map(near -> ". Did you mean '" + near + "'?")
                                    .orElse(""));
        } else {
            columns.put(key, column);
        }
    }

    /** A header that is nearly a key is refused: as a display field, a misspelt stock would make its prize unlimited. */
    private void nameOtherColumns() {
        Map<String, Integer> named = Map.copyOf(columns);
        Set<String> seen = new HashSet<>();
        for (int column = 0; column < rows.header().cells().size(); column++) {
            String header = rows.header().cell(column);
            String plain = Spelling.plain(header);
            if (!plain.isEmpty() && !seen.add(plain)) {
                mistakes.add(
                        at(rows.header(), column),
                        "the header " + FileMistakes.quote(header) + " is repeated. Keep one of them");
            } else if (!plain.isEmpty() && !named.containsValue(column)) {
                List<String> free =
                        COLUMNS.stream().filter(key -> !named.containsKey(key)).toList();
                String key =
                        Spelling.nearest(header, free, 0).orElse(plain.startsWith(DISPLAY) ? plain : DISPLAY + plain);
                Optional<String> meant = Spelling.nearest(
                                header.replaceFirst("[(\\[（].*", ""),
                                free,
                                plain.length() < 4 ? 0 : plain.length() < 9 ? 1 : 2)
                        .or(() -> keyMentionedIn(header));
                if (key.startsWith(DISPLAY) && !plain.startsWith(DISPLAY) && meant.isPresent()) {
                    mistakes.add(
                            at(rows.header(), column),
                            "the header " + FileMistakes.quote(header) + " is unknown. Did you mean '" + meant.get()
                                    + "'? If it is only for showing, call it '" + key + "'");
                }
                columns.put(key, column);
            }
        }
    }

    private static Optional<String> keyMentionedIn(String header) {
        return BETWEEN_WORDS
                .splitAsStream(header)
                .map(word -> word.toLowerCase(Locale.ROOT).replaceFirst("(?<!ie)s$", ""))
                .flatMap(word -> Stream.ofNullable(KEY_BY_WORD.get(word)))
                .findFirst();
    }

    private void learnNumbers() {
        Map<String, List<String>> cells = new HashMap<>();
        columns.forEach((key, column) -> {
            if (key.equals("weight") || WHOLE_NUMBERS.contains(key)) {
                cells.put(key, rows.rows().stream().map(row -> row.cell(column)).toList());
            }
        });
        SheetNumbers locale =
                new SheetNumbers(rows.separator(), cells.values().stream().flatMap(List::stream));
        cells.forEach((key, column) -> numbers.put(key, locale.forColumn(column, !key.equals("weight"))));
    }

    private Value prize(Row row) {
        int width = rows.header().cells().size();
        if (row.cells().stream().skip(width).anyMatch(cell -> !cell.isEmpty())) {
            mistakes.add(
                    at(row, width),
                    "this row has more cells than the header. Put quotes around any cell that holds a '"
                            + rows.separator() + "'");
        }
        Map<String, Value.Text> cells = new LinkedHashMap<>();
        columns.forEach((key, column) -> cell(row, key, column).ifPresent(text -> cells.put(key, text)));
        Value.Text fallback = cells.get("fallback");
        if (fallback != null && LIMITS.stream().noneMatch(cells::containsKey)) {
            mistakes.add(
                    fallback.at(),
                    "this row has a fallback but no stock or cap, so its prize would be unlimited. Give the limit in a column called one of "
                            + String.join(", ", LIMITS) + ", or clear the fallback");
        }
        Place start = at(row, Objects.requireNonNull(columns.get("id")));
        List<Value.Pair> prize = new ArrayList<>();
        List<Value.Pair> display = new ArrayList<>();
        cells.forEach((key, text) -> {
            if (key.startsWith(DISPLAY)) {
                display.add(pair(key.substring(DISPLAY.length()), text));
            } else if (!key.equals("assets") && PrizeReader.KEYS.contains(key)) {
                prize.add(pair(key, text));
            }
        });
        prize.add(pair("display", new Value.Pairs(start, display)));
        prize.add(pair("assets", new Value.Pairs(start, assets(cells))));
        return new Value.Pairs(start, prize);
    }

    private Optional<Value.Text> cell(Row row, String key, int column) {
        String text = row.cell(column);
        Place at = at(row, column);
        if (text.lines()
                .skip(1)
                .anyMatch(line ->
                        line.chars().filter(each -> each == rows.separator()).count()
                                >= rows.header().cells().size() - 1L)) {
            mistakes.add(at, "this cell holds several rows, so its closing quote is probably missing");
        }
        if (!key.startsWith(DISPLAY) && RowLabels.isError(text)) {
            return refuse(
                    at,
                    key + " is " + FileMistakes.quote(text)
                            + ", which is a spreadsheet's error. Repair the formula, or delete the row");
        }
        if (key.equals("id")) {
            checkId(text, at);
        }
        if (key.equals("id") ? text.isEmpty() : EMPTY.contains(text.toLowerCase(Locale.ROOT))) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Value.Text(
                    at, numbers.getOrDefault(key, UnaryOperator.identity()).apply(text), false));
        } catch (IllegalArgumentException e) {
            return refuse(at, key + " is " + FileMistakes.quote(text) + ", " + e.getMessage());
        }
    }

    /** Reports the cell, and gives a value that any column takes, so that reading goes on. */
    private Optional<Value.Text> refuse(Place at, String message) {
        mistakes.add(at, message);
        return Optional.of(new Value.Text(at, "1", false));
    }

    private void checkId(String id, Place at) {
        if (MANGLED_ID.matcher(id).matches()) {
            mistakes.add(
                    at,
                    "the id " + id
                            + " is a long number that the spreadsheet has rounded. Format the column as text, and enter the ids again");
        } else if (RowLabels.mayBeTotal(id)) {
            mistakes.add(
                    at,
                    "the row " + FileMistakes.quote(id)
                            + " looks like a total, which would take a share of the wheel. Delete it or, if it is a prize, give it an id such as total_recall");
        } else if (RowLabels.isCommentText(id)) {
            mistakes.add(
                    at,
                    "the row " + FileMistakes.quote(id)
                            + " looks like a comment, but has a weight. Clear the weight, or delete the row");
        }
    }

    /** Those of an {@code assets} cell, and the one of {@code asset} and {@code amount}, which default to the id and 1. */
    private List<Value.Pair> assets(Map<String, Value.Text> cells) {
        List<Value.Pair> assets = new ArrayList<>();
        Value.Text several = cells.get("assets");
        for (String part : several == null
                ? new String[0]
                : several.text().replaceAll("^\\{|}$", "").split("[,;\\n]", -1)) {
            Matcher asset = ASSET_AND_AMOUNT.matcher(part);
            Place at = Objects.requireNonNull(several).at();
            if (asset.matches()) {
                assets.add(pair(asset.group(1).strip(), new Value.Text(at, asset.group(2), false)));
            } else if (!part.isBlank()) {
                mistakes.add(
                        at,
                        "assets must be written like 'gem: 5, gold: 50-150', with no thousands marks, and not "
                                + FileMistakes.quote(part));
            }
        }
        boolean hasRewardColumn =
                Stream.of("progress", "spins", "assets", "asset", "amount").anyMatch(columns::containsKey);
        Value.Text amount = cells.get("amount");
        Value.Text asset = !hasRewardColumn || (amount != null && !columns.containsKey("asset"))
                ? cells.get("id")
                : cells.get("asset");
        if (asset != null && (amount != null || !columns.containsKey("amount"))) {
            assets.add(new Value.Pair(asset, amount != null ? amount : new Value.Text(asset.at(), "1", false)));
        } else if (asset != null || (amount != null && cells.containsKey("id"))) {
            mistakes.add(
                    Objects.requireNonNullElse(asset, amount).at(),
                    "this row needs both an asset and an amount, or neither");
        }
        return assets;
    }

    private static Value.Pair pair(String key, Value value) {
        return new Value.Pair(new Value.Text(value.at(), key, false), value);
    }

    private Place at(Row row, int column) {
        return new Place(file, row.line(), column + 1);
    }
}
