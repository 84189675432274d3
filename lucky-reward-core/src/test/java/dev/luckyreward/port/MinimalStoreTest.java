package dev.luckyreward.port;

import static dev.luckyreward.contract.Checks.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.luckyreward.FaultyRepository;
import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.Payout;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** What a new store gets for the methods that it must implement. */
class MinimalStoreTest {
    private static final Instant NOON = Instant.parse("2026-06-01T12:00:00Z");
    private static final Campaign CAMPAIGN = Campaign.builder("wheel")
            .dailySpins(3, ZoneOffset.UTC, LocalTime.MIDNIGHT)
            .wheel(
                    Prize.of("phone", 1, Reward.asset("phone", 1))
                            .stock(3)
                            .capPerPlayer(2)
                            .fallback("miss"),
                    Prize.of("miss", 0, Reward.nothing()))
            .build();

    private final MinimalStore store = new MinimalStore();
    private final LuckyReward node = node(store);
    private final SpinEngine engine = node.publish(CAMPAIGN);

    @Test
    void aStoreMustImplementNineMethods() {
        assertThat(Stream.of(SpinRepository.class, CampaignStore.class, PlayerView.class)
                        .flatMap(port -> Stream.of(port.getMethods()))
                        .filter(method -> Modifier.isAbstract(method.getModifiers()))
                        .map(Method::getName))
                .containsExactlyInAnyOrder(
                        "update",
                        "player",
                        "campaigns",
                        "read",
                        "definitions",
                        "publish",
                        "player",
                        "stock",
                        "records");
    }

    @Test
    void twoNodesSpinOnItWithinTheirBalancesCapsAndStock() {
        SpinEngine other = node(store).publish(CAMPAIGN);

        assertThat(engine.spin(1, "test", 3)).extracting(SpinResult::prizeId).containsExactly("phone", "phone", "miss");
        assertRefused(Reason.NO_SPINS, () -> other.spin(1, "test"));
        assertThat(other.odds(2).chance("phone")).isEqualTo(Chance.of(1, 1));
        assertThat(other.spin(2, "test", 2)).extracting(SpinResult::prizeId).containsExactly("phone", "miss");

        assertThat(engine.odds(3).chance("miss")).isEqualTo(Chance.of(1, 1));
        assertThat(engine.status(2).spinAvailable()).isOne();
        assertThat(store.changes("wheel"))
                .flatMap(Change::payouts)
                .extracting(Payout::uid)
                .containsExactly(1L, 1L, 2L);
    }

    @Test
    void aUidInTheRangeOfTextIdsIsANumberLikeAnyOtherOnIt() {
        assertThat(engine.spin(-6_000_000_000_000_000L, "test").prizeId()).isEqualTo("phone");
        assertThat(node.textId(-6_000_000_000_000_000L)).isEmpty();
    }

    @Test
    void aLostReplyIsLookedIntoOnIt() {
        FaultyRepository faulty = new FaultyRepository(store);
        faulty.next(FaultyRepository.Fault.REPLY_LOST);

        SpinResult won = node(faulty).publish(CAMPAIGN).spin(1, "test");

        assertThat(store.changes("wheel"))
                .flatMap(Change::records)
                .extracting(SpinRecord::spinId)
                .containsExactly(won.spinId());
    }

    @Test
    void anyOtherCallNamesTheMethodThatItNeedsAndWritesNothing() {
        Map<String, ThrowingCallable> calls = Map.of(
                "PlayerView.entries", () -> engine.grant(1, Grant.kept("order", 1)),
                "SpinRepository.records", () -> engine.records(1, 1),
                "SpinRepository.payouts", () -> engine.operator().payoutBacklog(),
                "SpinRepository.books", () -> engine.operator().reconcile(),
                "CampaignStore.setPaused", () -> engine.operator().pause(),
                "CampaignStore.readAll", node::campaigns);

        calls.forEach((method, call) ->
                assertThatExceptionOfType(SetupException.class).isThrownBy(call).withMessageContaining(method));
        assertThat(store.changes("wheel")).isEmpty();
    }

    private static LuckyReward node(SpinRepository repository) {
        return LuckyReward.builder(repository, SpinLock.inProcess())
                .clock(() -> NOON)
                .deadline(Duration.ofMinutes(1))
                .build();
    }
}
