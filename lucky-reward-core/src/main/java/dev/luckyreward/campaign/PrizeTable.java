package dev.luckyreward.campaign;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The wheel or the chest of one campaign version. {@link #draw} and {@link #odds} read the same lanes and the same
 * fallbacks, so the odds shown cannot differ from the odds drawn.
 */
public final class PrizeTable {
    private final int version;
    private final @Nullable Pity pity;
    private final Map<String, Prize> byId = new HashMap<>();
    private final Urn all;
    private final Urn pitied;
    private final Urn others;

    /** An urn, and how many values of the roll that chooses among urns lead to it. */
    private record Lane(Urn urn, long width) {}

    PrizeTable(int version, List<Prize> prizes, @Nullable Pity pity) {
        this.version = version;
        this.pity = pity;
        prizes.forEach(prize -> byId.put(prize.id(), prize));
        this.all = new Urn(prizes);
        this.pitied = new Urn(prizes.stream().filter(this::isPitied).toList());
        this.others = new Urn(prizes.stream().filter(prize -> !isPitied(prize)).toList());
    }

    /** The prizes, in the order given. */
    public List<Prize> prizes() {
        return all.prizes();
    }

    /** The ids of the prizes that pity covers; empty without pity. */
    public List<String> pityPrizeIds() {
        return pity == null ? List.of() : pity.prizeIds();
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
        List<Lane> lanes = lanes(misses, passedOver);
        Lane lane = lanes.get(0);
        if (lanes.size() > 1 && roll(dice, width(lanes), rolls) >= lane.width()) {
            lane = lanes.get(1);
        }
        Prize drawn = lane.urn().at(roll(dice, lane.urn().size(), rolls));
        Availability availability = availability(drawn, limits);
        Prize given = given(drawn, availability);
        Reward reward = given.reward();
        if (reward.min() < reward.max()) {
            reward = Reward.progress(reward.min() + roll(dice, reward.max() - reward.min() + 1, rolls));
        }
        return new Draw(version, misses, passedOver, rolls, drawn.id(), availability, given.id(), reward);
    }

    /** The exact chance of each prize on a {@link #draw} with the same arguments. */
    public Odds odds(long misses, Function<Prize, Availability> limits) {
        Map<String, Chance> chances = new HashMap<>();
        List<Lane> lanes = lanes(misses, passedOver(misses, limits));
        for (Lane lane : lanes) {
            Chance ofLane = Chance.of(lane.width(), width(lanes));
            for (int i = 0; i < lane.urn().prizes().size(); i++) {
                Prize drawn = lane.urn().prizes().get(i);
                Prize given = given(drawn, availability(drawn, limits));
                chances.merge(given.id(), ofLane.times(lane.urn().share(i)), Chance::plus);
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
        List<Lane> lanes = lanes(misses, passedOver);
        long laneRoll = 0;
        for (Lane lane : lanes) {
            int index = lane.urn().prizes().indexOf(prize(prizeId));
            if (index >= 0 && !lane.urn().share(index).equals(Chance.NEVER)) {
                long roll = lane.urn().start(index);
                return lanes.size() > 1 ? List.of(laneRoll, roll) : List.of(roll);
            }
            laneRoll += lane.width();
        }
        throw new IllegalArgumentException("Prize '" + prizeId + "' has no chance on this draw");
    }

    /** One lane for a plain draw. While pity raises its group's chance: the group's lane, then the others'. */
    private List<Lane> lanes(long misses, List<String> passedOver) {
        if (!passedOver.isEmpty()) {
            return without(passedOver).lanes(misses, List.of());
        }
        long width = all.size() * Pity.CERTAIN;
        long pitiedWidth = pitiedWidth(misses);
        if (pitiedWidth == pitied.weight() * Pity.CERTAIN) {
            return List.of(new Lane(all, 1));
        }
        return pitiedWidth == width
                ? List.of(new Lane(pitied, 1))
                : List.of(new Lane(pitied, pitiedWidth), new Lane(others, width - pitiedWidth));
    }

    private long pitiedWidth(long misses) {
        long boost = pity == null ? 0 : pity.boost(misses);
        return Math.min(pitied.weight() * Pity.CERTAIN + boost * all.size(), all.size() * Pity.CERTAIN);
    }

    private static long width(List<Lane> lanes) {
        return lanes.get(0).width() + (lanes.size() > 1 ? lanes.get(1).width() : 0);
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
        return (double) pitiedWidth(misses) / (all.size() * Pity.CERTAIN);
    }

    Urn pitied() {
        return pitied;
    }

    Urn others() {
        return others;
    }

    /** The prizes under pity that a raised chance must leave out, because the player cannot win them. */
    public List<String> passedOver(long misses, Function<Prize, Availability> limits) {
        return pity == null || pity.boost(misses) == 0
                ? List.of()
                : pity.prizeIds().stream()
                        .filter(id -> availability(prize(id), limits) != Availability.AVAILABLE)
                        .toList();
    }

    /** This table, with pity no longer covering these prizes. */
    PrizeTable without(List<String> prizeIds) {
        List<String> covered =
                pityPrizeIds().stream().filter(id -> !prizeIds.contains(id)).toList();
        return new PrizeTable(
                version,
                prizes(),
                pity == null || covered.isEmpty()
                        ? null
                        : new Pity(covered, pity.guaranteedAt(), pity.rampFrom(), pity.rampBasisPoints()));
    }
}
