package dev.luckyreward;

import dev.luckyreward.campaign.Target;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a player stands now.
 *
 * @param cycleId the current period of a calendar cycle; else the player's latest cycle, and 0 before the first
 * @param chestOpened whether a cycle is running
 * @param cycleComplete whether it has reached its target
 * @param spinAvailable the sum of daily, cycle and kept spins
 * @param dailySpins what is left of today's allowance
 * @param cycleSpins spins that lapse with the cycle
 * @param keptSpins spins that never lapse
 * @param waitingSpins granted spins that come with the next chest
 * @param myAmount the progress in the running cycle
 * @param target the running cycle's target, or else the next one's; null if there is none
 * @param cycleEndsAt when the cycle ends, or the campaign if sooner; null before a per-player cycle opens
 * @param nextDailyReset when the allowance is renewed; null if there is none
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
        CampaignState campaignState) {}
