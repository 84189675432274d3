package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.internal.settings.Changes;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Cycle and day ids are made from a campaign's calendars, so a change to one would repeat or skip some. */
final class Calendars {
    static final String REMEDY = "publish a version with an endsAt, and start a new campaign";

    private Calendars() {}

    /** A later version may bring the first daily reset, but none may move or drop one. */
    static Optional<String> refusal(Campaign previous, Campaign next) {
        Cycle.Calendar day = previous.day().orElse(null);
        boolean sameCycle = same(previous.cycle().orElse(null), next.cycle().orElse(null));
        if (sameCycle && day != null && next.day().isEmpty()) {
            return Optional.of("cannot drop the daily reset of version " + previous.version() + ", which is at "
                    + day.time() + " in " + day.zone()
                    + ". Keep it with no daily spins: write 'dailySpins: 0' beside the file's zone and reset, or call"
                    + " dailySpins(0, zone, resetTime)");
        }
        return sameCycle && (day == null || same(day, next.day().orElse(null)))
                ? Optional.empty()
                : Optional.of("cannot change the kind of cycle, the zone or the reset time of version "
                        + previous.version() + ". Instead, " + REMEDY + ": "
                        + VersionRules.first(Changes.between(previous, next)));
    }

    /** Whether two versions are stored alike. Another name for the same zone is no difference. */
    static boolean storedAlike(Campaign one, Campaign other) {
        Map<String, String> theirs = other.definition();
        Map<String, String> ours = new TreeMap<>(one.definition());
        ours.replaceAll((name, value) -> name.matches("calendar\\.\\w+\\.zone")
                        && same(ZoneId.of(value), ZoneId.of(theirs.getOrDefault(name, value)))
                ? theirs.getOrDefault(name, value)
                : value);
        return ours.equals(theirs);
    }

    private static boolean same(@Nullable Cycle one, @Nullable Cycle other) {
        if (one instanceof Cycle.Calendar a && other instanceof Cycle.Calendar b) {
            return a.equals(new Cycle.Calendar(b.unit(), b.firstDay(), a.zone(), b.time())) && same(a.zone(), b.zone());
        }
        return one == null ? other == null : one instanceof Cycle.PerPlayer && other instanceof Cycle.PerPlayer;
    }

    private static boolean same(ZoneId one, ZoneId other) {
        return one.normalized().getRules().equals(other.normalized().getRules());
    }
}
