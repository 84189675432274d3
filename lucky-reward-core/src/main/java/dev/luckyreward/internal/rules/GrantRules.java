package dev.luckyreward.internal.rules;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.LedgerEntry.Kind;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Granting and revoking by one key. */
public final class GrantRules {
    private final Player player;
    private final PlayerView view;
    private final String key;
    private final GrantKey earlier;

    public GrantRules(CampaignVersions versions, PlayerView view, Instant now, String key) {
        this.player = new Player(versions, view.player(), now);
        this.view = view;
        this.key = key;
        this.earlier = GrantKey.read(view, key);
    }

    public Outcome<GrantOutcome> grant(Grant grant) {
        Optional<LedgerEntry> first = earlier.firstUse();
        if (first.isPresent()
                && (first.get().kind() == Kind.PURCHASE
                        || first.get().requested() != grant.spins()
                        || first.get().kept() != grant.isKept())) {
            throw GrantKey.usedOtherwise(first.get());
        }
        if (earlier.entry(Kind.REVOKE).isPresent()) {
            return Outcome.unchanged(GrantOutcome.REVOKED);
        }
        if (first.isPresent()) {
            return Outcome.unchanged(first.get().kind() == Kind.GRANT ? GrantOutcome.REPLAYED : GrantOutcome.CAPPED);
        }
        if (player.campaignState == CampaignState.ENDED) {
            throw new SpinRejectedException(Reason.CAMPAIGN_CLOSED);
        }
        Integer cap = grant.isKept() ? null : player.campaign.grantCaps().get(grant.reason());
        if (cap != null) {
            Counter grants = new Counter(Counter.Kind.GRANTS, grant.reason());
            if (player.counters.get(grants) >= cap) {
                return Outcome.writing(
                        GrantOutcome.CAPPED, book(Kind.CAPPED, grant.reason(), false, grant.spins(), 0, 0));
            }
            player.counters.increment(grants);
        }
        player.balance.add(grant.spins(), grant.isKept(), player.isPlaying());
        long position = player.balance.received(grant.isKept());
        return Outcome.writing(
                GrantOutcome.APPLIED,
                book(Kind.GRANT, grant.reason(), grant.isKept(), grant.spins(), grant.spins(), position));
    }

    public static Outcome<Revocation> revoke(CampaignVersions versions, PlayerView view, Instant now, String key) {
        try {
            if (!view.player().erased()) {
                return new GrantRules(versions, view, now, key).revoke();
            }
        } catch (SpinRejectedException refusal) {
            if (refusal.reason() != Reason.KEY_PURGED) {
                throw refusal;
            }
        }
        return Outcome.unchanged(ErasedKeys.revoke(view, key));
    }

    private Outcome<Revocation> revoke() {
        Optional<LedgerEntry> done = earlier.entry(Kind.REVOKE);
        if (done.isPresent()) {
            return Outcome.unchanged(new Revocation(
                    done.get().spins(), done.get().requested() - done.get().spins()));
        }
        LedgerEntry grant =
                earlier.firstUse().filter(entry -> entry.kind() != Kind.CAPPED).orElse(null);
        if (grant == null) {
            return Outcome.writing(new Revocation(0, 0), book(Kind.REVOKE, "", false, 0, 0, 0));
        }
        if (grant.requested() == 0) {
            throw GrantKey.usedOtherwise(grant);
        }
        long newer = new Refunds(player.balance.spins(), view.revokes()).newerThan(grant);
        long taken = player.balance.takeBack(GrantKey.queued(view, grant), grant.kept(), newer);
        return Outcome.writing(
                new Revocation(taken, grant.spins() - taken),
                book(Kind.REVOKE, grant.reason(), grant.kept(), grant.spins(), taken, grant.position()));
    }

    private Change book(Kind kind, String reason, boolean kept, long requested, long spins, long position) {
        LedgerEntry entry = player.book(kind, key, reason, kept, requested, spins, position);
        return new Change(player.state(), List.of(), List.of(), List.of(), List.of(entry), earlier.claim());
    }
}
