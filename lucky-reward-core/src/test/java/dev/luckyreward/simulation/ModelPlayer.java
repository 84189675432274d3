package dev.luckyreward.simulation;

import dev.luckyreward.CampaignState;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.SpinRecord.PaidWith;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Target;
import dev.luckyreward.campaign.Wheel;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A player in the model. Every spin is an object in one list, oldest first, where the library keeps counts. */
final class ModelPlayer {
    enum Kind {
        DAILY,
        CYCLE,
        KEPT,
        WAITING,
        BOUGHT
    }

    /** The key is empty unless a grant gave the spin. */
    record Spin(Kind kind, String key) {}

    record Win(String prizeId, LocalDate day, long cycleId) {}

    record Round(Instant endsAt, Target target) {}

    final List<Spin> spins = new ArrayList<>();
    final List<Win> wins = new ArrayList<>();
    final Map<String, Long> missesByRule = new HashMap<>();
    final Map<String, Long> missesInCall = new HashMap<>();
    final Map<String, ModelFeatured> featuredByRule = new HashMap<>();
    final Map<String, ModelBox> boxes = new HashMap<>();
    final Map<String, ModelBanner> banners = new HashMap<>();
    /** What operators and imports have added to the wins of a prize in a period: "ever", a day, or a cycle's id. */
    final Map<List<Object>, Long> winsAdded = new HashMap<>();

    Instant now = Instant.MIN;
    /** The last day whose allowance a draw or an import has made final. */
    LocalDate allowanceDay = LocalDate.MIN;

    Round round;
    long cycleId;
    long myAmount;
    boolean complete;
    long spinsMade;
    boolean milestonePaid;
    /** As an import or the last refilling spin that was spent left it; null before either. */
    ModelRefill refill;

    int invitesThisCycle;
    int invitesNextCycle;
    PlayerImport imported;

    /** A copy that has lived until the clock's time. A clock that lags leaves it where it was. */
    ModelPlayer at(Instant clock, Versions versions) {
        ModelPlayer later = new ModelPlayer();
        later.spins.addAll(spins);
        later.wins.addAll(wins);
        later.winsAdded.putAll(winsAdded);
        later.now = clock.isAfter(now) ? clock : now;
        later.allowanceDay = allowanceDay;
        later.round = round;
        later.complete = complete;
        later.cycleId = cycleId;
        later.myAmount = myAmount;
        later.missesByRule.putAll(missesByRule);
        later.featuredByRule.putAll(featuredByRule);
        later.boxes.putAll(boxes);
        later.banners.putAll(banners);
        later.spinsMade = spinsMade;
        later.milestonePaid = milestonePaid;
        later.refill = refill;
        later.invitesThisCycle = invitesThisCycle;
        later.invitesNextCycle = invitesNextCycle;
        later.imported = imported;
        later.lapse(versions);
        return later;
    }

    void lapse(Versions versions) {
        if (round != null && !now.isBefore(round.endsAt())) {
            round = null;
            complete = false;
            myAmount = 0;
            spins.removeIf(spin -> spin.kind() == Kind.CYCLE);
        }
        CampaignState state = versions.state(now);
        Campaign version = versions.at(now);
        if (!versions.hasCycle() && playing()) {
            round = new Round(Instant.MAX, version.target().orElseThrow());
        }
        if (version.refill().isPresent() || Versions.day(now).isAfter(allowanceDay)) {
            spins.removeIf(spin -> spin.kind() == Kind.DAILY);
            long free = version.refill().map(rule -> refillNow(versions).held()).orElse((long) versions.allowance(now));
            add(Kind.DAILY, "", state == CampaignState.ENDED || state == CampaignState.NOT_STARTED ? 0 : free);
        }
    }

    private ModelRefill refillNow(Versions versions) {
        return refill == null ? ModelRefill.ofNewPlayer(versions.at(now)) : refill.at(now, versions);
    }

    /** Begins the next cycle, unless one is running. */
    void begin(Versions versions) {
        if (round == null) {
            Campaign version = versions.at(now);
            open(
                    versions.followsCalendar() ? versions.calendarId(now) : cycleId + 1,
                    new Round(versions.cycleEnd(version, now), version.target().orElseThrow()),
                    0);
            spinsMade = 0;
            milestonePaid = false;
        }
    }

    ModelFeatured featured(Pity rule) {
        return featuredByRule.getOrDefault(rule.name(), ModelFeatured.NEW);
    }

    long misses(Pity rule) {
        return (rule.countsWithinCall() ? missesInCall : missesByRule).getOrDefault(rule.name(), 0L);
    }

