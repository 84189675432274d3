package dev.luckyreward.internal.engine;

import dev.luckyreward.ConflictException;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.internal.StoredText;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.TextIdStore;
import dev.luckyreward.port.TextIdStore.Row;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives text ids their uids. A uid is random, so a database that is restored from a backup gives none out twice. An
 * erased id keeps its hash and its uid, so no node can remember a wrong one.
 */
public final class TextIds {
    /** The uids lie from this to just below half of it: negative, and exact in JavaScript. */
    private static final long LOWEST = -(1L << 53) + 1;

    private static final int MAX_LENGTH = 200;
    private static final int MAX_PER_PLAYER = 100;
    private static final int PER_COMMIT = 1_000;
    private static final int MAX_REMEMBERED = 50_000;

    /** After this long a node asks again, and so stores the text of an erased account that has come back. */
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(1);

    private record Remembered(long uid, Instant until) {}

    private final Node node;
    private final SecureRandom random = new SecureRandom();

    /** Oldest first. */
    private final Map<String, Remembered> remembered = new LinkedHashMap<>();

    TextIds(Node node) {
        this.node = node;
    }

    public long uid(String text) {
        Long known = recall(check(text));
        if (known != null) {
            return known;
        }
        long uid = store(List.of(text)).get(0).uid();
        remember(text, uid);
        return uid;
    }

    /** It remembers none, which would push out the players who are playing. */
    public Map<String, Long> uids(Collection<String> texts) {
        List<String> all = texts.stream().map(TextIds::check).distinct().toList();
        Map<String, Long> uids = new HashMap<>();
        for (int from = 0; from < all.size(); from += PER_COMMIT) {
            store(all.subList(from, Math.min(all.size(), from + PER_COMMIT)))
                    .forEach(row -> uids.put(row.text(), row.uid()));
        }
        return uids;
    }

    private List<Row> store(List<String> texts) {
        Map<String, String> missing = texts.stream().collect(Collectors.toMap(StoredText::sha256, text -> text));
        List<Row> stored = new ArrayList<>();
        List<Row> rows = node.await(call -> store().find(List.copyOf(missing.keySet()), call));
        while (true) {
            rows.stream().filter(row -> missing.remove(row.hash(), row.text())).forEach(stored::add);
            if (missing.isEmpty()) {
                return stored;
            }
            List<Row> fresh = missing.entrySet().stream()
                    .map(id -> new Row(id.getKey(), random.nextLong(LOWEST, LOWEST / 2), 0, id.getValue()))
                    .toList();
            rows = node.await(call -> store().add(fresh, call));
        }
    }

    public OptionalLong find(String text) {
        String hash = StoredText.sha256(check(text));
        return node.await(call -> store().find(List.of(hash), call)).stream()
                .mapToLong(Row::uid)
                .findFirst();
    }

    public long link(String known, String text) {
        String hash = StoredText.sha256(check(text));
        long uid = uid(known);
        List<Row> stored = List.of();
        while (stored.isEmpty()) {
            List<Row> others = node.await(call -> store().of(List.of(uid), call));
            if (others.size() >= MAX_PER_PLAYER && find(text).isEmpty()) {
                throw new ConflictException("The player has " + MAX_PER_PLAYER + " text ids, and can have no more");
            }
            stored = node.await(call -> store().add(List.of(new Row(hash, uid, others.size(), text)), call));
        }
        if (stored.get(0).uid() != uid) {
            throw new ConflictException("The account's id belongs to another player, and two players cannot be merged");
        }
        return uid;
    }

    /** The player's text ids, oldest first. */
    public List<String> all(long uid) {
        return rowsOf(List.of(uid)).stream().map(Row::text).toList();
    }

    /** Gives the newest text id of any of these players, or else the empty text. Numeric uids cost no read. */
    public LongFunction<String> newest(List<Long> uids) {
        Map<Long, String> texts = new HashMap<>();
        rowsOf(uids).forEach(row -> texts.put(row.uid(), row.text()));
        return uid -> texts.getOrDefault(uid, "");
    }

    /** The payouts, each with its player's text id. */
    public List<Payout> named(List<Payout> payouts) {
        LongFunction<String> texts = newest(payouts.stream().map(Payout::uid).toList());
        return payouts.stream()
                .map(payout -> payout.withTextId(texts.apply(payout.uid())))
                .toList();
    }

    private List<Row> rowsOf(List<Long> uids) {
        List<Long> asked = uids.stream().filter(TextIds::mayHaveText).distinct().toList();
        return asked.isEmpty() || node.repository().textIds().isEmpty()
                ? List.of()
                : node.await(call -> store().of(asked, call)).stream()
                        .filter(row -> !row.text().isEmpty())
                        .sorted(Comparator.comparingInt(Row::place))
                        .toList();
    }

    public static boolean mayHaveText(long uid) {
        return uid >= LOWEST && uid < LOWEST / 2;
    }

    /**
     * Fails unless the uid may begin in a campaign. So no number of the host's own becomes a player whose uid a text could
     * be given later, and no one wins a payout that lacks its text.
     */
    CompletableFuture<?> admit(long uid, Call call) {
        if (node.repository().textIds().isEmpty()) {
            return CompletableFuture.completedFuture(true);
        }
        return store().of(List.of(uid), call).thenCompose(rows -> {
            if (rows.isEmpty()) {
                return store().isEmpty(call).thenAccept(noneIsUsed -> {
                    if (!noneIsUsed) {
                        throw new ConflictException(
                                "The uids from -2^53 to -2^52 are kept for text ids, and no text id has " + uid);
                    }
                });
            } else if (rows.stream().allMatch(row -> row.text().isEmpty())) {
                forget(uid);
                throw new SpinRejectedException(
                        Reason.PLAYER_ERASED, "The player's text id is erased. LuckyReward.uid stores it again");
            }
            return CompletableFuture.completedFuture(null);
        });
    }

    public void erase(long uid) {
        if (node.repository().textIds().isPresent()) {
            node.awaitLong(call -> store().erase(uid, call));
            forget(uid);
        }
    }

    private synchronized void forget(long uid) {
        remembered.values().removeIf(known -> known.uid() == uid);
    }

    private synchronized @Nullable Long recall(String text) {
        Remembered known = remembered.get(text);
        return known != null && node.now().isBefore(known.until()) ? known.uid() : null;
    }

    private synchronized void remember(String text, long uid) {
        remembered.remove(text);
        remembered.put(text, new Remembered(uid, node.now().plus(REMEMBERED_FOR)));
        if (remembered.size() > MAX_REMEMBERED) {
            remembered.remove(remembered.keySet().iterator().next());
        }
    }

    private static String check(String text) {
        if (StoredText.check("The text id", text, MAX_LENGTH).isEmpty()) {
            throw new IllegalArgumentException("The text id must not be empty");
        }
        return text;
    }

    private TextIdStore store() {
        return node.repository()
                .textIds()
                .orElseThrow(() -> new SetupException(
                        "This call needs SpinRepository.textIds, which the store does not implement"));
    }
}
