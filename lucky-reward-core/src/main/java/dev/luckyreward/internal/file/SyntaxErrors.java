package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.InvalidCampaignException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Says in a designer's words why a file is no YAML or JSON. The parser stops where it can go no further, which may be
 * many lines after the slip, so this looks from the last value that was read up to there.
 */
final class SyntaxErrors {
    private static final String NO_BREAK =
            "this is a no-break or wide space, which pasting brings in. Type a plain space in its place";
    private static final String NO_SPACE = "a key needs a plain colon and then a space, as in 'dailySpins: 1'";
    private static final String COMMENT = "JSON has no comments, and one in YAML starts with #. Delete this one";
    static final String SIGN = "text that starts with this sign needs quotes around it";
    private static final String QUOTE =
            "the quote that opens here is not closed. Add the same quote at the end of its text";
    private static final String COMMA = "a comma is probably missing here";

    /** What can be seen in one line, with its quoted text blanked out. The first group is the place. */
    private static final List<Map.Entry<Pattern, String>> SLIPS = List.of(
            Map.entry(
                    Pattern.compile("^ *+(```|~~~)"),
                    "this line is a code fence, pasted with the text. Delete it, and the other one"),
            Map.entry(Pattern.compile("(?:^[ -]*+|[:,] *+)([\\p{Zs}&&[^ ]])"), NO_BREAK),
            Map.entry(Pattern.compile("(?<![^\\s,\\[{])(/[/*])"), COMMENT),
            Map.entry(Pattern.compile("(?:^[\\s-]*+|[:,\\[{]\\s*+)([\"'])"), QUOTE),
            Map.entry(Pattern.compile("^[ -]*+(\\w++)(?:：|:[^\\s/])"), NO_SPACE),
            Map.entry(Pattern.compile(": ++([@%`]|\\*(?=.*\\*)|\\[(?=[^\\[\\]]*+] *+\\p{L}[^:]*+$))"), SIGN));

    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile(
            "(?<![^\\s:,\\[{])(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^']++|'')*+')(?![\\p{L}\\p{N}])|(?<!\\S)#.*");
    private static final Pattern COMMENT_IN_TEXT = Pattern.compile("(?<!\\S)/[/*]");
    private static final Pattern ODD_SPACE = Pattern.compile("(?:^|:)[\\p{Zs}&&[^ ]]");

    private final String file;
    private final String text;
    private final FileMistakes mistakes;
    private final int[] lineStarts;
    private final Deque<Place> openBrackets = new ArrayDeque<>();

    /** The first bracket whose closing one is indented less than its line, and so is likely another's. */
    private @Nullable Place closedByAnother;

    /** The first line that may hold a slip, given what has been read without one. */
    private long suspectFrom = 1;

    private long lastValueEnd;

    SyntaxErrors(String file, String text, FileMistakes mistakes) {
        this.file = file;
        this.text = text;
        this.mistakes = mistakes;
        IntStream ends = Pattern.compile("\r\n?|\n").matcher(text).results().mapToInt(MatchResult::end);
        this.lineStarts = IntStream.concat(IntStream.of(0), ends).toArray();
    }

    Place place(Optional<Mark> mark) {
        return mark.map(at -> new Place(file, at.getLine() + 1L, at.getColumn() + 1))
                .orElse(Place.startOf(file));
    }

    /** Notes how far the parser has come. */
    Event follow(Event event) {
        Place at = place(event.getStartMark());
        if (event instanceof ScalarEvent scalar) {
            long end = place(event.getEndMark()).line();
            boolean isBlock =
                    scalar.getScalarStyle() == ScalarStyle.LITERAL || scalar.getScalarStyle() == ScalarStyle.FOLDED;
            suspectFrom = isBlock ? end : at.line() > lastValueEnd ? at.line() : suspectFrom;
            lastValueEnd = isBlock ? end - 1 : end;
            if (!isBlock) {
                checkSwallowedKeys(at, end, scalar.isPlain());
            }
            if (file.endsWith(".json")
                    && scalar.isPlain()
                    && COMMENT_IN_TEXT.matcher(scalar.getValue()).find()) {
                searchLinesUpTo(end);
                throw mistakes.fatal(at, COMMENT);
            }
        } else if (event instanceof CollectionStartEvent start && start.isFlow()) {
            openBrackets.push(at);
        } else if (event instanceof CollectionEndEvent && !openBrackets.isEmpty()) {
            Place opened = openBrackets.pop();
            if (closedByAnother == null && at.line() > opened.line() && indent(at.line()) < indent(opened.line())) {
                closedByAnother = opened;
            }
        }
        return event;
    }

