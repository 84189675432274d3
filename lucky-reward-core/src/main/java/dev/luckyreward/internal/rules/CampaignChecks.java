package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.StoredText;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@link Campaign.Builder#build()} refuses. The limits keep every product and sum in the rules inside a long. */
public final class CampaignChecks {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9._-]{1,64}");
    private static final int MAX_PRIZES = 10_000;
    private static final long MAX_TOTAL_WEIGHT = 1_000_000_000_000L;
    private static final long MAX_AMOUNT = 1_000_000_000_000_000L;
    private static final long MAX_SPINS = 1_000_000;
    private static final int MAX_PITY_SPIN = 100_000;
    private static final int MAX_PITY_PRIZES = 100;
    private static final Duration MAX_CYCLE = Duration.ofDays(36_500);
    private static final Instant LAST_INSTANT = Instant.parse("9999-12-31T23:59:59Z");
    /** Rounding must not let a wheel that returns exactly one spin per spin through. */
    private static final double ROUNDING = 1e-9;

    private CampaignChecks() {}

    /** Throws {@link IllegalArgumentException} naming the first mistake. */
    public static void check(Campaign campaign) {
        tables(
                campaign.wheel().prizes(),
                campaign.hasChestTable() ? campaign.chest().prizes() : List.of(),
                campaign.pity().orElse(null));
        settings(campaign);
    }

    private static void tables(List<Prize> wheel, List<Prize> chest, @Nullable Pity pity) {
        require(!wheel.isEmpty(), "the wheel has no prizes");
        Set<String> ids = new HashSet<>();
        table("wheel", wheel, ids);
        if (pity != null) {
            pity(pity, ids);
        }
        if (!chest.isEmpty()) {
            table("chest", chest, ids);
        }
    }

    private static void settings(Campaign campaign) {
        require(ID.matcher(campaign.id()).matches(), "the id must be 1 to 64 of A-Z, a-z, 0-9, '.', '_' and '-'");
        range("the version", campaign.version(), 1, Integer.MAX_VALUE);
        range("dailySpins", campaign.dailySpins(), 0, MAX_SPINS);
        if (campaign.cycle() instanceof Cycle.PerPlayer cycle) {
            require(
                    cycle.duration().compareTo(MAX_CYCLE) <= 0
                            && cycle.duration().compareTo(Duration.ofMillis(1)) >= 0,
                    "the cycle must last from a millisecond to 100 years, not " + cycle.duration());
        }
        Instant start = campaign.startsAt().orElse(Instant.EPOCH);
        Instant end = campaign.endsAt().orElse(LAST_INSTANT);
        Stream.of(start, end, campaign.effectiveAt())
                .forEach(time -> require(
                        !time.isBefore(Instant.EPOCH) && !time.isAfter(LAST_INSTANT),
                        time + " is not in the years 1970 to 9999"));
        require(start.isBefore(end), "it must start before it ends");
        campaign.target().ifPresent(target -> {
            range("the target", target.amount(), 1, MAX_AMOUNT);
            require(target.reward().kind() == Reward.Kind.ASSET, "the target's reward must be an asset");
            reward("the target's reward", target.reward());
        });
        campaign.grantCaps().forEach((reason, cap) -> {
            StoredText.checkName("the grant reason '" + reason + "'", reason);
            range("the cap on grants for '" + reason + "'", cap, 0, Integer.MAX_VALUE);
        });
        for (Prize prize : campaign.prizes()) {
            require(
                    prize.stockPerDay() == null || campaign.day().isPresent(),
                    name(prize) + " has a daily stock, so dailySpins(count, zone, time) must say when a day starts;"
                            + " the count may be 0");
        }
        extraSpins(Draws.of(campaign).wheel());
    }

    private static void table(String table, List<Prize> prizes, Set<String> ids) {
        range("the number of prizes in the " + table, prizes.size(), 1, MAX_PRIZES);
        Map<String, Prize> byId = new HashMap<>();
        long total = 0;
        for (Prize prize : prizes) {
            StoredText.checkName("the id of " + name(prize), prize.id());
            require(ids.add(prize.id()), name(prize) + " is repeated");
            require(prize.weight() >= 0, name(prize) + " has a negative weight, " + prize.weight());
            require(
                    prize.weight() <= MAX_TOTAL_WEIGHT - total,
                    name(prize) + " overflows the " + table + "'s total weight, whose limit is " + MAX_TOTAL_WEIGHT);
            total += prize.weight();
            reward(name(prize), prize.reward());
            byId.put(prize.id(), prize);
        }
        require(total > 0, "every weight in the " + table + " is zero");
        prizes.forEach(prize -> limits(prize, table, byId));
    }

    private static void reward(String owner, Reward reward) {
        require(reward.min() <= reward.max(), owner + " has a reversed range, " + reward.min() + " to " + reward.max());
        switch (reward.kind()) {
            case PROGRESS -> {
                range("the progress of " + owner, reward.min(), 0, MAX_AMOUNT);
                range("the progress of " + owner, reward.max(), 0, MAX_AMOUNT);
            }
            case ASSET -> {
                StoredText.checkName("the asset of " + owner, reward.asset());
                range("the amount of " + owner, reward.min(), 1, MAX_AMOUNT);
            }
            case SPINS -> range("the spins of " + owner, reward.min(), 1, MAX_SPINS);
            case NOTHING -> {}
        }
    }

    private static void limits(Prize prize, String table, Map<String, Prize> byId) {
        for (Long limit : new Long[] {prize.stock(), prize.stockPerDay(), prize.capPerPlayer()}) {
            require(limit == null || limit >= 0, name(prize) + " has a negative limit, " + limit);
        }
        if (prize.fallback() == null) {
            require(!prize.limited(), name(prize) + " is limited, so it needs a fallback");
            return;
        }
        Prize fallback = byId.get(prize.fallback());
        require(
                fallback != null && !fallback.limited(),
                name(prize) + " falls back to '" + prize.fallback() + "', which is not an unlimited prize of the "
                        + table);
    }

    private static void pity(Pity pity, Set<String> wheelIds) {
        String rule = "pity for " + pity.prizeIds();
        range("the number of prizes under pity", pity.prizeIds().size(), 1, MAX_PITY_PRIZES);
        require(Set.copyOf(pity.prizeIds()).size() == pity.prizeIds().size(), rule + " names a prize twice");
        pity.prizeIds().forEach(id -> require(wheelIds.contains(id), "pity names '" + id + "', not a wheel prize"));
        require(pity.guaranteedAt() != 0 || pity.rampFrom() != 0, rule + " needs guaranteedAt, rampFrom or both");
        range("guaranteedAt in " + rule, pity.guaranteedAt(), 0, MAX_PITY_SPIN);
        range("rampFrom in " + rule, pity.rampFrom(), 0, MAX_PITY_SPIN);
        boolean ramps = pity.rampFrom() > 0;
        range("the basis points in " + rule, pity.rampBasisPoints(), ramps ? 1 : 0, ramps ? DrawTable.CERTAIN : 0);
        require(
                pity.guaranteedAt() == 0 || pity.rampFrom() <= pity.guaranteedAt(),
                rule + " starts its ramp after its guarantee");
    }

    private static void extraSpins(DrawTable wheel) {
        double returned = LongRun.worstSpinsReturned(wheel);
        List<String> culprits = wheel.prizes().stream()
                .filter(prize -> prize.reward().kind() == Reward.Kind.SPINS)
                .map(Prize::id)
                .toList();
        require(
                returned < 1 - ROUNDING,
                String.format(
                        Locale.ROOT,
                        "prizes %s can return %.3f spins per spin on average, counting pity and fallbacks;"
                                + " that must stay below 1, or play never ends",
                        culprits,
                        returned));
    }

    private static String name(Prize prize) {
        return "prize '" + prize.id() + "'";
    }

    private static void range(String what, long value, long min, long max) {
        require(value >= min && value <= max, what + " must be from " + min + " to " + max + ", not " + value);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
