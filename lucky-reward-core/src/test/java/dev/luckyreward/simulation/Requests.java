package dev.luckyreward.simulation;

import dev.luckyreward.Grant;
import dev.luckyreward.books.PlayerImport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Makes the arguments of calls: a few busy players, and keys that are often ones seen before. */
final class Requests {
    private static final int BUSY_PLAYERS = 4;

    private final Random random;
    private final List<Long> busy = new ArrayList<>();
    private final Map<Long, List<Grant>> grants = new HashMap<>();
    private final Map<Long, PlayerImport> imports = new HashMap<>();
    private final Map<Long, Model.Tap> purchases = new HashMap<>();
    private long players;
    private int keys;

    Requests(Random random) {
        this.random = random;
        while (players < BUSY_PLAYERS) {
            busy.add(players++);
        }
    }

    /** Every uid so far is below this. */
    long players() {
        return players;
    }

    long player() {
        return random.nextInt(20) == 0 ? random.nextLong(players) : busy.get(random.nextInt(BUSY_PLAYERS));
    }

    long newPlayer() {
        busy.set(random.nextInt(BUSY_PLAYERS), players);
        return players++;
    }

    void retire(long uid) {
        busy.replaceAll(player -> player == uid ? players++ : player);
    }

    Grant grant(long uid) {
        return switch (random.nextInt(12)) {
            case 0, 1 -> recent(uid);
            case 2 -> recent(player());
            case 3 -> random(recent(uid).key());
            default -> fresh(uid);
        };
    }

    /** Mostly the player's stage. A stage cannot be named. */
    String wheel() {
        return List.of(
                        "", "", "", "", "", "", "vip", "vip", "rerun", "box", "box", "box", "late", "album", "album",
                        "album")
                .get(random.nextInt(16));
    }

    /** A new order, the player's last one again, or one under a key that has had another use. */
    Model.Tap purchase(long uid) {
        int roll = random.nextInt(6);
        if (roll > 1 || !purchases.containsKey(uid)) {
            purchases.put(
                    uid,
                    new Model.Tap(
                            random.nextInt(1, 6),
                            wheel(),
                            (roll == 2 ? recent(random.nextBoolean() ? uid : player()) : fresh(uid)).key()));
        }
        return purchases.get(uid);
    }

    /** The same, but mostly on a wheel that has a price. */
    Model.Tap pricedPurchase(long uid) {
        Model.Tap last = purchases.get(uid);
        Model.Tap tap = purchase(uid);
        if (!tap.equals(last) && random.nextInt(5) > 0) {
            purchases.put(uid, new Model.Tap(tap.count(), random.nextBoolean() ? "vip" : "rerun", tap.orderKey()));
        }
        return purchases.get(uid);
    }

    /** A fresh key is a refund that overtakes its grant. */
    String keyToRevoke(long uid) {
        return (random.nextInt(8) == 0 ? fresh(uid) : recent(random.nextInt(12) == 0 ? player() : uid)).key();
    }

    PlayerImport importData(long uid, Instant now) {
        if (imports.containsKey(uid) && random.nextBoolean() && isPast(imports.get(uid), now)) {
            return imports.get(uid);
        }
        PlayerImport data = PlayerImport.withKeptSpins(random.nextInt(5));
        if (random.nextBoolean()) {
            data = data.cycle(random.nextInt(1, 9), hoursBefore(now), random.nextInt(120), random.nextInt(4));
        }
        if (random.nextBoolean()) {
            data = data.allowance(hoursBefore(now), random.nextInt(3));
        }
        data = new PlayerImport(
                data.keptSpins(), data.cycle(), data.allowance(), ModelRepairs.imported(random, data.cycle() != null));
        imports.putIfAbsent(uid, data);
        return data;
    }

    private static boolean isPast(PlayerImport data, Instant now) {
        return (data.cycle() == null || !data.cycle().openedAt().isAfter(now))
                && (data.allowance() == null || !data.allowance().receivedAt().isAfter(now));
    }

    private Instant hoursBefore(Instant now) {
        return now.minus(Duration.ofHours(random.nextInt(30)));
    }

    private Grant recent(long uid) {
        List<Grant> made = grants.getOrDefault(uid, List.of());
        return made.isEmpty() ? fresh(uid) : made.get(made.size() - 1 - random.nextInt(Math.min(made.size(), 6)));
    }

    private Grant fresh(long uid) {
        Grant grant = random("key-" + keys++);
        grants.computeIfAbsent(uid, absent -> new ArrayList<>()).add(grant);
        return grant;
    }

    private Grant random(String key) {
        return new Grant(
                key,
                random.nextInt(1, 6),
                random.nextInt(3) == 0,
                random.nextInt(3) == 0 ? Versions.CAPPED_REASON : "");
    }
}
