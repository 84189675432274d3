package dev.luckyreward.contract;

import static dev.luckyreward.contract.Checks.assertBadInput;
import static dev.luckyreward.contract.Checks.assertConflict;
import static dev.luckyreward.contract.Checks.assertRefused;
import static dev.luckyreward.contract.Rig.DAY;
import static dev.luckyreward.contract.Rig.GEMS;
import static dev.luckyreward.contract.Rig.START;
import static dev.luckyreward.contract.Rig.UID;
import static dev.luckyreward.contract.Rig.WEB;
import static dev.luckyreward.contract.Waiting.await;
import static dev.luckyreward.contract.Waiting.together;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.TextIdStore;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Accounts that are known by text. Ids belong to no campaign, so each test's begin with its own. */
interface TextIdCases {
    @Test
    default void aTextIdHasOneNegativeUidOnEveryNodeAndIsComparedExactly(Rig rig) {
        LuckyReward first = rig.entryPoint();
        LuckyReward second = rig.entryPoint();
        List<String> ids = Stream.of(
                        "e",
                        "E",
                        "e ",
                        "\u00e9",
                        "e\u0301",
                        "🎡",
                        "🎁",
                        Rig.AWKWARD_TEXT,
                        "幸".repeat(200 - rig.id.length()))
                .map(rig.id::concat)
                .toList();

        List<Long> uids = ids.stream().map(first::uid).toList();

        assertThat(uids).doesNotHaveDuplicates().allMatch(uid -> uid < -(1L << 51) && uid > -(1L << 53));
        assertThat(ids).map(second::uid).isEqualTo(uids);
        assertThat(uids).map(uid -> second.textId(uid).orElseThrow()).isEqualTo(ids);
        assertThat(second.textId(UID)).isEmpty();
        assertBadInput("empty", () -> first.uid(""));
        assertBadInput("the limit is 200", () -> first.uid("x".repeat(201)));
        assertBadInput("surrogate", () -> first.findUid("\ud83c"));
    }

    @Test
    default void nodesThatMeetTheSameIdsAtOnceAgree(Rig rig) {
        List<LuckyReward> nodes = List.of(rig.entryPoint(), rig.entryPoint());
        List<String> ids = IntStream.range(0, 1_100).mapToObj(i -> rig.id + i).toList();

        assertThat(Set.copyOf(together(8, thread -> nodes.get(thread % 2).uid(rig.id))))
                .hasSize(1);
        List<Map<String, Long>> answers =
                together(2, thread -> nodes.get(thread).uids(ids));

        assertThat(answers.get(0)).isEqualTo(answers.get(1));
        assertThat(Set.copyOf(answers.get(0).values())).hasSize(1_100);
    }

    @Test
    default void lookingAnIdUpCreatesNone(Rig rig) {
        LuckyReward events = rig.entryPoint();

        assertThat(events.findUid(rig.id)).isEmpty();
        assertThat(events.findUid(rig.id)).isEmpty();

        long uid = rig.entryPoint().uid(rig.id);
        assertThat(events.findUid(rig.id)).hasValue(uid);
    }

    @Test
    default void aGuestKeepsTheirUidUnderANewAccountButTwoPlayersAreNeverMerged(Rig rig) {
        List<LuckyReward> nodes = List.of(rig.entryPoint(), rig.entryPoint());
        LuckyReward events = nodes.get(0);
        String guest = rig.id + "guest";
        String account = rig.id + "account";
        long uid = events.uid(guest);
        long other = events.uid(rig.id + "other");

        assertThat(together(4, thread -> nodes.get(thread % 2).link(guest, rig.id + thread)))
                .containsOnly(uid);
        assertThat(List.of(events.link(guest, account), events.link(guest, account)))
                .containsOnly(uid);
        assertConflict("another player", () -> events.link(guest, rig.id + "other"));

        assertThat(List.of(guest, account, rig.id + 0, rig.id + 3))
                .map(nodes.get(1)::uid)
                .containsOnly(uid);
        assertThat(nodes.get(1).textId(uid)).hasValue(account);
        assertThat(nodes.get(1).uid(rig.id + "other")).isEqualTo(other);
    }

