package dev.luckyreward.contract;

import static dev.luckyreward.contract.Rig.AWKWARD_TEXT;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.MILLI;
import static dev.luckyreward.contract.Rig.MISS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.PATIENCE;
import static dev.luckyreward.contract.Waiting.await;
import static dev.luckyreward.contract.Waiting.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.internal.engine.Blocking;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.CampaignStore.NewVersion;
import dev.luckyreward.port.CampaignStore.Version;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.PlayerView;
import dev.luckyreward.port.StockLevel;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the port promises the engine, checked without one. */
interface PortCases {
    @Test
    default void aPlayerComesBackEqual(Rig rig) {
        rig.start(rig.campaign());
        assertThat(rig.stored(UID)).isEqualTo(PlayerState.blank(UID));
        Target target = new Target(Long.MAX_VALUE - 7, Reward.asset(AWKWARD_TEXT, Long.MAX_VALUE - 8));
        Instant far = Instant.parse("9999-12-31T23:59:59.999Z");

        for (PlayerState.Phase phase : PlayerState.Phase.values()) {
            PlayerState state = new PlayerState(
                    UID,
                    1L << 40,
                    START.plus(MILLI),
                    99991231,
                    new PlayerState.Spins(1L << 33, 1L << 34, 1L << 35, 1L << 36, 1L << 37, Long.MAX_VALUE),
                    new PlayerState.CurrentCycle(
                            1L << 41,
                            phase,
                            far,
                            Long.MAX_VALUE - 9,
                            phase == PlayerState.Phase.NO_CHEST ? null : target),
                    Map.of("m:" + AWKWARD_TEXT, 0L, "w:a", Long.MAX_VALUE, "w:A", 2L, "g:1 + 1", 3L),
                    "0123456789abcdef",
                    false);
            rig.write(Change.of(state));

            assertThat(rig.stored(UID)).isEqualTo(state);
            assertThat(lockedState(rig)).isEqualTo(state);
        }
    }

    @Test
    default void aDecisionSeesItsOwnPlayersRowsAndEveryonesKeys(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign().wheel(GEMS.stock(5).fallback("miss"), MISS), 2);
        engine.spin(UID, WEB);
        SpinRecord spin = engine.records(UID, 1).get(0);
        engine.grant(UID, Grant.kept("order", 1));
        engine.revoke(UID, "order");
        List<LedgerEntry> ledger = engine.operator().exportPlayer(UID).ledger();
        String hash = StoredText.sha256("order");
        Function<PlayerView, List<Object>> everything = view -> List.of(
                view.records(spin.sequence(), spin.sequence()),
                Set.copyOf(view.entries(hash)),
                view.revokes(),
                view.entries(hash).isEmpty() && view.isClaimed(hash),
                view.isClaimed(StoredText.sha256("other")),
                view.stock("gems").won());

