package dev.luckyreward.internal.delivery;

import dev.luckyreward.UnavailableException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The {@code concurrency} places at the handler, and the claimed payouts that wait for one. A thread that has a slot
 * goes from one attempt to the next with no hand-off. A free slot goes to the campaign that has the fewest.
 */
final class Slots {
    /** A claim takes about what the handler gets through in this time, and leaves the rest to other nodes. */
    private static final long CLAIM_AHEAD_NANOS = Duration.ofMillis(250).toNanos();

    private static final int LARGEST_CLAIM = 512;

    /** One campaign's payouts. */
    private static final class Line {
        final Deque<HeldPayout> waiting = new ArrayDeque<>();
        int running;
        long lastTurn;
        /** A moving average, and 0 until an attempt has ended. */
        long nanosPerPayout;

        boolean canStart() {
            return !waiting.isEmpty() && !waiting.element().patience.hasPassed();
        }

        boolean goesBefore(Line other) {
            return running != other.running ? running < other.running : lastTurn < other.lastTurn;
        }
    }

    private final DeliverySettings settings;
    private final Executor threads;
    private final Runnable onRoom;
    private final Map<String, Line> lines = new HashMap<>();
    private final List<Attempt> running = new ArrayList<>();
    private final List<Attempt> ended = new ArrayList<>();
    private long turns;
    private boolean movedSinceClaim;
    private boolean stopped;

    /** Runs {@code onRoom} whenever a slot falls idle or a campaign has no more payouts waiting. */
    Slots(DeliverySettings settings, Executor threads, Runnable onRoom) {
        this.settings = settings;
        this.threads = threads;
        this.onRoom = onRoom;
    }

    /** How many payouts to claim in each of these campaigns. It is none while every slot is stuck. */
    synchronized Map<String, Integer> room(Collection<String> campaignIds) {
        Map<String, Integer> room = new HashMap<>();
        int shares = Math.max(1, campaignIds.size());
        int free = settings.concurrency() - running.size();
        for (String campaignId : campaignIds) {
            Line line = line(campaignId);
            if (line.waiting.isEmpty() && (hasSlotFor(line) || movedSinceClaim)) {
                long atOnce = (long) Math.max(1, free / shares) * settings.batchSize();
                long ahead = line.nanosPerPayout == 0
                        ? 0
                        : settings.concurrency() * CLAIM_AHEAD_NANOS / line.nanosPerPayout / shares;
                room.put(campaignId, (int) Math.min(LARGEST_CLAIM, Math.max(atOnce, ahead)));
            }
        }
        return room;
    }

    synchronized void add(List<HeldPayout> claimed) {
        movedSinceClaim = false;
        claimed.forEach(held -> line(held.payout.campaignId()).waiting.add(held));
        fill();
    }

    /** Gives each free slot a thread, if a payout waits for it. */
    synchronized void fill() {
        for (Attempt attempt = next(); attempt != null; attempt = next()) {
            Attempt first = attempt;
            try {
                threads.execute(() -> work(first));
            } catch (RejectedExecutionException | OutOfMemoryError e) {
                cutOff(first);
                throw new UnavailableException("No thread is left for the payout handler. Do its calls hang?", e);
            }
        }
    }

    private void work(Attempt first) {
        Attempt attempt = first;
        while (attempt != null && attempt.run()) {
            attempt = after(attempt);
        }
    }

    private synchronized @Nullable Attempt after(Attempt attempt) {
        end(attempt);
        Attempt next = next();
        if (next == null || line(next.campaignId()).waiting.isEmpty() || attempt.error() != null) {
            onRoom.run();
        }
        return next;
    }

    private @Nullable Attempt next() {
        Line best = null;
        for (Line line : lines.values()) {
            if (line.canStart() && (best == null || line.goesBefore(best))) {
                best = line;
            }
        }
        if (stopped || best == null || !hasSlotFor(best)) {
            return null;
        }
        int limit = best.waiting.element().batchLimit();
        List<HeldPayout> batch = new ArrayList<>(Math.min(limit, best.waiting.size()));
        while (batch.size() < limit && best.canStart() && best.waiting.element().batchLimit() == limit) {
            batch.add(best.waiting.remove());
        }
        if (batch.isEmpty()) {
            return null;
        }
        best.running++;
        best.lastTurn = ++turns;
        Attempt attempt = new Attempt(batch, settings);
        running.add(attempt);
        return attempt;
    }

    /** Among many campaigns the last slot is only for one that has none, so one whose payouts hang cannot take all. */
    private boolean hasSlotFor(Line line) {
        return settings.concurrency() - running.size() > (settings.allCampaigns() && line.running > 0 ? 1 : 0);
    }

    /** A batch that failed waits again, in halves, until the payout that fails it stands alone. */
    private void end(Attempt attempt) {
        Line line = line(attempt.campaignId());
        int size = attempt.payouts.size();
        long nanos = Math.max(1, attempt.elapsedNanos() / size);
        line.nanosPerPayout = line.nanosPerPayout == 0 ? nanos : (7 * line.nanosPerPayout + nanos) / 8;
        line.running--;
        running.remove(attempt);
        movedSinceClaim = true;
        if (size > 1 && attempt.wasTried() && attempt.error() != null) {
            for (int i = size - 1; i >= 0; i--) {
                attempt.payouts.get(i).failedInBatchOf(size);
                line.waiting.addFirst(attempt.payouts.get(i));
            }
        } else {
            ended.add(attempt);
        }
    }

    /** Cuts off the attempts that have run this long, and frees their slots even if the handler never returns. */
    synchronized void cutOffAfter(Duration time) {
        List.copyOf(running).stream()
                .filter(attempt -> attempt.elapsedNanos() >= time.toNanos())
                .forEach(this::cutOff);
    }

    private void cutOff(Attempt attempt) {
        if (attempt.cutOff()) {
            end(attempt);
        }
    }

    /** Starts no more attempts. */
    synchronized void stop() {
        stopped = true;
    }

    /** Removes the payouts that have waited too long, or all of them once stopped. */
    synchronized List<HeldPayout> takeUnserved() {
        List<HeldPayout> unserved = new ArrayList<>();
        for (Line line : lines.values()) {
            while (!line.waiting.isEmpty() && (stopped || !line.canStart())) {
                unserved.add(line.waiting.remove());
            }
        }
        return unserved;
    }

    synchronized List<Attempt> takeEnded() {
        List<Attempt> taken = List.copyOf(ended);
        ended.clear();
        return taken;
    }

    synchronized List<Attempt> running() {
        return List.copyOf(running);
    }

    synchronized boolean isIdle() {
        return running.isEmpty() && lines.values().stream().allMatch(line -> line.waiting.isEmpty());
    }

    private Line line(String campaignId) {
        return lines.computeIfAbsent(campaignId, id -> new Line());
    }
}
