package dev.luckyreward.contract;

import static dev.luckyreward.HistoryEntry.Kind.PAUSED;
import static dev.luckyreward.HistoryEntry.Kind.PUBLISHED;
import static dev.luckyreward.HistoryEntry.Kind.RESUMED;
import static dev.luckyreward.HistoryEntry.Kind.WITHDRAWN;
import static dev.luckyreward.contract.Rig.AWKWARD_TEXT;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.ConflictException;
import dev.luckyreward.HistoryEntry;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.Operator;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.campaign.Campaign;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** When versions were published and play paused, and by whom. */
interface HistoryCases {
    @Test
    default void eachChangeIsStoredOnceWithItsAuthorAndTheStoresTime(Rig rig) {
        Instant before = storeTime(rig);
        Campaign first = rig.campaign().build();
        Operator operator = rig.entryPoint().publish(first, "ana").operator();
        operator.by("again").publish(first);
        operator.publish(
                rig.campaign().version(2).effectiveAt(rig.now().plus(DAY)).build());
        for (int repeat = 0; repeat < 2; repeat++) {
            operator.by(AWKWARD_TEXT).withdraw(2);
            operator.by("é".repeat(200)).pause();
        }
        operator.resume();
        operator.resume();
        assertThatIllegalArgumentException().isThrownBy(() -> operator.by("x".repeat(201)));

        Operator other = rig.entryPoint().engine(rig.id).operator();
        List<HistoryEntry> history = other.history();
        assertThat(history)
                .extracting(HistoryEntry::kind, HistoryEntry::version, HistoryEntry::by)
                .containsExactly(
                        tuple(PUBLISHED, 1, "ana"),
                        tuple(PUBLISHED, 2, ""),
                        tuple(WITHDRAWN, 2, AWKWARD_TEXT),
                        tuple(PAUSED, 0, "é".repeat(200)),
                        tuple(RESUMED, 0, ""));
        Instant after = storeTime(rig);
        assertThat(history.stream().map(HistoryEntry::at))
                .isSorted()
                .allSatisfy(at -> assertThat(at).isBetween(before, after));
        assertThat(other.versions())
                .extracting(
                        StoredVersion::publishedAt,
                        StoredVersion::publishedBy,
                        StoredVersion::withdrawnAt,
                        StoredVersion::withdrawnBy)
                .containsExactly(
                        tuple(history.get(0).at(), "ana", null, ""),
                        tuple(history.get(1).at(), "", history.get(2).at(), AWKWARD_TEXT));
    }

    @Test
    default void aVersionThatClaimsLastYearDrawsFromWhenItWasPublished(Rig rig) {
        Operator operator = rig.start(rig.campaign()).operator();
        Instant before = storeTime(rig);
        operator.publish(rig.campaign()
                .version(2)
                .effectiveAt(rig.now().minus(Duration.ofDays(365)))
                .build());

        List<StoredVersion> versions = operator.versions();
        Instant published = versions.get(1).publishedAt();
        assertThat(published).isAfterOrEqualTo(before);
        assertThat(versions.get(1).periods()).containsExactly(new StoredVersion.Period(published, null, true));
        // The first has no period if both were published in one millisecond.
        assertThat(versions.get(0).periods())
                .isSubsetOf(new StoredVersion.Period(versions.get(0).publishedAt(), published, false));
    }

    @Test
    default void pausesFromManyNodesAtOnceTakeTurnsInTheHistory(Rig rig) {
        List<Operator> nodes = IntStream.range(0, 4)
                .mapToObj(node -> rig.start(rig.campaign()).operator())
                .toList();
        nodes.stream()
                .map(node -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 5).forEach(round -> {
                            node.pause();
                            node.resume();
                        }),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(Waiting::done);

        List<HistoryEntry> history = nodes.get(0).history();
        assertThat(history.size()).isOdd().isGreaterThan(2);
        for (int i = 1; i < history.size(); i++) {
            assertThat(history.get(i).kind()).isEqualTo(i % 2 == 1 ? PAUSED : RESUMED);
        }
    }

    @Test
    default void publishingIsRefusedIfAVersionWasPublishedOrWithdrawnSinceTheReview(Rig rig) {
        LuckyReward events = rig.entryPoint();
        Campaign mine = rig.campaign()
                .version(3)
                .wheel(GEMS)
                .effectiveAt(rig.now().plus(DAY.multipliedBy(2)))
                .build();
        long ofNothing = events.review(mine).revision();
        Operator other = rig.start(rig.campaign()).operator();
        assertChanged(events, mine, ofNothing);

        other.publish(rig.campaign().version(2).effectiveAt(rig.now().plus(DAY)).build());
        long withTheSecond = events.review(mine).revision();
        other.withdraw(2);
        assertChanged(events, mine, withTheSecond);
        assertThat(other.versions()).hasSize(2);

        long reviewed = events.review(mine).revision();
        other.pause();
        events.publish(mine, "ana", reviewed);
        events.publish(mine, "a second click", reviewed);
        assertThat(other.versions()).extracting(StoredVersion::publishedBy).containsExactly("", "", "ana");
    }

    @Test
    default void aPurgeKeepsTheHistoryAndADeletionRemovesIt(Rig rig) {
        Operator operator = rig.entryPoint()
                .publish(rig.campaign().endsAt(rig.now().plus(DAY)).build(), "ana")
                .operator();
        rig.advance(DAY.multipliedBy(9));
        operator.purgeBefore(rig.now().minus(DAY.multipliedBy(3)));
        assertThat(operator.history()).extracting(HistoryEntry::by).containsExactly("ana");

        rig.deletingNode().delete(rig.id);
        await(call -> rig.store.campaigns().setPaused(rig.id, true, "late", call));
        List<HistoryEntry> left = await(call -> rig.store.campaigns().history(rig.id, call));
        assertThat(left).isEmpty();
    }

    private static void assertChanged(LuckyReward events, Campaign version, long reviewed) {
        assertThatExceptionOfType(ConflictException.class)
                .isThrownBy(() -> events.publish(version, "ana", reviewed))
                .withMessageEndingWith("Review it again");
    }

    private static Instant storeTime(Rig rig) {
        return Instant.ofEpochMilli(
                await(call -> rig.store.campaigns().time(call)).toEpochMilli());
    }
}
