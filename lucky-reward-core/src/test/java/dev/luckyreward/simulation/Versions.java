package dev.luckyreward.simulation;

import dev.luckyreward.CampaignState;
import dev.luckyreward.HistoryEntry;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** The random versions of a simulated campaign, and the model's own calendar for it. */
final class Versions {
    /** Summer time ends a week into a run. */
    static final Instant START = Instant.parse("2026-10-25T00:00:00Z");

    static final String CAPPED_REASON = "invite";
    private static final ZoneId ZONE = ZoneId.of("America/New_York");
    private static final LocalTime RESET = LocalTime.of(5, 0);

    /** How long a node may go on with a version that has been replaced: its clock's minute, and a second to hear. */
    static final Duration LAG = Duration.ofSeconds(61);

    private static final Duration NOTICE = LAG.plusSeconds(3);

    private enum Kind {
        PER_PLAYER,
        DAILY,
        WEEKLY,
        MONTHLY,
        NONE
    }

    /** A version, and the publisher's time. */
    record Published(Campaign campaign, Instant at) {
        Instant start() {
            return latest(campaign.effectiveAt(), at);
        }
    }

    private final String campaignId;
    private final Random random;
    private final Kind kind;
    private final boolean refills;
    private final boolean nests;
    private final List<Published> published = new ArrayList<>();
    private final Set<Integer> withdrawn = new HashSet<>();
    final List<HistoryEntry> history = new ArrayList<>();
    boolean paused;

    Versions(long seed, Random random) {
        this.campaignId = "simulation" + seed;
        this.random = random;
        this.kind = List.of(Kind.values()).get(Math.floorMod(seed, Kind.values().length));
        this.nests = Math.floorMod(seed, 4) != 0;
        this.refills = Math.floorMod(seed, 3) == 0;
    }

    /** Makes the next version. Any rule can come, go or change, and now and then a stock comes too late. */
    Campaign next(Instant now) {
        int number = published.size() + 1;
        Campaign.Builder builder = Campaign.builder(campaignId)
                .version(number)
                .dailySpins(refills ? 0 : random.nextInt(5), ZONE, RESET)
                .grantCap(CAPPED_REASON, random.nextInt(3));
        if (refills) {
            builder.refillSpins(
                    random.nextInt(1, 3), Duration.ofMinutes(random.nextInt(1, 9) * 30L), random.nextInt(5));
        }
        // With no cycle, reaching the target ends a player's game for good.
        builder.target(
                random.nextInt(40, 200) * (hasCycle() ? 1 : 5L),
                Reward.bundle(
                        Reward.asset("coin", random.nextInt(100, 200)),
                        random.nextBoolean() ? Reward.nothing() : Reward.asset("gem", 7)));
        new RandomWheels(
                        random,
                        number,
                        now,
                        hasCycle(),
                        published.stream()
                                .flatMap(earlier -> earlier.campaign().pity().stream())
                                .allMatch(rule -> !rule.name().equals("low") || rule.countsWithinCall()),
                        nests)
                .addTo(builder);
        if (hasCycle()) {
            builder.cycle(cycle());
            switch (random.nextInt(4)) {
                case 0 -> builder.withoutChest();
                case 1 -> {}
                default ->
                    builder.chest(
                            Prize.of("opening", 3, Reward.progress(10, 45)), Prize.of("bonus", 1, Reward.spins(2)));
            }
        }
        if (number == 1) {
            builder.startsAt(now.plus(Duration.ofMinutes(30)));
        } else if (random.nextInt(3) == 0) {
            builder.effectiveAt(now.plus(Duration.ofHours(random.nextInt(36))));
        } else if (random.nextInt(8) == 0) {
            builder.endsAt(now.plus(Duration.ofHours(random.nextInt(12))));
        }
        return builder.build();
    }

    /** Gives true and counts the version as published, or gives the refusal. */
    Object publish(Campaign version, Instant now, String by) {
        boolean voids = live().anyMatch(other ->
                other.effectiveAt().isAfter(now) && !other.effectiveAt().isBefore(version.effectiveAt()));
        boolean lateStock = version.wheel().prize("again").stocked();
        if (voids || lateStock) {
            return Verdict.Failure.SETUP;
        }
        published.add(new Published(version, now));
        history.add(new HistoryEntry(HistoryEntry.Kind.PUBLISHED, version.version(), now, by));
        return true;
    }

    /** The highest version, or now and then a number that is not stored. */
    int toWithdraw() {
        return published.size() + (random.nextInt(10) == 0 ? 1 : 0);
    }

    Object withdraw(int number, Instant now, String by) {
        if (!withdrawn.contains(number)
                && (number > published.size() || !effectiveAt(number).isAfter(now.plus(NOTICE)))) {
            return Verdict.Failure.SETUP;
        }
        if (withdrawn.add(number)) {
            history.add(new HistoryEntry(HistoryEntry.Kind.WITHDRAWN, number, now, by));
        }
        return true;
    }

