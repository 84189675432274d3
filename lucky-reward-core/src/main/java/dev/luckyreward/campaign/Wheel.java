package dev.luckyreward.campaign;

import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of prizes, and what selects it. Start from {@link #of} or {@link #named}; each setting returns a changed copy.
 *
 * <p>A spin draws from the latest stage that the player has reached. The unnamed wheel is the stage from 0. A named
 * wheel that is no stage is drawn from only when the host names it. A wheel whose prizes have copies is a box.
 *
 * <p>A banner is a named wheel with its own dates, prices, pity or milestones. What it counts belongs to its name, so
 * each new banner starts afresh while the campaign's pity carries on.
 */
public sealed interface Wheel permits WheelSettings {
    /** The unnamed wheel. */
    static Wheel of(Prize... prizes) {
        return named("", List.of(prizes));
    }

    /** A wheel with a name, which its records carry. */
    static Wheel named(String name, Prize... prizes) {
        return named(name, List.of(prizes));
    }

    /** A wheel with a name, or the unnamed wheel if the name is empty. */
    static Wheel named(String name, List<Prize> prizes) {
        return new WheelSettings(
                name, prizes, List.of(), null, null, false, null, false, null, null, List.of(), List.of(), List.of());
    }

    /** Its name; empty for the unnamed wheel and for a chest's table. */
    String name();

    /** The prizes, in the order given. */
    List<Prize> prizes();

    /** This wheel, divided into tiers, of which each prize must name one. */
    default Wheel tiers(Tier first, Tier... others) {
        return tiers(Stream.concat(Stream.of(first), Stream.of(others)).toList());
    }

    /**
     * This wheel, divided into tiers, of which each prize must name one.
     *
     * @throws InvalidCampaignException if the chances of tiers that lie side by side do not make a whole
     */
    Wheel tiers(List<Tier> tiers);

    /** The tiers, in the order given, each with a whole weight. */
    List<Tier> tiers();

    /** This wheel, as the stage that begins when {@code myAmount} reaches the amount. */
    Wheel fromAmount(long amount);

    /** The {@code myAmount} at which this stage begins, or null. */
    @Nullable
    Long fromAmount();

    /** This wheel, as the stage that begins once the player has made this many spins in the cycle. */
    Wheel afterSpins(long spins);

    /** The number of spins after which this stage begins, or null. */
    @Nullable
    Long afterSpins();

    /** This box, refilled when its last copy is won. */
    Wheel refillWhenEmpty();

    /** Whether this box is refilled when its last copy is won. */
    boolean refillsWhenEmpty();

    /** This box, refilled as soon as this prize is won. */
    Wheel refillWhenWon(String prizeId);

    /** The prize whose win refills this box, or null. */
    @Nullable
    String refillsWhenWon();

    /** This box, refilled at the start of each cycle. */
    Wheel refillWithCycle();

    /** Whether this box is refilled at the start of each cycle. */
    boolean refillsWithCycle();

    /** This wheel, refusing spins before this time. Only a wheel that the host names can have dates. */
    Wheel startsAt(Instant instant);

    /** When it opens, or null. */
    @Nullable
    Instant startsAt();

    /** This wheel, refusing spins from this time on. */
    Wheel endsAt(Instant instant);

    /** The first instant at which it is over, or null. */
    @Nullable
    Instant endsAt();

    /** Whether its own dates allow a spin at this instant. The campaign's dates apply as well. */
    default boolean isOpenAt(Instant instant) {
        return (startsAt() == null || !instant.isBefore(startsAt()))
                && (endsAt() == null || instant.isBefore(endsAt()));
    }

    /** This wheel, with one more asset that a buyer can choose to pay with. */
    Wheel price(Price price);

    /** Its prices, in the order given; empty if it is not for sale. */
    List<Price> prices();

    /**
     * This wheel, with one more pity rule that counts only its spins. It ranks below those added before it, and above the
     * campaign's.
     */
    Wheel pity(Pity rule);

    /** Its own pity rules, highest first. */
    List<Pity> pity();

    /** This wheel, with one more milestone that counts only its spins. */
    Wheel milestone(Milestone milestone);

    /** Its own milestones. */
    List<Milestone> milestones();

    /** Whether its prizes have copies. */
    default boolean isBox() {
        return prizes().stream().anyMatch(prize -> prize.copies() != null);
    }

    /** Where this stage begins, by {@code myAmount} or by spins; empty for a wheel that the host names. */
    default OptionalLong stageStart() {
        Long start = fromAmount() != null ? fromAmount() : afterSpins();
        return start != null ? OptionalLong.of(start) : name().isEmpty() ? OptionalLong.of(0) : OptionalLong.empty();
    }

    /**
     * The prize with this id.
     *
     * @throws IllegalArgumentException if the wheel has none
     */
    default Prize prize(String prizeId) {
        return prizes().stream()
                .filter(prize -> prize.id().equals(prizeId))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No prize '" + prizeId + "' in this table"));
    }
}