    ModelBox box(Wheel wheel) {
        return boxes.getOrDefault(wheel.name(), ModelBox.FULL).in(wheel, cycleId);
    }

    ModelBanner banner(Wheel wheel) {
        return banners.getOrDefault(wheel.name(), ModelBanner.UNPLAYED).in(cycleId);
    }

    long spinsLeft(Wheel wheel) {
        return !wheel.isBox() || ModelBox.refillsItself(wheel)
                ? Long.MAX_VALUE
                : box(wheel).copies(wheel);
    }

    /** The wheel with this name, or with none the player's stage; null if the host cannot choose it. */
    Wheel wheel(Campaign version, String name) {
        if (!name.isEmpty()) {
            return version.wheels().stream()
                    .filter(wheel -> wheel.name().equals(name) && !isStage(wheel))
                    .findFirst()
                    .orElse(null);
        }
        Wheel stage = version.wheel();
        for (Wheel next :
                version.wheels().stream().skip(1).filter(ModelPlayer::isStage).toList()) {
            boolean reached =
                    next.fromAmount() != null ? myAmount >= next.fromAmount() : spinsMade >= next.afterSpins();
            // An empty box hands over to the next stage.
            stage = reached || spinsLeft(stage) == 0 ? next : stage;
        }
        return stage;
    }

    private static boolean isStage(Wheel wheel) {
        return wheel.fromAmount() != null || wheel.afterSpins() != null;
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
        complete = amount >= opened.target().amount();
        if (playing()) {
            spins.replaceAll(spin -> spin.kind() == Kind.WAITING ? new Spin(Kind.CYCLE, spin.key()) : spin);
            invitesThisCycle = invitesNextCycle;
            invitesNextCycle = 0;
        }
    }

    /** Whether spins that are left over from this round might find no next one, or a wheel of another price. */
    boolean couldWasteSpins(Campaign version, Wheel wheel) {
        Instant close = version.endsAt().orElse(Instant.MAX);
        return version.cycle().isEmpty()
                || !round.endsAt().isBefore(close)
                || (wheel.endsAt() != null && !round.endsAt().isBefore(wheel.endsAt()))
                || version.wheels().stream().map(Wheel::prices).distinct().count() > 1;
    }

    /** Whether the best prize, won each time, would reach the target before the last of these spins. */
    boolean mayCompleteEarly(Campaign version, Wheel wheel, int count) {
        return count > 1
                && version.wheels().stream()
                        .filter(each -> each.equals(wheel)
                                || (each.stageStart().isPresent()
                                        && wheel.stageStart().isPresent()))
                        .flatMap(each -> each.prizes().stream())
                        .flatMap(prize -> prize.reward().parts().stream())
                        .map(part -> part.kind() == Reward.Kind.PROGRESS ? part.max() : 0)
                        .anyMatch(step ->
                                myAmount + step * (count - 1) >= round.target().amount());
    }

    boolean complete() {
        return complete;
    }

    boolean playing() {
        return round != null && !complete();
    }

    void add(Kind kind, String key, long count) {
        spins.addAll(Collections.nCopies((int) count, new Spin(kind, key)));
    }

    /** Spends the oldest spin of the first kind that has one. */
    PaidWith spend(Versions versions) {
        Kind kind = Stream.of(Kind.BOUGHT, Kind.DAILY, Kind.CYCLE, Kind.KEPT)
                .filter(held -> count(held) > 0)
                .findFirst()
                .orElseThrow();
        spins.remove(
                spins.stream().filter(spin -> spin.kind() == kind).findFirst().orElseThrow());
        if (kind == Kind.DAILY && versions.at(now).refill().isPresent()) {
            refill = refillNow(versions).spend(now);
        }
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
        if (!version.hasChest() && round == null) {
            spins.replaceAll(spin -> spin.kind() == Kind.WAITING ? new Spin(Kind.CYCLE, spin.key()) : spin);
        }
        Instant end = round != null && versions.hasCycle()
                ? round.endsAt()
                : versions.followsCalendar() ? versions.cycleEnd(version, now) : null;
        ModelPlayer next = at(now, versions);
        next.begin(versions);
        return new PlayerStatus(
                versions.followsCalendar() ? versions.calendarId(now) : cycleId,
                round != null || !version.hasChest(),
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
                versions.state(now) == CampaignState.ENDED || refill == null
                        ? null
                        : refillNow(versions).next(),
                round == null ? 0 : spinsMade,
                next.wheel(version, "").name(),
                versions.state(now));
    }
}
