package dev.luckyreward.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Grant;
import dev.luckyreward.GrantOutcome;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.PlayerExport;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.simulation.ModelPlayer.Kind;
import dev.luckyreward.simulation.ModelPlayer.Round;
import dev.luckyreward.simulation.Verdict.Failure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The rules of the design, written plainly and apart from the library. It takes only the rolls from the engine. */
final class Model {
    private static final class Key {
        final long uid;
        Grant grant;
        boolean capped;
        Tap purchase;
        List<SpinResult> results;
        Revocation revocation;
        boolean purged;
        boolean lostAnEntry;
        boolean resultsPurged;

        Key(long uid) {
            this.uid = uid;
        }
    }

    /** A count of 0 opens the chest. The order's key is null unless the spins are bought. */
    record Tap(int count, String wheel, String orderKey) {}

    final ModelWins wins;
    final ModelRepairs repairs;
    final Set<Long> erased = new HashSet<>();
    final Map<Long, ModelPlayer> players = new HashMap<>();
    long revoked;
    private final Map<String, Key> keys = new HashMap<>();
    private final Map<Long, Long> purgedSequences = new HashMap<>();
    private final Set<Long> withPurgedKeys = new HashSet<>();
    private final Versions versions;
    private final Wallet wallet;

    Model(Versions versions, Wallet wallet) {
        this.versions = versions;
        this.repairs = new ModelRepairs(this, versions);
        this.wallet = wallet;
        this.wins = new ModelWins(versions, wallet);
    }

    Object status(long uid, Instant clock) {
        return erased.contains(uid) ? Reason.PLAYER_ERASED : player(uid, clock).status(versions);
    }

    /** The chance of each prize that has one, or the refusal. */
    Object odds(long uid, Instant clock, String name) {
        ModelPlayer player = player(uid, clock);
        player.begin(versions);
        Wheel wheel = player.wheel(versions.at(player.now), name);
        return erased.contains(uid)
                ? Reason.PLAYER_ERASED
                : wheel == null ? Reason.UNKNOWN_WHEEL : wins.odds(player, wheel);
    }

    /** The amount in each asset, or the refusal. */
    Object quote(long uid, Instant clock, String name, int count) {
        ModelPlayer player = player(uid, clock);
        player.begin(versions);
        Wheel wheel = player.wheel(versions.at(player.now), name);
        return erased.contains(uid)
                ? Reason.PLAYER_ERASED
                : wheel == null
                        ? Reason.UNKNOWN_WHEEL
                        : player.banner(wheel).quote(wheel, count, Versions.day(player.now));
    }

    /** The records are those that the engine stored for the call. */
    Verdict play(long uid, Instant clock, Tap tap, List<SpinRecord> stored) {
        return play(uid, clock, tap, stored, null);
    }

    /** The same, for an order that the wallet pays with this asset, unless that is null. */
    Verdict play(long uid, Instant clock, Tap tap, List<SpinRecord> stored, String asset) {
        ModelPlayer player = player(uid, clock);
        Campaign version = versions.at(player.now);
        Key order = keys.get(tap.orderKey());
        Object answer = erased.contains(uid)
                ? Reason.PLAYER_ERASED
                : order != null ? repeat(uid, tap, order) : refusal(player, tap);
        if (answer != null) {
            return Verdict.unchanged(answer);
        }
        Wheel sold = asset == null ? null : player.wheel(version, tap.wheel());
        if (sold != null
                && sold.prices().stream().noneMatch(price -> price.asset().equals(asset))) {
            return Verdict.unchanged(Reason.NOT_FOR_SALE);
        }
        if (sold != null
                && player.couldWasteSpins(version, sold)
                && player.mayCompleteEarly(version, sold, tap.count())) {
            return Verdict.unchanged(Reason.CYCLE_COMPLETE);
        }
        return writing(uid, player, () -> {
            Iterator<SpinRecord> records = stored.iterator();
            if (sold != null) {
                charge(uid, player, sold, asset, tap.count());
            }
            wins.orderKey = tap.orderKey();
            if (tap.count() == 0) {
                return List.of(
                        wins.draw(uid, player, version.chest().orElse(version.wheel()), PaidWith.CHEST, records));
            }
            player.add(Kind.BOUGHT, "", tap.orderKey() == null ? 0 : tap.count());
            List<SpinResult> results = new ArrayList<>();
            while (results.size() < tap.count()
                    && !player.complete()
                    && !wins.album(player, player.wheel(version, tap.wheel())).isRefused()
                    && player.spinsLeft(player.wheel(version, tap.wheel())) > 0) {
                results.add(
                        wins.draw(uid, player, player.wheel(version, tap.wheel()), player.spend(versions), records));
            }
            if (tap.orderKey() != null) {
                player.spins.removeIf(spin -> spin.kind() == Kind.BOUGHT);
                player.add(Kind.KEPT, tap.orderKey(), tap.count() - results.size());
                Key key = new Key(uid);
                key.purchase = tap;
                key.results = results;
                keys.put(tap.orderKey(), key);
            }
            return results;
        });
    }

