package dev.luckyreward;

import dev.luckyreward.campaign.Target;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a player stands now.
 *
 * @param cycleId the current period of a calendar cycle; else the player's latest cycle, and 0 before the first
 * @param chestOpened whether the player can spin without opening a chest first; always true if there is no chest
 * @param cycleComplete whether it has reached its target
 * @param spinAvailable the sum of daily, cycle and kept spins
 * @param dailySpins the free spins left: today's allowance, or those that refill
 * @param cycleSpins spins that lapse with the cycle
 * @param keptSpins spins that never lapse
 * @param waitingSpins granted spins that come with the next chest
 * @param myAmount the progress in the running cycle
 * @param target the running cycle's target, or else the next one's; null if there is none
 * @param cycleEndsAt when the cycle ends, or the campaign if sooner; null with no cycle, or before a per-player one opens
 * @param nextDailyReset when the day ends, which renews the allowance if the campaign then runs; null if it has no days
 * @param nextRefill when the next free spin comes back; null if spins do not refill, or the player has the maximum
 * @param spinsMade the spins in this cycle, not counting the chest
 * @param stage the name of the wheel that the next spin draws from unless the host names one; empty for the unnamed wheel
 * @param campaignState whether the campaign can be played
 */
public record PlayerStatus(
        long cycleId,
        boolean chestOpened,
        boolean cycleComplete,
        long spinAvailable,
        long dailySpins,
        long cycleSpins,
        long keptSpins,
        long waitingSpins,
        long myAmount,
        @Nullable Target target,
        @Nullable Instant cycleEndsAt,
        @Nullable Instant nextDailyReset,
        @Nullable Instant nextRefill,
        long spinsMade,
        String stage,
        CampaignState campaignState) {}
