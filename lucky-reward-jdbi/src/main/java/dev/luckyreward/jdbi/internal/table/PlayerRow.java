package dev.luckyreward.jdbi.internal.table;

import static dev.luckyreward.jdbi.internal.table.Table.flag;
import static dev.luckyreward.jdbi.internal.table.Table.instant;
import static dev.luckyreward.jdbi.internal.table.Table.number;
import static dev.luckyreward.jdbi.internal.table.Table.text;

import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.port.PlayerState;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** How a player is stored. */
public final class PlayerRow {
    private static final Target NO_TARGET = new Target(0, Reward.nothing());

    public static final Table<Revised<PlayerState>> TABLE = new Table<PlayerState>(
                    "lucky_reward_player",
                    List.of("campaign", "uid"),
                    List.of(
                            number("uid", PlayerState::uid),
                            number("seq", PlayerState::sequence),
                            instant("seen_at", PlayerState::seenAt),
                            number("day_id", PlayerState::day),
                            number("daily_spins", player -> player.spins().daily()),
                            number("cycle_spins", player -> player.spins().cycle()),
                            number("waiting_spins", player -> player.spins().waiting()),
                            number("kept_spins", player -> player.spins().kept()),
                            number("cycle_received", player -> player.spins().cycleReceived()),
                            number("kept_received", player -> player.spins().keptReceived()),
                            number("cycle_id", player -> player.cycle().cycleId()),
                            text("phase", player -> player.cycle().phase().name()),
                            instant("cycle_ends_at", player -> player.cycle().endsAt()),
                            number("my_amount", player -> player.cycle().myAmount()),
                            number("target", player -> target(player).amount()),
                            text(
                                    "target_asset",
                                    player -> target(player).reward().asset()),
                            number(
                                    "target_amount",
                                    player -> target(player).reward().min()),
                            text(
                                    ExtraRewards.COLUMN,
                                    player -> ExtraRewards.text(
                                            Reward.nothing(),
                                            null,
                                            target(player).reward())),
                            text("named_counts", player -> encode(player.counters())),
                            text("import_hash", PlayerState::importHash),
                            flag("erased", PlayerState::erased)))
            .withRevision();

    public static final GuardedUpsert<Revised<PlayerState>> WRITE = GuardedUpsert.byRevision(TABLE);

    private PlayerRow() {}

    public static PlayerState read(ResultSet row, StatementContext context) throws SQLException {
        return new PlayerState(
                row.getLong("uid"),
                row.getLong("seq"),
                Instant.ofEpochMilli(row.getLong("seen_at")),
                row.getLong("day_id"),
                new PlayerState.Spins(
                        row.getLong("daily_spins"),
                        row.getLong("cycle_spins"),
                        row.getLong("waiting_spins"),
                        row.getLong("kept_spins"),
                        row.getLong("cycle_received"),
                        row.getLong("kept_received")),
                new PlayerState.CurrentCycle(
                        row.getLong("cycle_id"),
                        PlayerState.Phase.valueOf(row.getString("phase")),
                        Instant.ofEpochMilli(row.getLong("cycle_ends_at")),
                        row.getLong("my_amount"),
                        target(row)),
                NamedNumbers.readMap(row.getString("named_counts"), ""),
                row.getString("import_hash"),
                row.getInt("erased") != 0);
    }

    public static Revised<PlayerState> readRevised(ResultSet row, StatementContext context) throws SQLException {
        return new Revised<>(read(row, context), row.getLong(Revised.COLUMN));
    }

    private static Target target(PlayerState player) {
        return Objects.requireNonNullElse(player.cycle().target(), NO_TARGET);
    }

    private static @Nullable Target target(ResultSet row) throws SQLException {
        Reward reward = ExtraRewards.target(row, row.getString(ExtraRewards.COLUMN));
        return reward == null ? null : new Target(row.getLong("target"), reward);
    }

    private static String encode(Map<String, Long> counters) {
        NamedNumbers text = new NamedNumbers();
        counters.forEach(text::add);
        return text.text();
    }
}