    private void charge(long uid, ModelPlayer player, Wheel wheel, String asset, int count) {
        ModelBanner banner = player.banner(wheel);
        long amount = banner.quote(wheel, count, Versions.day(player.now)).get(asset);
        player.banners.put(wheel.name(), banner.afterBuying(wheel.prices().get(0), count, Versions.day(player.now)));
        wins.payment = new SpinRecord.Payment(asset, amount, count);
        wins.paidByUid.merge(uid, amount, Long::sum);
    }

    /** While another tap holds the lock, only an order that is already known gets its answer. */
    Object whileLocked(long uid, Tap tap) {
        Key order = keys.get(tap.orderKey());
        if (tap.orderKey() != null && erased.contains(uid)) {
            return Reason.PLAYER_ERASED;
        }
        return order == null ? Reason.SPIN_IN_PROGRESS : repeat(uid, tap, order);
    }

    private Object repeat(long uid, Tap tap, Key order) {
        if (order.uid != uid || order.purged) {
            return notTheirs(uid);
        }
        if (order.grant != null || (order.purchase != null && !order.purchase.equals(tap))) {
            return Failure.CONFLICT;
        }
        return order.resultsPurged ? Reason.KEY_PURGED : order.purchase == null ? Reason.ORDER_REVOKED : order.results;
    }

    /** The answer to a key that is used, and of which this player's history has no entry. */
    private Object notTheirs(long uid) {
        return withPurgedKeys.contains(uid) ? Reason.KEY_PURGED : Failure.CONFLICT;
    }

    /** If there is none, the player's cycle has begun. */
    private Reason refusal(ModelPlayer player, Tap tap) {
        CampaignState state = versions.state(player.now);
        Campaign version = versions.at(player.now);
        if (state != CampaignState.OPEN) {
            return state == CampaignState.PAUSED ? Reason.CAMPAIGN_PAUSED : Reason.CAMPAIGN_CLOSED;
        }
        if (player.complete()) {
            return Reason.CYCLE_COMPLETE;
        }
        if (tap.count() == 0 && (player.playing() || !version.hasChest())) {
            return Reason.CHEST_ALREADY_OPENED;
        }
        if (tap.count() > 0 && !player.playing() && version.hasChest()) {
            return Reason.CHEST_NOT_OPENED;
        }
        player.begin(versions);
        if (tap.count() == 0) {
            return null;
        }
        Wheel wheel = player.wheel(version, tap.wheel());
        if (wheel == null) {
            return Reason.UNKNOWN_WHEEL;
        }
        if ((wheel.startsAt() != null && player.now.isBefore(wheel.startsAt()))
                || (wheel.endsAt() != null && !player.now.isBefore(wheel.endsAt()))) {
            return Reason.WHEEL_CLOSED;
        }
        if (wins.album(player, wheel).mayRunOutWithin(tap.orderKey() == null ? 1 : tap.count())) {
            return Reason.ALL_OWNED;
        }
        // A box that is a stage has another stage behind it here, into which the call goes on.
        if (!tap.wheel().isEmpty() && player.spinsLeft(wheel) < (tap.orderKey() == null ? 1 : tap.count())) {
            return Reason.BOX_EMPTY;
        }
        return tap.orderKey() == null && player.available() < tap.count() ? Reason.NO_SPINS : null;
    }

