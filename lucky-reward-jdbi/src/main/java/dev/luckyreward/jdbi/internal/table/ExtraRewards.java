package dev.luckyreward.jdbi.internal.table;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * The column {@code extra_rewards}, for what does not fit the columns of one plain prize: the parts of a bundle, and the
 * rewards of milestones and of the target, and what an order cost. It is empty in most rows, which lets SQL add the rest up by itself.
 */
public final class ExtraRewards {
    static final String COLUMN = "extra_rewards";

    private static final String PAID = "PAID.";

    private ExtraRewards() {}

    /** Adds each part of the reward, if there is one, as a field such as {@code TARGET.ASSET.gem=5}. */
    static Fields put(Fields fields, Payout.Cause cause, @Nullable Reward reward) {
        if (reward != null) {
            reward.parts()
                    .forEach(part ->
                            fields.put(cause + "." + part.kind() + "." + part.asset(), Long.toString(part.amount())));
        }
        return fields;
    }

    /** Adds the payment, if there is one, as a field such as {@code PAID.gem=160}. */
    static void put(Fields fields, SpinRecord.@Nullable Payment paid) {
        if (paid != null) {
            fields.put(PAID + paid.asset(), Long.toString(paid.amount()));
        }
    }

    /** The amount of the payment that the fields hold, if any, by its asset. */
    static Map<String, Long> payments(Fields fields) {
        return fields.numbers(PAID);
    }

    /** The reward that the fields hold for this cause, or null. */
    static @Nullable Reward read(Fields fields, Payout.Cause cause) {
        if (fields.isEmpty()) {
            return null;
        }
        List<Reward> parts = new ArrayList<>();
        fields.numbers(cause + ".").forEach((name, amount) -> {
            String[] kindAndAsset = name.split("\\.", 2);
            parts.add(reward(Reward.Kind.valueOf(kindAndAsset[0]), kindAndAsset[1], amount));
        });
        return parts.isEmpty() ? null : Reward.bundle(parts);
    }

    /** What a row's extra rewards add to the totals, beyond the line that its plain columns give. */
    public static List<Totals.Line> lines(ResultSet row, StatementContext context) throws SQLException {
        Fields fields = new Fields(row.getString(COLUMN));
        int version = row.getInt("version");
        List<Totals.Line> lines = new ArrayList<>();
        Reward bundle = read(fields, Payout.Cause.PRIZE);
        if (bundle != null) {
            Totals.Line.ofPrize(version, row.getString("drawn_prize_id"), row.getString("prize_id"), bundle).stream()
                    .filter(line -> line.kind() != Reward.Kind.BUNDLE)
                    .forEach(lines::add);
        }
        Stream.of(read(fields, Payout.Cause.MILESTONE), read(fields, Payout.Cause.TARGET))
                .filter(Objects::nonNull)
                .forEach(reward -> lines.addAll(Totals.Line.ofExtra(version, reward)));
        payments(fields).forEach((asset, amount) -> lines.add(Totals.Line.ofPayment(version, asset, amount)));
        return lines;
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
