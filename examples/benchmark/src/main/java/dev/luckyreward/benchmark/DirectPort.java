package dev.luckyreward.benchmark;

import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleConsumer;
import org.jdbi.v3.core.Jdbi;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.SetParams;

/**
 * The baseline: the original flow as a team would write it with Jedis and Jdbi. It writes the library's rows into the
 * library's tables, so the same reconciliation checks both sides.
 */
final class DirectPort {
    private static final String RELEASE =
            "if redis.call('get',KEYS[1])==ARGV[1] then return redis.call('del',KEYS[1]) end return 0";
    private static final String PLAYER = " FROM lucky_reward_player WHERE uid = ? AND campaign = ?";

    private record Player(long sequence, long day, long daily, long kept, long cycleId, long myAmount) {}

    private record Spin(String id, String paidWith, Draw draw, long lapsed, long allowance) {}

    private final Jdbi jdbi;
    private final UnifiedJedis redis;
    private final Campaign campaign;
    private final DrawTable table;
    private final SecureRandom random = new SecureRandom();

    DirectPort(Jdbi jdbi, UnifiedJedis redis, Campaign campaign) {
        this.jdbi = jdbi;
        this.redis = redis;
        this.campaign = campaign;
        this.table = Draws.of(campaign).wheel();
    }

    void spin(long uid) {
        Instant now = Instant.now();
        long today = campaign.day().orElseThrow().idAt(now);
        locked(uid, handle -> {
            require(chestIsOpen(handle, uid), "Open the chest first");
            boolean allowanceDue = handle.select("SELECT day_id" + PLAYER, uid, campaign.id())
                            .mapTo(Long.class)
                            .one()
                    < today;
            handle.useTransaction(transaction -> {
                Player was = transaction
                        .select(
                                "SELECT seq, day_id, daily_spins, kept_spins, cycle_id, my_amount" + PLAYER
                                        + " FOR UPDATE",
                                uid,
                                campaign.id())
                        .map((row, context) -> new Player(
                                row.getLong(1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getLong(5),
                                row.getLong(6)))
                        .one();
                boolean renews = allowanceDue && was.day < today;
                long daily = renews ? campaign.dailySpins() : was.daily;
                require(daily + was.kept > 0, "No spins");
                Spin spin = new Spin(
                        "manual:" + uid + ":" + was.cycleId + ":"
                                + HexFormat.of().toHexDigits(random.nextLong()),
                        daily > 0 ? "DAILY" : "KEPT",
                        draw(),
                        renews ? was.daily : 0,
                        renews ? daily : 0);
                Player is = new Player(
                        was.sequence + 1,
                        today,
                        Math.max(0, daily - 1),
                        daily > 0 ? was.kept : was.kept - 1,
                        was.cycleId,
                        was.myAmount + spin.draw.reward().amountOf(Reward.Kind.PROGRESS));
                transaction.execute(
                        "UPDATE lucky_reward_player SET seq = ?, seen_at = ?, day_id = ?, daily_spins = ?, kept_spins = ?,"
                                + " my_amount = ? WHERE uid = ? AND campaign = ?",
                        is.sequence,
                        now.toEpochMilli(),
                        is.day,
                        is.daily,
                        is.kept,
                        is.myAmount,
                        uid,
                        campaign.id());
                record(transaction, uid, is, spin, now);
            });
        });
    }

    void openChest(long uid) {
        Instant now = Instant.now();
        locked(uid, handle -> {
            require(!chestIsOpen(handle, uid), "The chest is already open");
            Spin spin = new Spin("auto_first:" + uid + ":1", "CHEST", draw(), 0, campaign.dailySpins());
            long progress = spin.draw.reward().amountOf(Reward.Kind.PROGRESS);
            Player is = new Player(1, campaign.day().orElseThrow().idAt(now), spin.allowance, 0, 1, progress);
            handle.useTransaction(transaction -> {
                transaction.execute(
                        "INSERT INTO lucky_reward_player VALUES"
                                + " (?, ?, 1, ?, ?, ?, 0, 0, 0, 0, 0, 1, 'PLAYING', ?, ?, 0, '', 0, '', '', 0, 0)",
                        uid,
                        campaign.id(),
                        now.toEpochMilli(),
                        is.day,
                        is.daily,
                        campaign.cycle().endAfter(now).toEpochMilli(),
                        is.myAmount);
                record(transaction, uid, is, spin, now);
            });
        });
    }

    private void locked(long uid, HandleConsumer<RuntimeException> work) {
        String key = "lucky_reward:spin:lock:" + uid;
        String token = UUID.randomUUID().toString();
        require(redis.set(key, token, SetParams.setParams().nx().ex(5)) != null, "Spin is in progress");
        try {
            jdbi.useHandle(work);
        } finally {
            redis.eval(RELEASE, List.of(key), List.of(token));
        }
    }

    private boolean chestIsOpen(Handle handle, long uid) {
        return handle.select("SELECT cycle_ends_at" + PLAYER, uid, campaign.id())
                .mapTo(Long.class)
                .findOne()
                .filter(end -> end > System.currentTimeMillis())
                .isPresent();
    }

    private Draw draw() {
        return table.draw(0, List.of(), prize -> Availability.AVAILABLE, random::nextLong);
    }

    private void record(Handle transaction, long uid, Player player, Spin spin, Instant now) {
        Draw draw = spin.draw;
        Reward won = draw.reward();
        transaction.execute(
                "INSERT INTO lucky_reward_spin_record VALUES"
                        + " (?, ?, ?, ?, ?, 'bench', ?, ?, 1, 0, ?, ?, 'AVAILABLE', ?, ?, ?, ?, ?, '', 0, ?, ?, 0, ?, '')",
                uid,
                campaign.id(),
                player.sequence,
                spin.id,
                player.cycleId,
                now.toEpochMilli(),
                spin.paidWith,
                draw.rolls().stream().map(String::valueOf).collect(Collectors.joining(",")),
                draw.drawnPrizeId(),
                draw.prizeId(),
                won.kind().name(),
                won.asset(),
                won.amount(),
                player.myAmount,
                player.daily + player.kept,
                spin.lapsed,
                spin.allowance);
        if (won.kind() == Reward.Kind.ASSET) {
            transaction.execute(
                    "INSERT INTO lucky_reward_payout VALUES (?, ?, ?, 'PRIZE', ?, ?, ?, ?, 'PENDING', 0, ?, '')",
                    uid,
                    campaign.id(),
                    player.sequence,
                    UUID.randomUUID().toString().replace("-", ""),
                    won.asset(),
                    won.amount(),
                    now.toEpochMilli(),
                    now.toEpochMilli());
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
