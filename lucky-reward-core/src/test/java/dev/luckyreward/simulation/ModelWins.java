package dev.luckyreward.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.internal.result.SpinWin;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.port.StoredDraw;
import dev.luckyreward.simulation.ModelPlayer.Kind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The model's part of a draw: given the prize that was rolled, all that must follow from it. */
final class ModelWins {
    final Map<String, Long> byPrize = new TreeMap<>();
    final Map<Availability, Long> byAvailability = new TreeMap<>();
    long spent;
    private final Map<Long, List<SpinRecord>> records = new HashMap<>();
    private final Map<String, List<LocalDate>> stockedWins = new HashMap<>();
    private final Versions versions;
    private final Wallet wallet;

    ModelWins(Versions versions, Wallet wallet) {
        this.versions = versions;
        this.wallet = wallet;
    }

    /** The player's records that have been checked, oldest first. */
    List<SpinRecord> records(long uid) {
        return records.computeIfAbsent(uid, absent -> new ArrayList<>());
    }

    SpinResult draw(long uid, ModelPlayer player, PaidWith paidWith, Iterator<SpinRecord> stored) {
        assertThat(stored).as("a record for each draw").hasNext();
        SpinRecord record = stored.next();
        player.allowanceDay = Versions.day(player.now);
        boolean chest = paidWith == PaidWith.CHEST;
        Prize given = given(player, chest, record.draw());
        long amount = record.reward().amount();
        assertThat(amount).isBetween(given.reward().min(), given.reward().max());
        Reward won = given.reward().withAmount(amount);
        if (won.kind() == Reward.Kind.PROGRESS) {
            player.myAmount += amount;
        } else if (won.kind() == Reward.Kind.SPINS) {
            player.add(paidWith == PaidWith.KEPT ? Kind.KEPT : Kind.CYCLE, "", amount);
        } else if (won.kind() == Reward.Kind.ASSET) {
            wallet.owe(uid, record.sequence(), Payout.Cause.PRIZE, won);
        }
        Reward target = player.complete() ? player.round.target().reward() : null;
        if (target != null) {
            wallet.owe(uid, record.sequence(), Payout.Cause.TARGET, target);
        }
        assertThat(record.spinId()).startsWith((chest ? "auto_first:" : "manual:") + uid + ":" + player.cycleId);
        assertThat(record)
                .isEqualTo(new SpinRecord(
                        uid,
                        record.sequence(),
                        record.spinId(),
                        player.cycleId,
                        Simulation.SOURCE,
                        player.now,
                        paidWith,
                        record.draw(),
                        player.myAmount,
                        target,
                        player.spins.size(),
                        record.rollover()));
        records(uid).add(record);
        byPrize.merge(given.id(), 1L, Long::sum);
        spent += chest ? 0 : 1;
        return new SpinWin(
                record.spinId(), given.id(), won, player.available(), player.myAmount, player.cycleId, target, false);
    }

    private Prize given(ModelPlayer player, boolean chest, Draw draw) {
        Campaign version = versions.at(player.now);
        boolean wheel = !chest || !version.hasChestTable();
        List<Prize> table = (wheel ? version.wheel() : version.chest()).prizes();
        Pity pity = version.pity().orElseThrow();
        String pitied = pity.prizeIds().get(0);
        boolean winnable = wheel && availability(find(table, pitied), player) == Availability.AVAILABLE;
        boolean owed = winnable && player.misses + 1 >= pity.guaranteedAt();
        Prize drawn = find(table, owed ? pitied : draw.drawnPrizeId());
        Availability availability = availability(drawn, player);
        Prize given = availability == Availability.AVAILABLE ? drawn : find(table, drawn.fallback());
        assertThat(draw)
                .isEqualTo(new StoredDraw(
                        version.version(),
                        wheel ? player.misses : 0,
                        wheel && !winnable && player.misses + 1 >= pity.rampFrom() ? List.of(pitied) : List.of(),
                        draw.rolls(),
                        drawn.id(),
                        availability,
                        given.id(),
                        draw.reward()));
        if (wheel) {
            player.misses = given.id().equals(pitied) ? 0 : player.misses + 1;
        }
        player.wins.add(given.id());
        winDays(given).add(Versions.day(player.now));
        byAvailability.merge(availability, 1L, Long::sum);
        return given;
    }

    /** Every win counts towards a limit, whichever version it came under. */
    private Availability availability(Prize prize, ModelPlayer player) {
        if (prize.capPerPlayer() != null && Collections.frequency(player.wins, prize.id()) >= prize.capPerPlayer()) {
            return Availability.CAPPED;
        }
        List<LocalDate> days = winDays(prize);
        LocalDate today = Versions.day(player.now);
        // A day's stock closes once any node has sold from a later day's.
        boolean dayGone = prize.stockPerDay() != null
                && (Collections.frequency(days, today) >= prize.stockPerDay()
                        || days.stream().anyMatch(today::isBefore));
        return dayGone || (prize.stock() != null && days.size() >= prize.stock())
                ? Availability.SOLD_OUT
                : Availability.AVAILABLE;
    }

    private List<LocalDate> winDays(Prize prize) {
        return stockedWins.computeIfAbsent(prize.id(), id -> new ArrayList<>());
    }

    private static Prize find(List<Prize> table, String id) {
        return table.stream().filter(prize -> prize.id().equals(id)).findFirst().orElseThrow();
    }
}
