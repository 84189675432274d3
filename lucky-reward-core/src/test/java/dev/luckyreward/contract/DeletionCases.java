package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.luckyreward.CampaignSummary;
import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinRepository;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A deletion that has marked its campaign and has not finished. */
interface DeletionCases {

    @Test
    default void anOperatorCanSettleExportAndEraseAfterADeletionWasRefusedPastItsMark(Rig rig) {
        long uid = ownUid(rig);
        LuckyReward marking = rig.deletingNode();
        SpinEngine before = playAndEnd(rig, marking, uid);
        mark(rig);

        assertConflict("1 pending", () -> marking.delete(rig.id));
        LuckyReward node = rig.entryPoint();
        Operator operator = node.engine(rig.id).operator();
        assertThat(operator.payoutBacklog().pending()).isOne();
        assertConflict(rig.id, () -> node.erase(uid));
        assertThat(rig.dispatcher(node.engine(rig.id).payouts(payout -> {})).drain())
                .isOne();

        assertConflict("unspentKeptSpins", () -> marking.delete(rig.id));
        Map<Long, Long> toSettle = new HashMap<>();
        marking.engine(rig.id).operator().unspentKeptSpins(toSettle::put);
        assertThat(toSettle).containsOnly(entry(uid, 2L));
        assertThat(operator.reconcile().discrepancies()).isEmpty();
        assertThat(operator.timeline(uid, 9)).isNotEmpty();
        assertThat(node.exportPlayer(uid).get(rig.id).records()).hasSize(2);

        assertThat(node.campaigns()).extracting(CampaignSummary::id).doesNotContain(rig.id);
        for (SpinEngine engine : List.of(before, node.engine(rig.id))) {
            assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> engine.status(uid));
            assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> engine.grant(uid, Grant.kept("stake-" + uid, 3)));
            assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> engine.revoke(uid, "stake-" + uid));
        }

        node.erase(uid);
        assertThat(rig.stored(uid)).isEqualTo(PlayerState.tombstone(uid));
        marking.delete(rig.id);
        assertThat(rig.stored(uid)).isEqualTo(PlayerState.blank(uid));
    }

    /** The two players are on different shards, if there are any. */
    @Test
    default void whereverADeletionIsCutShortThePlayersWhoAreLeftCanBeFoundAndErased(Rig rig) {
        List<Long> uids = List.of(ownUid(rig), ownUid(rig) + 1);
        SpinEngine engine = playAndEnd(rig, rig.entryPoint(), uids.get(0), uids.get(1));
        rig.dispatcher(engine.payouts(payout -> {})).drain();
        mark(rig);
        SpinRepository repository = rig.repository();

        do {
            LuckyReward node = rig.entryPoint(repository, Duration.ofMinutes(1));
            for (long uid : uids) {
                PlayerExport left = engine.operator().exportPlayer(uid);
                if (left.state().sequence() > 0
                        || !left.records().isEmpty()
                        || !left.ledger().isEmpty()) {
                    assertThat(node.exportPlayer(uid)).containsOnly(entry(rig.id, left));
                    assertThat(node.engine(rig.id).operator().exportPlayer(uid)).isEqualTo(left);
                    if (uid == uids.get(0) && left.records().isEmpty()) {
                        node.erase(uid);
                        assertThat(rig.stored(uid).erased()).isTrue();
                    }
                }
            }
        } while (deleteSome(rig) > 0);

        assertRefused(Reason.UNKNOWN_CAMPAIGN, () -> rig.entryPoint().engine(rig.id));
        uids.forEach(uid -> assertThat(rig.stored(uid)).isEqualTo(PlayerState.blank(uid)));
    }

    @Test
    default void aCampaignThatIsDeletedDuringAnErasureDoesNotFailItAndKeepsNoTombstone(Rig rig) {
        long uid = ownUid(rig);
        SpinEngine neighbour =
                rig.entryPoint().publish(rig.campaign(rig.id + "-b").build());
        rig.join(neighbour, uid, 1);
        rig.dispatcher(playAndEnd(rig, rig.entryPoint(), uid).payouts(payout -> {}))
                .drain();

        deletingBefore("scan", rig).erase(uid);

        assertThat(rig.stored(uid)).isEqualTo(PlayerState.blank(uid));
        assertRefused(Reason.PLAYER_ERASED, () -> neighbour.status(uid));
    }

    @Test
    default void aCampaignThatIsDeletedDuringAListingIsLeftOut(Rig rig) {
        rig.entryPoint().publish(rig.campaign(rig.id + "-b").build());
        playAndEnd(rig, rig.entryPoint());

        assertThat(deletingBefore("definitions|read", rig).campaigns())
                .extracting(CampaignSummary::id)
                .contains(rig.id + "-b")
                .doesNotContain(rig.id);
    }

    /** One that no other test's campaign knows, since the store is not cleaned between tests. */
    private static long ownUid(Rig rig) {
        return 1_000_000 + 2 * Integer.toUnsignedLong(rig.id.hashCode());
    }

    /** Each player is left with one pending payout and two kept spins. */
    private static SpinEngine playAndEnd(Rig rig, LuckyReward node, long... uids) {
        SpinEngine engine =
                node.publish(rig.campaign().wheel(GEMS).endsAt(START.plus(DAY)).build());
        for (long uid : uids) {
            rig.join(engine, uid, 3);
            engine.spin(uid, WEB);
        }
        rig.advance(DAY.multipliedBy(2));
        return engine;
    }

    private static void mark(Rig rig) {
        long revision =
                await(call -> rig.store.campaigns().read(rig.id, 0, null, call)).revision();
        await(call -> rig.store.campaigns().markDeleted(rig.id, revision, call));
        rig.advance(Duration.ofSeconds(1));
    }

    private static int deleteSome(Rig rig) {
        return await(call -> rig.store.books().deleteSome(rig.id, 1_000, call));
    }

    /** A node whose store deletes the campaign just before it first serves a method of this name. */
    private static LuckyReward deletingBefore(String methods, Rig rig) {
        AtomicBoolean done = new AtomicBoolean();
        SpinRepository store = new Relay(rig.repository()) {
            @Override
            public BookStore books() {
                return deleting(BookStore.class, super.books());
            }

            @Override
            public CampaignStore campaigns() {
                return deleting(CampaignStore.class, super.campaigns());
            }

            private <T> T deleting(Class<T> port, T target) {
                return port.cast(Proxy.newProxyInstance(
                        port.getClassLoader(), new Class<?>[] {port}, (self, method, values) -> {
                            if (method.getName().matches(methods) && !done.getAndSet(true)) {
                                mark(rig);
                                int deleted;
                                do {
                                    deleted = deleteSome(rig);
                                } while (deleted > 0);
                            }
                            return method.invoke(target, values);
                        }));
            }
        };
        return rig.entryPoint(store, Duration.ofMinutes(1));
    }
}
