package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Prize;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/** Draws from a campaign's first wheel with no engine, for a player with this many misses under its first rule. */
record Tables(Draws draws, DrawTable table) {
    static Tables of(Campaign.Builder campaign) {
        Draws draws = Draws.of(campaign.build());
        return new Tables(draws, draws.wheels().iterator().next());
    }

    Draw draw(long misses, Function<Prize, Availability> limits, LongUnaryOperator dice) {
        return draw(counts(misses), limits, dice);
    }

    Draw draw(Counters counts, Function<Prize, Availability> limits, LongUnaryOperator dice) {
        return draws.draw(table, true, counts, table.passedOver(counts, limits), limits, chances -> dice);
    }

    Odds odds(long misses, Function<Prize, Availability> limits) {
        return draws.odds(table, counts(misses), limits);
    }

    private Counters counts(long misses) {
        Counters counts = new Counters();
        table.counters().stream().findFirst().ifPresent(first -> counts.set(first, misses));
        return counts;
    }
}
