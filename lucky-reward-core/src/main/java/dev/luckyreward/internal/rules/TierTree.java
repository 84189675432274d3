package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where each prize lies among a wheel's tiers, and the exact chances that follow, with no pity. */
public final class TierTree {
    /** How many tiers can lie one inside the other. */
    public static final int MAX_DEPTH = 10;

    private record Siblings(long weight, int count) {
        Siblings plus(Siblings other) {
            return new Siblings(weight + other.weight, count + other.count);
        }
    }

    private final Map<String, Tier> byId = new HashMap<>();
    private final Map<@Nullable String, Siblings> byParent = new HashMap<>();

    private TierTree(Wheel wheel) {
        for (Tier tier : wheel.tiers()) {
            byId.put(tier.id(), tier);
            byParent.merge(tier.parent(), new Siblings(tier.weight(), 1), Siblings::plus);
        }
        wheel.prizes().forEach(prize -> byParent.merge(prize.tier(), new Siblings(prize.weight(), 1), Siblings::plus));
    }

    public static TierTree of(Wheel wheel) {
        return new TierTree(wheel);
    }

    /** The tiers that hold the prize, from the top down. */
    public List<Tier> path(Prize prize) {
        return path(prize.tier());
    }

    /** The tier with this id and those that hold it, from the top down. A loop is cut one past {@link #MAX_DEPTH}. */
    public List<Tier> path(@Nullable String tierId) {
        List<Tier> path = new ArrayList<>();
        for (Tier tier = byId.get(tierId); tier != null && path.size() <= MAX_DEPTH; tier = byId.get(tier.parent())) {
            path.add(0, tier);
        }
        return path;
    }

    /** The prize's part of the whole wheel. */
    public Chance chance(Prize prize) {
        return chance(prize.tier(), prize.weight());
    }

    /** The tier's part of the whole wheel. */
    public Chance chance(Tier tier) {
        return chance(tier.parent(), tier.weight());
    }

    private Chance chance(@Nullable String parent, long weight) {
        Chance chance = share(parent, weight);
        for (Tier tier : path(parent)) {
            chance = chance.times(share(tier.parent(), tier.weight()));
        }
        return chance;
    }

    private Chance share(@Nullable String parent, long weight) {
        Siblings siblings = byParent.getOrDefault(parent, new Siblings(0, 1));
        return siblings.weight == 0 ? Chance.of(1, siblings.count) : Chance.of(weight, siblings.weight);
    }
}
