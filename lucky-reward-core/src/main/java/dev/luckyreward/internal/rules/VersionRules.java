package dev.luckyreward.internal.rules;

import dev.luckyreward.SetupException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.SpinRefill;
import dev.luckyreward.internal.settings.Changes;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.CampaignStore.NewVersion;
import dev.luckyreward.port.CampaignStore.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntBiFunction;

/**
 * Which versions of a campaign may be published, and which withdrawn. Play keeps the four laws of a live change wherever
 * it can, and this refuses the changes where it cannot.
 *
 * @param lastTagged asks {@link CampaignStore#lastTagged}. It may block, and so may loading a version
 */
public record VersionRules(CampaignVersions stored, ToIntBiFunction<Set<String>, Integer> lastTagged, Instant now) {
    private static final int MAX_NAMED = 10;

    /**
     * What publishing a version would come to.
     *
     * @param toStore empty if there are refusals, or the version is stored already
     */
    public record Verdict(List<String> refusals, Optional<NewVersion> toStore) {
        private static Verdict of(List<String> refusals) {
            return new Verdict(refusals, Optional.empty());
        }
    }

    public Verdict publishing(Campaign campaign) {
        if (stored.deleted()) {
            return Verdict.of(List.of("Campaign '" + campaign.id()
                    + "' was deleted. Its id cannot be used again, so that no grant key pays twice"));
        }
        int number = campaign.version();
        Outline twin = schedule().all().get(number);
        if (twin != null) {
            Campaign original = stored.loader().apply(twin).campaign();
            return Verdict.of(
                    Calendars.storedAlike(original, campaign)
                            ? List.of()
                            : List.of(name(number)
                                    + " is stored with other content. Give the change a new version number: "
                                    + first(Changes.between(original, campaign))));
        }
        List<String> refusals = new ArrayList<>();
        schedule().live().values().stream()
                .flatMap(other -> scheduleRefusal(campaign, other).stream())
                .limit(isOutdated(campaign) ? 1 : MAX_NAMED)
                .forEach(refusals::add);
        if (isOutdated(campaign)) {
            return Verdict.of(refusals);
        }
        Outline outline = outline(campaign);
        Draws draws = Draws.of(campaign, outline.milestoneIds());
        VersionRules after = new VersionRules(
                with(outline.stored())
                        .withLoader(version -> version.number() == number
                                ? draws
                                : stored.loader().apply(version)),
                // A version that is found without having a tag does no harm.
                (tags, highest) -> Math.max(lastTagged.applyAsInt(tags, highest), highest < number ? 0 : number),
                now);
        refusals.addAll(after.wrongs(outline));
        refusals.addAll(wrongsAbove(number, after));
        return refusals.isEmpty()
                ? new Verdict(
                        List.of(),
                        Optional.of(new NewVersion(
                                number,
                                outline.stored().outline(),
                                campaign.definition(),
                                EarlierVersions.tags(campaign),
                                LostCounts.stockedIds(campaign))))
                : Verdict.of(refusals);
    }

    /** Whether a version that is not stored could never draw, because a higher one is in effect already. */
    public boolean isOutdated(Campaign campaign) {
        return !schedule().all().containsKey(campaign.version())
                && schedule().live().values().stream()
                        .anyMatch(other -> other.number() > campaign.version()
                                && !other.effectiveAt().isAfter(now));
    }

    /** For an operator who publishes a version on purpose. A node that starts with it is not refused. */
    public Optional<String> withdrawnRefusal(Campaign campaign) {
        return Optional.ofNullable(schedule().all().get(campaign.version()))
                .filter(Outline::withdrawn)
                .map(version -> name(version.number()) + " was withdrawn. Publish it under a higher number");
    }

