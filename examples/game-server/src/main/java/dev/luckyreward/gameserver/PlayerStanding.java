package dev.luckyreward.gameserver;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.Operator;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Odds;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What support needs to know of a player.
 *
 * @param status null if the player was erased
 * @param blockedBy the refusals that spins would get now; empty if some wheel can be spun
 * @param moreSpinsAt when the next free spin comes, or null if none will or it could not be used
 */
record PlayerStanding(
        String uid,
        @Nullable String textId,
        boolean hasHistory,
        @Nullable PlayerStatus status,
        List<Odds.PityCount> pity,
        Map<String, Long> counts,
        List<Reason> blockedBy,
        List<WheelStanding> wheels,
        @Nullable Instant moreSpinsAt) {

    /** The wheel's name is empty for the player's stage, and the refusal is null if a spin would go through. */
    record WheelStanding(String wheel, @Nullable Reason refusal, boolean canBuy) {
        static WheelStanding of(SpinEngine engine, long uid, String name) {
            Reason refusal = engine.operator().refusal(uid, name).orElse(null);
            return new WheelStanding(
                    name,
                    refusal,
                    refusal == Reason.NO_SPINS
                            && !on(engine, name).quote(uid, 1).amounts().isEmpty());
        }
    }

    static PlayerStanding of(LuckyReward events, SpinEngine engine, long uid) {
        Operator operator = engine.operator();
        Campaign campaign = operator.campaign();
        List<WheelStanding> wheels = campaign.wheels().stream()
                .map(wheel -> wheel.stageStart().isPresent() ? "" : wheel.name())
                .distinct()
                .map(name -> WheelStanding.of(engine, uid, name))
                .toList();
        List<Reason> refusals = wheels.stream()
                .flatMap(wheel -> Stream.ofNullable(wheel.refusal()))
                .toList();
        List<Reason> blockedBy = refusals.size() < wheels.size()
                ? List.of()
                : refusals.stream().distinct().toList();
        if (blockedBy.contains(Reason.PLAYER_ERASED)) {
            return new PlayerStanding(
                    Long.toString(uid), null, false, null, List.of(), Map.of(), blockedBy, wheels, null);
        }
        PlayerStatus status = engine.status(uid);
        return new PlayerStanding(
                Long.toString(uid),
                events.textId(uid).orElse(null),
                !operator.timeline(uid, 1).isEmpty(),
                status,
                wheels.stream()
                        .flatMap(it -> on(engine, it.wheel()).odds(uid).pity().stream())
                        .distinct()
                        .toList(),
                operator.counts(uid),
                blockedBy,
                wheels,
                blockedBy.isEmpty() || blockedBy.contains(Reason.NO_SPINS) ? moreSpinsAt(campaign, status) : null);
    }

    private static SpinEngine on(SpinEngine engine, String wheel) {
        return wheel.isEmpty() ? engine : engine.wheel(wheel);
    }

    private static @Nullable Instant moreSpinsAt(Campaign campaign, PlayerStatus status) {
        Instant next = campaign.dailySpins() > 0 ? status.nextDailyReset() : status.nextRefill();
        return next != null && campaign.endsAt().map(next::isBefore).orElse(true) ? next : null;
    }
}