    /** YAML lets a value run on over lines that were meant as keys, if a later quote closes it or a space is missing. */
    private void checkSwallowedKeys(Place start, long lastLine, boolean isPlain) {
        for (long line = start.line() + 1; line <= lastLine; line++) {
            if (isPlain && line(line).matches(" *+[a-zA-Z]++:\\d++")) {
                throw mistakes.fatal(at(line, indent(line)), NO_SPACE);
            } else if (!isPlain
                    && indent(line) <= indent(start.line())
                    && line(line).matches("[ {-]*+\\w++:( .*)?")) {
                throw mistakes.fatal(start, QUOTE);
            }
        }
    }

    /** Refuses a key that YAML takes although its colon or a space has slipped, as in <code>{weight:1}</code>. */
    Value.Pair checked(Value.Pair pair) {
        String key = pair.key().text();
        boolean hasNoValue = pair.value() instanceof Value.Text value
                && value.isNull()
                && value.text().isEmpty();
        if (ODD_SPACE.matcher(key).find()) {
            throw mistakes.fatal(pair.key().at(), NO_BREAK.replace("this is", "this key has"));
        }
        if (key.startsWith("//")) {
            throw mistakes.fatal(pair.key().at(), COMMENT);
        }
        if (key.matches("(?s)[“”‘’].*|[^\"]*+\"")) {
            throw mistakes.fatal(pair.key().at(), "this key has a curly or a lone quote. Use two straight ones");
        }
        if (key.contains(":{") || key.contains(":[") || (hasNoValue && (key.contains(":") || key.contains("：")))) {
            throw mistakes.fatal(pair.key().at(), NO_SPACE);
        }
        return pair;
    }

    InvalidCampaignException keyExpected(Place at) {
        return openBrackets.isEmpty() ? mistakes.fatal(at, "a key must be a word or a number") : notClosed();
    }

    InvalidCampaignException unreadable(YamlEngineException e) {
        if (!(e instanceof ReaderException reader)) {
            return mistakes.fatal(Place.startOf(file), "this is not valid YAML or JSON: " + e.getMessage());
        }
        int index = text.indexOf(reader.getCodePoint());
        int line =
                (int) IntStream.of(lineStarts).filter(start -> start <= index).count();
        return mistakes.fatal(
                at(line, index - lineStarts[line - 1]),
                "this is the invisible character U+%04X. Delete it".formatted(reader.getCodePoint()));
    }

    /** Each search throws what it finds. The parser's own words are the last resort. */
    InvalidCampaignException explain(MarkedYamlEngineException e) {
        Place stop = place(e.getProblemMark());
        searchLinesUpTo(stop.line());
        if (e.getProblem().contains("escape")) {
            return mistakes.fatal(stop, "between double quotes a backslash is written twice, as in \"a\\\\b\"");
        }
        if (!openBrackets.isEmpty()) {
            searchLineEndsUpTo(stop.line());
        }
        searchAt(stop);
        return mistakes.fatal(stop, "this is not valid YAML or JSON: " + e.getProblem());
    }

    private void searchLinesUpTo(long last) {
        for (long line = suspectFrom; line <= last; line++) {
            String bare = bare(line);
            for (Map.Entry<Pattern, String> slip : SLIPS) {
                Matcher found = slip.getKey().matcher(bare);
                if (found.find()) {
                    throw mistakes.fatal(at(line, found.start(1)), slip.getValue());
                }
            }
            if (openBrackets.isEmpty() && bare.matches(" *+\t.*\\S.*")) {
                throw mistakes.fatal(at(line, bare.indexOf('\t')), "this line is indented with a tab. Use spaces");
            }
            if (openBrackets.isEmpty() && bare.matches(" *+\\w[^:,\\]}]*+")) {
                throw mistakes.fatal(at(line, indent(line)), NO_SPACE);
            }
        }
    }

