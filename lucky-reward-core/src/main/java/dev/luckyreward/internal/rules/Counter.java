package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.port.PlayerState;
import java.util.List;
import java.util.Locale;

/**
 * The name of one count that is kept for a player. It goes by a rule's name or a prize's id, so it outlives a version.
 *
 * @param of the rule, prize or reason that is counted; empty for a kind that has only one count
 */
public record Counter(Kind kind, String of) {

    public static final Counter SPINS_MADE = new Counter(Kind.SPINS_MADE, "");

    /** How long a count lasts. {@link Counters#end} ends one, for play, forecasts and the audit alike. */
    public enum Period {
        CALL,
        DAY,
        /** A cycle for as long as it can be played. What comes after its target belongs to the next. */
        CYCLE_IN_PLAY,
        CYCLE,
        FOR_GOOD
    }

    /** Each kind's prefix is stored, and so is fixed for good. */
    public enum Kind {
        /** Spins since a pity rule's count last restarted. */
        MISSES("p:", Period.FOR_GOOD),
        /** The same for a rule that counts within one call. */
        MISSES_IN_CALL("n:", Period.CALL),
        /** Wins of a pity rule's group since the last that was featured, until the next one must be. */
        FEATURED_NEXT("f:", Period.FOR_GOOD),
        /** Spins under a rule with {@code featuredFrom}, until the first featured win. */
        SPINS_UNFEATURED("a:", Period.FOR_GOOD),
        /** 1 from that win on. */
        FEATURED_WON("j:", Period.FOR_GOOD),
        /** The {@linkplain PityRule#choiceCode code} of the featured prize that the player chose. */
        CHOSEN("v:", Period.FOR_GOOD),
        /** 1 after the win that ends a rule with {@code once}. */
        RULE_ENDED("pe:", Period.FOR_GOOD),
        /** Copies of a prize that have left a box. */
        COPIES_WON("b:", Period.FOR_GOOD),
        /** In a record, those of several prizes as the digits of one number. */
        COPIES_PACKED("x:", Period.CALL),
        /** What the end of a cycle does, or has done, to a {@link Box}. */
        BOX_CYCLE("y:", Period.FOR_GOOD),
        /** Spins, not counting the chest. */
        SPINS_MADE("s:", Period.CYCLE),
        /** Spins on one wheel, if it has dates, prices, pity or milestones of its own. */
        WHEEL_SPINS("t:", Period.CYCLE),
        /** 1 once a wheel's price in one asset for the day's first spin has been used. */
        FIRST_PRICE_USED("td:", Period.DAY),
        /** 1 once a milestone has been paid. */
        MILESTONE_PAID("k:", Period.CYCLE),
        /** 1 if a version has moved a milestone, so that this spin pays it late, or does not pay it again. */
        MILESTONE_MOVED("o:", Period.CALL),
        /** In a record, the unique prizes that the player had won or owned, as {@link PrizeBits}. */
        OWNED("h:", Period.CALL),
        /** In a record, the prizes that pity passed over, if they are too many to name. */
        PASSED_OVER("i:", Period.CALL),
        /** Wins of a prize, for its cap per player, or because it is unique or converts. */
        WINS("w:", Period.FOR_GOOD),
        /** Wins of a prize, for its cap per day. */
        WINS_TODAY("d:", Period.DAY),
        /** Wins of a prize, for its cap per cycle. */
        WINS_THIS_CYCLE("c:", Period.CYCLE),
        /** Which caps the counts of wins are complete for. */
        CAPS_COUNTED("e:", Period.FOR_GOOD),
        /** What play must know of the {@link DormantCounts}. */
        DORMANT("z:", Period.FOR_GOOD),
        /** Grants with one reason, for a grant cap. */
        GRANTS("g:", Period.CYCLE_IN_PLAY),
        /** 1 for a payout that was cancelled, and for a spin whose stock was returned. */
        CANCELLED("pc:", Period.FOR_GOOD),
        /** The free spins that come back with time. */
        REFILL("r:", Period.FOR_GOOD),
        /** The amount of an {@link OpenOrder}. */
        OPEN_ORDER(PlayerState.OPEN_ORDER, Period.FOR_GOOD),
        /** How schema version 1 counted misses: by prize. */
        MISSES_BY_PRIZE("m:", Period.FOR_GOOD),
        /** The spins that the migration from schema version 2 found in the records. */
        SPINS_RECOUNTED("u:", Period.CYCLE),
        /** A newer release's count, which is carried through under its whole name. It matches any, so it comes last. */
        UNKNOWN("", Period.FOR_GOOD);

        private final String prefix;
        final Period lasts;

        Kind(String prefix, Period lasts) {
            this.prefix = prefix;
            this.lasts = lasts;
        }
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    public static Counter spinsOn(Wheel wheel) {
        return new Counter(Kind.WHEEL_SPINS, wheel.name());
    }

    public static Counter parse(String stored) {
        int index = 0;
        while (!stored.startsWith(KINDS.get(index).prefix)) {
            index++;
        }
        Kind kind = KINDS.get(index);
        return new Counter(kind, stored.substring(kind.prefix.length()));
    }

    /** The name by which an operator or an import sets it, such as {@code pity:five} or {@code copies_won:box/hat}. */
    public String label() {
        String what = switch (kind) {
            case MISSES -> "pity";
            case FEATURED_NEXT -> "featured_misses";
            default -> kind.name().toLowerCase(Locale.ROOT);
        };
        return of.isEmpty() ? what : what + ":" + of.replace('\t', '/');
    }

    /** The name under which it is stored. */
    public String storedName() {
        return kind.prefix + of;
    }
}
