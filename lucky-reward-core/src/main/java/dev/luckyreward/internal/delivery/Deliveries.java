package dev.luckyreward.internal.delivery;

import dev.luckyreward.UnavailableException;
import dev.luckyreward.internal.batch.Deadline;
import dev.luckyreward.internal.engine.Node;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.PayoutClaim;
import dev.luckyreward.port.PayoutStore.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One loop's work with the store. It fills each {@link CampaignQueue} from the {@link Inbox}, and by a claim when it has
 * run empty, and once a round it checks leases and stores outcomes. Other threads reach it through the inbox.
 */
final class Deliveries {
    private static final Logger LOG = LoggerFactory.getLogger(PayoutDispatcher.class);
    static final int LARGEST_CLAIM = 2_048;
    private static final int LARGEST_CLAIM_PER_CAMPAIGN = 512;

    /** Further wins wait for the next round, so that a stream of them goes in bulk. A backlog does not. */
    private static final int REQUESTS_PER_ROUND = 2;

    /** Ends the name of a campaign's queue for refunds, which is apart so that a slow wallet holds up no prize. */
    private static final String REFUNDS = " refunds";

    final Inbox inbox;
    private final DeliverySettings settings;
    private final Node node;
    private final Duration roundLength;
    private final Map<String, Collection<Set<String>>> hungCalls;
    private final Semaphore changed = new Semaphore(0);
    private final Map<String, CampaignQueue> queues = new HashMap<>();
    private final Queue<HeldPayout> ended = new ConcurrentLinkedQueue<>();

    /** For each campaign that has payouts to claim, the time from which they are due. */
    private final Map<String, Instant> dueFrom = new ConcurrentHashMap<>();

    /** The campaigns whose last claim got all that it asked for. */
    private final Set<String> backlogged = new HashSet<>();

    /** The campaigns that have had no room since a round ended. */
    private final Set<String> full = ConcurrentHashMap.newKeySet();

    /** Kept apart from later outcomes, so that a shard that is down holds up no other. */
    private final List<HeldPayout> unstored = new ArrayList<>();

    private Deadline round = Deadline.after(Duration.ZERO);
    private int requestsLeft;
    private int paid;

    Deliveries(DeliverySettings settings, Duration roundLength, Map<String, Collection<Set<String>>> hungCalls) {
        this.settings = settings;
        this.node = settings.node();
        this.roundLength = roundLength;
        this.hungCalls = hungCalls;
        this.inbox = new Inbox(settings, this, roundLength);
    }

    /** Notes that the campaign has a payout that is due at this time. */
    void due(String campaignId, Instant dueAt) {
        if (settings.serves(campaignId)) {
            Instant known = dueFrom.get(campaignId);
            if (known == null || dueAt.isBefore(known)) {
                dueFrom.merge(campaignId, dueAt, BinaryOperator.minBy(Instant::compareTo));
                wake();
            }
        }
    }

    boolean isFull(String campaignId) {
        return full.contains(campaignId);
    }

    void giveBack(List<PayoutClaim> claims) {
        claims.forEach(claim -> ended.add(new HeldPayout(claim)));
        wake();
    }

    void wake() {
        changed.release();
    }

