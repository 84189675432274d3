package dev.luckyreward.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.FaultyRepository.Fault;
import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.Totals;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.EveryRoll;
import dev.luckyreward.contract.Waiting;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.simulation.Cluster.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Random operations from several engines, under injected faults, checked after each step against a {@link Model}. The
 * seed decides everything. Each seed has a campaign of its own, so runs can share a repository.
 */
public final class Simulation {
    static final String SOURCE = "simulation";

    enum Operation {
        CHEST(22),
        SPIN(64),
        MULTI_SPIN(20),
        BUY_AND_SPIN(16),
        PURCHASE(24),
        CHOOSE(10),
        GRANT(44),
        REVOKE(14),
        IMPORT(6),
        REPAIR(10),
        END_ALL_CYCLES(1),
        TEXT_ID(3),
        PUBLISH(4),
        WITHDRAW(2),
        PAUSE_OR_RESUME(6),
        DRAIN_PAYOUTS(12),
        REDRIVE(3),
        CANCEL_PAYOUT(6),
        ERASE(6),
        PURGE(3);

        private final int weight;

        Operation(int weight) {
            this.weight = weight;
        }
    }

    private static final List<Operation> DECK = Stream.of(Operation.values())
            .flatMap(operation -> Collections.nCopies(operation.weight, operation).stream())
            .toList();

    private final Random random;
    private final Tally tally;
    private final Versions versions;
    private final Wallet wallet = new Wallet();
    private final Model model;
    private final Cluster cluster;
    private final Requests requests;
    private final Purchases purchases;
    private final ModelAccounts accounts;
    private final PayoutDispatcher dispatcher;
    private Instant purgedBefore = Instant.EPOCH;
    private String doing = "starting";

