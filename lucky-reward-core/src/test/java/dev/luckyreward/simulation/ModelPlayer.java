package dev.luckyreward.simulation;

import dev.luckyreward.CampaignState;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Target;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** A player in the model. Every spin is an object in one list, oldest first, where the library keeps counts. */
final class ModelPlayer {
    enum Kind {
        DAILY,
        CYCLE,
        KEPT,
        WAITING
    }

    /** The key is empty unless a grant gave the spin. */
    record Spin(Kind kind, String key) {}

    record Round(Instant endsAt, Target target) {}

    final List<Spin> spins = new ArrayList<>();
    final List<String> wins = new ArrayList<>();
    Instant now = Instant.MIN;
    /** The last day whose allowance a draw or an import has made final. */
    LocalDate allowanceDay = LocalDate.MIN;

    Round round;
    long cycleId;
    long myAmount;
    long misses;
    int invitesThisCycle;
    int invitesNextCycle;
    PlayerImport imported;

    /** A copy that has lived until the clock's time. A clock that lags leaves it where it was. */
    ModelPlayer at(Instant clock, Versions versions) {
        ModelPlayer later = new ModelPlayer();
        later.spins.addAll(spins);
        later.wins.addAll(wins);
        later.now = clock.isAfter(now) ? clock : now;
        later.allowanceDay = allowanceDay;
        later.round = round;
        later.cycleId = cycleId;
        later.myAmount = myAmount;
        later.misses = misses;
        later.invitesThisCycle = invitesThisCycle;
        later.invitesNextCycle = invitesNextCycle;
        later.imported = imported;
        later.lapse(versions);
        return later;
    }

    private void lapse(Versions versions) {
        if (round != null && !now.isBefore(round.endsAt())) {
            round = null;
            myAmount = 0;
            spins.removeIf(spin -> spin.kind() == Kind.CYCLE);
        }
        CampaignState state = versions.state(now);
        if (Versions.day(now).isAfter(allowanceDay)) {
            spins.removeIf(spin -> spin.kind() == Kind.DAILY);
            add(
                    Kind.DAILY,
                    "",
                    state == CampaignState.ENDED || state == CampaignState.NOT_STARTED
                            ? 0
                            : versions.at(now).dailySpins());
        }
    }

    void allow(long count) {
        allowanceDay = Versions.day(now);
        spins.removeIf(spin -> spin.kind() == Kind.DAILY);
        add(Kind.DAILY, "", count);
    }

    void open(long id, Round opened, long amount) {
        cycleId = id;
        round = opened;
        myAmount = amount;
        if (playing()) {
            spins.replaceAll(spin -> spin.kind() == Kind.WAITING ? new Spin(Kind.CYCLE, spin.key()) : spin);
            invitesThisCycle = invitesNextCycle;
            invitesNextCycle = 0;
        }
    }

    boolean complete() {
        return round != null && myAmount >= round.target().amount();
    }

    boolean playing() {
        return round != null && !complete();
    }

    void add(Kind kind, String key, long count) {
        spins.addAll(Collections.nCopies((int) count, new Spin(kind, key)));
    }

    /** Spends the oldest spin of the first kind that has one. */
    PaidWith spend() {
        Kind kind = Stream.of(Kind.DAILY, Kind.CYCLE, Kind.KEPT)
                .filter(held -> count(held) > 0)
                .findFirst()
                .orElseThrow();
        spins.remove(
                spins.stream().filter(spin -> spin.kind() == kind).findFirst().orElseThrow());
        return PaidWith.valueOf(kind.name());
    }

    long count(Kind kind) {
        return spins.stream().filter(spin -> spin.kind() == kind).count();
    }

    long available() {
        return spins.size() - count(Kind.WAITING);
    }

    PlayerStatus status(Versions versions) {
        if (versions.state(now) == CampaignState.ENDED) {
            spins.removeIf(spin -> spin.kind() != Kind.KEPT);
        }
        Campaign version = versions.at(now);
        Instant end =
                round != null ? round.endsAt() : versions.followsCalendar() ? versions.cycleEnd(version, now) : null;
        return new PlayerStatus(
                versions.followsCalendar() ? versions.calendarId(now) : cycleId,
                round != null,
                complete(),
                available(),
                count(Kind.DAILY),
                count(Kind.CYCLE),
                count(Kind.KEPT),
                count(Kind.WAITING),
                myAmount,
                round != null ? round.target() : version.target().orElseThrow(),
                end == null
                        ? null
                        : Collections.min(List.of(end, version.endsAt().orElse(Instant.MAX))),
                Versions.startOf(Versions.day(now).plusDays(1)),
                versions.state(now));
    }
}
