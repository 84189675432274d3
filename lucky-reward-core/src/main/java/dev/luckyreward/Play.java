package dev.luckyreward;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.PrizeTable;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.List;

/** One call that opens the chest or spins, with the random numbers that it keeps however often it is decided. */
record Play(boolean opensChest, int count, String source, Luck luck) implements Ruling.Rule<List<SpinResult>> {

    @Override
    public Ruling<List<SpinResult>> apply(Catalog catalog, PlayerView view, Instant now) {
        SpinRules rules = new SpinRules(catalog, view, now, luck, source);
        return opensChest ? rules.openChest() : rules.spin(count);
    }

    /** Previews the first draw without the player, and so without pity or caps. It decides nothing. */
    @Override
    public boolean expectsStock(Catalog catalog, Instant now) {
        Campaign campaign = catalog.at(now);
        PrizeTable table = opensChest ? campaign.chest() : campaign.wheel();
        Prize prize = table.prize(table.draw(0, List.of(), any -> Availability.AVAILABLE, luck.rewound()::nextLong)
                .prizeId());
        return prize.stocked()
                && !Limits.left(prize, catalog.stock().apply(prize.id()), campaign.dayAt(now))
                        .soldOut();
    }
}
