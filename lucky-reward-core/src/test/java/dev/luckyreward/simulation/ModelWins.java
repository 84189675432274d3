package dev.luckyreward.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.result.SpinWin;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.simulation.ModelPlayer.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The model's part of a draw: given the prize that was rolled, all that must follow from it. */
final class ModelWins {

    final Map<Availability, Long> byAvailability = new TreeMap<>();
    long spent;

    /** That of the call whose draws are being checked. */
    String orderKey;

    /** What the next record must say that its order cost, or null. */
    SpinRecord.Payment payment;

    final Map<Long, Long> paidByUid = new HashMap<>();

    /** What the host says that the player of this step owns. */
    Set<String> owned = Set.of();

    private final List<SpinRecord> everWon = new ArrayList<>();
    private final Map<Long, List<SpinRecord>> records = new HashMap<>();
    private final Map<String, List<LocalDate>> stockedWins = new HashMap<>();
    private final Map<String, List<LocalDate>> returnedWins = new HashMap<>();
    private final Versions versions;
    private final Wallet wallet;

    ModelWins(Versions versions, Wallet wallet) {
        this.versions = versions;
        this.wallet = wallet;
    }

    /** The player's records that have been checked, oldest first. */
    Map<String, Long> byPrizeSince(Instant from) {
        return everWon.stream()
                .filter(record -> !record.at().isBefore(from))
                .collect(Collectors.groupingBy(SpinRecord::prizeId, Collectors.counting()));
    }

    List<SpinRecord> records(long uid) {
        return records.computeIfAbsent(uid, absent -> new ArrayList<>());
    }

