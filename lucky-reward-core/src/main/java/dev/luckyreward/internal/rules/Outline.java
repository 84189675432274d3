package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.SpinRefill;
import dev.luckyreward.internal.settings.StoredForm;
import dev.luckyreward.port.CampaignStore;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The little that a node must know of every version: when it applies, the free spins that it gives, and what was worked
 * out from earlier versions when it was published. It is stored as a line of {@code name=value} words. An empty value
 * is a missing one, and an unknown name is ignored.
 *
 * @param publishedAt by the store's clock, unless the host replaced the system's; for a version of an earlier schema, when that schema was migrated
 * @param schema the schema version that it was stored under
 * @param hadPityByPrize whether it has a pity rule and was stored under schema version 1, which counted misses by prize
 * @param capsSince versions with the same number here count the same wins towards caps; see {@link LateCaps}
 * @param milestoneIds what identifies each of its milestones across versions; empty under an earlier schema
 * @param hash that of its rules as they were published, or under an earlier schema as the store first found them
 */
public record Outline(
        int number,
        boolean withdrawn,
        Instant effectiveAt,
        Instant publishedAt,
        @Nullable Instant startsAt,
        @Nullable Instant endsAt,
        int dailySpins,
        @Nullable SpinRefill refill,
        int schema,
        boolean hadPityByPrize,
        int capsSince,
        List<String> milestoneIds,
        String hash) {

    /** How long another node may go on without a change: its clock may be a minute ahead, and it takes a second to see one. */
    public static final Duration LAG = Duration.ofSeconds(61);

    private static final int SCHEMA = 3;

    static Outline of(Campaign campaign, Instant publishedAt, int capsSince, List<String> milestoneIds) {
        return new Outline(
                campaign.version(),
                false,
                campaign.effectiveAt(),
                publishedAt,
                campaign.startsAt().orElse(null),
                campaign.endsAt().orElse(null),
                campaign.dailySpins(),
                campaign.refill().orElse(null),
                SCHEMA,
                false,
                capsSince,
                milestoneIds,
                campaign.hash());
    }

    static Outline read(CampaignStore.Version stored) {
        Map<String, String> words = new HashMap<>();
        for (String word : stored.outline().split(" ", -1)) {
            int equals = word.indexOf('=');
            if (equals + 1 < word.length()) {
                words.put(word.substring(0, equals + 1), word.substring(equals + 1));
            }
        }
        String milestones = words.get("milestones=");
        String[] refill = words.getOrDefault("refill=", "").split(",", -1);
        return new Outline(
                stored.number(),
                stored.withdrawn(),
                Objects.requireNonNullElse(instant(words.get("effectiveAt=")), Instant.EPOCH),
                Instant.ofEpochMilli(Long.parseLong(words.getOrDefault("publishedAt=", "0"))),
                instant(words.get("startsAt=")),
                instant(words.get("endsAt=")),
                Integer.parseInt(words.getOrDefault("dailySpins=", "0")),
                refill[0].isEmpty()
                        ? null
                        : new SpinRefill(
                                Integer.parseInt(refill[0]), Duration.parse(refill[1]), Integer.parseInt(refill[2])),
                Integer.parseInt(words.getOrDefault("schema=", "0")),
                "1".equals(words.get("schema=")) && words.containsKey("pity="),
                Integer.parseInt(words.getOrDefault("capsSince=", "0")),
                milestones == null ? List.of() : List.of(milestones.split(",", -1)),
                words.getOrDefault("hash=", ""));
    }

    private static @Nullable Instant instant(@Nullable String text) {
        return text == null ? null : Instant.parse(text);
    }

    CampaignStore.Version stored() {
        StringJoiner line = new StringJoiner(" ")
                .add("schema=" + schema)
                .add("publishedAt=" + publishedAt.toEpochMilli())
                .add("effectiveAt=" + (effectiveAt.equals(Instant.EPOCH) ? "" : effectiveAt))
                .add("startsAt=" + Objects.toString(startsAt, ""))
                .add("endsAt=" + Objects.toString(endsAt, ""))
                .add("dailySpins=" + dailySpins)
                .add("refill=" + refillText())
                .add("capsSince=" + capsSince)
                .add("hash=" + hash)
                .add("milestones=" + String.join(",", milestoneIds));
        return new CampaignStore.Version(number, line.toString(), withdrawn);
    }

    private String refillText() {
        return refill == null ? "" : refill.spins() + "," + refill.every() + "," + refill.max();
    }

    /** Whether these are the settings that were published, and this still says of them what it said then. */
    public boolean matches(Map<String, String> definition) {
        return hash.equals(StoredForm.hash(definition))
                && refillText()
                        .equals(Stream.of("refill.spins", "refill.every", "refill.max")
                                .filter(definition::containsKey)
                                .map(definition::get)
                                .collect(Collectors.joining(",")))
                && effectiveAt.toString().equals(definition.get("effectiveAt"))
                && Objects.equals(startsAt, instant(definition.get("startsAt")))
                && Objects.equals(endsAt, instant(definition.get("endsAt")))
                && Integer.toString(dailySpins).equals(definition.getOrDefault("dailySpins", "0"));
    }

    /** Whether an earlier release stored it, and so may have drawn from it by that release's rules. */
    public boolean isMigrated() {
        return schema < SCHEMA;
    }

    /** When it replaced the version before. The earlier releases applied one that was in effect to all of the past. */
    Instant since() {
        return effectiveAt.isAfter(publishedAt) ? effectiveAt : isMigrated() ? Instant.EPOCH : publishedAt;
    }

    /** From when no node can still be on the version before. */
    Instant everywhereAt() {
        return later(effectiveAt, publishedAt.plus(LAG));
    }

    /** The first instant at which it lets anyone play. */
    public Instant opensAt() {
        return startsAt == null ? effectiveAt : later(effectiveAt, startsAt);
    }

    public static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
