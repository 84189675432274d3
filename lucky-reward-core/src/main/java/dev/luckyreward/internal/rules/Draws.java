package dev.luckyreward.internal.rules;

import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Draw;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version, prepared for drawing: which table a draw comes from, and the record that lets it be repeated. */
public final class Draws {
    /** The most spins in one call. */
    public static final int MAX_IN_ONE_CALL = 100;

    private final Campaign campaign;
    private final Map<String, DrawTable> wheels = new LinkedHashMap<>();
    private final NavigableMap<Long, DrawTable> stages = new TreeMap<>();
    private final @Nullable DrawTable chest;
    private final boolean stagedBySpins;

    private final Milestones milestones;
    private final Map<String, Milestones> milestonesOn = new HashMap<>();
    private final Map<String, List<Counter>> recordedOn = new HashMap<>();
    private final Set<Counter> caps;
    private volatile @Nullable DormantCounts dormant;
    private volatile @Nullable Map<String, PlayerCounts.Settable> settable;

    private Draws(Campaign campaign, List<String> milestoneIds, Function<Wheel, List<Prize>> prizes) {
        this.campaign = campaign;
        this.milestones = new Milestones(campaign, milestoneIds);
        this.stagedBySpins = campaign.wheels().stream().anyMatch(wheel -> wheel.afterSpins() != null);
        this.caps = Cap.counters(campaign);
        for (Wheel wheel : campaign.wheels()) {
            DrawTable table = new DrawTable(wheel, prizes.apply(wheel), campaign.pity(wheel));
            wheels.put(wheel.name(), table);
            Milestones earned = milestones.on(wheel);
            milestonesOn.put(wheel.name(), earned);
            recordedOn.put(
                    wheel.name(),
                    Stream.of(
                                    table.counters().stream(),
                                    Stream.ofNullable(stagedBySpins ? Counter.SPINS_MADE : null),
                                    earned.counters())
                            .flatMap(each -> each)
                            .distinct()
                            .toList());
            wheel.stageStart().ifPresent(start -> stages.put(start, table));
        }
        this.chest = campaign.chest()
                .map(table -> new DrawTable(table, prizes.apply(table), List.of()))
                .orElse(null);
    }

    public static Draws of(Campaign campaign) {
        return of(campaign, List.of());
    }

    /** A stored version, with the ids that its milestones were published under. */
    public static Draws of(Campaign campaign, List<String> milestoneIds) {
        return new Draws(campaign, milestoneIds, Wheel::prizes);
    }

    /** The version with {@linkplain DrawTable#prizes() other prizes} on each wheel and the chest, for a forecast. */
    public static Draws of(Campaign campaign, Function<Wheel, List<Prize>> prizes) {
        return new Draws(campaign, List.of(), prizes);
    }

    public Campaign campaign() {
        return campaign;
    }

    Milestones milestones() {
        return milestones;
    }

    /** Those that a spin on this wheel can earn. */
    public Milestones milestones(DrawTable table) {
        return Objects.requireNonNull(milestonesOn.get(table.wheel().name()));
    }

    /** Made on first use, since only play needs it. */
    DormantCounts dormant() {
        DormantCounts known = dormant;
        if (known == null) {
            known = new DormantCounts(this);
            dormant = known;
        }
        return known;
    }

    /** Made on first use, since only imports and repairs need it. */
    Map<String, PlayerCounts.Settable> settable() {
        Map<String, PlayerCounts.Settable> known = settable;
        if (known == null) {
            known = PlayerCounts.settable(this);
            settable = known;
        }
        return known;
    }

    /** The count of each of its caps. */
    Set<Counter> caps() {
        return caps;
    }

    public Collection<DrawTable> wheels() {
        return wheels.values();
    }

    /**
     * The stage that the player has reached; empty if the host must name a wheel. A box that is empty hands over to the
     * next stage, since a new version or a new cycle can leave a player in front of it with nothing to draw.
     */
    public Optional<DrawTable> stage(Counters counts, long myAmount) {
        DrawTable stage = null;
        for (Iterator<DrawTable> next = stagesFrom(counts, myAmount).iterator();
                next.hasNext() && (stage == null || stage.spinsLeft(counts) == 0); ) {
            stage = next.next();
        }
        return Optional.ofNullable(stage);
    }