        assertThat(look(rig, UID, everything))
                .containsExactly(
                        List.of(spin), Set.copyOf(ledger.subList(1, 3)), ledger.subList(2, 3), false, false, 1L);
        assertThat(look(rig, UID + 1, everything)).containsExactly(List.of(), Set.of(), List.of(), true, false, 1L);
        assertThat(engine.operator().reconcile().players())
                .as("a decision with no change stores no player")
                .isEqualTo(1);
    }

    @Test
    default void aDecisionsExceptionComesBackAndSparesItsNeighbours(Rig rig) {
        SpinEngine engine = rig.start(rig.campaign());
        RuntimeException thrown = new IllegalStateException("No decision");

        List<CompletableFuture<Integer>> updates = IntStream.range(0, 20)
                .mapToObj(uid -> rig.store.update(
                        rig.id,
                        uid,
                        view -> {
                            if (uid % 2 == 1) {
                                throw thrown;
                            }
                            return Optional.of(Change.of(view.player()));
                        },
                        Call.within(PATIENCE)))
                .toList();

        for (int uid = 0; uid < 20; uid += 2) {
            assertThat(done(updates.get(uid))).isBetween(1, 20);
            assertThat(updates.get(uid + 1))
                    .failsWithin(PATIENCE)
                    .withThrowableThat()
                    .havingCause()
                    .isSameAs(thrown);
        }
        assertThat(engine.operator().reconcile().players()).isEqualTo(10);
    }

    @Test
    default void aCallPastItsDeadlineIsNeverCommitted(Rig rig) {
        rig.start(rig.campaign());
        Call call = Call.within(Duration.ZERO);

        CompletableFuture<Integer> update =
                rig.store.update(rig.id, UID, view -> Optional.of(Change.of(PlayerState.tombstone(UID))), call);

        assertThat(update).failsWithin(PATIENCE).withThrowableOfType(ExecutionException.class);
        assertThat(call.mayHaveWritten()).isFalse();
        assertThat(lockedState(rig)).isEqualTo(PlayerState.blank(UID));
    }

    @Test
    default void aCallThatIsAbandonedWhileItIsDecidedIsNeverCommitted(Rig rig) {
        Call call = Call.within(PATIENCE);
        AtomicBoolean toldNothingWasWritten = new AtomicBoolean();
        Runnable giveUp = () -> {
            try {
                Blocking.await(call, CompletableFuture.failedFuture(new TimeoutException("The caller gave up")));
            } catch (LuckyRewardException e) {
                toldNothingWasWritten.set(!e.mayHaveWritten());
            }
        };
        rig.start(rig.campaign());

        CompletableFuture<Integer> update = rig.store.update(
                rig.id,
                UID,
                view -> {
                    giveUp.run();
                    return Optional.of(Change.of(PlayerState.tombstone(UID)));
                },
                call);
        boolean reportedCommitted = done(update.handle((size, failure) -> failure == null));

        // An adapter may begin its commit before it decides. The caller is then too late, and is told so.
        boolean committed = lockedState(rig).erased();
        assertThat(committed).isEqualTo(reportedCommitted).isNotEqualTo(toldNothingWasWritten.get());
    }

    @Test
    default void aCommitIsAnnouncedToItsCall(Rig rig) {
        rig.start(rig.campaign());
        Call call = Call.within(PATIENCE);

        done(rig.store.update(rig.id, UID, view -> Optional.of(Change.of(view.player())), call));

        assertThat(call.mayHaveWritten()).isTrue();
    }

    @Test
    default void aChangeToTheVersionsIsStoredOnlyOverTheRevisionThatWasChecked(Rig rig) {
        CampaignStore campaigns = rig.store.campaigns();
        Map<String, String> first = Map.of("a", AWKWARD_TEXT, "A", "");
        NewVersion one = new NewVersion(1, "schema=3", first, Set.of(), Set.of("gems"));
        NewVersion two =
                new NewVersion(2, "schema=3 long=" + "x".repeat(3_986), Map.of("b", "2"), Set.of(), Set.of("gems"));
        NewVersion late = new NewVersion(3, "schema=3", first, Set.of(), Set.of("other"));

        assertThat(List.<Boolean>of(
                        await(call -> campaigns.publish(rig.id, 0, one, "", call)),
                        await(call -> campaigns.publish(rig.id, 0, late, "", call)),
                        await(call -> campaigns.publish(rig.id, 1, two, "", call)),
                        await(call -> campaigns.withdraw(rig.id, 1, 1, "", call)),
                        await(call -> campaigns.withdraw(rig.id, 2, 2, "", call)),
                        await(call -> campaigns.markDeleted(rig.id, 2, call)),
                        await(call -> campaigns.markDeleted(rig.id, 3, call)),
                        await(call -> campaigns.publish(rig.id, 3, late, "", call))))
                .containsExactly(true, false, true, false, true, false, true, false);

        Version withdrawn = new Version(2, two.outline(), true);
        CampaignStore.Stored stored = await(call -> campaigns.read(rig.id, 0, null, call));
        assertThat(stored.revision()).isEqualTo(3);
        assertThat(stored.deleted()).isTrue();
        assertThat(stored.versions()).containsExactlyInAnyOrder(new Version(1, "schema=3", false), withdrawn);
        assertThat(stored.stock()).containsExactly(new StockLevel("gems", 0, 0, 0));
        assertThat(await(call -> campaigns.read(rig.id, 2, null, call)).versions())
                .contains(withdrawn);
        assertThat(await(call -> campaigns.read(rig.id, 3, null, call)).versions())
                .isEmpty();
        Map<String, Map<String, String>> read = new ConcurrentHashMap<>();
        await(call -> campaigns.definitions(Map.of(rig.id, 1), read::put, call));
        assertThat(read).isEqualTo(Map.of(rig.id, first));
    }

    @Test
    default void aVersionIsFoundByAnyOfItsTagsExactlyAsTheyWereWritten(Rig rig) {
        CampaignStore campaigns = rig.store.campaigns();
        String longest = "🎡".repeat(80);
        List<Set<String>> tags = List.of(Set.of("a", longest), Set.of("a", AWKWARD_TEXT), Set.of("A"));
        for (int number = 1; number <= 3; number++) {
            NewVersion version = new NewVersion(number, "schema=3", Map.of("b", "2"), tags.get(number - 1), Set.of());
            await(call -> campaigns.publish(rig.id, version.number() - 1, version, "", call));
        }
        Set<String> many =
                IntStream.range(0, 3_000).mapToObj(i -> "tag" + i).collect(Collectors.toCollection(HashSet::new));
        many.add(longest);

        assertThat(List.<Integer>of(
                        await(call -> campaigns.lastTagged(rig.id, Set.of("a"), Integer.MAX_VALUE, call)),
                        await(call -> campaigns.lastTagged(rig.id, Set.of("a"), 1, call)),
                        await(call -> campaigns.lastTagged(rig.id, Set.of(AWKWARD_TEXT, "b"), 3, call)),
                        await(call -> campaigns.lastTagged(rig.id, many, 3, call)),
                        await(call -> campaigns.lastTagged(rig.id, Set.of("A"), 2, call))))
                .containsExactly(2, 1, 2, 1, 0);
    }

    @Test
    default void theStoreErasesOnlyAPlayerWhoHasNotMovedOn(Rig rig) {
        SpinEngine engine = rig.playing(rig.campaign(), 1);
        PlayerExport before = engine.operator().exportPlayer(UID);
        Reconciliation.Spins closing = new Reconciliation.Spins(1, 0, 1, 0, 0);
        Function<Long, Boolean> eraseAt = sequence -> await(call ->
                rig.store.books().erase(rig.id, new BookStore.Closing(UID, sequence, 0, closing, List.of()), call));

        assertThat(eraseAt.apply(1L)).isFalse();
        assertThat(engine.operator().exportPlayer(UID)).isEqualTo(before);
        assertThat(eraseAt.apply(2L)).isTrue();
        assertThat(eraseAt.apply(0L)).isFalse();

        assertThat(engine.operator().reconcile().spins()).isEqualTo(closing);
    }

    @Test
    default void theStoreTellsATimeThatTheSystemClockCanWriteBy(Rig rig) {
        SpinEngine engine = SpinEngine.builder(rig.campaign().build(), rig.store, rig.lock)
                .deadline(Duration.ofMinutes(1))
                .build();

        assertThat(engine.openChest(UID, WEB).myAmount()).isEqualTo(100);
    }

    private static PlayerState lockedState(Rig rig) {
        return look(rig, UID, PlayerView::player);
    }

    /** Reads inside an update, which comes after any earlier update of the player. */
    private static <T> T look(Rig rig, long uid, Function<PlayerView, T> read) {
        AtomicReference<T> seen = new AtomicReference<>();
        await(call -> rig.store.update(
                rig.id,
                uid,
                view -> {
                    seen.set(read.apply(view));
                    return Optional.empty();
                },
                call));
        return seen.get();
    }
}
