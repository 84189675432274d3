package dev.luckyreward.internal.rules;

import dev.luckyreward.books.StockLeft;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.port.StockLevel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stock and caps, as one player's draws and odds see them. Stock is read only for a prize that the cap allows. */
public final class PrizeLimits {
    private final CampaignVersions versions;
    private final Player player;
    private final Supplier<Map<String, Long>> recordedWins;
    private @Nullable Map<String, Long> earlierWins;
    private final Function<String, StockLevel> recent;
    private final Function<String, StockLevel> stored;
    private final Map<String, StockLevel> changed = new HashMap<>();

    public PrizeLimits(
            CampaignVersions versions,
            Player player,
            Function<String, StockLevel> recent,
            Function<String, StockLevel> stored,
            Supplier<Map<String, Long>> recordedWins) {
        this.versions = versions;
        this.recordedWins = recordedWins;
        this.recent = recent;
        this.player = player;
        this.stored = stored;
    }

    /** Looks levels up in a list that was read without a lock. */
    public static Function<String, StockLevel> lookUp(List<StockLevel> levels) {
        Map<String, StockLevel> byId = new HashMap<>();
        levels.forEach(level -> byId.put(level.prizeId(), level));
        return prizeId -> byId.getOrDefault(prizeId, new StockLevel(prizeId, 0, 0, 0));
    }

    public static StockLeft left(Prize prize, StockLevel level, long today) {
        // Once another node has begun a later day, this day's count is gone; it must be taken as sold out.
        long wonToday = level.day() < today ? 0 : level.day() == today ? level.wonThatDay() : Long.MAX_VALUE;
        return new StockLeft(
                prize.id(),
                level.won(),
                prize.stock() == null ? null : Math.max(0, prize.stock() - level.won()),
                prize.stockPerDay() == null ? null : Math.max(0, prize.stockPerDay() - wonToday));
    }

    public Availability availability(Prize prize) {
        if (prize.capPerPlayer() != null && isCapped(prize.id(), prize.capPerPlayer())) {
            return Availability.CAPPED;
        }
        // Wins only add up, so what was sold out a moment ago still is, and the shared row need not be locked to see
        // it.
        boolean soldOut = prize.stocked()
                && (left(prize, recent.apply(prize.id()), player.today()).soldOut()
                        || left(prize, level(prize), player.today()).soldOut());
        return soldOut ? Availability.SOLD_OUT : Availability.AVAILABLE;
    }

    /** Like {@link #availability}, and counts the win if the prize is available. */
    Availability take(Prize prize) {
        Availability availability = availability(prize);
        if (availability != Availability.AVAILABLE) {
            return availability;
        }
        if (prize.capPerPlayer() != null) {
            player.counters.setWins(prize.id(), player.counters.wins(prize.id()) + 1);
        }
        if (prize.stocked()) {
            StockLevel level = level(prize);
            long day = Math.max(level.day(), player.today());
            long wonThatDay = day == level.day() ? level.wonThatDay() + 1 : 1;
            changed.put(prize.id(), new StockLevel(prize.id(), level.won() + 1, day, wonThatDay));
        }
        return availability;
    }

    /** The counter misses wins under a version with no cap, so after such a version the player's records decide. */
    private boolean isCapped(String prizeId, long cap) {
        if (player.counters.wins(prizeId) < cap && versions.everUncapped().contains(prizeId)) {
            earlierWins = earlierWins == null ? recordedWins.get() : earlierWins;
            long wins = earlierWins.getOrDefault(prizeId, 0L);
            if (wins > player.counters.wins(prizeId)) {
                player.counters.setWins(prizeId, wins);
            }
        }
        return player.counters.wins(prizeId) >= cap;
    }

    List<StockLevel> changes() {
        return List.copyOf(changed.values());
    }

    private StockLevel level(Prize prize) {
        StockLevel level = changed.get(prize.id());
        return level != null ? level : stored.apply(prize.id());
    }
}
