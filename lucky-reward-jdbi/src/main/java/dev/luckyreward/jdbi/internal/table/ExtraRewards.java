package dev.luckyreward.jdbi.internal.table;

import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * The column {@code extra_rewards}, for what does not fit the columns of one plain reward: the parts of bundles, and the
 * rewards of milestones. It is empty in most rows, which lets SQL add the rest up by itself.
 */
public final class ExtraRewards {
    static final String COLUMN = "extra_rewards";

    private ExtraRewards() {}

    static String text(Reward prize, @Nullable Reward milestones, @Nullable Reward target) {
        if (milestones == null && !isBundle(prize) && !isBundle(target)) {
            return "";
        }
        NamedNumbers parts = new NamedNumbers();
        add(parts, Payout.Cause.PRIZE, isBundle(prize) ? prize : null);
        add(parts, Payout.Cause.MILESTONE, milestones);
        add(parts, Payout.Cause.TARGET, isBundle(target) ? target : null);
        return parts.text();
    }

    /** The reward that the column holds for this cause, or null. */
    static @Nullable Reward read(@Nullable String text, Payout.Cause cause) {
        if (text == null || text.isEmpty()) {
            return null;
        }
        List<Reward> parts = NamedNumbers.read(text, cause + ".").stream()
                .map(part -> {
                    String[] kindAndAsset = part.getKey().split("\\.", 2);
                    return reward(Reward.Kind.valueOf(kindAndAsset[0]), kindAndAsset[1], part.getValue());
                })
                .toList();
        return parts.isEmpty() ? null : Reward.bundle(parts);
    }

    /** The target's reward, from this column or else from {@code target_asset} and {@code target_amount}; or null. */
    static @Nullable Reward target(ResultSet row, @Nullable String text) throws SQLException {
        long amount = row.getLong("target_amount");
        return amount == 0 ? read(text, Payout.Cause.TARGET) : Reward.asset(row.getString("target_asset"), amount);
    }

    /** What a row's extra rewards add to the totals, beyond the line that its plain columns give. */
    public static List<Totals.Line> lines(ResultSet row, StatementContext context) throws SQLException {
        String text = row.getString(COLUMN);
        int version = row.getInt("version");
        List<Totals.Line> lines = new ArrayList<>();
        Reward bundle = read(text, Payout.Cause.PRIZE);
        if (bundle != null) {
            Totals.Line.ofPrize(version, row.getString("drawn_prize_id"), row.getString("prize_id"), bundle).stream()
                    .filter(line -> line.kind() != Reward.Kind.BUNDLE)
                    .forEach(lines::add);
        }
        Stream.of(read(text, Payout.Cause.MILESTONE), read(text, Payout.Cause.TARGET))
                .filter(Objects::nonNull)
                .forEach(reward -> lines.addAll(Totals.Line.ofExtra(version, reward)));
        return lines;
    }

    private static boolean isBundle(@Nullable Reward reward) {
        return reward != null && reward.kind() == Reward.Kind.BUNDLE;
    }

    private static void add(NamedNumbers parts, Payout.Cause cause, @Nullable Reward reward) {
        if (reward != null) {
            reward.parts().forEach(part -> parts.add(cause + "." + part.kind() + "." + part.asset(), part.amount()));
        }
    }

    /** A won reward that is no bundle. */
    static Reward reward(Reward.Kind kind, String asset, long amount) {
        return switch (kind) {
            case PROGRESS -> Reward.progress(amount);
            case ASSET -> Reward.asset(asset, amount);
            case SPINS -> Reward.spins(amount);
            case NOTHING, BUNDLE -> Reward.nothing();
        };
    }
}