    /**
     * Whether the version has yet to be withdrawn.
     *
     * @throws SetupException if it is unknown or has taken effect, or a later version rests on it
     */
    public boolean canWithdraw(int number) {
        if (stored.deleted()) {
            throw new SetupException("Campaign '" + stored.campaignId() + "' was deleted");
        }
        Outline version = schedule().all().get(number);
        if (version == null) {
            throw new SetupException(name(number) + " is not stored. The stored versions are "
                    + schedule().all().keySet());
        }
        if (version.withdrawn()) {
            return false;
        }
        if (!version.effectiveAt().isAfter(now)) {
            throw new SetupException(
                    name(number)
                            + " has taken effect, and cannot be withdrawn. To go back, publish the old settings under a higher number");
        }
        refuse(wrongsAbove(
                number,
                new VersionRules(with(new Version(number, version.stored().outline(), true)), lastTagged, now)));
        return true;
    }

    /** Refuses to withdraw a version that some node may draw from before it has seen the withdrawal. */
    public void requireNotice(int number, Instant writtenAt, Duration commitTime) {
        Duration notice = Outline.LAG.plus(commitTime);
        if (!Objects.requireNonNull(schedule().all().get(number)).effectiveAt().isAfter(writtenAt.plus(notice))) {
            throw new SetupException(name(number) + " takes effect within " + notice.toSeconds()
                    + " s, so a node whose clock leads may draw from it, and it cannot be withdrawn. To go back, publish"
                    + " the old settings under a higher number, to take effect a second after it");
        }
    }

    public static void refuse(List<String> refusals) {
        if (!refusals.isEmpty()) {
            throw new SetupException(String.join("\n", first(refusals)));
        }
    }

    /** The highest version in effect draws, so a lower one never does if it takes effect no sooner. */
    private Optional<String> scheduleRefusal(Campaign campaign, Outline other) {
        Instant time = Outline.later(campaign.effectiveAt(), now);
        if (other.number() < campaign.version()
                && other.effectiveAt().isAfter(now)
                && !time.isAfter(other.effectiveAt())) {
            return Optional.of(
                    name(campaign.version()) + " would void version " + other.number()
                            + ", which is scheduled for " + other.effectiveAt()
                            + ". First withdraw that, and publish its settings again under a higher number if they should still come");
        }
        if (other.number() > campaign.version() && !other.effectiveAt().isAfter(time)) {
            return Optional.of(name(campaign.version()) + " would never draw, because version " + other.number()
                    + " is in effect by " + time + ". Give it a higher number");
        }
        return Optional.empty();
    }

    /** It rests on every version that is not withdrawn, played or not, since withdrawing another may change that. */
    private Outline outline(Campaign campaign) {
        int number = campaign.version();
        NavigableMap<Integer, Outline> live = schedule().live();
        Set<String> milestones = EarlierVersions.milestoneTags(campaign);
        EarlierVersions earlier = new EarlierVersions(live.headMap(number, false), milestones, this);
        List<Draws> others = new ArrayList<>(earlier.all());
        if (!milestones.isEmpty()) {
            live.tailMap(number)
                    .values()
                    .forEach(later -> stored.understood(later).ifPresent(others::add));
        }
        Campaign previous = earlier.previous().orElse(null);
        int capsSince;
        if (live.isEmpty()) {
            capsSince = 0;
        } else if (previous == null || previous.version() != live.lastKey() || capsLate(campaign, previous)) {
            capsSince = number;
        } else {
            capsSince = live.lastEntry().getValue().capsSince();
        }
        return Outline.of(campaign, now, capsSince, MilestoneIds.of(campaign, others));
    }

    /** Whether it brings a cap on a prize that some version has had before. */
    private boolean capsLate(Campaign campaign, Campaign previous) {
        Set<Counter> added = Cap.counters(campaign);
        added.removeAll(Cap.counters(previous));
        Set<String> tags = new HashSet<>();
        added.forEach(wins -> tags.add(EarlierVersions.listed(wins.of())));
        return !tags.isEmpty() && lastTagged.applyAsInt(tags, Integer.MAX_VALUE) > 0;
    }

    /** What a change would make the higher versions do wrong. What they do wrong already holds nothing up. */
    private List<String> wrongsAbove(int number, VersionRules after) {
        List<String> added = new ArrayList<>();
        for (Outline later : schedule().live().tailMap(number, false).values()) {
            List<String> wrongs = new ArrayList<>(after.wrongs(later));
            if (!wrongs.isEmpty()) {
                wrongs.removeAll(wrongs(later));
            }
            added.addAll(wrongs);
        }
        return added;
    }

