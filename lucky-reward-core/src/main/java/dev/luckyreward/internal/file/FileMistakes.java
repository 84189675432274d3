package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.InvalidCampaignException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Collects the mistakes in a campaign's files, so that they are all reported at once. */
final class FileMistakes {
    private static final int MAX_MISTAKES = 1_000;
    private static final int MAX_QUOTED = 80;

    private record Mistake(Place at, String message) {}

    private final String campaignFile;
    private final Set<Mistake> found = new LinkedHashSet<>();
    private int count;

    FileMistakes(String campaignFile) {
        this.campaignFile = campaignFile;
    }

    void add(Place at, String message) {
        count++;
        found.add(new Mistake(at, message));
        if (found.size() >= MAX_MISTAKES) {
            throw exception();
        }
    }

    /** For a mistake after which nothing more can be read. */
    InvalidCampaignException fatal(Place at, String message) {
        add(at, message);
        return exception();
    }

    /** How many have been reported, counting again one that two tables share. */
    int count() {
        return count;
    }

    /** For a step after whose mistakes the next ones would only mislead. */
    <T> Optional<T> unlessAny(Supplier<T> step) {
        int before = count;
        return Optional.of(step.get()).filter(done -> count == before);
    }

    /** The parser throws {@link IllegalArgumentException} with the end of a sentence about the text. */
    <T> Optional<T> parse(Place at, String key, String text, Function<String, T> parser) {
        try {
            return Optional.of(parser.apply(text));
        } catch (IllegalArgumentException e) {
            add(at, key + " is " + quote(text) + ", " + e.getMessage());
            return Optional.empty();
        }
    }

    void throwIfAny() {
        if (!found.isEmpty()) {
            throw exception();
        }
    }

    /** A designer's text, short enough for a message. */
    static String quote(String text) {
        return "'"
                + (text.codePointCount(0, text.length()) > MAX_QUOTED
                        ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED)) + "..."
                        : text)
                + "'";
    }

    private InvalidCampaignException exception() {
        Comparator<Place> order = Comparator.<Place, Boolean>comparing(
                        at -> !at.file().equals(campaignFile))
                .thenComparing(Place::file)
                .thenComparingLong(Place::line)
                .thenComparingInt(Place::column);
        return new InvalidCampaignException(
                "The campaign",
                found.stream()
                        .sorted(Comparator.comparing(Mistake::at, order))
                        .map(mistake -> (mistake.at() + ": " + mistake.message()).replaceAll("\\p{Cc}", " "))
                        .toList());
    }
}
