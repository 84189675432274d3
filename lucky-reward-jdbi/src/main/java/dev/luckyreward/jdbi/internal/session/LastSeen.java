package dev.luckyreward.jdbi.internal.session;

import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.Revised;
import dev.luckyreward.port.PlayerState;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the players whom this node last read or wrote, as guesses at what is stored. Each player has one slot, and
 * replaces whoever was in it.
 *
 * <p>It gives a guess only while about four in five have lately been right, which every locking read shows for free. So
 * a node whose players also spin on others makes none.
 */
public final class LastSeen {
    private static final int SLOTS = 4_093;
    /** A player with more counts is not kept, which bounds a slot to a few kilobytes. */
    private static final int MAX_COUNTS = 32;

    /** A row that proves to be up to date adds 1 to the score, and a stale one takes this off. */
    private static final int PENALTY = 4;

    private static final int SCORE_TO_GUESS = 8;
    private static final int MAX_SCORE = 16;

    private record Slot(InCampaign<Long> player, Revised<PlayerState> row) {}

    private final AtomicReferenceArray<@Nullable Slot> slots = new AtomicReferenceArray<>(SLOTS);
    private final AtomicInteger score = new AtomicInteger();

    public void remember(InCampaign<Long> player, Revised<PlayerState> row) {
        slots.set(index(player), row.value().counters().size() <= MAX_COUNTS ? new Slot(player, row) : null);
    }

    /** Remembers a row that has just been locked, and scores the guess that there was for it. */
    public void locked(InCampaign<Long> player, Revised<PlayerState> row) {
        Revised<PlayerState> guess = find(player);
        if (guess != null) {
            score(guess.revision() == row.revision());
        }
        remember(player, row);
    }

    public @Nullable Revised<PlayerState> guess(InCampaign<Long> player) {
        return score.get() >= SCORE_TO_GUESS ? find(player) : null;
    }

    /** Scores a guess that was tried, and forgets it. */
    public void tried(InCampaign<Long> player, boolean wasRight) {
        score(wasRight);
        slots.set(index(player), null);
    }

    private void score(boolean right) {
        score.updateAndGet(was -> right ? Math.min(was + 1, MAX_SCORE) : Math.max(was - PENALTY, 0));
    }

    private @Nullable Revised<PlayerState> find(InCampaign<Long> player) {
        Slot slot = slots.get(index(player));
        return slot != null && slot.player.equals(player) ? slot.row : null;
    }

    /** The remainder by a prime spreads uids that differ only in their high bits. */
    private static int index(InCampaign<Long> player) {
        return Math.floorMod(player.hashCode(), SLOTS);
    }
}
