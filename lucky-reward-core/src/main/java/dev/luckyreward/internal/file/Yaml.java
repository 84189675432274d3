package dev.luckyreward.internal.file;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Parses YAML 1.2, and so JSON too. It reads the parser's events, so that a file past a limit is refused before it fills
 * the heap. No tag can make an object, and every value stays text.
 */
final class Yaml {
    private static final int MAX_DEPTH = 20;
    private static final int MAX_ALIASES = 200;
    private static final int MAX_ITEMS = 20_000;
    private static final int MAX_VALUES = 600_000;
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final Pattern STRING_OR_TAB = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"?|\t");

    private final Parser parser;
    private final SyntaxErrors errors;
    private final FileMistakes mistakes;

    /** An alias shares its anchor's value, which is empty until it has been read to its end. */
    private final Map<Anchor, Optional<Value>> anchors = new HashMap<>();

    private int aliases;
    private int values;

    private Yaml(String file, String text, FileMistakes mistakes) {
        // With a smaller buffer, the time for one long value grows with its square.
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Folder.MAX_BYTES)
                .setBufferSize(text.length() + 1)
                .build();
        this.parser = new ParserImpl(settings, new StreamReader(settings, withoutTabsIfJson(text)));
        this.errors = new SyntaxErrors(file, text, mistakes);
        this.mistakes = mistakes;
    }

    /** JSON allows tabs between values, and snakeyaml-engine 2, which a host may have chosen, does not. */
    private static String withoutTabsIfJson(String text) {
        return text.matches("(?s)\\s*+\\{\\s*+\".*")
                ? STRING_OR_TAB.matcher(text).replaceAll(found -> found.group().equals("\t") ? " " : "$0")
                : text;
    }

    static Value parse(String file, String text, FileMistakes mistakes) {
        Yaml yaml = new Yaml(file, text, mistakes);
        try {
            yaml.parser.next();
            if (yaml.parser.next().getEventId() == Event.ID.StreamEnd) {
                throw mistakes.fatal(Place.startOf(file), "the file is empty");
            }
            Value root = yaml.value(1);
            yaml.parser.next();
            if (!yaml.parser.checkEvent(Event.ID.StreamEnd)) {
                throw mistakes.fatal(
                        yaml.errors.place(yaml.parser.next().getStartMark()),
                        "a file holds a single document. Delete this '---'");
            }
            return root;
        } catch (MarkedYamlEngineException e) {
            throw yaml.errors.explain(e);
        } catch (YamlEngineException e) {
            throw yaml.errors.unreadable(e);
        }
    }

    private Value value(int depth) {
        NodeEvent event = (NodeEvent) errors.follow(parser.next());
        Place at = errors.place(event.getStartMark());
        count(1, at);
        if (event instanceof AliasEvent alias) {
            Value shared = Optional.ofNullable(anchors.get(alias.getAlias()))
                    .orElseThrow(() -> mistakes.fatal(at, SyntaxErrors.SIGN))
                    .orElseThrow(() -> mistakes.fatal(at, "this contains an alias of itself"));
            if (!(shared instanceof Value.Text) && ++aliases > MAX_ALIASES) {
                throw mistakes.fatal(at, "the file has more than " + MAX_ALIASES + " aliases of lists and mappings");
            }
            return shared;
        }
        event.getAnchor().ifPresent(anchor -> anchors.put(anchor, Optional.empty()));
        Value value;
        if (event instanceof ScalarEvent scalar) {
            boolean isNull = scalar.getTag()
                    .filter(tag -> !tag.equals("!"))
                    .map(Tag.NULL.getValue()::equals)
                    .orElse(scalar.getImplicit().canOmitTagInPlainScalar() && NULLS.contains(scalar.getValue()));
            value = new Value.Text(at, scalar.getValue(), isNull);
        } else if (depth > MAX_DEPTH) {
            throw mistakes.fatal(at, "this is nested more than " + MAX_DEPTH + " deep");
        } else {
            value = event.getEventId() == Event.ID.SequenceStart ? items(at, depth) : pairs(at, depth);
            errors.follow(parser.next());
        }
        event.getAnchor().ifPresent(anchor -> anchors.put(anchor, Optional.of(value)));
        return value;
    }

    private Value items(Place at, int depth) {
        List<Value> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(value(depth + 1));
            if (items.size() > MAX_ITEMS) {
                throw mistakes.fatal(at, "this list has more than " + MAX_ITEMS + " prizes or other entries");
            }
        }
        return new Value.Items(at, items);
    }

    /** As in YAML 1.1, {@code <<} brings in the keys of other mappings that this one lacks. */
    private Value pairs(Place at, int depth) {
        List<Value.Pair> pairs = new ArrayList<>();
        List<Value> merged = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            boolean isPlain = parser.peekEvent() instanceof ScalarEvent scalar && scalar.isPlain();
            Value first = value(depth + 1);
            if (!(first instanceof Value.Text key)) {
                throw errors.keyExpected(first.at());
            }
            Value value = value(depth + 1);
            List<Value> sources = value instanceof Value.Items list ? list.items() : List.of(value);
            if (isPlain && key.text().equals("<<") && sources.stream().allMatch(Value.Pairs.class::isInstance)) {
                merged.addAll(sources);
            } else {
                pairs.add(isPlain ? errors.checked(new Value.Pair(key, value)) : new Value.Pair(key, value));
            }
        }
        Set<String> keys =
                new HashSet<>(pairs.stream().map(pair -> pair.key().text()).toList());
        for (Value source : merged) {
            count(source.pairs().size(), at);
            source.pairs().stream().filter(pair -> keys.add(pair.key().text())).forEach(pairs::add);
        }
        return new Value.Pairs(at, List.copyOf(pairs));
    }

    private void count(int more, Place at) {
        values += more;
        if (values > MAX_VALUES) {
            throw mistakes.fatal(at, "the file has more than " + MAX_VALUES + " keys and values");
        }
    }
}