    Verdict choose(long uid, Instant clock, String name, String prizeId) {
        ModelPlayer player = player(uid, clock);
        if (erased.contains(uid) || versions.state(player.now) == CampaignState.ENDED) {
            return Verdict.unchanged(erased.contains(uid) ? Reason.PLAYER_ERASED : Reason.CAMPAIGN_CLOSED);
        }
        Campaign version = versions.at(player.now);
        // The choice is for the wheel of the next spin, and begins no cycle.
        ModelPlayer spinning = player(uid, clock);
        spinning.begin(versions);
        Wheel wheel = spinning.wheel(version, name);
        if (wheel == null) {
            return Verdict.unchanged(Reason.UNKNOWN_WHEEL);
        }
        Pity rule = new ModelOdds(version, wheel, player, prize -> true)
                .rules().stream()
                        .filter(each ->
                                each.isChosenByPlayer() && each.featured().contains(prizeId))
                        .filter(each -> !new ModelAlbum(wheel, player, wins.owned).has(wheel.prize(prizeId)))
                        .findFirst()
                        .orElse(null);
        if (rule == null || player.featured(rule).chosen().equals(prizeId)) {
            return Verdict.unchanged(rule == null ? Reason.UNKNOWN_CHOICE : false);
        }
        player.featuredByRule.put(rule.name(), player.featured(rule).choosing(rule, prizeId));
        return writing(uid, player, () -> true);
    }

    Verdict grant(long uid, Instant clock, Grant grant) {
        Key key = keys.getOrDefault(grant.key(), new Key(uid));
        ModelPlayer player = player(uid, clock);
        if (erased.contains(uid)) {
            return Verdict.unchanged(Reason.PLAYER_ERASED);
        }
        if (key.uid != uid || key.purged) {
            return Verdict.unchanged(notTheirs(uid));
        }
        if (key.purchase != null || (key.grant != null && !key.grant.reason("").equals(grant.reason("")))) {
            return Verdict.unchanged(Failure.CONFLICT);
        }
        if (key.revocation != null) {
            return Verdict.unchanged(GrantOutcome.REVOKED);
        }
        if (key.grant != null) {
            return Verdict.unchanged(key.capped ? GrantOutcome.CAPPED : GrantOutcome.REPLAYED);
        }
        if (versions.state(player.now) == CampaignState.ENDED) {
            return Verdict.unchanged(Reason.CAMPAIGN_CLOSED);
        }
        return writing(uid, player, () -> {
            keys.put(grant.key(), key);
            key.grant = grant;
            key.capped = !grant.isKept() && grant.reason().equals(Versions.CAPPED_REASON) && !takeInvite(player);
            if (key.capped) {
                return GrantOutcome.CAPPED;
            }
            player.add(
                    grant.isKept() ? Kind.KEPT : player.playing() ? Kind.CYCLE : Kind.WAITING,
                    grant.key(),
                    grant.spins());
            return GrantOutcome.APPLIED;
        });
    }

    private boolean takeInvite(ModelPlayer player) {
        int cap = versions.at(player.now).grantCaps().get(Versions.CAPPED_REASON);
        if ((player.playing() ? player.invitesThisCycle : player.invitesNextCycle) >= cap) {
            return false;
        }
        if (player.playing()) {
            player.invitesThisCycle++;
        } else {
            player.invitesNextCycle++;
        }
        return true;
    }

    Verdict revoke(long uid, Instant clock, String name) {
        Key key = keys.getOrDefault(name, new Key(uid));
        ModelPlayer player = player(uid, clock);
        boolean hasNoEntry = key.uid != uid || key.purged;
        if (erased.contains(uid) || (hasNoEntry && withPurgedKeys.contains(uid))) {
            Revocation nothing = new Revocation(0, 0);
            boolean gaveNothing =
                    (erased.contains(key.uid) || key.lostAnEntry) && (key.capped || nothing.equals(key.revocation));
            return Verdict.unchanged(gaveNothing || !keys.containsKey(name) ? nothing : Reason.KEY_PURGED);
        }
        if (hasNoEntry) {
            return Verdict.unchanged(Failure.CONFLICT);
        }
        if (key.revocation != null) {
            return Verdict.unchanged(key.revocation);
        }
        return writing(uid, player, () -> {
            int before = player.spins.size();
            player.spins.removeIf(spin -> spin.key().equals(name));
            int taken = before - player.spins.size();
            revoked += taken;
            key.revocation = new Revocation(
                    taken,
                    key.purchase != null
                            ? key.purchase.count() - taken
                            : key.grant == null || key.capped ? 0 : key.grant.spins() - taken);
            keys.put(name, key);
            return key.revocation;
        });
    }