    void setPaused(boolean pause, Instant now, String by) {
        if (paused != pause) {
            history.add(new HistoryEntry(pause ? HistoryEntry.Kind.PAUSED : HistoryEntry.Kind.RESUMED, 0, now, by));
        }
        paused = pause;
    }

    /** The version that a spin would have drawn from at a past time, by the history up to then; empty if play was shut. */
    Optional<Integer> drewAt(Instant time) {
        boolean wasPaused = history.stream()
                .filter(entry -> entry.version() == 0 && !entry.at().isAfter(time))
                .reduce((earlier, later) -> later)
                .filter(last -> last.kind() == HistoryEntry.Kind.PAUSED)
                .isPresent();
        return published.stream()
                .filter(version -> !withdrawn.contains(version.campaign().version())
                        && !version.start().isAfter(time))
                .map(Published::campaign)
                .reduce((lower, higher) -> higher)
                .filter(version -> !wasPaused
                        && !time.isBefore(version.startsAt().orElse(Instant.MIN))
                        && time.isBefore(version.endsAt().orElse(Instant.MAX)))
                .map(Campaign::version);
    }

    private Stream<Campaign> live() {
        return published.stream().map(Published::campaign).filter(version -> !withdrawn.contains(version.version()));
    }

    private Instant effectiveAt(int number) {
        return published.get(number - 1).campaign().effectiveAt();
    }

    private Cycle cycle() {
        return switch (kind) {
            case PER_PLAYER -> Cycle.perPlayer(Duration.ofHours(random.nextInt(12, 72)));
            case DAILY -> Cycle.daily(ZONE, RESET);
            case WEEKLY -> Cycle.weekly(DayOfWeek.THURSDAY, ZONE, RESET);
            case MONTHLY -> Cycle.monthly(ZONE, RESET);
            case NONE -> throw new IllegalStateException();
        };
    }

    Campaign at(Instant now) {
        List<Published> versions = upTo(now);
        return versions.get(versions.size() - 1).campaign();
    }

    /** The version in effect, after all that it has replaced. */
    List<Published> upTo(Instant now) {
        List<Published> versions = new ArrayList<>(published);
        versions.removeIf(version -> withdrawn.contains(version.campaign().version()));
        while (versions.get(versions.size() - 1).campaign().effectiveAt().isAfter(now)) {
            versions.remove(versions.size() - 1);
        }
        return versions;
    }

    /** The largest allowance of any version that some node has had in effect today. */
    int allowance(Instant now) {
        List<Published> versions = upTo(now);
        int largest = at(now).dailySpins();
        for (int i = 0; i + 1 < versions.size(); i++) {
            Campaign version = versions.get(i).campaign();
            Published next = versions.get(i + 1);
            Instant from = latest(startOf(day(now)), version.startsAt().orElse(version.effectiveAt()));
            Instant to = earliest(latest(next.start(), next.at().plus(LAG)), now.plusMillis(1));
            largest = from.isBefore(to) ? Math.max(largest, version.dailySpins()) : largest;
        }
        return largest;
    }

    static Instant latest(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }

    static Instant earliest(Instant a, Instant b) {
        return a.isBefore(b) ? a : b;
    }

    CampaignState state(Instant now) {
        if (now.isBefore(at(now).startsAt().orElse(Instant.MIN))) {
            return CampaignState.NOT_STARTED;
        }
        if (!now.isBefore(at(now).endsAt().orElse(Instant.MAX))) {
            return CampaignState.ENDED;
        }
        return paused ? CampaignState.PAUSED : CampaignState.OPEN;
    }

    /** Wall time is enough here, since the reset is clear of the hours that summer time skips and repeats. */
    static LocalDate day(Instant instant) {
        return instant.atZone(ZONE)
                .toLocalDateTime()
                .minusHours(RESET.getHour())
                .toLocalDate();
    }

    static Instant startOf(LocalDate day) {
        return day.atTime(RESET).atZone(ZONE).toInstant();
    }

    boolean hasCycle() {
        return kind != Kind.NONE;
    }

    boolean followsCalendar() {
        return kind != Kind.PER_PLAYER && kind != Kind.NONE;
    }

    long calendarId(Instant instant) {
        LocalDate day = day(instant);
        while (!startsCycle(day)) {
            day = day.minusDays(1);
        }
        return Long.parseLong(DateTimeFormatter.BASIC_ISO_DATE.format(day));
    }

    Instant cycleEnd(Campaign version, Instant openedAt) {
        if (kind == Kind.NONE) {
            return Instant.MAX;
        }
        if (version.cycle().orElseThrow() instanceof Cycle.PerPlayer cycle) {
            return openedAt.plus(cycle.duration());
        }
        LocalDate day = day(openedAt).plusDays(1);
        while (!startsCycle(day)) {
            day = day.plusDays(1);
        }
        return startOf(day);
    }

    private boolean startsCycle(LocalDate day) {
        return switch (kind) {
            case WEEKLY -> day.getDayOfWeek().equals(DayOfWeek.THURSDAY);
            case MONTHLY -> day.getDayOfMonth() == 1;
            default -> true;
        };
    }
}
