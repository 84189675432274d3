package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Chance;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Writes a chance with four decimals, or more where fewer would make it read as 0% or as 100% when it is neither. */
final class Percent {
    private Percent() {}

    static String of(Chance chance) {
        Chance rest = new Chance(chance.denominator().subtract(chance.numerator()), chance.denominator());
        return of(chance.asDouble(), rest.asDouble());
    }

    /** The rest is the chance of all else, which is given apart because subtracting from 1 would lose a small one. */
    static String of(double chance, double rest) {
        BigDecimal smaller = BigDecimal.valueOf(Math.min(chance, rest)).movePointRight(2);
        int decimals = smaller.signum() == 0 ? 4 : Math.max(4, smaller.scale() - smaller.precision() + 3);
        BigDecimal rounded = smaller.setScale(decimals, RoundingMode.HALF_UP);
        return (chance <= rest ? rounded : BigDecimal.valueOf(100).subtract(rounded)).toPlainString() + "%";
    }
}
