package dev.luckyreward.simulation;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.simulation.ModelPlayer.Round;
import dev.luckyreward.simulation.Verdict.Failure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** The model of what an operator or an import does to counts and cycles. */
final class ModelRepairs {
    private static final String PITY = "pity:pity";
    private static final String SPINS = "spins_made";
    private static final String WINS = "wins:rare";
    private static final String WINS_TODAY = "wins_today:rare";
    private static final String WINS_THIS_CYCLE = "wins_this_cycle:rare";
    private static final String COPIES = "copies_won:box/filler";
    private static final List<String> COUNTS = List.of(PITY, SPINS, WINS, WINS_TODAY, WINS_THIS_CYCLE, COPIES);

    static final Set<String> STOCKED = Set.of("jackpot", "daily", "card0");

    /** It sets a count, or with no count ends a cycle: by an instant, or with none after so many hours. */
    record Request(String key, String count, long value, Instant by) {}

    private final Model model;
    private final Versions versions;
    private final Map<Long, Request> last = new HashMap<>();
    private final Map<Long, Set<String>> done = new HashMap<>();
    private final Set<Map.Entry<Long, String>> purged = new HashSet<>();
    private final Set<String> doneForAll = new HashSet<>();
    private Request lastForAll;
    private int keys;

    ModelRepairs(Model model, Versions versions) {
        this.model = model;
        this.versions = versions;
    }

    /** A new one, or now and then the player's last again. */
    Request request(long uid, Instant now, Random random) {
        if (!last.containsKey(uid) || random.nextInt(4) > 0) {
            last.put(
                    uid,
                    random.nextInt(5) == 0
                            ? ending(now, random)
                            : new Request(
                                    "repair-" + keys++,
                                    COUNTS.get(random.nextInt(COUNTS.size())),
                                    random.nextInt(6),
                                    null));
        }
        return last.get(uid);
    }

    Request requestForAll(Instant now, Random random) {
        lastForAll = lastForAll == null || random.nextBoolean() ? ending(now, random) : lastForAll;
        return lastForAll;
    }

    private Request ending(Instant now, Random random) {
        int hours = random.nextInt(-9, 30);
        return new Request(
                "repair-" + keys++, null, Math.abs(hours), hours % 3 == 0 ? null : now.plusSeconds(3_600L * hours));
    }

    Verdict repair(long uid, Instant clock, Request request) {
        ModelPlayer player = model.player(uid, clock);
        if (model.erased.contains(uid)) {
            return Verdict.unchanged(Reason.PLAYER_ERASED);
        }
        if (keysOf(uid).contains(request.key())) {
            return Verdict.unchanged(purged.contains(Map.entry(uid, request.key())) ? Reason.KEY_PURGED : false);
        }
        if (!(request.count() == null
                ? shorten(uid, player, request)
                : set(player, request.count(), request.value()))) {
            return Verdict.unchanged(Failure.CONFLICT);
        }
        return model.writing(uid, player, () -> keysOf(uid).add(request.key()));
    }

    /** Every attempt here stores its outcome, so no dispatcher holds a payout between two steps. */
    Verdict cancel(
            Payout payout, boolean returnsStock, boolean walletChecked, String key, Instant clock, Wallet wallet) {
        long uid = payout.uid();
        SpinRecord record = model.wins.records(uid).stream()
                .filter(won -> won.payoutKeys().contains(payout.key()))
                .findAny()
                .orElseThrow();
        boolean tookStock = payout.cause() == Payout.Cause.PRIZE && STOCKED.contains(record.prizeId());
        if (keysOf(uid).contains(key)) {
            return Verdict.unchanged(false);
        }
        if (!wallet.owes(payout) || (wallet.hasTried(payout) && !walletChecked) || (returnsStock && !tookStock)) {
            return Verdict.unchanged(Failure.CONFLICT);
        }
        return model.writing(uid, model.player(uid, clock), () -> {
            wallet.cancel(payout);
            if (returnsStock) {
                model.wins.returnStock(record);
            }
            return keysOf(uid).add(key);
        });
    }

    /** Gives how many cycles it changed, or a conflict. */
    Object endAll(Instant clock, Request request) {
        if (!hasOwnCycles()) {
            return Failure.CONFLICT;
        }
        long ended = 0;
        for (long uid : doneForAll.add(request.key()) ? Set.copyOf(model.players.keySet()) : Set.<Long>of()) {
            ModelPlayer player = model.player(uid, clock);
            if (shorten(uid, player, request)) {
                model.players.put(uid, player);
                keysOf(uid).add(request.key());
                ended++;
            }
        }
        return ended;
    }

