package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.instant;
import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.PayoutClaim;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jdbi.v3.core.mapper.RowMapper;

/** How a payout is stored until it is paid. */
public final class PayoutRow {
    public static final Table<Payout> TABLE = new Table<>(
            "lucky_reward_payout",
            List.of("campaign", "uid", "seq", "cause", "part"),
            List.of(
                    text("payout_key", Payout::key),
                    number("uid", Payout::uid),
                    number("seq", Payout::sequence),
                    text("cause", payout -> payout.cause().name()),
                    number("part", Payout::part),
                    text("asset", Payout::asset),
                    number("amount", Payout::amount),
                    instant("won_at", Payout::wonAt),
                    text("state", payout -> payout.state().name()),
                    number("attempts", Payout::attempts),
                    instant("due_from", Payout::dueAt),
                    text("last_error", Payout::lastError),
                    number("unsettled_claims", PayoutClaim::unsettledAtFirst)));

    /** A claim inserts a row only if it read one that has been paid since, and does so in this state, to remove it. */
    public static final String GONE = "GONE";

    private static final Table<PayoutClaim> CLAIMED = new Table<>(
            TABLE.name(),
            TABLE.key(),
            TABLE.columns().stream().map(PayoutRow::ofClaim).toList());

    /** A claim adds one to that count, so of two nodes that claim a payout at once, only one can commit. */
    public static final GuardedUpsert<PayoutClaim> CLAIM =
            new GuardedUpsert<>(CLAIMED, "unsettled_claims", List.of("due_from"));

    private static final String OF_RECORD = """
            (SELECT r.%1$s FROM lucky_reward_spin_record r WHERE r.campaign_no = :campaignNo
                AND r.uid = lucky_reward_payout.uid AND r.seq = lucky_reward_payout.seq) AS %1$s""";

    private PayoutRow() {}

    /** Like {@link Table#select}, with the spin's id and prize. Those come from its record, so a win writes them once. */
    public static String select(String rest) {
        return "SELECT " + TABLE.allColumns() + "," + OF_RECORD.formatted("spin_id") + ","
                + OF_RECORD.formatted("prize_id") + " FROM lucky_reward_payout WHERE campaign = :campaign " + rest;
    }

    private static Table.Column<PayoutClaim> ofClaim(Table.Column<Payout> column) {
        return switch (column.name()) {
            case "state" -> text(column.name(), claim -> GONE);
            case "due_from" -> instant(column.name(), PayoutClaim::leaseEnd);
            case "unsettled_claims" -> number(column.name(), claim -> claim.unsettledClaims() + 1);
            default -> new Table.Column<>(column.name(), claim -> column.value().apply(claim.payout()));
        };
    }

    public static RowMapper<Payout> reader(String campaignId) {
        return (row, context) -> read(campaignId, row);
    }

    public static RowMapper<PayoutClaim> claimReader(String campaignId, Instant leaseEnd) {
        return (row, context) -> new PayoutClaim(read(campaignId, row), leaseEnd, row.getInt("unsettled_claims"));
    }

    private static Payout read(String campaignId, ResultSet row) throws SQLException {
        return new Payout(
                row.getString("payout_key"),
                campaignId,
                row.getLong("uid"),
                row.getLong("seq"),
                Objects.requireNonNullElse(row.getString("spin_id"), ""),
                Objects.requireNonNullElse(row.getString("prize_id"), ""),
                Payout.Cause.valueOf(row.getString("cause")),
                row.getInt("part"),
                row.getString("asset"),
                row.getLong("amount"),
                Instant.ofEpochMilli(row.getLong("won_at")),
                Payout.State.valueOf(row.getString("state")),
                row.getInt("attempts"),
                Instant.ofEpochMilli(row.getLong("due_from")),
                row.getString("last_error"),
                "");
    }
}
