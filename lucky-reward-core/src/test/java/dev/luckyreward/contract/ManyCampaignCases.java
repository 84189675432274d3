package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Rig.AWKWARD_TEXT;
import static dev.luckyreward.contract.Rig.CYCLE;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.SECOND;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.STEP;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.CampaignSummary;
import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.Operator;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Publishing, listing, reviewing and deleting campaigns through one entry point. */
interface ManyCampaignCases {
    @Test
    default void aCampaignPublishedOnOneNodeIsListedAndPlayedOnAnother(Rig rig) {
        LuckyReward other = rig.entryPoint();
        assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> other.engine(rig.id));
        assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> other.engine(AWKWARD_TEXT));
        assertThat(listedIds(rig)).doesNotContain(rig.id);

        SpinEngine engine = rig.entryPoint()
                .publish(rig.daily(1).wheel(Wheel.named("vip", GEMS)).build());

        assertThat(listedIds(rig)).contains(rig.id);
        assertThat(other.engine(rig.id).openChest(UID, WEB).myAmount()).isEqualTo(100);
        engine.operator().publish(rig.daily(1).version(2).wheel(GEMS).build());
        rig.advance(SECOND);
        assertThat(other.engine(rig.id).spin(UID, WEB).prizeId()).isEqualTo("gems");
    }

    @Test
    default void aCampaignIsListedByItsVersionInEffectOrElseItsFirstThatIsNotWithdrawn(Rig rig) {
        LuckyReward node = rig.entryPoint();
        Supplier<String> listed = () -> node.campaigns().stream()
                .filter(campaign -> campaign.id().equals(rig.id))
                .map(campaign -> campaign.version() + " " + campaign.state() + " " + campaign.wheels())
                .collect(Collectors.joining());
        IntFunction<Campaign> version = number -> rig.campaign()
                .version(number)
                .effectiveAt(START.plus(DAY.multipliedBy(number)).plus(MILLI.multipliedBy(number % 2)))
                .wheel(Wheel.named("v" + number, GEMS))
                .build();
        Operator operator = node.publish(version.apply(1)).operator();

        operator.withdraw(1);
        assertThat(listed.get()).isEqualTo("1 NOT_STARTED [v1]");
        IntStream.of(2, 3, 4).mapToObj(version).forEach(operator::publish);
        operator.withdraw(4);
        rig.advance(DAY.plus(SECOND));
        assertThat(listed.get()).isEqualTo("2 NOT_STARTED [v2]");
        rig.setTime(START.plus(DAY.multipliedBy(2)));
        assertThat(listed.get()).isEqualTo("2 OPEN [v2]");
        rig.advance(DAY);
        operator.pause();
        assertThat(listed.get()).isEqualTo("2 PAUSED [v2]");
        rig.advance(MILLI);
        assertThat(listed.get()).isEqualTo("3 PAUSED [v3]");
        rig.advance(CYCLE);
        assertThat(listed.get()).isEqualTo("3 PAUSED [v3]");
    }

    @Test
    default void aListingGetsEveryVersionOnlyOfTheCampaignsThatItNames(Rig rig) {
        LuckyReward node = rig.entryPoint();
        IntStream.of(1, 2, 3)
                .forEach(number -> node.publish(rig.campaign().version(number).build()));
        Function<Set<String>, List<Integer>> versions =
                inFull -> await(call -> rig.store.campaigns().readAll(inFull, call)).stream()
                        .filter(stored -> stored.campaignId().equals(rig.id))
                        .flatMap(stored -> stored.versions().stream())
                        .map(version -> version.number())
                        .toList();

        assertThat(versions.apply(Set.of())).containsExactly(3);
        assertThat(versions.apply(Set.of(rig.id))).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    default void eachStoredVersionHasItsStatus(Rig rig) {
        Operator operator = rig.start(rig.campaign()).operator();
        operator.publish(rig.campaign().version(2).build());
        operator.publish(rig.campaign().version(3).effectiveAt(START.plus(DAY)).build());
        operator.publish(
                rig.campaign().version(4).effectiveAt(START.plus(CYCLE)).build());

        operator.withdraw(3);

        assertThat(operator.versions())
                .extracting(StoredVersion::status)
                .containsExactly(
                        StoredVersion.Status.REPLACED,
                        StoredVersion.Status.IN_EFFECT,
                        StoredVersion.Status.WITHDRAWN,
                        StoredVersion.Status.SCHEDULED);
    }

    @Test
    default void aCampaignIsDeletedOnlyOnceItHasEndedAndOwesNothingAndItsKeysNeverPayAgain(Rig rig) {
        LuckyReward node = rig.entryPoint();
        Campaign.Builder campaign = rig.campaign()
                .endsAt(START.plus(DAY))
                .wheel(GEMS.stock(9).fallback("step"), STEP)
                .pity(Pity.of("gems").guaranteedAt(1));
        SpinEngine engine = node.publish(campaign.build());
        SpinEngine elsewhere = rig.entryPoint().engine(rig.id);
        SpinEngine neighbour = node.publish(rig.campaign(rig.id + "-b").build());
        rig.join(engine, UID, 1_201);
        rig.join(neighbour, UID, 5);
        IntStream.range(0, 12).forEach(call -> engine.spin(UID, WEB, 100));
        PlayerExport untouched = neighbour.operator().exportPlayer(UID);

        rig.advance(DAY.plusMinutes(4));
        assertConflict("five minutes after its end", () -> node.delete(rig.id));
        rig.advance(DAY);
        engine.operator()
                .publish(campaign.version(2)
                        .effectiveAt(rig.now().plus(DAY))
                        .endsAt(rig.now().plus(CYCLE))
                        .build());
        assertConflict("under version 2", () -> node.delete(rig.id));
        engine.operator().withdraw(2);
        assertConflict("9 pending", () -> node.deleteWithKeptSpins(rig.id));
        rig.dispatcher(engine.payouts(payout -> {})).drain();
        assertConflict("kept spins", () -> node.delete(rig.id));

        rig.deletingNode().deleteWithKeptSpins(rig.id);
        node.delete(rig.id);

        assertThat(rig.stored(UID)).isEqualTo(PlayerState.blank(UID));
        assertThat(engine.operator().exportPlayer(UID))
                .extracting(PlayerExport::records, PlayerExport::ledger, PlayerExport::payouts)
                .containsOnly(List.of());
        assertThat(listedIds(rig)).doesNotContain(rig.id).contains(rig.id + "-b");
        assertThat(neighbour.operator().exportPlayer(UID)).isEqualTo(untouched);
        assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> node.engine(rig.id));
        assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> elsewhere.grant(UID, Grant.kept("stake-42", 1_201)));
        assertThatThrownBy(() -> node.publish(rig.campaign().version(9).build()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("was deleted");
    }

    @Test
    default void aNodeStartsWithItsOwnVersionsWhateverAnOperatorHasDoneToThem(Rig rig) {
        Campaign first = rig.campaign().endsAt(START.plus(DAY)).build();
        Campaign second = rig.campaign().version(2).build().scheduledFor(START.plus(CYCLE));
        assertThat(second.definition())
                .isEqualTo(rig.campaign()
                        .version(2)
                        .effectiveAt(START.plus(CYCLE))
                        .build()
                        .definition());
        LuckyReward node = rig.entryPoint();
        List.of(first, second).forEach(node::publishAtStart);
        node.engine(rig.id).operator().withdraw(2);

        List.of(first, second).forEach(rig.entryPoint()::publishAtStart);
        assertThat(node.engine(rig.id).operator().versions())
                .extracting(StoredVersion::status)
                .containsExactly(StoredVersion.Status.IN_EFFECT, StoredVersion.Status.WITHDRAWN);
        assertThatThrownBy(() -> node.publishAtStart(rig.campaign().build()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("stored with other content");

        rig.advance(CYCLE);
        rig.deletingNode().delete(rig.id);
        List.of(first, second).forEach(rig.entryPoint()::publishAtStart);
        assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> rig.entryPoint().engine(rig.id));
    }

    @Test
    default void aDeletionWaitsForASpinOnANodeThatHasNotSeenTheEnd(Rig rig) {
        Campaign.Builder campaign = Campaign.builder(rig.id).wheel(GEMS);
        Gate gate = new Gate(rig.repository());
        SpinEngine behind = rig.node(campaign, gate, rig.lock).build();
        CompletableFuture<List<SpinResult>> late = gate.hold(() -> behind.buyAndSpin(UID, WEB, 1, "order"));
        LuckyReward node = rig.deletingNode();
        node.publish(campaign.version(2).endsAt(START.minus(DAY)).build());
        CompletableFuture.delayedExecutor(1_500, TimeUnit.MILLISECONDS).execute(gate::open);

        assertConflict("1 pending", () -> node.delete(rig.id));

        assertThat(Waiting.done(late)).hasSize(1);
        assertThat(node.engine(rig.id).records(UID, 9)).hasSize(1);
    }

    @Test
    default void noRowIsDeletedWhileSpinsThatCameAtTheLastMomentAreUnsettled(Rig rig) {
        Campaign.Builder campaign = rig.campaign().endsAt(START.minus(DAY));
        Gate gate = new Gate(rig.repository());
        Operator behind = rig.node(campaign, gate, rig.lock).build().operator();
        CompletableFuture<Boolean> late = gate.hold(() -> behind.importPlayer(UID, PlayerImport.withKeptSpins(4)));
        SpinRepository importsOnceMarked = new Relay(rig.repository()) {
            @Override
            public BookStore books() {
                if (await(call -> campaigns().read(rig.id, 0, null, call)).deleted()) {
                    gate.open();
                    Waiting.done(late);
                }
                return super.books();
            }
        };
        LuckyReward node = rig.entryPoint(importsOnceMarked, Duration.ofMinutes(1));

        assertConflict("player 42 holds 4", () -> node.delete(rig.id));
        assertThat(rig.stored(UID).spins().kept()).isEqualTo(4);

        node.deleteWithKeptSpins(rig.id);
        assertThat(rig.stored(UID)).isEqualTo(PlayerState.blank(UID));
    }

    private static List<String> listedIds(Rig rig) {
        return rig.entryPoint().campaigns().stream().map(CampaignSummary::id).toList();
    }
}