    /** Each way in which a version would wrong those who played the versions before it. */
    private List<String> wrongs(Outline version) {
        Draws draws = stored.understood(version).orElse(null);
        if (draws == null) {
            return List.of();
        }
        Campaign next = draws.campaign();
        NavigableMap<Integer, Outline> lower = schedule().live().headMap(version.number(), false);
        EarlierVersions played = new EarlierVersions(playable(lower, version), tagsToCompare(next), this);
        List<String> wrongs = new ArrayList<>();
        new EarlierVersions(lower, Set.of(), this).previous().ifPresent(previous -> {
            Calendars.refusal(previous, next).ifPresent(wrongs::add);
            refillRefusal(previous, next, version).ifPresent(wrongs::add);
        });
        wrongs.addAll(LostCounts.refusals(next, played));
        wrongs.addAll(WheelCounts.refusals(next, played, version.since()));
        played.all().stream()
                .findFirst()
                .flatMap(previous -> MilestoneIds.doubt(draws, previous))
                .ifPresent(wrongs::add);
        DeadEnds.refusal(next, played).ifPresent(wrongs::add);
        return wrongs.stream()
                .distinct()
                .map(wrong -> name(version.number()) + " " + wrong)
                .toList();
    }

    /** The earlier listing of a prize matters only to a stock, or where progress runs out. */
    private static Set<String> tagsToCompare(Campaign next) {
        Set<String> tags = EarlierVersions.tags(next);
        tags.removeAll(EarlierVersions.milestoneTags(next));
        next.wheels().stream().map(EarlierVersions::uncounted).forEach(tags::remove);
        next.wheels().stream()
                .filter(WheelCounts::readsSpins)
                .map(EarlierVersions::uncounted)
                .forEach(tags::add);
        if (!DeadEnds.progressRunsOut(next)) {
            next.prizes().stream()
                    .filter(prize -> !prize.stocked())
                    .map(Prize::id)
                    .forEach(id -> tags.remove(EarlierVersions.listed(id)));
        }
        return tags;
    }

    /** Those that open before the next version replaces them. */
    private static NavigableMap<Integer, Outline> playable(NavigableMap<Integer, Outline> lower, Outline last) {
        NavigableMap<Integer, Outline> playable = new TreeMap<>();
        Instant replaced = last.everywhereAt();
        for (Outline version : lower.descendingMap().values()) {
            if (version.opensAt().isBefore(replaced)) {
                playable.put(version.number(), version);
            }
            replaced = version.everywhereAt();
        }
        return playable;
    }

    private Optional<String> refillRefusal(Campaign previous, Campaign next, Outline version) {
        SpinRefill refill = next.refill().orElse(null);
        if (previous.refill().isPresent()) {
            return refill != null
                    ? Optional.empty()
                    : Optional.of("cannot be stored, because no version may drop the refillSpins of an earlier one."
                            + " To end the free spins, keep it with a maximum of 0");
        }
        Outline last = Objects.requireNonNull(schedule().all().get(previous.version()));
        Instant lastShown = version.everywhereAt().minusMillis(1);
        int shown = previous.day()
                .map(day -> schedule().allowance(last, day, version.since()))
                .orElse(0);
        return refill == null || refill.max() >= shown || last.opensAt().isAfter(lastShown)
                ? Optional.empty()
                : Optional.of("would take daily spins, because a player may hold " + shown + " and its refillSpins"
                        + " has a maximum of " + refill.max() + ". Lower dailySpins a day before, or start with a"
                        + " maximum of " + shown);
    }

    private CampaignVersions with(Version version) {
        return stored.with(new CampaignStore.Stored(
                stored.campaignId(), stored.revision(), List.of(version), false, false, List.of(), now));
    }

    private Schedule schedule() {
        return stored.schedule();
    }

    private String name(int number) {
        return "Version " + number + " of campaign '" + stored.campaignId() + "'";
    }

    static List<String> first(List<String> lines) {
        return lines.subList(0, Math.min(lines.size(), MAX_NAMED));
    }
}
