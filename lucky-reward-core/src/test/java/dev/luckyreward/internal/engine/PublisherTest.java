package dev.luckyreward.internal.engine;

import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.contract.Relay;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A node that holds versions which the store has lost or deleted. */
@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PublisherTest {
    private final SpinRepository primary = SpinRepository.inMemory();
    private final SpinRepository replica = SpinRepository.inMemory();
    private volatile CampaignStore answering = primary.campaigns();
    private volatile Instant now = START;

    private final LuckyReward node = node(new Relay(primary) {
        @Override
        public CampaignStore campaigns() {
            return (CampaignStore) Proxy.newProxyInstance(
                    CampaignStore.class.getClassLoader(),
                    new Class<?>[] {CampaignStore.class},
                    (proxy, method, arguments) -> method.invoke(answering, arguments));
        }
    });

    @Test
    void afterAFailoverThatLostTheLastVersionANodeStillObeysAPause() {
        SpinEngine engine = loseVersionTwo();

        node(replica).engine("wheel").operator().pause();
        now = now.plusSeconds(1);

        assertRefused(Reason.CAMPAIGN_PAUSED, () -> engine.buyAndSpin(UID, WEB, 1, "second"));
    }

    @Test
    void theNumberOfAVersionThatAFailoverLostCanBeUsedAgain() {
        SpinEngine engine = loseVersionTwo();

        node.publish(version(2, STEP).build());

        assertThat(engine.buyAndSpin(UID, WEB, 1, "second").get(0).prizeId()).isEqualTo("step");
    }

    @Test
    void aVersionOfACampaignThatAnotherNodeDeletedCannotBeWithdrawn() {
        Instant end = START.plusSeconds(1);
        SpinEngine engine = node.publish(version(1, STEP).endsAt(end).build());
        node.publish(version(2, GEMS)
                .endsAt(end)
                .effectiveAt(START.plus(Duration.ofDays(1)))
                .build());
        now = START.plus(Duration.ofHours(1));

        node(primary).delete("wheel");

        assertThatThrownBy(() -> engine.operator().withdraw(2))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("was deleted");
    }

    private SpinEngine loseVersionTwo() {
        node(replica).publish(version(1, STEP).build());
        node.publish(version(1, STEP).build());
        SpinEngine engine = node.publish(version(2, GEMS).build());
        assertThat(engine.buyAndSpin(UID, WEB, 1, "first").get(0).prizeId()).isEqualTo("gems");
        answering = replica.campaigns();
        return engine;
    }

    private LuckyReward node(SpinRepository repository) {
        return LuckyReward.builder(repository, SpinLock.inProcess())
                .clock(() -> now)
                .deadline(Duration.ofMinutes(1))
                .build();
    }

    private static Campaign.Builder version(int number, Prize prize) {
        return Campaign.builder("wheel").version(number).wheel(prize);
    }
}
