package dev.luckyreward.laws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.luckyreward.CampaignState;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.ManualRefunds;
import dev.luckyreward.Operator;
import dev.luckyreward.Order;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SeededRolls;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.payout.Charge;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.Wallet;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** One campaign on one store, played on two nodes. Worlds that are given the same calls roll the same. */
final class World {
    static final Instant START = Instant.parse("2030-01-07T03:00:00Z");
    private static final String SOURCE = "laws";

    /** One debit in four has no answer, so its order stays open until a purge. The others are refunded at once. */
    private static final Wallet NEVER_PAYS = new Wallet() {
        @Override
        public boolean debit(Charge charge) throws IOException {
            if (charge.orderKey().hashCode() % 4 == 0) {
                throw new IOException("The wallet is silent");
            }
            return false;
        }

        @Override
        public boolean refund(Charge charge) {
            return true;
        }
    };

    /** What a call gave, or why it was refused. */
    record Outcome(List<SpinResult> wins, SpinRejectedException.Reason refusal) {
        @Override
        public String toString() {
            return refusal != null
                    ? refusal.name()
                    : wins.stream().map(Outcome::describe).toList().toString();
        }

        private static String describe(SpinResult win) {
            return win.prizeId()
                    + (win.milestoneReward() == null
                            ? ""
                            : " + " + win.milestoneReward().describe())
                    + (win.targetReward() == null
                            ? ""
                            : " + " + win.targetReward().describe());
        }
    }

    /** Every version that was accepted, by number. */
    final Map<Integer, Campaign> versions = new HashMap<>();

    private final List<SpinEngine> nodes = new ArrayList<>();
    private final String campaignId;
    private final Random rolls = new Random(0);
    private final SpinRepository store = SpinRepository.inMemory();
    private int orders;

    World(Campaign first, IntFunction<Instant> clocks) {
        this.campaignId = first.id();
        SpinLock lock = SpinLock.inProcess(Duration.ofHours(1));
        for (int node : List.of(0, 1)) {
            nodes.add(SeededRolls.on(SpinEngine.builder(first, store, lock), rolls)
                    .clock(() -> clocks.apply(node))
                    .wallet(NEVER_PAYS)
                    .deadline(Duration.ofMinutes(1))
                    .build());
        }
        versions.put(first.version(), first);
    }

    SpinEngine node(int node) {
        return nodes.get(node);
    }

    Operator operator(int node) {
        return node(node).operator();
    }

    /** Lets both nodes hear of all that is stored. Otherwise the moment at which they do depends on real time. */
    void catchUp() {
        nodes.forEach(node -> node.operator().campaign());
    }

    /** Pays what is owed, and purges what came before the instant, on a node whose clock is far enough ahead. */
    long purgeBefore(Instant instant) {
        SpinEngine purger = LuckyReward.builder(store, SpinLock.inProcess())
                .clock(() -> instant.plus(Duration.ofDays(5)))
                .wallet(NEVER_PAYS)
                .deadline(Duration.ofMinutes(1))
                .build()
                .engine(campaignId);
        try (PayoutDispatcher dispatcher = purger.payouts(payout -> {}).build()) {
            dispatcher.drain();
        }
        return purger.operator().purgeBefore(instant);
    }

    /** The player's stage, which has no name, and then the wheels that the host can name. */
    static List<String> wheelsOnOffer(Campaign version) {
        return Stream.concat(
                        Stream.of(""),
                        version.wheels().stream()
                                .filter(wheel -> wheel.stageStart().isEmpty())
                                .map(Wheel::name))
                .toList();
    }

    Campaign versionFor(long uid, int node) {
        return versions.get(node(node).odds(uid).version());
    }

    View view(long uid, int node) {
        Campaign version = versionFor(uid, node);
        List<Odds> odds = wheelsOnOffer(version).stream()
                .map(wheel -> on(node, wheel).odds(uid))
                .toList();
        return new View(version, node(node).status(uid), odds);
    }

    /** The player's records, oldest first. */
    List<SpinRecord> records(long uid) {
        return operator(0).exportPlayer(uid).records();
    }

    boolean hasSpentARefillingSpin(long uid) {
        return records(uid).stream()
                .anyMatch(record -> record.paidWith() == SpinRecord.PaidWith.DAILY
                        && versions.get(record.draw().version()).refill().isPresent());
    }

    /** A seed serves only once, since the keys of payouts come from it too. */
    World rolling(long seed) {
        rolls.setSeed(seed);
        return this;
    }

    /** Now and then chooses one of the wheel's featured prizes, and says which. The same number makes the same choice. */
    String choose(long uid, int node, String wheel, long number) {
        List<String> choices = on(node, wheel).odds(uid).featured().stream()
                .flatMap(rule -> rule.choices().stream())
                .toList();
        int index = Math.floorMod(number, 4);
        if (index >= choices.size() || node(node).status(uid).campaignState() == CampaignState.ENDED) {
            return "";
        }
        on(node, wheel).choose(uid, choices.get(index));
        return choices.get(index);
    }

    /** Opens the chest if need be, and spins. */
    Outcome play(long uid, int node, String wheel, int count, boolean buys) {
        List<SpinResult> wins = new ArrayList<>();
        try {
            if (!node(node).status(uid).chestOpened()) {
                wins.add(node(node).openChest(uid, SOURCE));
            }
            long held = node(node).status(uid).spinAvailable();
            wins.addAll(
                    buys || held == 0
                            ? on(node, wheel).buyAndSpin(uid, SOURCE, count, "order-" + orders++)
                            : on(node, wheel).spin(uid, SOURCE, (int) Math.min(count, held)));
            return new Outcome(wins, null);
        } catch (SpinRejectedException e) {
            return new Outcome(wins, wins.isEmpty() ? e.reason() : null);
        }
    }

    /** Orders a spin of each wheel, which none draws. Returns how many of the orders reached the wallet. */
    long failToBuy(long uid, int node, String key) {
        long opened = 0;
        for (String wheel : wheelsOnOffer(versionFor(uid, node))) {
            Throwable failure = catchThrowable(
                    () -> ManualRefunds.on(on(node, wheel)).purchase(uid, SOURCE, Order.of(key + wheel, 1)));
            assertThat(failure).isInstanceOfAny(SpinRejectedException.class, OutcomeUnknownException.class);
            opened += failure instanceof SpinRejectedException refusal
                            && refusal.reason() != SpinRejectedException.Reason.INSUFFICIENT_FUNDS
                    ? 0
                    : 1;
        }
        return opened;
    }

    private SpinEngine on(int node, String wheel) {
        return wheel.isEmpty() ? node(node) : node(node).wheel(wheel);
    }
}
