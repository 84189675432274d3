package dev.luckyreward.internal.rules;

import dev.luckyreward.CampaignState;
import dev.luckyreward.ConflictException;
import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.LedgerEntry.Kind;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.KeyHash;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Granting and revoking by one key. The key's ledger entries are all the memory that either needs. */
public final class GrantRules {
    private final Player player;
    private final PlayerView view;
    private final String key;
    private final String keyHash;
    private final List<LedgerEntry> earlier;

    public GrantRules(CampaignVersions versions, PlayerView view, Instant now, String key) {
        this.player = new Player(versions, view.player(), now);
        this.view = view;
        this.key = key;
        this.keyHash = KeyHash.of(key);
        this.earlier = view.entries(keyHash);
        if (earlier.isEmpty() && view.isClaimed(keyHash)) {
            throw new ConflictException("The grant key belongs to another player");
        }
    }

    public Outcome<GrantOutcome> grant(Grant grant) {
        Optional<LedgerEntry> first = earlier(Kind.GRANT).or(() -> earlier(Kind.CAPPED));
        if (first.isPresent()
                && (first.get().requested() != grant.spins() || first.get().kept() != grant.isKept())) {
            throw new ConflictException(
                    "The grant key was used for " + first.get().requested()
                            + (first.get().kept() ? " kept" : " cycle") + " spins, which is not what this grant gives");
        }
        if (earlier(Kind.REVOKE).isPresent()) {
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
            if (player.counters.grants(grant.reason()) >= cap) {
                return Outcome.writing(
                        GrantOutcome.CAPPED, book(Kind.CAPPED, grant.reason(), false, grant.spins(), 0, 0));
            }
            player.counters.countGrant(grant.reason());
        }
        player.balance.add(grant.spins(), grant.isKept(), player.isPlaying());
        long position = player.balance.received(grant.isKept());
        return Outcome.writing(
                GrantOutcome.APPLIED,
                book(Kind.GRANT, grant.reason(), grant.isKept(), grant.spins(), grant.spins(), position));
    }

    public Outcome<Revocation> revoke() {
        Optional<LedgerEntry> done = earlier(Kind.REVOKE);
        if (done.isPresent()) {
            return Outcome.unchanged(new Revocation(
                    done.get().spins(), done.get().requested() - done.get().spins()));
        }
        LedgerEntry grant = earlier(Kind.GRANT).orElse(null);
        if (grant == null) {
            return Outcome.writing(new Revocation(0, 0), book(Kind.REVOKE, "", false, 0, 0, 0));
        }
        long newerRevoked = view.revokes().stream()
                .filter(other -> other.kept() == grant.kept() && other.position() > grant.position())
                .mapToLong(LedgerEntry::spins)
                .sum();
        long newer = player.balance.received(grant.kept()) - grant.position() - newerRevoked;
        long taken = player.balance.takeBack(grant.spins(), grant.kept(), newer);
        return Outcome.writing(
                new Revocation(taken, grant.spins() - taken),
                book(Kind.REVOKE, grant.reason(), grant.kept(), grant.spins(), taken, grant.position()));
    }

    private Optional<LedgerEntry> earlier(Kind kind) {
        return earlier.stream().filter(entry -> entry.kind() == kind).findFirst();
    }

    private Change book(Kind kind, String reason, boolean kept, long requested, long spins, long position) {
        LedgerEntry entry = new LedgerEntry(
                player.uid,
                player.nextSequence(),
                player.now,
                kind,
                key,
                reason,
                kept,
                requested,
                spins,
                position,
                player.balance.held(),
                player.balance.book());
        List<String> claims = earlier.isEmpty() ? List.of(keyHash) : List.of();
        return new Change(player.state(), List.of(), List.of(), List.of(), List.of(entry), claims);
    }
}
