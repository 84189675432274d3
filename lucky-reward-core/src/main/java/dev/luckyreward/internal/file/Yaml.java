package dev.luckyreward.internal.file;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Parses YAML 1.2, and so JSON too. It only composes nodes: no tag can make an object, and every value stays text. */
final class Yaml extends Composer {
    private static final int MAX_DEPTH = 20;
    private static final int MAX_ALIASES = 200;

    private final String file;
    private final FileMistakes mistakes;
    private final Map<Node, Value> converted = new HashMap<>();
    private int depth;

    private Yaml(String file, LoadSettings settings, String text, FileMistakes mistakes) {
        super(settings, new ParserImpl(settings, new StreamReader(settings, text)));
        this.file = file;
        this.mistakes = mistakes;
    }

    static Value parse(String file, String text, FileMistakes mistakes) {
        // With a smaller buffer, the time for one long value grows with its square.
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new CoreSchema())
                .setCodePointLimit(Folder.MAX_BYTES)
                .setBufferSize(text.length() + 1)
                .setMaxAliasesForCollections(MAX_ALIASES)
                .build();
        try {
            Yaml yaml = new Yaml(file, settings, text, mistakes);
            return yaml.convert(
                    yaml.getSingleNode().orElseThrow(() -> mistakes.fatal(Place.startOf(file), "the file is empty")));
        } catch (MarkedYamlEngineException e) {
            throw mistakes.fatal(
                    place(file, e.getProblemMark()),
                    "this is not valid YAML or JSON: "
                            + (e.getContext() == null || e.getContext().isEmpty() ? "" : e.getContext() + ", ")
                            + e.getProblem());
        } catch (YamlEngineException e) {
            throw mistakes.fatal(Place.startOf(file), "this is not valid YAML or JSON: " + e.getMessage());
        }
    }

    @Override
    protected SequenceNode composeSequenceNode(Optional<Anchor> anchor) {
        return nested(() -> super.composeSequenceNode(anchor));
    }

    @Override
    protected Node composeMappingNode(Optional<Anchor> anchor) {
        return nested(() -> super.composeMappingNode(anchor));
    }

    private <T> T nested(Supplier<T> compose) {
        if (++depth > MAX_DEPTH) {
            throw mistakes.fatal(
                    place(file, parser.peekEvent().getStartMark()), "this is nested more than " + MAX_DEPTH + " deep");
        }
        T node = compose.get();
        depth--;
        return node;
    }

    /** An alias shares its anchor's value, so aliases of aliases take no more room than the text. */
    private Value convert(Node node) {
        Place at = place(file, node.getStartMark());
        if (node instanceof ScalarNode scalar) {
            return new Value.Text(at, scalar.getValue(), Tag.NULL.equals(scalar.getTag()));
        }
        if (node.isRecursive()) {
            throw mistakes.fatal(at, "this contains an alias of itself");
        }
        Value value = converted.get(node);
        if (value == null) {
            value = node instanceof MappingNode mapping
                    ? new Value.Pairs(
                            at, mapping.getValue().stream().map(this::pair).toList())
                    : new Value.Items(
                            at,
                            ((SequenceNode) node)
                                    .getValue().stream().map(this::convert).toList());
            converted.put(node, value);
        }
        return value;
    }

    private Value.Pair pair(NodeTuple tuple) {
        Value key = convert(tuple.getKeyNode());
        if (key instanceof Value.Text text) {
            return new Value.Pair(text, convert(tuple.getValueNode()));
        }
        throw mistakes.fatal(key.at(), "a key must be a word or a number");
    }

    private static Place place(String file, Optional<Mark> mark) {
        return mark.map(at -> new Place(file, at.getLine() + 1L, at.getColumn() + 1))
                .orElse(Place.startOf(file));
    }
}
