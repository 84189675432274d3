package dev.luckyreward.internal.audit;

import dev.luckyreward.ConflictException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.Totals;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PlayerState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reports over a whole campaign. They read a page at a time, and hold no connection while the host's code runs. */
public record Reports(CampaignRuntime runtime) {
    private static final int PAGE = 1_000;
    /** After this long, no more records with an earlier time can appear. A record is dated when its call begins, the call
     * may take a minute, and the node's clock may be a minute off. */
    static final Duration SETTLING = Duration.ofMinutes(5);

    private static final Instant LAST_MILLISECOND = Instant.ofEpochMilli(Long.MAX_VALUE);

    interface PlayerPages {
        /** Takes one page. The ranges of all pages together cover every possible uid, stored or not. */
        void accept(long firstUid, long lastUid, List<PlayerState> players);
    }

    public Reconciliation reconcile() {
        Reconciler audit = new Reconciler(runtime);
        eachPage(audit.rangeSize(), (firstUid, lastUid, players) -> audit.check(firstUid, lastUid));
        return audit.ofCampaign();
    }

    /** Active players who are next to each other in the order of uids share one scan. */
    public Reconciliation reconcile(Instant activeSince) {
        Reconciler audit = new Reconciler(runtime);
        eachPage(audit.rangeSize(), (firstUid, lastUid, players) -> {
            int first = 0;
            for (int i = 0; i <= players.size(); i++) {
                if (i == players.size()
                        || players.get(i).erased()
                        || players.get(i).seenAt().isBefore(activeSince)) {
                    if (first < i) {
                        audit.check(players.get(first).uid(), players.get(i - 1).uid());
                    }
                    first = i + 1;
                }
            }
        });
        return audit.ofPlayers();
    }

    public void unspentKeptSpins(BiConsumer<Long, Long> sink) {
        eachPage(
                PAGE,
                (firstUid, lastUid, players) -> players.stream()
                        .filter(player -> player.spins().kept() > 0)
                        .forEach(player ->
                                sink.accept(player.uid(), player.spins().kept())));
    }

    public Totals totals(Instant from, Instant to) {
        checkPeriod(from, to);
        return Totals.of(unpurged(from, call -> books().totals(runtime.campaignId(), bound(from), bound(to), call)));
    }

    public Instant exportRecords(Instant from, Instant to, Consumer<SpinRecord> sink) {
        return exportPages(from, to, page -> page.forEach(sink));
    }

    public Instant exportPages(Instant from, Instant to, Consumer<List<SpinRecord>> pages) {
        checkPeriod(from, to);
        Instant settled = runtime.now().minus(SETTLING);
        List<SpinRecord> page = recordsAfter(new BookStore.Position(bound(from), Long.MIN_VALUE, 0), to);
        pages.accept(page);
        while (page.size() == PAGE) {
            SpinRecord last = page.get(PAGE - 1);
            page = recordsAfter(new BookStore.Position(last.at(), last.uid(), last.sequence()), to);
            pages.accept(page);
        }
        return settled.isBefore(from) ? from : settled.isBefore(to) ? settled : to;
    }

    private List<SpinRecord> recordsAfter(BookStore.Position after, Instant to) {
        return unpurged(after.at(), call -> books().recordsAfter(runtime.campaignId(), after, bound(to), PAGE, call));
    }

    /** A purge stores its instant before it deletes anything, so asking after the read misses none that touched it. */
    private <T> T unpurged(Instant from, Function<Call, CompletableFuture<T>> read) {
        T result = runtime.awaitLong(read);
        Instant purged = runtime.awaitLong(call -> books().purgedBefore(runtime.campaignId(), call));
        if (bound(from).isBefore(purged)) {
            throw new ConflictException(
                    "The history before " + purged + " has been purged. Start the period there or later");
        }
        return result;
    }

    void eachPage(int size, PlayerPages pages) {
        long last = playersFrom(Long.MIN_VALUE, size, pages);
        while (last != Long.MAX_VALUE) {
            last = playersFrom(last + 1, size, pages);
        }
    }

    private long playersFrom(long first, int size, PlayerPages pages) {
        List<PlayerState> players = runtime.awaitLong(call -> books().players(runtime.campaignId(), first, size, call));
        long last = players.size() == size ? players.get(size - 1).uid() : Long.MAX_VALUE;
        pages.accept(first, last, players);
        return last;
    }

    private BookStore books() {
        return runtime.repository().books();
    }

    private static void checkPeriod(Instant from, Instant to) {
        if (to.isBefore(from)) {
            throw new IllegalArgumentException("The period ends at " + to + ", before it starts at " + from);
        }
    }

    /** The first whole millisecond at or after the instant that a record can have. */
    public static Instant bound(Instant instant) {
        if (instant.isBefore(Instant.EPOCH)) {
            return Instant.EPOCH;
        }
        return instant.isBefore(LAST_MILLISECOND)
                ? Instant.ofEpochMilli(instant.plusNanos(999_999).toEpochMilli())
                : LAST_MILLISECOND;
    }
}