    private Simulation(SpinRepository repository, long seed, Tally tally) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.tally = tally;
        this.versions = new Versions(seed, random);
        this.model = new Model(versions, wallet);
        Campaign first = versions.next(Versions.START);
        versions.publish(first, Versions.START, "");
        this.cluster = new Cluster(repository, first, random, tally);
        this.requests = new Requests(random);
        this.purchases = new Purchases(cluster, model, random, tally, this::unchecked);
        this.accounts = new ModelAccounts(cluster.repository, first.id());
        this.dispatcher = wallet.dispatcher(cluster.payoutEngine, seed % 2 == 0);
    }

    /**
     * Runs one seed, and adds what it did to the tally.
     *
     * @param replay the command that runs this seed again, for the message of a failure
     */
    public static void run(SpinRepository repository, long seed, int steps, Tally tally, String replay) {
        Simulation simulation = new Simulation(repository, seed, tally);
        try {
            for (int step = 1; step <= steps; step++) {
                simulation.step(step);
            }
            simulation.finish();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "Seed " + seed + " failed at " + simulation.doing + ". Replay it with\n  " + replay + "\n" + e, e);
        } finally {
            simulation.dispatcher.close();
        }
    }

    private void step(int number) {
        cluster.passTime();
        Operation operation = DECK.get(random.nextInt(DECK.size()));
        Node node = cluster.anyNode();
        model.wins.owned = ModelAlbum.randomInventory(random);
        long uid = operation == Operation.IMPORT && random.nextBoolean() ? requests.newPlayer() : requests.player();
        doing = "step " + number + ", " + operation + " for player " + uid + " at " + node.now();
        Object outcome = switch (operation) {
            case CHEST -> play(node, uid, new Model.Tap(0, "", null));
            case SPIN -> play(node, uid, new Model.Tap(1, requests.wheel(), null));
            case MULTI_SPIN -> play(node, uid, new Model.Tap(random.nextInt(2, 8), requests.wheel(), null));
            case BUY_AND_SPIN -> play(node, uid, requests.purchase(uid));
            case PURCHASE -> purchase(node, uid);
            case CHOOSE -> choose(node, uid);
            case GRANT -> grant(node, uid);
            case REVOKE -> revoke(node, uid);
            case IMPORT -> importPlayer(node, uid);
            case REPAIR -> repair(node, uid);
            case END_ALL_CYCLES -> endAllCycles(node);
            case CANCEL_PAYOUT -> cancelPayout(node, uid, "cancel-" + number);
            case TEXT_ID -> accounts.step(random);
            case ERASE -> erase(node, uid);
            case PURGE -> purge(node);
            case PUBLISH, WITHDRAW, PAUSE_OR_RESUME -> administer(cluster.publisher, operation);
            case DRAIN_PAYOUTS, REDRIVE -> deliver(operation);
        };
        tally.operation(operation, outcome instanceof Enum<?> named ? named.name() : "OK");
        Node reader = cluster.anyNode();
        assertThat(Verdict.outcomeOf(() -> reader.engine.status(uid))).isEqualTo(model.status(uid, reader.now()));
        String wheel = requests.wheel();
        assertThat(Verdict.outcomeOf(() -> EveryRoll.shown(on(reader, wheel).odds(uid))))
                .as("the odds")
                .isEqualTo(model.odds(uid, reader.now(), wheel));
        int count = 1 + random.nextInt(7);
        assertThat(Verdict.outcomeOf(() -> on(reader, wheel).quote(uid, count).amounts()))
                .as("the quote")
                .isEqualTo(model.quote(uid, reader.now(), wheel, count));
        assertThat(unchecked(uid)).as("records that no call accounts for").isEmpty();
    }

    /** Now and then a second tap arrives, and now and then the lock has expired by then. */
    private Object play(Node node, long uid, Model.Tap tap) {
        Fault fault = fault();
        int rival = random.nextInt(25);
        CompletableFuture<Object> interlude = new CompletableFuture<>();
        cluster.whileLocked(lease -> {
            interlude
                    .completeAsync(() -> secondTap(uid, tap, rival, lease), Runnable::run)
                    .join();
            cluster.repository.next(fault);
        });
        Object outcome = tap(node, uid, tap);
        assertThat(interlude).as("the lock was free").isDone();
        interlude.join();
        return check(outcome, model.play(uid, node.now(), tap, unchecked(uid)).under(fault, true));
    }

    private Object secondTap(long uid, Model.Tap tap, int roll, SpinLock.Lease first) {
        Node node = cluster.anyNode();
        if (roll == 0) {
            tally.fault("SECOND_TAP");
            return check(tap(node, uid, tap), model.whileLocked(uid, tap));
        }
        if (roll == 1) {
            tally.fault("LOCK_EXPIRES");
            first.release().join();
            Object outcome = tap(node, uid, tap);
            return check(
                    outcome, model.play(uid, node.now(), tap, unchecked(uid)).under(Fault.NONE, true));
        }
        return null;
    }

    private Object tap(Node node, long uid, Model.Tap tap) {
        SpinEngine engine = on(node, tap.wheel());
        return Verdict.outcomeOf(() -> tap.count() == 0
                ? List.of(engine.openChest(uid, SOURCE))
                : tap.orderKey() == null
                        ? engine.spin(uid, SOURCE, tap.count())
                        : engine.buyAndSpin(uid, SOURCE, tap.count(), tap.orderKey()));
    }

    private SpinEngine on(Node node, String wheel) {
        return (wheel.isEmpty() ? node.engine : node.engine.wheel(wheel)).owning(model.wins.owned);
    }

    private Object purchase(Node node, long uid) {
        Model.Tap tap = requests.pricedPurchase(uid);
        return purchases.purchase(on(node, tap.wheel()), node.now(), uid, tap);
    }

    private Object choose(Node node, long uid) {
        String wheel = requests.wheel();
        String prizeId = wheel.equals(ModelAlbum.NAME)
                ? "card" + random.nextInt(3)
                : List.of("pack", "jackpot", "rare").get(random.nextInt(3));
        return write(() -> on(node, wheel).choose(uid, prizeId), model.choose(uid, node.now(), wheel, prizeId));
    }

    private Object grant(Node node, long uid) {
        Grant grant = requests.grant(uid);
        return write(() -> node.engine.grant(uid, grant), model.grant(uid, node.now(), grant));
    }

    private Object revoke(Node node, long uid) {
        String key = requests.keyToRevoke(uid);
        Verdict verdict = model.revoke(uid, node.now(), key);
        if (uid % 2 == 0) {
            return write(() -> node.engine.revoke(uid, key), verdict);
        }
        Supplier<Object> wasFirst = () -> {
            Object answer = verdict.answer().get();
            return answer instanceof Revocation ? verdict.writes() : answer;
        };
        return write(() -> node.engine.operator().revoke(uid, key), new Verdict(verdict.writes(), wasFirst));
    }

    private Object importPlayer(Node node, long uid) {
        PlayerImport data = requests.importData(uid, node.now());
        return write(() -> node.engine.operator().importPlayer(uid, data), model.importPlayer(uid, node.now(), data));
    }

    private Object repair(Node node, long uid) {
        ModelRepairs.Request request = model.repairs.request(uid, node.now(), random);
        Operator operator = node.engine.operator();
        return write(
                () -> request.count() != null
                        ? operator.setCount(uid, request.count(), request.value(), request.key(), SOURCE)
                        : request.by() != null
                                ? operator.endCycle(uid, request.by(), request.key(), SOURCE)
                                : operator.endCycle(uid, Duration.ofHours(request.value()), request.key(), SOURCE),
                model.repairs.repair(uid, node.now(), request));
    }

    /** One of the player's latest payouts, in whatever state. The repeat vouches for the wallet. */
    private Object cancelPayout(Node node, long uid, String key) {
        Operator operator = node.engine.operator();
        List<Payout> payouts = operator.exportPlayer(uid).payouts().stream()
                .filter(payout -> payout.cause() != Payout.Cause.ORDER)
                .toList();
        if (payouts.isEmpty()) {
            return true;
        }
        Payout payout = payouts.get(payouts.size() - 1 - random.nextInt(Math.min(4, payouts.size())));
        boolean returnsStock = ModelRepairs.STOCKED.contains(payout.prizeId()) == (random.nextInt(6) > 0);
        Object outcome = write(
                () -> operator.cancelPayout(uid, payout.key(), returnsStock, key, SOURCE),
                model.repairs.cancel(payout, returnsStock, false, key, node.now(), wallet));
        var unused = write(
                () -> operator.cancelTriedPayout(uid, payout.key(), returnsStock, key, SOURCE),
                model.repairs.cancel(payout, returnsStock, true, key, node.now(), wallet));
        // On shards the stock returns a moment later.
        Waiting.eventually("the stock is back", () -> {
            cluster.rereadCampaign();
            return operator.stock().stream().allMatch(left -> left.won() == model.wins.stockTaken(left.prizeId()));
        });
        cluster.rereadCampaign();
        return outcome;
    }

    private Object endAllCycles(Node node) {
        ModelRepairs.Request request = model.repairs.requestForAll(node.now(), random);
        return check(
                Verdict.outcomeOf(() -> request.by() != null
                        ? node.engine.operator().endCycles(request.by(), request.key(), SOURCE)
                        : node.engine.operator().endCycles(Duration.ofHours(request.value()), request.key(), SOURCE)),
                model.repairs.endAll(node.now(), request));
    }

    private Object write(Supplier<?> call, Verdict verdict) {
        Fault fault = fault();
        cluster.repository.next(fault);
        return check(Verdict.outcomeOf(call), verdict.under(fault, false));
    }

    private Object erase(Node node, long uid) {
        Object outcome = Verdict.outcomeOf(() -> {
            node.engine.operator().erase(uid);
            requests.retire(uid);
            return true;
        });
        return check(outcome, model.erase(uid));
    }

    private Object purge(Node node) {
        Instant before = node.now().minus(Duration.ofHours(random.nextInt(48, 100)));
        purgedBefore = Versions.latest(purgedBefore, before);
        node.engine.operator().purgeBefore(before);
        model.players
                .keySet()
                .forEach(uid -> model.purged(node.engine.operator().exportPlayer(uid), before));
        return true;
    }

    private Object administer(Node node, Operation operation) {
        String by = "operator " + versions.history.size() % 3;
        Operator operator = node.engine.operator().by(by);
        Object outcome = true;
        if (operation == Operation.PUBLISH) {
            Campaign version = versions.next(node.now());
            outcome = check(
                    Verdict.outcomeOfAction(() -> operator.publish(version)),
                    versions.publish(version, node.now(), by));
        } else if (operation == Operation.WITHDRAW) {
            int number = versions.toWithdraw();
            outcome = check(
                    Verdict.outcomeOfAction(() -> operator.withdraw(number)),
                    versions.withdraw(number, node.now(), by));
        } else {
            versions.setPaused(random.nextInt(12) == 0, node.now(), by);
            if (versions.paused) {
                operator.pause();
            } else {
                operator.resume();
            }
        }
        cluster.rereadCampaign();
        check(operator.state(), versions.state(node.now()));
        assertThat(operator.history()).isEqualTo(versions.history);
        return outcome;
    }

    private Object deliver(Operation operation) {
        cluster.passBackoff();
        if (operation == Operation.REDRIVE) {
            wallet.redrive(cluster.payoutEngine.operator());
        } else {
            wallet.drain(dispatcher, random, tally, purchases.open());
            purchases.checkAllSettled();
        }
        wallet.checkBacklog(cluster.payoutEngine.operator(), purchases.open());
        return true;
    }

    private Fault fault() {
        Fault fault = random.nextInt(7) == 0
                ? List.of(Fault.values()).get(random.nextInt(1, Fault.values().length))
                : Fault.NONE;
        if (fault != Fault.NONE) {
            tally.fault(fault.name());
            doing += ", " + fault;
        }
        return fault;
    }

    /** The stored records that the model has not seen, oldest first. */
    private List<SpinRecord> unchecked(long uid) {
        List<SpinRecord> known = model.wins.records(uid);
        long last = known.isEmpty() ? 0 : known.get(known.size() - 1).sequence();
        return cluster.payoutEngine.records(uid, 10).stream()
                .filter(record -> record.sequence() > last)
                .sorted(Comparator.comparingLong(SpinRecord::sequence))
                .toList();
    }

    private static Object check(Object outcome, Object expected) {
        assertThat(outcome).isEqualTo(expected);
        return outcome;
    }

    private void finish() {
        doing = "the closing checks";
        cluster.checkPeriods(versions);
        Operator operator = cluster.payoutEngine.operator();
        wallet.redrive(operator);
        cluster.passBackoff();
        dispatcher.drain();
        wallet.checkEachDebtWasCreditedOnce();
        for (long uid = 0; uid < requests.players(); uid++) {
            List<SpinRecord> stored = operator.exportPlayer(uid).records();
            assertThat(stored).isEqualTo(model.unpurged(uid));
            assertThat(stored).extracting(SpinRecord::spinId).doesNotHaveDuplicates();
        }
        Totals totals = operator.totals(purgedBefore, Instant.MAX);
        assertThat(totals.winsByPrize()).isEqualTo(model.wins.byPrizeSince(purgedBefore));
        assertThat(totals.amountByAsset()).isEqualTo(wallet.owedSince(purgedBefore));
        checkBooks(operator.reconcile());
        purchases.checkBooks(operator);
        model.wins.byAvailability.forEach((limit, draws) -> tally.outcomes().merge("draw " + limit, draws, Long::sum));
    }

    private void checkBooks(Reconciliation books) {
        assertThat(books.discrepancies()).isEmpty();
        long held = model.players.values().stream()
                .mapToLong(player -> player.spins.size())
                .sum();
        long lapsed = books.spins().lapsed();
        assertThat(books.spins())
                .isEqualTo(new Reconciliation.Spins(
                        model.wins.spent + lapsed + model.revoked + held,
                        model.wins.spent,
                        lapsed,
                        model.revoked,
                        held));
        wallet.owedByAsset.forEach((asset, amount) -> {
            long cancelled = wallet.cancelledByAsset.getOrDefault(asset, 0L);
            assertThat(books.assets())
                    .containsEntry(asset, new Reconciliation.Asset(amount, amount - cancelled, 0, 0, cancelled));
        });
    }
}