    Verdict importPlayer(long uid, Instant clock, PlayerImport data) {
        ModelPlayer player = player(uid, clock);
        if (erased.contains(uid)) {
            return Verdict.unchanged(Reason.PLAYER_ERASED);
        }
        if (data.equals(player.imported)) {
            return Verdict.unchanged(false);
        }
        if (player.imported != null || player.cycleId != 0) {
            return Verdict.unchanged(Failure.CONFLICT);
        }
        return writing(uid, player, () -> {
            player.imported = data;
            player.add(Kind.KEPT, "", data.keptSpins());
            if (data.allowance() != null && versions.at(player.now).refill().isPresent()) {
                player.refill = ModelRefill.imported(versions.at(player.now), data.allowance());
                player.lapse(versions);
            } else if (data.allowance() != null
                    && Versions.day(data.allowance().receivedAt()).equals(Versions.day(player.now))) {
                player.allow(data.allowance().left());
            }
            if (data.cycle() != null) {
                importCycle(player, data.cycle());
            }
            repairs.takeOver(player, data.counts());
            return true;
        });
    }

    private void importCycle(ModelPlayer player, PlayerImport.OpenedCycle cycle) {
        Campaign version = versions.at(player.now);
        Instant end = versions.cycleEnd(version, cycle.openedAt());
        player.cycleId = versions.followsCalendar()
                ? versions.calendarId(cycle.openedAt())
                : versions.hasCycle() ? cycle.cycleId() : 1;
        if (player.now.isBefore(end)) {
            player.open(player.cycleId, new Round(end, version.target().orElseThrow()), cycle.myAmount());
            player.add(Kind.CYCLE, "", player.playing() ? cycle.spins() : 0);
        }
    }

    /** Gives true, or a conflict. */
    Object erase(long uid) {
        if (wallet.owes(uid)) {
            return Failure.CONFLICT;
        }
        erased.add(uid);
        players.remove(uid);
        wins.records(uid).clear();
        return true;
    }

    /** Takes from the engine where a purge has cut, and checks that it took all that it should and no more. */
    void purged(PlayerExport left, Instant before) {
        long uid = left.state().uid();
        long cut = left.state().purgedSequence();
        assertThat(unpurged(uid))
                .filteredOn(record -> record.sequence() <= cut)
                .as("purged records")
                .allMatch(record -> record.at().isBefore(before) && !wallet.owes(uid, record.sequence()));
        purgedSequences.put(uid, cut);
        if (repairs.purged(left)) {
            withPurgedKeys.add(uid);
        }
        assertThat(left.records()).isEqualTo(unpurged(uid));
        assertThat(left.records())
                .as("old records with nothing unpaid")
                .filteredOn(record -> !wallet.owes(uid))
                // A refund has the time of the node that made it, which may lie ahead of the player's later steps.
                .filteredOn(record -> left.ledger().stream()
                        .noneMatch(entry -> entry.kind() == LedgerEntry.Kind.REFUND
                                && entry.sequence() < record.sequence()
                                && !entry.at().isBefore(before)))
                .noneMatch(record -> record.at().isBefore(before));

        keys.forEach((name, key) -> {
            if (key.uid != uid) {
                return;
            }
            List<LedgerEntry.Kind> stored = left.ledger().stream()
                    .filter(entry -> entry.key().equals(name) && entry.kind() != LedgerEntry.Kind.REFUND)
                    .map(LedgerEntry::kind)
                    .toList();
            key.purged = stored.isEmpty();
            key.resultsPurged |= key.results != null
                    && left.records().stream()
                            .noneMatch(record ->
                                    record.spinId().equals(key.results.get(0).spinId()));
            if (key.purged
                    || (stored.equals(List.of(LedgerEntry.Kind.REVOKE))
                            && (key.grant != null || key.purchase != null))) {
                assertThat(players.get(uid).spins)
                        .as("spins of a purged key")
                        .noneMatch(spin -> spin.key().equals(name));
                withPurgedKeys.add(uid);
                key.lostAnEntry = true;
                key.resultsPurged |= key.grant != null && !key.capped;
                key.grant = null;
                key.purchase = null;
            }
        });
    }

    List<SpinRecord> unpurged(long uid) {
        return wins.records(uid).stream()
                .filter(record -> record.sequence() > purgedSequences.getOrDefault(uid, 0L))
                .toList();
    }

    ModelPlayer player(long uid, Instant clock) {
        return players.getOrDefault(uid, new ModelPlayer()).at(clock, versions);
    }

    Verdict writing(long uid, ModelPlayer player, Supplier<Object> change) {
        return new Verdict(true, () -> {
            players.put(uid, player);
            return change.get();
        });
    }
}
