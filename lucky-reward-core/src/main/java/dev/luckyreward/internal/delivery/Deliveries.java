package dev.luckyreward.internal.delivery;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Deadline;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one loop of a dispatcher says to the store: it claims payouts for its {@link Slots}, and stores their outcomes,
 * hundreds at a time. Only {@link #due} and {@link #wake} are for other threads.
 *
 * <p>Waiting for a slot costs a payout nothing. An attempt is counted with its outcome, and not by the claim. A payout
 * that waits long is given back, and a lease that is half over is renewed while the handler runs.
 */
final class Deliveries {
    private static final Logger LOG = LoggerFactory.getLogger(PayoutDispatcher.class);
    private static final int ENOUGH_TO_STORE = 256;

    private static final Duration PAUSE_BEFORE_RETRY = Duration.ofMillis(250);

    /** What is to be stored for a payout: the result of an attempt, or that it is given back untried. */
    private record Ending(PayoutClaim claim, boolean tried, Instant at, Deadline lease) {}

    private final DeliverySettings settings;
    private final Slots slots;
    private final Semaphore changed = new Semaphore(0);

    /** For each campaign that has payouts to claim, the time from which they are due. */
    private final Map<String, Instant> dueFrom = new ConcurrentHashMap<>();

    /** The campaigns whose last claim got all that it asked for. */
    private final Set<String> behind = new HashSet<>();

    private final List<Attempt> ended = new ArrayList<>();
    private final List<HeldPayout> unserved = new ArrayList<>();
    private Deadline nextStore = Deadline.after(Duration.ZERO);
    /** Kept apart from later endings, so that a part of the store that is down holds up no other payout. */
    private final List<Ending> unstored = new ArrayList<>();

    private Deadline nextRetry = Deadline.after(Duration.ZERO);
    private boolean holding;
    private int paid;

    Deliveries(DeliverySettings settings, Executor threads) {
        this.settings = settings;
        this.slots = new Slots(settings, threads, this::wake);
    }

    int paid() {
        return paid;
    }

    boolean isIdle() {
        return slots.isIdle();
    }

    /** Notes that the campaign has a payout that is due at this time. */
    void due(String campaignId, Instant dueAt) {
        if (settings.serves(campaignId)) {
            Instant known = dueFrom.get(campaignId);
            if (known == null || dueAt.isBefore(known)) {
                dueFrom.merge(campaignId, dueAt, (one, other) -> one.isBefore(other) ? one : other);
                wake();
            }
        }
    }

    void wake() {
        changed.release();
    }

    /** Sleeps until there may be something to do, and no longer than a tick while it holds payouts. */
    void awaitChange(Duration patience) {
        long nanos = holding ? Math.min(patience.toNanos(), settings.tick().toNanos()) : patience.toNanos();
        try {
            if (changed.tryAcquire(nanos, TimeUnit.NANOSECONDS)) {
                changed.drainPermits();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** How many payouts it would claim now, by campaign. */
    Map<String, Integer> wanted() {
        return slots.room(List.copyOf(dueFrom.keySet()));
    }

    boolean isBehind(Set<String> campaignIds) {
        return !Collections.disjoint(behind, campaignIds);
    }

    void claim(Map<String, Integer> wanted, Instant dueBy) {
        Instant leaseEnd = leaseEnd();
        Deadline lease = Deadline.after(settings.lease());
        List<Request> requests = new ArrayList<>();
        wanted.forEach((id, limit) -> requests.add(new Request(id, Objects.requireNonNull(dueFrom.remove(id)), limit)));
        List<PayoutClaim> claims;
        try {
            claims = settings.runtime().await(call -> settings.store().claim(requests, dueBy, leaseEnd, call));
        } catch (RuntimeException e) {
            requests.forEach(request -> due(request.campaignId(), request.dueFrom()));
            throw e;
        }
        behind.removeAll(wanted.keySet());
        claims.stream()
                .map(PayoutClaim::payout)
                .collect(Collectors.groupingBy(Payout::campaignId))
                .forEach((id, payouts) -> {
                    if (payouts.size() >= wanted.getOrDefault(id, 0)) {
                        behind.add(id);
                        due(id, payouts.get(payouts.size() - 1).dueAt());
                    }
                });
        Deadline patience = Deadline.after(settings.longestWait());
        holding = true;
        slots.add(claims.stream()
                .map(claim -> new HeldPayout(claim, lease, patience, settings.batchSize()))
                .toList());
    }

    private Instant leaseEnd() {
        return settings.runtime().checkedNow().plusMillis(settings.lease().toMillis());
    }

    /** Ends the attempts that have outlived their lease, renews the others' leases, and stores outcomes when it is time. */
    void settle() {
        slots.cutOffAfter(settings.lease());
        slots.fill();
        boolean idle = slots.isIdle();
        if (ended.isEmpty()) {
            nextStore = Deadline.after(settings.tick());
        }
        ended.addAll(slots.takeEnded());
        unserved.addAll(slots.takeUnserved());
        // An interrupt would abandon the calls, and have payouts sent again that are known to be paid.
        boolean interrupted = Thread.interrupted();
        try {
            renew();
            if (idle || nextStore.hasPassed() || !unserved.isEmpty() || endedPayouts() >= ENOUGH_TO_STORE) {
                store();
            }
            if (nextRetry.hasPassed()) {
                retryQuietly();
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        holding = !idle || !unstored.isEmpty();
    }

    private int endedPayouts() {
        return ended.stream().mapToInt(attempt -> attempt.payouts.size()).sum();
    }

    /** Gives back what waits, lets the attempts end within the grace, and interrupts the rest. */
    void finish(Duration grace) {
        slots.stop();
        Deadline time = Deadline.after(grace);
        try {
            while (!slots.isIdle()
                    && !time.hasPassed()
                    && !Thread.currentThread().isInterrupted()) {
                settle();
                if (!slots.isIdle()) {
                    awaitChange(time.remaining());
                }
            }
        } finally {
            slots.cutOffAfter(Duration.ZERO);
        }
        nextStore = Deadline.after(Duration.ZERO);
        nextRetry = Deadline.after(Duration.ZERO);
        settle();
        if (!unstored.isEmpty()) {
            throw new UnavailableException("Some payouts could not be marked, and will come again");
        }
    }

    private void renew() {
        Duration half = settings.lease().dividedBy(2);
        List<Attempt> ageing = slots.running().stream()
                .filter(attempt -> attempt.payouts.stream()
                        .anyMatch(held -> held.lease().remaining().compareTo(half) < 0))
                .toList();
        if (ageing.isEmpty()) {
            return;
        }
        Instant leaseEnd = leaseEnd();
        Deadline lease = Deadline.after(settings.lease());
        settings.settle(ageing.stream()
                .flatMap(attempt ->
                        attempt.payouts.stream().map(held -> held.underWayUntil(leaseEnd, attempt.payouts.size() == 1)))
                .toList());
        ageing.forEach(attempt -> attempt.payouts.forEach(held -> held.renewed(leaseEnd, lease)));
    }

    private void store() {
        if (ended.isEmpty() && unserved.isEmpty()) {
            return;
        }
        Instant now = settings.runtime().checkedNow();
        List<Ending> endings = new ArrayList<>();
        unserved.forEach(held -> endings.add(new Ending(held.released(), false, now, held.lease())));
        for (Attempt attempt : ended) {
            for (HeldPayout held : attempt.payouts) {
                PayoutClaim claim =
                        attempt.wasTried() ? held.settledAs(outcome(held.attempted(), attempt, now)) : held.released();
                endings.add(new Ending(claim, attempt.wasTried(), now, held.lease()));
            }
        }
        ended.clear();
        unserved.clear();
        try {
            send(endings);
        } catch (RuntimeException e) {
            unstored.addAll(endings);
            throw e;
        }
    }

    /** Tries again what could not be stored, until the leases end and the payouts come back by themselves. */
    private void retryQuietly() {
        unstored.removeIf(ending -> ending.lease().hasPassed());
        if (unstored.isEmpty()) {
            return;
        }
        try {
            send(unstored);
            unstored.clear();
        } catch (RuntimeException reportedTheFirstTime) {
            nextRetry = Deadline.after(PAUSE_BEFORE_RETRY);
        }
    }

    private void send(List<Ending> endings) {
        settings.settle(endings.stream().map(Ending::claim).toList());
        for (Ending ending : endings) {
            Payout payout = ending.claim().payout();
            if (ending.tried()) {
                report(payout, ending.at());
            } else {
                due(payout.campaignId(), payout.dueAt());
            }
        }
    }

    private Payout outcome(Payout payout, Attempt attempt, Instant now) {
        String error = attempt.error();
        return error == null
                ? payout.with(Payout.State.PAID, payout.attempts(), now, "")
                : settings.retries().failed(payout, error, now, ThreadLocalRandom.current());
    }

    private void report(Payout payout, Instant now) {
        if (payout.state() == Payout.State.PAID) {
            paid++;
        } else if (payout.state() == Payout.State.PARKED) {
            LOG.warn(
                    "A payout of {} is parked after {} attempts; see Operator.parkedPayouts",
                    payout.campaignId(),
                    payout.attempts());
        }
        settings.runtime().listener().payoutAttempted(payout, Duration.between(payout.wonAt(), now));
    }
}