    SpinResult draw(long uid, ModelPlayer player, Wheel wheel, PaidWith paidWith, Iterator<SpinRecord> stored) {
        assertThat(stored).as("a record for each draw").hasNext();
        SpinRecord record = stored.next();
        Campaign version = versions.at(player.now);
        player.allowanceDay = Versions.day(player.now);
        boolean chest = paidWith == PaidWith.CHEST;
        Prize given = given(player, wheel, record.draw());
        Reward won = settled(
                record.draw().availability() == Availability.CONVERTED ? given.convertTo() : given.reward(),
                record.reward());
        if (!chest) {
            player.spinsMade++;
        }
        List<Milestone> reached = version.milestones().stream()
                .filter(milestone -> !chest
                        && (milestone.repeats()
                                ? player.spinsMade % milestone.spin() == 0
                                : player.spinsMade >= milestone.spin() && !player.milestonePaid))
                .toList();
        // Each version has at most one that comes once, and its reward makes it the same one wherever it moves.
        player.milestonePaid |= reached.stream().anyMatch(milestone -> !milestone.repeats());
        if (!chest) {
            reached = Stream.concat(reached.stream(), player.banner(wheel).earnedByNextSpin(wheel).stream())
                    .toList();
            player.banners.put(wheel.name(), player.banner(wheel).afterSpin(wheel));
        }
        assertThat(record.draw().milestoneReward() == null).isEqualTo(reached.isEmpty());
        Reward milestones = reached.isEmpty()
                ? null
                : settled(
                        Reward.bundle(reached.stream().map(Milestone::reward).toList()),
                        record.draw().milestoneReward());
        Kind spinsWon = paidWith == PaidWith.KEPT || paidWith == PaidWith.BOUGHT ? Kind.KEPT : Kind.CYCLE;
        give(player, record, Payout.Cause.PRIZE, won, spinsWon);
        give(player, record, Payout.Cause.MILESTONE, milestones, spinsWon);
        player.complete = player.myAmount >= player.round.target().amount();
        Reward target = player.complete ? player.round.target().reward() : null;
        give(player, record, Payout.Cause.TARGET, target, spinsWon);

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
                        record.rollover(),
                        record.payoutKeys(),
                        paidWith == PaidWith.BOUGHT ? orderKey : "",
                        payment));
        payment = null;
        wallet.recordedKeys.addAll(record.payoutKeys());
        records(uid).add(record);
        everWon.add(record);
        spent += chest ? 0 : 1;
        return new SpinWin(
                record.spinId(),
                record.draw().version(),
                wheel.name(),
                given.id(),
                won,
                record.draw().availability() == Availability.CONVERTED,
                record.payoutKeys(),
                player.available(),
                player.myAmount,
                player.cycleId,
                target,
                milestones,
                false);
    }

    /** The chance of receiving each prize, directly or as a fallback. */
    Map<String, Chance> odds(ModelPlayer player, Wheel wheel) {
        Map<String, Chance> odds = new HashMap<>();
        chances(player, album(player, wheel).left())
                .picks()
                .forEach((id, chance) -> odds.merge(
                        winnable(wheel.prize(id), player) ? id : wheel.prize(id).fallback(), chance, Chance::plus));
        return odds;
    }

    ModelAlbum album(ModelPlayer player, Wheel wheel) {
        return new ModelAlbum(wheel, player, owned);
    }

    /** The win stays among the days, since a day's stock does not reopen for a node whose clock lags. */
    void returnStock(SpinRecord record) {
        returnedDays(record.prizeId()).add(Versions.day(record.at()));
    }

    int stockTaken(String prizeId) {
        return stockedWins.getOrDefault(prizeId, List.of()).size()
                - returnedDays(prizeId).size();
    }

    private List<LocalDate> returnedDays(String prizeId) {
        return returnedWins.computeIfAbsent(prizeId, id -> new ArrayList<>());
    }

    private ModelOdds chances(ModelPlayer player, Wheel wheel) {
        return new ModelOdds(versions.at(player.now), wheel, player, prize -> winnable(prize, player));
    }

    private boolean winnable(Prize prize, ModelPlayer player) {
        return availability(prize, player) == Availability.AVAILABLE;
    }

    private void give(ModelPlayer player, SpinRecord record, Payout.Cause cause, Reward reward, Kind spinsWon) {
        for (Reward part : reward == null ? List.<Reward>of() : reward.parts()) {
            switch (part.kind()) {
                case PROGRESS -> player.myAmount += part.amount();
                case SPINS -> player.add(spinsWon, "", part.amount());
                default -> wallet.owe(record, cause, part);
            }
        }
    }

    /** The reward that was won, having checked that it is the one offered with an amount from each range. */
    private static Reward settled(Reward offered, Reward won) {
        assertThat(won.parts()).zipSatisfy(offered.parts(), (part, range) -> {
            assertThat(part.amount()).isBetween(range.min(), range.max());
            assertThat(part).isEqualTo(range.withAmount(part.amount()));
        });
        return won;
    }

    private Prize given(ModelPlayer player, Wheel wheel, Draw draw) {
        ModelOdds odds = chances(player, wheel);
        List<Pity> rules = odds.rules();
        assertThat(chances(player, album(player, wheel).left()).picks())
                .as("the prizes that had a chance")
                .containsKey(draw.drawnPrizeId());
        Prize drawn = wheel.prize(draw.drawnPrizeId());
        Availability availability =
                ModelAlbum.converts(drawn, player) ? Availability.CONVERTED : availability(drawn, player);
        Prize given = winnable(drawn, player) ? drawn : wheel.prize(drawn.fallback());
        assertThat(draw)
                .extracting(Draw::version, Draw::wheel, Draw::misses, Draw::availability, Draw::prizeId)
                .containsExactly(
                        odds.version().version(),
                        wheel.name(),
                        rules.isEmpty() ? 0L : player.misses(rules.get(0)),
                        availability,
                        given.id());

        List<Pity> running = odds.running();
        List<String> winners = running.stream()
                .filter(rule -> odds.covers(rule, given))
                .map(Pity::name)
                .toList();
        for (Pity rule : running) {
            boolean won = winners.contains(rule.name());
            boolean reset = !Collections.disjoint(rule.resetBy(), winners);
            (rule.countsWithinCall() ? player.missesInCall : player.missesByRule)
                    .put(rule.name(), won || reset ? 0 : player.misses(rule) + 1);
            player.featuredByRule.put(rule.name(), player.featured(rule).after(rule, given.id(), won));
        }
        if (wheel.isBox()) {
            player.boxes.put(wheel.name(), player.box(wheel).without(given, wheel, player.cycleId));
        }
        player.wins.add(new ModelPlayer.Win(given.id(), Versions.day(player.now), player.cycleId));
        if (given.stocked()) {
            winDays(given).add(Versions.day(player.now));
        }
        byAvailability.merge(availability, 1L, Long::sum);
        return given;
    }

    /** Every win counts towards a limit, whichever version it came under. */
    private Availability availability(Prize prize, ModelPlayer player) {
        if (reached(prize.capPerPlayer(), player, prize, "ever", win -> true)
                || reached(
                        prize.capPerDay(),
                        player,
                        prize,
                        Versions.day(player.now),
                        win -> win.day().equals(Versions.day(player.now)))
                || reached(
                        prize.capPerCycle(), player, prize, player.cycleId, win -> win.cycleId() == player.cycleId)) {
            return Availability.CAPPED;
        }
        List<LocalDate> days = winDays(prize);
        LocalDate today = Versions.day(player.now);
        // A day's stock closes once any node has sold from a later day's.
        boolean dayGone = prize.stockPerDay() != null
                && (Collections.frequency(days, today) - Collections.frequency(returnedDays(prize.id()), today)
                                >= released(prize, player.now)
                        || days.stream().anyMatch(today::isBefore));
        return dayGone || (prize.stock() != null && stockTaken(prize.id()) >= prize.stock())
                ? Availability.SOLD_OUT
                : Availability.AVAILABLE;
    }

    private List<LocalDate> winDays(Prize prize) {
        return stockedWins.computeIfAbsent(prize.id(), id -> new ArrayList<>());
    }

    private static boolean reached(
            Long cap, ModelPlayer player, Prize prize, Object period, Predicate<ModelPlayer.Win> counts) {
        return cap != null
                && player.wins.stream()
                                        .filter(win -> win.prizeId().equals(prize.id()))
                                        .filter(counts)
                                        .count()
                                + player.winsAdded.getOrDefault(List.of(prize.id(), period), 0L)
                        >= cap;
    }

    /** The first comes at the reset, and another after each equal part of the day. */
    private static long released(Prize prize, Instant now) {
        Instant start = Versions.startOf(Versions.day(now));
        Duration length =
                Duration.between(start, Versions.startOf(Versions.day(now).plusDays(1)));
        return LongStream.range(0, prize.stockPerDay())
                .filter(index -> !prize.hasEvenRelease()
                        || !start.plus(length.multipliedBy(index).dividedBy(prize.stockPerDay()))
                                .isAfter(now))
                .count();
    }
}
