package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.port.BookStore.Win;
import java.util.List;

/** How a line of the totals is stored that has no owner. */
public final class OwnerlessRow {
    public static final Table<Win> TABLE = new Table<>(
            "lucky_reward_erased_win",
            List.of("campaign_no", "id"),
            List.of(
                    number("won_at", win -> win.at().toEpochMilli()),
                    number("version", win -> win.line().version()),
                    text("drawn_prize_id", win -> win.line().drawnPrizeId()),
                    text("prize_id", win -> win.line().prizeId()),
                    text("reward_kind", win -> win.line().kind().name()),
                    text("asset", win -> win.line().asset()),
                    number("amount", win -> win.line().amount()),
                    text("extra_rewards", win -> "")));

    private OwnerlessRow() {}
}
