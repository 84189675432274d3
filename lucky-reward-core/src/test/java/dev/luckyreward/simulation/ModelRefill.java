package dev.luckyreward.simulation;

import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.SpinRefill;
import java.time.Duration;
import java.time.Instant;

/**
 * The refilling spins of a player who has spent one or was imported with some, moved on one arrival and one version at a time.
 *
 * @param next when the next spins come; null while the player has the maximum or more
 */
record ModelRefill(int version, SpinRefill rule, long held, Instant next) {
    static ModelRefill ofNewPlayer(Campaign version) {
        SpinRefill rule = version.refill().orElseThrow();
        return new ModelRefill(version.version(), rule, rule.max(), null);
    }

    static ModelRefill imported(Campaign version, PlayerImport.Allowance spins) {
        SpinRefill rule = version.refill().orElseThrow();
        Instant next = spins.left() < rule.max() ? spins.receivedAt().plus(rule.every()) : null;
        return new ModelRefill(version.version(), rule, spins.left(), next);
    }

    ModelRefill spend(Instant now) {
        return new ModelRefill(
                version, rule, held - 1, next == null && held - 1 < rule.max() ? now.plus(rule.every()) : next);
    }

    /** Time is served under the version that was in effect. */
    ModelRefill at(Instant now, Versions versions) {
        ModelRefill state = this;
        Instant served = Instant.MIN;
        for (Versions.Published later : versions.upTo(now)) {
            SpinRefill changed = later.campaign().refill().orElseThrow();
            if (later.campaign().version() > version && !changed.equals(state.rule)) {
                served = Versions.latest(served, Versions.earliest(later.start(), now));
                state = state.until(served);
                if (state.isSlowedBy(changed) && !state.next.isAfter(served.plus(Versions.LAG))) {
                    // A spin that is almost due still comes on time, and the change waits for it.
                    if (state.next.isAfter(now)) {
                        continue;
                    }
                    served = state.next;
                    state = state.until(served);
                }
                state = state.switchTo(later.campaign().version(), changed, served);
            }
        }
        return state.until(now);
    }

    private boolean isSlowedBy(SpinRefill changed) {
        return next != null
                && (changed.every().compareTo(rule.every()) > 0
                        || changed.spins() < rule.spins()
                        || changed.max() < rule.max());
    }

    private ModelRefill until(Instant time) {
        ModelRefill state = this;
        while (state.next != null && !state.next.isAfter(time)) {
            long more = Math.min(rule.max(), state.held + rule.spins());
            state = new ModelRefill(version, rule, more, more < rule.max() ? state.next.plus(rule.every()) : null);
        }
        return state;
    }

    /** The player keeps what they hold, and the part of the interval that they have waited. */
    private ModelRefill switchTo(int number, SpinRefill changed, Instant time) {
        long waited = next == null
                ? 0
                : Duration.between(next.minus(rule.every()), time).toMillis()
                        * changed.every().toMillis()
                        / rule.every().toMillis();
        Instant due = time.minusMillis(waited).plus(changed.every());
        return new ModelRefill(number, changed, held, held < changed.max() ? due : null);
    }
}