    /** The stage that the player's spins or amount have reached, and those behind it. */
    private Collection<DrawTable> stagesFrom(Counters counts, long myAmount) {
        Long start = stages.floorKey(stagedBySpins ? counts.get(Counter.SPINS_MADE) : myAmount);
        return start == null ? List.of() : stages.tailMap(start, true).values();
    }

    /**
     * Refuses spins of which some may find nothing left to draw, on the named wheel or else on the player's stages.
     * Only the last stage can end play, and a stage by amount can be reached with any spin.
     */
    void requireLeft(int spins, String name, Counters counts, long myAmount, Set<String> owned) {
        DrawTable last = wheel(name, counts, myAmount);
        long before = 0;
        if (name.isEmpty()) {
            last = stages.lastEntry().getValue();
            for (DrawTable each : stagesFrom(counts, myAmount)) {
                long until = stagedBySpins ? stages.lastKey() - counts.get(Counter.SPINS_MADE) : 1;
                before = each.equals(last) ? before : Math.min(until, before + Math.min(each.spinsLeft(counts), spins));
            }
        }
        last.unique().mark(counts, owned::contains);
        long left = before + Math.min(last.spinsLeft(counts), spins);
        if (left < spins) {
            Reason reason = last.box() != null ? Reason.BOX_EMPTY : Reason.ALL_OWNED;
            String only =
                    last.box() != null ? "The box has only " + left + " left" : "The wheel can run out after " + left;
            throw left == 0 ? new SpinRejectedException(reason) : new SpinRejectedException(reason, only);
        }
    }

    /**
     * The table of a player's next spin.
     *
     * @param name the wheel that the host named, or empty for the player's stage
     * @throws SpinRejectedException if the host cannot name that wheel, or must name one
     */
    public DrawTable wheel(String name, Counters counts, long myAmount) {
        Optional<DrawTable> table = name.isEmpty()
                ? stage(counts, myAmount)
                : Optional.ofNullable(wheels.get(name))
                        .filter(named -> named.wheel().stageStart().isEmpty());
        return table.orElseThrow(() -> new SpinRejectedException(
                Reason.UNKNOWN_WHEEL,
                (name.isEmpty() ? "The call names no wheel" : "There is no wheel '" + name + "' to choose")
                        + "; the choice is "
                        + campaign.wheels().stream()
                                .filter(wheel -> wheel.stageStart().isEmpty())
                                .map(Wheel::name)
                                .toList()));
    }

    /** The table of the chest, which is the first stage unless the chest has its own. */
    public DrawTable chest() {
        return chest != null ? chest : wheel("", new Counters(), 0);
    }

    /** The table that a new player would draw from, or null if the call would be refused. */
    @Nullable
    DrawTable firstTable(boolean opensChest, String name) {
        return opensChest && chest != null ? chest : opensChest || name.isEmpty() ? stages.get(0L) : wheels.get(name);
    }

    /** Where the last stage begins by spins, or 0. Spins beyond it change no chance. */
    public long lastStageBySpins() {
        return stagedBySpins ? stages.lastKey() : 0;
    }

    /** Where the last stage begins by {@code myAmount}, or 0. */
    public long lastStageByAmount() {
        return stagedBySpins || stages.isEmpty() ? 0 : stages.lastKey();
    }

    /** Changes the counts to what follows a draw that gave this prize. */
    public void advance(DrawTable table, boolean isSpin, Counters counts, Prize given) {
        table.advance(counts, given);
        if (isSpin) {
            counts.increment(Counter.SPINS_MADE);
            if (WheelCounts.countsSpins(table.wheel())) {
                counts.increment(Counter.spinsOn(table.wheel()));
            }
        }
    }