    private boolean hasOwnCycles() {
        return versions.hasCycle() && !versions.followsCalendar();
    }

    private boolean shorten(long uid, ModelPlayer player, Request request) {
        if (!hasOwnCycles() || player.round == null) {
            return false;
        }
        Instant by = request.by() != null
                ? request.by()
                : model.unpurged(uid).stream()
                        .filter(record -> record.cycleId() == player.cycleId)
                        .map(SpinRecord::at)
                        .findFirst()
                        .orElse(model.players.get(uid).now)
                        .plusSeconds(3_600 * request.value());
        boolean runsPast = player.round.endsAt().isAfter(by);
        if (runsPast) {
            player.round = new Round(Versions.latest(by, player.now), player.round.target());
        }
        return runsPast;
    }

    /** Some counts for an import, all of which every version takes from any player. */
    static Map<String, Long> imported(Random random, boolean withCycle) {
        Map<String, Long> counts = new HashMap<>();
        for (String count : withCycle ? List.of(PITY, WINS, SPINS) : List.of(PITY, WINS)) {
            if (random.nextBoolean()) {
                counts.put(count, random.nextLong(8));
            }
        }
        return counts;
    }

    void takeOver(ModelPlayer player, Map<String, Long> counts) {
        counts.forEach((count, value) -> put(player, count, value));
        player.milestonePaid = player.round != null
                && versions.at(player.now).milestones().stream()
                        .anyMatch(milestone -> !milestone.repeats() && milestone.spin() <= player.spinsMade);
    }

    private boolean set(ModelPlayer player, String count, long value) {
        Campaign version = versions.at(player.now);
        Prize rare = version.wheel().prize("rare");
        Wheel box = player.wheel(version, "box");
        boolean possible = switch (count) {
            case WINS -> rare.capPerPlayer() != null;
            case WINS_TODAY -> rare.capPerDay() != null;
            case WINS_THIS_CYCLE -> rare.capPerCycle() != null;
            case COPIES -> value <= box.prize("filler").copies();
            default -> true;
        };
        boolean needsCycle = count.equals(SPINS)
                || count.equals(WINS_THIS_CYCLE)
                || (count.equals(COPIES) && box.refillsWithCycle());
        if (possible && needsCycle && value > 0 && player.round == null) {
            possible = !versions.hasCycle() && !version.hasChest();
            player.begin(versions);
        }
        if (possible) {
            put(player, count, value);
        }
        return possible;
    }

    private void put(ModelPlayer player, String count, long value) {
        // Between cycles, what lasts for one is set on none.
        long cycleId = player.round == null ? -1 : player.cycleId;
        switch (count) {
            case PITY -> player.missesByRule.put("pity", value);
            case SPINS -> player.spinsMade = value;
            case WINS -> setWins(player, "ever", value, win -> true);
            case WINS_TODAY ->
                setWins(
                        player,
                        Versions.day(player.now),
                        value,
                        win -> win.day().equals(Versions.day(player.now)));
            case WINS_THIS_CYCLE -> setWins(player, cycleId, value, win -> win.cycleId() == cycleId);
            default -> {
                Wheel wheel = player.wheel(versions.at(player.now), "box");
                List<String> out = new ArrayList<>(player.boxes
                        .getOrDefault("box", ModelBox.FULL)
                        .in(wheel, player.round == null ? -2 : cycleId)
                        .out());
                out.removeIf("filler"::equals);
                out.addAll(Collections.nCopies((int) value, "filler"));
                player.boxes.put("box", new ModelBox(out, cycleId, wheel.refillsWithCycle()));
            }
        }
    }

    private static void setWins(ModelPlayer player, Object period, long value, Predicate<ModelPlayer.Win> inPeriod) {
        player.winsAdded.put(
                List.of("rare", period),
                value
                        - player.wins.stream()
                                .filter(win -> win.prizeId().equals("rare"))
                                .filter(inPeriod)
                                .count());
    }

    /** Notes which of the player's repairs a purge has removed, and says whether there are any. */
    boolean purged(PlayerExport left) {
        long uid = left.state().uid();
        List<String> gone = keysOf(uid).stream()
                .filter(key ->
                        left.ledger().stream().noneMatch(entry -> entry.key().equals(key)))
                .toList();
        gone.forEach(key -> purged.add(Map.entry(uid, key)));
        return !gone.isEmpty();
    }

    private Set<String> keysOf(long uid) {
        return done.computeIfAbsent(uid, absent -> new HashSet<>());
    }
}
