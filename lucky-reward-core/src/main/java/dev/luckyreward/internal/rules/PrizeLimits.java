package dev.luckyreward.internal.rules;

import dev.luckyreward.books.StockLeft;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.batch.StockFilter;
import dev.luckyreward.port.StockLevel;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Stock and caps, as one player's draws and odds see them. Stock is read only for a prize that the caps allow. */
public final class PrizeLimits {

    private final Player player;
    private final Function<String, StockLevel> recent;
    private final Function<String, StockLevel> stored;

    private final Map<String, StockLevel> changed = new HashMap<>(0);

    /**
     * Makes the limits for one call.
     *
     * @param recent stock as it was a moment ago, which costs nothing to ask
     * @param stored stock as it is, which may take a lock
     */
    public PrizeLimits(Player player, Function<String, StockLevel> recent, Function<String, StockLevel> stored) {
        this.player = player;
        this.recent = recent;
        this.stored = stored;
    }

    /** Looks levels up in a list that was read without a lock. */
    public static Function<String, StockLevel> lookUp(List<StockLevel> levels) {
        Map<String, StockLevel> byId = new HashMap<>();
        levels.forEach(level -> byId.put(level.prizeId(), level));
        return prizeId -> byId.getOrDefault(prizeId, new StockLevel(prizeId, 0, 0, 0));
    }

    public static StockLeft left(Prize prize, StockLevel level, Campaign campaign, Instant now) {
        Long total = prize.stock() == null ? null : Math.max(0, prize.stock() - level.won());
        Long perDay = prize.stockPerDay();
        if (perDay == null) {
            return new StockLeft(prize.id(), level.won(), total, null);
        }
        long today = campaign.dayAt(now);
        // Once another node has begun a later day, this day's count is gone; it must be taken as sold out.
        long wonToday = level.day() < today ? 0 : level.day() == today ? level.wonThatDay() : Long.MAX_VALUE;
        long released =
                prize.hasEvenRelease() ? releasedBy(now, perDay, campaign.day().orElseThrow()) : perDay;
        long leftToday = Math.min(Math.max(0, released - wonToday), total == null ? Long.MAX_VALUE : total);
        return new StockLeft(prize.id(), level.won(), total, leftToday);
    }

    /** The day is cut into as many equal parts as there are prizes, and one comes at the start of each. */
    private static long releasedBy(Instant now, long perDay, Cycle.Calendar day) {
        Instant start = day.startOf(now);
        long parts = BigInteger.valueOf(perDay)
                .multiply(BigInteger.valueOf(Duration.between(start, now).toMillis()))
                .divide(BigInteger.valueOf(
                        Duration.between(start, day.endAfter(now)).toMillis()))
                .longValueExact();
        return Math.min(perDay, parts + 1);
    }

    /** The levels that can make one of the table's prizes sold out. Any other counts as if it had never been won. */
    public static StockFilter levelsNeeded(Player player, DrawTable table) {
        long leastStock = Long.MAX_VALUE;
        boolean daily = false;
        for (Prize prize : table.wheel().prizes()) {
            leastStock = Math.min(leastStock, Objects.requireNonNullElse(prize.stock(), Long.MAX_VALUE));
            daily |= prize.stockPerDay() != null;
        }
        return new StockFilter(leastStock, daily ? player.campaign.dayAt(player.now) : Long.MAX_VALUE);
    }

    public Availability availability(Prize prize) {
        if (Cap.anyReached(prize, player.counters)) {
            return Availability.CAPPED;
        }
        if (Cap.converts(prize, player.counters)) {
            return Availability.CONVERTED;
        }
        // What was sold out a moment ago is taken to be so still, which spares a lock on the shared row. Held stock
        // that comes back therefore reaches a node within a second, as a restock does.
        boolean soldOut =
                prize.stocked() && (isSoldOut(prize, recent.apply(prize.id())) || isSoldOut(prize, level(prize)));
        return soldOut ? Availability.SOLD_OUT : Availability.AVAILABLE;
    }

    /** Like {@link #availability}, and takes the prize from its stock if it is available. */
    Availability take(Prize prize) {
        Availability availability = availability(prize);
        if (availability == Availability.AVAILABLE && prize.stocked()) {
            StockLevel level = level(prize);
            long day = Math.max(level.day(), player.today());
            long wonThatDay = day == level.day() ? level.wonThatDay() + 1 : 1;
            changed.put(prize.id(), new StockLevel(prize.id(), level.won() + 1, day, wonThatDay));
        }
        return availability;
    }

    List<StockLevel> changes() {
        return List.copyOf(changed.values());
    }

    private boolean isSoldOut(Prize prize, StockLevel level) {
        return left(prize, level, player.campaign, player.now).soldOut();
    }

    private StockLevel level(Prize prize) {
        StockLevel level = changed.get(prize.id());
        return level != null ? level : stored.apply(prize.id());
    }
}