    /**
     * Draws once, and advances the counts.
     *
     * @param isSpin false for the chest
     * @param take asked about the drawn prize if it is limited, or converts
     * @param dice gives a uniform number from 0 up to, but not including, its argument
     */
    public Draw draw(
            DrawTable table,
            boolean isSpin,
            Counters counts,
            List<String> passedOver,
            Function<Prize, Availability> take,
            Function<Chances, LongUnaryOperator> dice) {
        Chances chances = table.chances(counts, passedOver);
        LongUnaryOperator source = dice.apply(chances);
        List<Long> rolls = new ArrayList<>(3);
        LongUnaryOperator recorded = bound -> {
            long roll = source.applyAsLong(bound);
            rolls.add(roll);
            return roll;
        };
        Prize drawn = chances.pick(recorded);
        Availability availability =
                drawn.limited() || drawn.convertTo() != null ? take.apply(drawn) : Availability.AVAILABLE;
        Prize given = table.given(drawn, availability);
        Reward converted = availability == Availability.CONVERTED ? given.convertTo() : null;
        Reward reward = settle(converted != null ? converted : given.reward(), recorded);

        RecordedCounts before = RecordedCounts.of(counts, counters(table, isSpin), table, passedOver);
        advance(table, isSpin, counts, given);
        List<Reward> earned = new ArrayList<>(0);
        if (isSpin) {
            milestones(table).earn(counts).forEach(milestone -> earned.add(settle(milestone.reward(), recorded)));
        }
        return Draw.of(
                campaign.version(),
                table.wheel().name(),
                before.misses(),
                before.others(),
                before.passedOver(),
                rolls,
                drawn.id(),
                availability,
                given.id(),
                reward,
                earned.isEmpty() ? null : Reward.bundle(earned));
    }

    /** The counts that a draw from the table depends on, and that its record so keeps. */
    public List<Counter> counters(DrawTable table, boolean isSpin) {
        return isSpin ? Objects.requireNonNull(recordedOn.get(table.wheel().name())) : table.counters();
    }

    /** The table that a recorded draw says it came from. */
    public Optional<DrawTable> tableOf(Draw draw, boolean isSpin) {
        return Optional.ofNullable(isSpin || chest == null ? wheels.get(draw.wheel()) : chest);
    }

    /** The counts that a recorded draw says it was made with. */
    public Counters countsOf(Draw draw, DrawTable table) {
        return RecordedCounts.read(draw, table);
    }

    /** The prizes that a recorded draw says pity passed over. */
    public List<String> passedOver(Draw draw, DrawTable table) {
        return RecordedCounts.passedOver(draw, table);
    }

    /** Whether the draw came from the right stage, and its rolls and recorded counts draw exactly the same again. */
    public boolean verify(Draw draw, boolean isSpin, long myAmountBefore) {
        DrawTable table = tableOf(draw, isSpin).orElse(null);
        if (table == null) {
            return false;
        }
        Counters counts = countsOf(draw, table);
        boolean rightStage = table.equals(chest)
                || (isSpin && table.wheel().stageStart().isEmpty())
                || stagesFrom(counts, myAmountBefore).stream()
                        // The record does not say whether a box before its stage was empty; reconciliation checks that.
                        .dropWhile(stage -> !stage.equals(table) && stage.spinsLeft(counts) != Long.MAX_VALUE)
                        .findFirst()
                        .equals(Optional.of(table));
        Iterator<Long> rolls = draw.rolls().iterator();
        // A roll that is missing or out of range comes back as another one, so the two draws differ.
        LongUnaryOperator dice = bound -> rolls.hasNext() ? Math.floorMod(rolls.next(), bound) : 0;
        if (!rightStage || table.spinsLeft(counts) == 0) {
            return false;
        }
        Counters before = counts.copy();
        Draw again =
                draw(table, isSpin, counts, passedOver(draw, table), prize -> draw.availability(), chances -> dice);
        // The same counts can be written in more than one way.
        return countsOf(again, table).equals(before)
                && again.equals(Draw.of(
                        draw.version(),
                        draw.wheel(),
                        draw.misses(),
                        again.counts(),
                        again.passedOver(),
                        draw.rolls(),
                        draw.drawnPrizeId(),
                        draw.availability(),
                        draw.prizeId(),
                        draw.reward(),
                        draw.milestoneReward()));
    }

    /** The exact chance of each prize on a {@link #draw} with these counts. */
    public Odds odds(DrawTable table, Counters counts, Function<Prize, Availability> limits) {
        return DrawOdds.of(campaign.version(), table, counts, limits);
    }

    /** Draws the amount of each range. */
    public static Reward settle(Reward reward, LongUnaryOperator dice) {
        if (reward.kind() == Reward.Kind.BUNDLE) {
            return Reward.bundle(
                    reward.parts().stream().map(part -> settle(part, dice)).toList());
        }
        return reward.min() == reward.max()
                ? reward
                : reward.withAmount(reward.min() + dice.applyAsLong(reward.max() - reward.min() + 1));
    }
}