    /** Inside brackets, a line that should have ended in a comma or in the closing bracket. */
    private void searchLineEndsUpTo(long last) {
        long opened = openBrackets.element().line();
        long above = Math.max(suspectFrom, opened);
        for (long line = above + 1; line <= last; line++) {
            String bare = bare(line).strip();
            if (bare.isEmpty()) {
                continue;
            }
            String before = bare(above).stripTrailing();
            boolean startsEntry = "]},:".indexOf(bare.charAt(0)) < 0;
            if (startsEntry
                    && (bare.startsWith("- ")
                            || (indent(line) <= indent(opened) && "«{".indexOf(bare.charAt(0)) < 0))) {
                throw notClosed();
            }
            if (startsEntry && before.matches(".*[^,:\\[{]")) {
                throw mistakes.fatal(at(above, before.length()), COMMA + ", at the end of the line");
            }
            above = line;
        }
    }

    private void searchAt(Place stop) {
        String bare = bare(stop.line());
        int index = Math.min(bare.length(), index(stop));
        char found = index < bare.length() ? bare.charAt(index) : '\n';
        boolean inBrackets = !openBrackets.isEmpty();
        int keyEnd = bare.lastIndexOf(':', index - 1);
        if ("]}\n".indexOf(found) >= 0 && inBrackets) {
            throw notClosed();
        }
        if (found == ']' || found == '}') {
            throw mistakes.fatal(stop, "this '" + found + "' closes nothing. Delete it, or add the bracket that opens");
        }
        if (found == ':' && keyEnd >= 0) {
            String value = bare.substring(keyEnd + 1);
            Place start = at(stop.line(), bare.length() - value.stripLeading().length());
            throw mistakes.fatal(
                    start,
                    (inBrackets ? COMMA + ", before the next key. If not, " : "")
                            + "text that has a colon needs quotes around it, as in \"Act 1: Dawn\"");
        }
        if (inBrackets && ",«{[".indexOf(found) >= 0) {
            throw mistakes.fatal(stop, found == ',' ? "this comma is one too many" : COMMA);
        }
        if (!inBrackets && (found == ':' || (found != '\n' && index == indent(stop.line())))) {
            throw misaligned(stop.line());
        }
    }

    /** Of the line and the nearest one above that it misses by a space, blames the one whose indent is odd. */
    private InvalidCampaignException misaligned(long line) {
        long other = line - 1;
        while (other > 0 && (bare(other).isBlank() || Math.abs(indent(other) - indent(line)) != 1)) {
            other--;
        }
        long blamed = other > 0 && indent(line) % 2 == 0 && indent(other) % 2 == 1 ? other : line;
        return mistakes.fatal(
                at(blamed, indent(blamed)),
                "this line's indent of " + indent(blamed)
                        + " does not fit the lines around it. Lines that belong together must start in the same column");
    }

    private InvalidCampaignException notClosed() {
        Place at = closedByAnother != null ? closedByAnother : openBrackets.element();
        // An anchor or a tag can stand before the bracket.
        boolean isList = line(at.line()).substring(index(at)).matches("(?s)[^{]*\\[.*");
        return mistakes.fatal(
                at,
                isList
                        ? "the '[' that opens here is not closed. Add a ']' where its list ends"
                        : "the '{' that opens here is not closed. Add a '}' after its last value");
    }

    private Place at(long line, int index) {
        return new Place(file, line, line(line).codePointCount(0, index) + 1);
    }

    /** A column counts code points, and an index chars. */
    private int index(Place at) {
        return line(at.line())
                .codePoints()
                .limit(at.column() - 1L)
                .map(Character::charCount)
                .sum();
    }

    private String line(long number) {
        int end = number < lineStarts.length ? lineStarts[(int) number] : text.length();
        return number > lineStarts.length
                ? ""
                : text.substring(lineStarts[(int) number - 1], end).stripTrailing();
    }

    /** The line without its comment, and with each quoted text as « and filling of the same length. */
    private String bare(long line) {
        return QUOTED_OR_COMMENT
                .matcher(line(line))
                .replaceAll(found -> found.group().startsWith("#")
                        ? ""
                        : "«" + "x".repeat(found.group().length() - 1));
    }

    private int indent(long number) {
        int start = number > lineStarts.length ? text.length() : lineStarts[(int) number - 1];
        int end = start;
        while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        return end - start;
    }
}
