package dev.luckyreward.campaign;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/**
 * An exact probability, in lowest terms.
 *
 * @param numerator the favourable rolls
 * @param denominator all rolls
 */
public record Chance(BigInteger numerator, BigInteger denominator) {
    /** No chance at all. */
    public static final Chance NEVER = of(0, 1);

    /** Reduces the fraction. */
    public Chance {
        BigInteger common = numerator.gcd(denominator);
        numerator = numerator.divide(common);
        denominator = denominator.divide(common);
    }

    /** The chance of {@code numerator} in {@code denominator}. */
    public static Chance of(long numerator, long denominator) {
        return new Chance(BigInteger.valueOf(numerator), BigInteger.valueOf(denominator));
    }

    /** The chance as a number from 0 to 1, for display. */
    public double asDouble() {
        return new BigDecimal(numerator)
                .divide(new BigDecimal(denominator), MathContext.DECIMAL128)
                .doubleValue();
    }

    /** The chance of this and, independently, the other. */
    public Chance times(Chance other) {
        return new Chance(numerator.multiply(other.numerator), denominator.multiply(other.denominator));
    }

    /** The chance of this or the other, which exclude each other. */
    public Chance plus(Chance other) {
        return new Chance(
                numerator.multiply(other.denominator).add(other.numerator.multiply(denominator)),
                denominator.multiply(other.denominator));
    }

    @Override
    public String toString() {
        return numerator + "/" + denominator;
    }
}
