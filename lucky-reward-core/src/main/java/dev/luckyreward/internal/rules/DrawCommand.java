package dev.luckyreward.internal.rules;

import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** One call that opens the chest or spins, with the random numbers that it keeps however often it is decided. */
public record DrawCommand<T>(
        boolean opensChest, int count, String source, ReplayableRandom random, Function<List<SpinResult>, T> answer)
        implements PlayerCommand<T> {

    @Override
    public Outcome<T> apply(CampaignVersions versions, PlayerView view, Instant now) {
        SpinRules rules = new SpinRules(versions, view, now, random, source);
        Outcome<List<SpinResult>> outcome = opensChest ? rules.openChest() : rules.spin(count);
        return new Outcome<>(answer.apply(outcome.answer()), outcome.change());
    }

    /** Previews the first draw without the player, and so without pity or caps. It decides nothing. */
    @Override
    public boolean expectsStock(CampaignVersions versions, Instant now) {
        Draws draws = versions.drawsAt(now);
        Campaign campaign = draws.campaign();
        DrawTable table = opensChest ? draws.chest() : draws.wheel();
        if (!table.hasStock()) {
            return false;
        }
        Prize prize = table.prize(table.draw(0, List.of(), any -> Availability.AVAILABLE, random.rewound()::nextLong)
                .prizeId());
        return prize.stocked()
                && !PrizeLimits.left(prize, versions.stock().apply(prize.id()), campaign.dayAt(now))
                        .soldOut();
    }
}
