package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.StoredDraw;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The wheel or the chest of one campaign version. {@link #draw} and {@link #odds} read the same tiers and the same
 * fallbacks, so the odds shown cannot differ from the odds drawn.
 */
public final class DrawTable {
    static final int CERTAIN = 10_000;

    private final int version;
    private final @Nullable Pity pity;
    private final List<String> covered;
    private final boolean hasStock;
    private final Map<String, Prize> byId = new HashMap<>();
    private final WeightedPrizes all;
    private final WeightedPrizes pitied;
    private final WeightedPrizes others;

    /** Some prizes, and how many values of the roll that chooses a tier lead to them. */
    private record Tier(WeightedPrizes prizes, long width) {}

    public DrawTable(int version, List<Prize> prizes, @Nullable Pity pity) {
        this(version, prizes, pity, pity == null ? List.of() : pity.prizeIds());
    }

    private DrawTable(int version, List<Prize> prizes, @Nullable Pity pity, List<String> covered) {
        this.version = version;
        this.pity = pity;
        this.covered = covered;
        prizes.forEach(prize -> byId.put(prize.id(), prize));
        this.hasStock = prizes.stream().anyMatch(Prize::stocked);
        this.all = new WeightedPrizes(prizes);
        this.pitied = new WeightedPrizes(prizes.stream().filter(this::isPitied).toList());
        this.others = new WeightedPrizes(
                prizes.stream().filter(prize -> !isPitied(prize)).toList());
    }

    /** The prizes, in the order given. */
    public List<Prize> prizes() {
        return all.prizes();
    }

    public boolean hasStock() {
        return hasStock;
    }

    /** The ids of the prizes that pity covers; empty without pity. */
    public List<String> pityPrizeIds() {
        return covered;
    }

    /**
     * Draws once.
     *
     * @param misses the player's spins since the last pity prize
     * @param limits asked only about the drawn prize, and only if it is limited
     * @param dice gives a uniform number from 0 up to, but not including, its argument
     */
    public Draw draw(
            long misses, List<String> passedOver, Function<Prize, Availability> limits, LongUnaryOperator dice) {
        List<Long> rolls = new ArrayList<>(3);
        List<Tier> tiers = tiers(misses, passedOver);
        Tier tier = tiers.get(0);
        if (tiers.size() > 1 && roll(dice, width(tiers), rolls) >= tier.width()) {
            tier = tiers.get(1);
        }
        Prize drawn = tier.prizes().at(roll(dice, tier.prizes().size(), rolls));
        Availability availability = availability(drawn, limits);
        Prize given = given(drawn, availability);
        Reward reward = given.reward();
        if (reward.min() < reward.max()) {
            reward = reward.withAmount(reward.min() + roll(dice, reward.max() - reward.min() + 1, rolls));
        }
        return new StoredDraw(version, misses, passedOver, rolls, drawn.id(), availability, given.id(), reward);
    }

    /** The exact chance of each prize on a {@link #draw} with the same arguments. */
    public Odds odds(long misses, Function<Prize, Availability> limits) {
        Map<String, Chance> chances = new HashMap<>();
        List<Tier> tiers = tiers(misses, passedOver(misses, limits));
        for (Tier tier : tiers) {
            Chance ofTier = Chance.of(tier.width(), width(tiers));
            for (int i = 0; i < tier.prizes().prizes().size(); i++) {
                Prize drawn = tier.prizes().prizes().get(i);
                Prize given = given(drawn, availability(drawn, limits));
                chances.merge(given.id(), ofTier.times(tier.prizes().share(i)), Chance::plus);
            }
        }
        List<Odds.Line> lines = prizes().stream()
                .map(prize -> new Odds.Line(
                        prize, chances.getOrDefault(prize.id(), Chance.NEVER), availability(prize, limits)))
                .toList();
        return new Odds(version, misses, lines);
    }

    /**
     * The first rolls that make {@link #draw} pick this prize, for tests that script a win.
     *
     * @throws IllegalArgumentException if no roll picks it
     */
    public List<Long> rollsFor(String prizeId, long misses, List<String> passedOver) {
        List<Tier> tiers = tiers(misses, passedOver);
        long tierRoll = 0;
        for (Tier tier : tiers) {
            int index = tier.prizes().prizes().indexOf(prize(prizeId));
            if (index >= 0 && !tier.prizes().share(index).equals(Chance.NEVER)) {
                long roll = tier.prizes().start(index);
                return tiers.size() > 1 ? List.of(tierRoll, roll) : List.of(roll);
            }
            tierRoll += tier.width();
        }
        throw new IllegalArgumentException("Prize '" + prizeId + "' has no chance on this draw");
    }

    /** One tier for a plain draw. While pity raises its group's chance: the group's tier, then the others'. */
    private List<Tier> tiers(long misses, List<String> passedOver) {
        if (!passedOver.isEmpty()) {
            return without(passedOver).tiers(misses, List.of());
        }
        long width = all.size() * DrawTable.CERTAIN;
        long pitiedWidth = pitiedWidth(misses);
        if (pitiedWidth == pitied.weight() * DrawTable.CERTAIN) {
            return List.of(new Tier(all, 1));
        }
        return pitiedWidth == width
                ? List.of(new Tier(pitied, 1))
                : List.of(new Tier(pitied, pitiedWidth), new Tier(others, width - pitiedWidth));
    }

    private long pitiedWidth(long misses) {
        long boost = pity == null ? 0 : boost(pity, misses);
        return Math.min(pitied.weight() * DrawTable.CERTAIN + boost * all.size(), all.size() * DrawTable.CERTAIN);
    }

    private static long width(List<Tier> tiers) {
        return tiers.get(0).width() + (tiers.size() > 1 ? tiers.get(1).width() : 0);
    }

    private static long roll(LongUnaryOperator dice, long bound, List<Long> rolls) {
        long roll = dice.applyAsLong(bound);
        rolls.add(roll);
        return roll;
    }

    private static Availability availability(Prize prize, Function<Prize, Availability> limits) {
        return prize.limited() ? limits.apply(prize) : Availability.AVAILABLE;
    }

    Prize given(Prize drawn, Availability availability) {
        return availability == Availability.AVAILABLE ? drawn : prize(Objects.requireNonNull(drawn.fallback()));
    }

    /**
     * The prize with this id.
     *
     * @throws IllegalArgumentException if the table has none
     */
    public Prize prize(String prizeId) {
        Prize prize = byId.get(prizeId);
        if (prize == null) {
            throw new IllegalArgumentException("No prize '" + prizeId + "' in this table");
        }
        return prize;
    }

    boolean isPitied(Prize prize) {
        return pityPrizeIds().contains(prize.id());
    }

    /** The chance that a draw lands in the pity group. */
    double pitiedChance(long misses) {
        return (double) pitiedWidth(misses) / (all.size() * DrawTable.CERTAIN);
    }

    WeightedPrizes pitied() {
        return pitied;
    }

    WeightedPrizes others() {
        return others;
    }

    /** The prizes under pity that a raised chance must leave out, because the player cannot win them. */
    public List<String> passedOver(long misses, Function<Prize, Availability> limits) {
        return pity == null || boost(pity, misses) == 0
                ? List.of()
                : pity.prizeIds().stream()
                        .filter(id -> availability(prize(id), limits) != Availability.AVAILABLE)
                        .toList();
    }

    /** This table, with pity no longer covering these prizes. */
    DrawTable without(List<String> prizeIds) {
        List<String> covered =
                pityPrizeIds().stream().filter(id -> !prizeIds.contains(id)).toList();
        return new DrawTable(version, prizes(), pity == null || covered.isEmpty() ? null : pity, covered);
    }

    /** The basis points added to the group's chance on the spin that follows this many misses. */
    private static long boost(Pity pity, long misses) {
        long spin = misses + 1;
        if (pity.guaranteedAt() > 0 && spin >= pity.guaranteedAt()) {
            return CERTAIN;
        }
        return Math.min(Math.min(Math.max(0, spin - pity.rampFrom() + 1), CERTAIN) * pity.rampBasisPoints(), CERTAIN);
    }
}