    @Test
    default void payoutsAndExportsGiveTheTextBack(Rig rig) {
        LuckyReward events = rig.entryPoint();
        SpinEngine engine = events.publish(rig.campaign().wheel(GEMS).build());
        String guest = rig.id + "guest";
        String account = rig.id + Rig.AWKWARD_TEXT;
        long uid = events.uid(guest);
        for (long player : List.of(uid, UID)) {
            rig.join(engine, player, 1);
            engine.spin(player, WEB);
        }
        rig.entryPoint().link(guest, account);
        Map<Long, String> handed = new ConcurrentHashMap<>();
        Map<Long, String> exported = new HashMap<>();

        rig.dispatcher(engine.payouts(payout -> {
                            handed.put(payout.uid(), payout.textId());
                            throw new IOException("down");
                        })
                        .maxAttempts(1))
                .drain();
        engine.operator()
                .exportRecordsWithTextIds(START, START.plus(DAY), (record, text) -> exported.put(record.uid(), text));

        assertThat(handed).isEqualTo(exported).isEqualTo(Map.of(uid, account, UID, ""));
        assertThat(engine.operator().parkedPayouts(9))
                .extracting(Payout::textId)
                .containsExactlyInAnyOrder(account, "");
        assertThat(events.exportPlayer(uid).get(rig.id).textIds()).containsExactly(guest, account);
        engine.operator()
                .exportPlayer(
                        uid,
                        page -> assertThat(page.payouts())
                                .extracting(Payout::textId)
                                .containsExactly(account));
        assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
    }

    @Test
    default void theTextGoesWithThePlayersLastCampaignAndTheUidStaysBarred(Rig rig) {
        LuckyReward events = rig.entryPoint();
        SpinEngine one = events.publish(rig.campaign().build());
        SpinEngine owing =
                events.publish(rig.campaign(rig.id + "-2").wheel(GEMS).build());
        long uid = events.link(rig.id + "guest", rig.id);
        one.openChest(uid, WEB);
        rig.join(owing, uid, 1);
        owing.spin(uid, WEB);

        one.operator().erase(uid);
        assertConflict("payouts", () -> events.erase(uid));
        assertThat(events.textId(uid)).hasValue(rig.id);
        rig.dispatcher(owing.payouts(payout -> {})).drain();
        owing.operator().erase(uid);

        List<TextIdStore.Row> left =
                await(call -> rig.store.textIds().orElseThrow().of(List.of(uid), call));
        assertThat(left).extracting(TextIdStore.Row::text).containsExactly("", "");
        assertThat(events.findUid(rig.id)).hasValue(uid);
        assertThat(events.textId(uid)).isEmpty();
        assertRefused(Reason.PLAYER_ERASED, () -> one.openChest(rig.entryPoint().uid(rig.id), WEB));
    }

    @Test
    default void anAccountThatNeverPlayedIsErasedTooAndHasItsTextAgainIfItComesBack(Rig rig) {
        LuckyReward events = rig.entryPoint();
        long uid = events.uid(rig.id);

        events.erase(uid);
        assertThat(events.textId(uid)).isEmpty();

        assertThat(events.uid(rig.id)).isEqualTo(uid);
        assertThat(events.textId(uid)).hasValue(rig.id);
    }

    @Test
    default void aNumberOfTheHostsOwnCannotBecomeAPlayerAmongTheTextIds(Rig rig) {
        LuckyReward events = rig.entryPoint();
        SpinEngine engine = events.publish(rig.campaign().build());
        long own = events.uid(rig.id) ^ 1;

        assertConflict("kept for text ids", () -> engine.openChest(own, WEB));
        assertConflict("kept for text ids", () -> engine.grant(own, Grant.kept("gift", 1)));
        assertConflict("kept for text ids", () -> engine.operator().importPlayer(own, PlayerImport.withKeptSpins(1)));

        assertThat(events.exportPlayer(own)).isEmpty();
    }

    @Test
    default void anErasedAccountThatANodeStillRemembersWinsNothingWithoutItsText(Rig rig) {
        LuckyReward events = rig.entryPoint();
        SpinEngine engine = events.publish(rig.campaign().wheel(GEMS).build());
        long uid = events.uid(rig.id);
        rig.entryPoint().erase(uid);

        assertRefused(Reason.PLAYER_ERASED, () -> engine.openChest(events.uid(rig.id), WEB));

        rig.join(engine, events.uid(rig.id), 1);
        engine.spin(uid, WEB);
        assertThat(engine.operator().exportPlayer(uid).payouts())
                .extracting(Payout::textId)
                .containsExactly(rig.id);
    }
}
