package dev.luckyreward.example.spring;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.SpinRejectedException;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Sells spins for gems. No rollback of the host's undoes a grant, so the order is committed first and granted
 * afterwards. Its id is the grant's key, which makes the grant safe to repeat after a fault or a crash.
 */
@Service
class Shop {
    static final long GEMS_PER_SPIN = 10;

    private static final int MAX_SPINS = 100;
    private static final Logger LOG = LoggerFactory.getLogger(Shop.class);

    /** A purchase that is paid for. If it is not granted yet, it will be without another request. */
    record Receipt(String orderId, boolean granted) {}

    record Order(String id, long uid, int spins) {}

    private final JdbcClient sql;
    private final TransactionTemplate transaction;
    private final Wallet wallet;
    private final LuckyReward events;
    private final String campaignId;

    Shop(JdbcClient sql, TransactionTemplate transaction, Wallet wallet, LuckyReward events, WheelProperties wheel) {
        this.sql = sql;
        this.transaction = transaction;
        this.wallet = wallet;
        this.events = events;
        this.campaignId = wheel.mainCampaign();
    }

    /** Refuses to run in a caller's transaction, where the grant would come before the real commit. */
    @Transactional(propagation = Propagation.NEVER)
    Receipt buy(long uid, int spins) {
        if (spins < 1 || spins > MAX_SPINS) {
            throw new IllegalArgumentException("spins must be from 1 to " + MAX_SPINS + ", not " + spins);
        }
        if (events.engine(campaignId).operator().state() == CampaignState.ENDED) {
            throw new SpinRejectedException(SpinRejectedException.Reason.CAMPAIGN_CLOSED);
        }
        Order order = new Order(UUID.randomUUID().toString(), uid, spins);
        transaction.executeWithoutResult(status -> {
            wallet.debit(uid, spins * GEMS_PER_SPIN);
            sql.sql("INSERT INTO spin_order (id, uid, spins, granted) VALUES (?, ?, ?, FALSE)")
                    .params(order.id(), uid, spins)
                    .update();
        });
        return new Receipt(order.id(), grant(order));
    }

    @Scheduled(fixedDelayString = "${shop.retry-interval:10s}")
    void grantOpenOrders() {
        sql.sql("SELECT id, uid, spins FROM spin_order WHERE granted = FALSE")
                .query(Order.class)
                .list()
                .forEach(this::grant);
    }

    private boolean grant(Order order) {
        try {
            events.engine(campaignId)
                    .grant(
                            order.uid(),
                            Grant.kept("order:" + order.id(), order.spins()).reason("shop"));
            sql.sql("UPDATE spin_order SET granted = TRUE WHERE id = ?")
                    .param(order.id())
                    .update();
            return true;
        } catch (LuckyRewardException | DataAccessException e) {
            LOG.warn("Order {} is paid for and stays open: {}", order.id(), e.getMessage());
            return false;
        }
    }
}
