package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.instant;
import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.PlayerState;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import org.jdbi.v3.core.statement.StatementContext;

/** How a player is stored. */
public final class PlayerRow {
    public static final Table<Revised<PlayerState>> TABLE = new Table<PlayerState>(
                    "lucky_reward_player",
                    List.of("campaign_no", "uid"),
                    List.of(
                            number("uid", PlayerState::uid),
                            number("seq", PlayerState::sequence),
                            instant("seen_at", PlayerState::seenAt),
                            number("daily_spins", player -> player.spins().daily()),
                            number("cycle_spins", player -> player.spins().cycle()),
                            number("waiting_spins", player -> player.spins().waiting()),
                            number("kept_spins", player -> player.spins().kept()),
                            text(
                                    "named_counts",
                                    player -> new Fields()
                                            .putAll("", new TreeMap<>(player.counters()))
                                            .text())))
            .withRevision(List.of(text("details", PlayerRow::details)));

    public static final GuardedUpsert<Revised<PlayerState>> WRITE = GuardedUpsert.byRevision(TABLE);

    private PlayerRow() {}

    /** Whether this release reads and writes the field of {@code details} that has this name. */
    private static boolean isKnown(String name) {
        return name.length() == 1 ? "drkcseptix".contains(name) : name.startsWith("TARGET.");
    }

    /**
     * The fields: d the day of the last allowance, r and k the cycle and kept spins ever received, c the cycle, s its
     * phase, e its end, p the progress, t the target, i the hash of an import, and x for an erased player.
     */
    private static String details(Revised<PlayerState> row) {
        PlayerState player = row.value();
        PlayerState.CurrentCycle cycle = player.cycle();
        Fields details = new Fields(row.unknown())
                .put("d", player.day())
                .put("r", player.spins().cycleReceived())
                .put("k", player.spins().keptReceived())
                .put("c", cycle.cycleId())
                .put(
                        "s",
                        cycle.phase() == PlayerState.Phase.NO_CHEST
                                ? ""
                                : cycle.phase().name())
                .put("e", cycle.endsAt().toEpochMilli())
                .put("p", cycle.myAmount())
                .put("i", player.importHash())
                .put("x", player.erased() ? 1 : 0);
        Target target = cycle.target();
        if (target != null) {
            ExtraRewards.put(details.put("t", target.amount()), Payout.Cause.TARGET, target.reward());
        }
        return details.text();
    }

    public static PlayerState read(ResultSet row, StatementContext context) throws SQLException {
        return readRevised(row, context).value();
    }

    public static Revised<PlayerState> readRevised(ResultSet row, StatementContext context) throws SQLException {
        Fields details = new Fields(row.getString("details"));
        Reward targetReward = ExtraRewards.read(details, Payout.Cause.TARGET);
        PlayerState player = new PlayerState(
                row.getLong("uid"),
                row.getLong("seq"),
                Instant.ofEpochMilli(row.getLong("seen_at")),
                details.number("d"),
                new PlayerState.Spins(
                        row.getLong("daily_spins"),
                        row.getLong("cycle_spins"),
                        row.getLong("waiting_spins"),
                        row.getLong("kept_spins"),
                        details.number("r"),
                        details.number("k")),
                new PlayerState.CurrentCycle(
                        details.number("c"),
                        PlayerState.Phase.valueOf(details.get("s", "NO_CHEST")),
                        Instant.ofEpochMilli(details.number("e")),
                        details.number("p"),
                        targetReward == null ? null : new Target(details.number("t"), targetReward)),
                new Fields(row.getString("named_counts")).numbers(""),
                details.get("i", ""),
                details.number("x") != 0);
        return new Revised<>(
                player,
                row.getLong(Revised.COLUMN),
                details.remove(PlayerRow::isKnown).text());
    }
}
