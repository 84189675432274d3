package dev.luckyreward.internal.file;

import dev.luckyreward.internal.settings.Part;
import dev.luckyreward.internal.settings.Setting;
import dev.luckyreward.internal.settings.Settings;
import dev.luckyreward.internal.settings.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Divides a file into a section for each wheel, prize, rule and so on, with the rows of its sheets filled in. */
final class Outline {
    private record Key(Section section, String key) {}

    private final Folder folder;
    private final FileMistakes mistakes;
    private final Map<Key, List<Section>> children = new HashMap<>();
    private int prizes;
    private boolean complete = true;

    Outline(Folder folder, FileMistakes mistakes) {
        this.folder = folder;
        this.mistakes = mistakes;
    }

    /** The section of a part, with those under it. Keys that it lacks or cannot have are reported. */
    Section section(Value value, Part<?, ?> part) {
        Section section = new Section(part.isTable() ? table(value) : value, part.title(), part.keys(), mistakes);
        // Any weight will do for the checks, but no other stand-in.
        part.required().forEach(oneOf -> complete &= section.requireOne(oneOf) || oneOf.contains("weight"));
        for (Setting setting : part.written()) {
            Part<?, ?> inner = setting.type().part();
            if (inner != null) {
                List<Value> items = setting.type().kind() == Type.Kind.PART
                        ? section.value(setting.key()).stream().toList()
                        : section.items(setting.key());
                // Aliases and sheets can repeat a table, so the file's size alone does not bound the work.
                prizes += setting.key().equals("prizes") ? items.size() : 0;
                if (prizes > Settings.MAX_PRIZES) {
                    throw mistakes.fatal(
                            section.at("prizes"),
                            "the campaign has more than " + Settings.MAX_PRIZES + " prizes in all");
                }
                // One past the limit is enough for the checks to refuse it.
                children.put(
                        new Key(section, setting.key()),
                        items.stream()
                                .limit(setting.type().max() + 1)
                                .map(item -> section(item, inner))
                                .toList());
            }
        }
        under(section, "wheels").forEach(wheel -> wheel.require("named"));
        return section;
    }

    List<Section> under(Section section, String key) {
        return children.getOrDefault(new Key(section, key), List.of());
    }

    /** False if a sheet or a key that is needed is missing, so that checking what remains would mislead. */
    boolean isComplete() {
        return complete;
    }

    private Value table(Value written) {
        Optional<Value> table =
                Sheets.expand(written, columns(Settings.PRIZE), columns(Settings.TIER), folder, mistakes);
        complete &= table.isPresent();
        return table.orElse(new Value.Pairs(written.at(), List.of()));
    }

    private static Sheets.Columns columns(Part<?, ?> row) {
        Set<String> wholeNumbers = keys(row, Type.Kind.NUMBER, Type.Kind.COUNT, Type.Kind.REWARD);
        wholeNumbers.remove("assets");
        return new Sheets.Columns(row.keys(), wholeNumbers, keys(row, Type.Kind.REWARD));
    }

    private static Set<String> keys(Part<?, ?> row, Type.Kind... kinds) {
        return row.settings().stream()
                .filter(setting -> List.of(kinds).contains(setting.type().kind()))
                .flatMap(setting -> setting.keys().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }
}
