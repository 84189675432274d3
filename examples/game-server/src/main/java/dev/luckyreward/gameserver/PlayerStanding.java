package dev.luckyreward.gameserver;

import dev.luckyreward.CampaignState;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Odds;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What support needs to know of a player.
 *
 * @param status null if the player was erased
 * @param blockedBy every refusal that stands between the player and a spin, starting with the one that a spin would get
 */
record PlayerStanding(
        String uid,
        boolean hasHistory,
        @Nullable PlayerStatus status,
        List<Odds.PityCount> pity,
        List<Reason> blockedBy) {

    static PlayerStanding of(SpinEngine engine, long uid) {
        PlayerStatus status;
        try {
            status = engine.status(uid);
        } catch (SpinRejectedException e) {
            if (e.reason() != Reason.PLAYER_ERASED) {
                throw e;
            }
            return new PlayerStanding(Long.toString(uid), false, null, List.of(), List.of(e.reason()));
        }
        List<Odds> wheels = engine.operator().campaign().wheels().stream()
                .map(wheel -> wheel.stageStart().isPresent() ? "" : wheel.name())
                .distinct()
                .map(name -> (name.isEmpty() ? engine : engine.wheel(name)).odds(uid))
                .toList();
        return new PlayerStanding(
                Long.toString(uid),
                !engine.operator().timeline(uid, 1).isEmpty(),
                status,
                wheels.stream().flatMap(odds -> odds.pity().stream()).distinct().toList(),
                blockedBy(status, wheels));
    }

    private static List<Reason> blockedBy(PlayerStatus status, List<Odds> wheels) {
        List<Reason> reasons = new ArrayList<>();
        if (status.campaignState() != CampaignState.OPEN) {
            reasons.add(
                    status.campaignState() == CampaignState.PAUSED ? Reason.CAMPAIGN_PAUSED : Reason.CAMPAIGN_CLOSED);
        }
        if (status.cycleComplete()) {
            reasons.add(Reason.CYCLE_COMPLETE);
        } else if (!status.chestOpened()) {
            reasons.add(Reason.CHEST_NOT_OPENED);
        }
        if (wheels.stream()
                .flatMap(odds -> odds.prizes().stream())
                .allMatch(line -> line.chance().equals(Chance.NEVER))) {
            reasons.add(Reason.BOX_EMPTY);
        }
        if (status.spinAvailable() == 0) {
            reasons.add(Reason.NO_SPINS);
        }
        return reasons;
    }
}