    /** Sleeps until there may be something to do, and for this long at most. */
    void awaitChange(Duration longest) {
        boolean idle =
                queues.isEmpty() && dueFrom.isEmpty() && ended.isEmpty() && unstored.isEmpty() && inbox.isEmpty();
        long nanos = Math.min(
                longest.toNanos(), idle ? Long.MAX_VALUE : round.remaining().toNanos());
        inbox.loopIsBusy(false);
        try {
            if (changed.tryAcquire(nanos, TimeUnit.NANOSECONDS)) {
                changed.drainPermits();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        inbox.loopIsBusy(true);
    }

    /** Whether a payout is still to be claimed or tried. */
    boolean hasWork() {
        return isBusy() || !wanted().isEmpty() || !ended.stream().allMatch(HeldPayout::wasTried);
    }

    private boolean isBusy() {
        return !queues.values().stream().allMatch(CampaignQueue::isIdle);
    }

    private List<String> wanted() {
        return dueFrom.keySet().stream().filter(id -> queue(id).wantsMore()).toList();
    }

    private CampaignQueue queue(String campaignId) {
        return queues.computeIfAbsent(
                campaignId,
                id -> new CampaignQueue(
                        settings,
                        hungCalls.computeIfAbsent(id, none -> new ConcurrentLinkedQueue<>()),
                        ended,
                        this::wake));
    }

    /** Does what there is to do, with the payouts that are due by the given time. */
    void step(Supplier<Instant> dueBy) {
        if (round.hasPassed()) {
            requestsLeft = REQUESTS_PER_ROUND;
            settle();
        }
        List<String> wanted = wanted();
        boolean backlog = backlogged.removeAll(Set.copyOf(wanted));
        boolean mayAsk = requestsLeft > 0;
        if (mayAsk && !inbox.isEmpty()) {
            requestsLeft--;
            byCampaign(named(inbox.takeAll()))
                    .forEach((id, won) -> queue(id).add(won.stream().map(HeldPayout::won)));
            queues.values().forEach(CampaignQueue::start);
        }
        if (backlog || (!wanted.isEmpty() && mayAsk)) {
            requestsLeft -= wanted.size();
            claim(wanted, dueBy.get());
        }
        queues.values().forEach(CampaignQueue::start);
        full.removeIf(id -> queue(id).wantsMore());
    }

    /** No handler gets a payout without its player's text id. */
    private List<PayoutClaim> named(List<PayoutClaim> claims) {
        try {
            Iterator<Payout> named = node.textIds()
                    .named(claims.stream().map(PayoutClaim::payout).toList())
                    .iterator();
            return claims.stream()
                    .map(claim -> new PayoutClaim(named.next(), claim.leaseEnd(), claim.unsettledClaims()))
                    .toList();
        } catch (RuntimeException e) {
            giveBack(claims);
            throw e;
        }
    }

    private static Map<String, List<PayoutClaim>> byCampaign(List<PayoutClaim> claims) {
        return claims.stream()
                .collect(Collectors.groupingBy(claim -> claim.payout().campaignId()));
    }

    private void claim(List<String> campaignIds, Instant dueBy) {
        Instant leaseEnd = leaseEnd();
        int share = Math.min(LARGEST_CLAIM_PER_CAMPAIGN, LARGEST_CLAIM / campaignIds.size());
        int limit = Math.max(1, share / settings.batchSize()) * settings.batchSize();
        List<Request> requests = campaignIds.stream()
                .map(id -> new Request(id, Objects.requireNonNull(dueFrom.remove(id)), limit))
                .toList();
        List<PayoutClaim> claimed;
        try {
            claimed = named(node.await(call -> node.repository().payouts().claim(requests, dueBy, leaseEnd, call)));
        } catch (RuntimeException e) {
            requests.forEach(request -> due(request.campaignId(), request.dueFrom()));
            throw e;
        }
        byCampaign(claimed).forEach((id, claims) -> {
            claims.stream()
                    .collect(Collectors.groupingBy(
                            claim -> claim.payout().cause() == Payout.Cause.ORDER ? id + REFUNDS : id))
                    .forEach((name, own) -> queue(name).add(own.stream().map(HeldPayout::new)));
            if (claims.size() == limit) {
                backlogged.add(id);
                due(id, claims.get(limit - 1).payout().dueAt());
            }
        });
    }

    private Instant leaseEnd() {
        return node.checkedNow().plusMillis(settings.lease().toMillis());
    }

    /** Ends a round. When half of its lease is over, a payout is given back if it waits, and renewed if it does not. */
    private void settle() {
        // An interrupt would abandon the calls, and have payouts sent again that are known to be paid.
        boolean interrupted = Thread.interrupted();
        try {
            Instant now = node.now();
            Instant soon = now.plus(settings.lease().dividedBy(2));
            queues.forEach((id, queue) -> {
                queue.cutOff(false);
                queue.start();
                if (!queue.wantsMore()) {
                    full.add(id);
                }
                queue.giveBack(soon);
            });
            queues.values().removeIf(CampaignQueue::isIdle);
            storeOutcomes(now);
            renew(queues.values().stream()
                    .flatMap(queue -> queue.withHandler().stream())
                    .filter(held -> held.leaseEndsBy(soon))
                    .toList());
        } finally {
            round = Deadline.after(roundLength);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void renew(List<HeldPayout> payouts) {
        if (!payouts.isEmpty()) {
            Instant leaseEnd = leaseEnd();
            settings.settle(
                    payouts.stream().map(held -> held.underWayUntil(leaseEnd)).toList());
            payouts.forEach(held -> held.leaseEnd = leaseEnd);
        }
    }

    /** What cannot be stored is tried again each round, until its lease ends and it comes back by itself. */
    private void storeOutcomes(Instant now) {
        unstored.removeIf(held -> held.leaseEndsBy(now));
        try {
            store(unstored);
            unstored.clear();
        } catch (RuntimeException e) {
            LOG.debug("Outcomes of payouts still cannot be stored", e);
        }
        List<HeldPayout> fresh =
                Stream.generate(ended::poll).takeWhile(Objects::nonNull).toList();
        try {
            store(fresh);
        } catch (RuntimeException e) {
            unstored.addAll(fresh);
            throw e;
        }
    }

    private void store(List<HeldPayout> payouts) {
        if (payouts.isEmpty()) {
            return;
        }
        Instant now = node.checkedNow();
        List<PayoutClaim> outcomes = payouts.stream()
                .map(held -> held.outcome(settings.retries(), now))
                .toList();
        settings.settle(outcomes);
        for (int i = 0; i < outcomes.size(); i++) {
            Payout payout = outcomes.get(i).payout();
            if (!payouts.get(i).wasTried()) {
                due(payout.campaignId(), payout.dueAt());
                continue;
            }
            if (payout.state() == Payout.State.PAID) {
                paid++;
            } else if (payout.state() == Payout.State.PARKED) {
                LOG.warn(
                        "A payout of {} is parked after {} attempts; see Operator.parkedPayouts",
                        payout.campaignId(),
                        payout.attempts());
            }
            node.listeners().payoutAttempted(payout, Duration.between(payout.wonAt(), now));
        }
    }

    /** Gives back what waits, lets the calls end within the grace, and interrupts the rest. */
    void finish(Duration grace) {
        giveBack(inbox.close());
        queues.values().forEach(CampaignQueue::stop);
        Deadline time = Deadline.after(grace);
        try {
            while (isBusy() && !time.hasPassed() && !Thread.currentThread().isInterrupted()) {
                settle();
                awaitChange(isBusy() ? time.remaining() : Duration.ZERO);
            }
        } finally {
            queues.values().forEach(queue -> queue.cutOff(true));
        }
        settle();
        if (!unstored.isEmpty()) {
            throw new UnavailableException("Some payouts could not be marked, and will come again");
        }
    }

    int paid() {
        return paid;
    }
}
