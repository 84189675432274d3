package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.Chance;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Turns the weights of one table, as they are written, into whole numbers in exactly the same proportions. */
final class Weights {
    private static final BigInteger MAX_TOTAL = BigInteger.TEN.pow(12);

    /** However few digits are shown, shares that are further from 100% than this are a mistake. */
    private static final BigDecimal MAX_ROUNDING = new BigDecimal("0.01");

    private enum Form {
        NUMBER,
        SHARE,
        REST
    }

    /** A share is a percentage or a fraction. Its rounding is half of its last digit, as a part of 1. */
    private record Weight(Form form, Chance value, BigDecimal rounding) {}

    private Weights() {}

    /** One weight for each prize. After a mistake they are all 1, so that no second mistake follows from it. */
    static List<Long> of(List<Section> prizes) {
        List<Weight> weights = prizes.stream()
                .flatMap(prize -> prize.parsed("weight", Weights::parse).stream())
                .toList();
        List<Long> whole = weights.size() == prizes.size() && !prizes.isEmpty()
                ? values(prizes, weights)
                        .flatMap(values -> scaled(prizes.get(0), values))
                        .orElse(null)
                : null;
        return whole != null ? whole : Collections.nCopies(prizes.size(), 1L);
    }

    private static Weight parse(String text) {
        if (text.equalsIgnoreCase("rest")) {
            return new Weight(Form.REST, Chance.NEVER, BigDecimal.ZERO);
        }
        int slash = text.indexOf('/');
        if (text.endsWith("%")) {
            BigDecimal share = number(text.substring(0, text.length() - 1)).scaleByPowerOfTen(-2);
            return new Weight(Form.SHARE, exactly(share), share.ulp().multiply(new BigDecimal("0.5")));
        }
        if (slash < 0) {
            return new Weight(Form.NUMBER, exactly(number(text)), BigDecimal.ZERO);
        }
        Chance below = exactly(number(text.substring(slash + 1)));
        if (below.equals(Chance.NEVER)) {
            throw new IllegalArgumentException("which divides by zero");
        }
        return new Weight(
                Form.SHARE,
                exactly(number(text.substring(0, slash)))
                        .times(new Chance(/* numerator= */ below.denominator(), /* denominator= */ below.numerator())),
                BigDecimal.ZERO);
    }

    private static BigDecimal number(String text) {
        BigDecimal number;
        try {
            number = Scalars.decimal(text.strip());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "but must be a number, a percentage, a fraction or 'rest', such as 150, 1/381 or 1.3%", e);
        }
        if (number.signum() < 0) {
            throw new IllegalArgumentException("but must not be negative");
        }
        return number;
    }

    private static Chance exactly(BigDecimal number) {
        int scale = Math.max(0, number.scale());
        return new Chance(number.movePointRight(scale).toBigIntegerExact(), BigInteger.TEN.pow(scale));
    }

    private static Optional<List<Chance>> values(List<Section> prizes, List<Weight> weights) {
        if (weights.stream().allMatch(weight -> weight.form() == Form.NUMBER)) {
            return Optional.of(weights.stream().map(Weight::value).toList());
        }
        Section rest = null;
        Chance sum = Chance.NEVER;
        for (int i = 0; i < weights.size(); i++) {
            Weight weight = weights.get(i);
            if (weight.form() == Form.NUMBER && !weight.value().equals(Chance.NEVER)) {
                return refuse(
                        prizes.get(i),
                        "this weight is a plain number, but the table also has a percentage, a fraction or 'rest'. Write them all in one way");
            }
            if (weight.form() == Form.REST && rest != null) {
                return refuse(
                        prizes.get(i),
                        "only one prize can take the rest, and the one on line "
                                + rest.at("weight").line() + " does");
            }
            rest = weight.form() == Form.REST ? prizes.get(i) : rest;
            sum = sum.plus(weight.value());
            if (sum.denominator().bitLength() > 256) {
                return tooFine(prizes.get(i));
            }
        }
        Chance left = new Chance(sum.denominator().subtract(sum.numerator()), sum.denominator());
        BigDecimal rounding = weights.stream()
                .map(Weight::rounding)
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .min(MAX_ROUNDING);
        boolean addsUp = rest != null
                ? left.numerator().signum() >= 0
                : new BigDecimal(left.numerator().abs())
                                .compareTo(rounding.multiply(new BigDecimal(left.denominator())))
                        <= 0;
        if (!addsUp) {
            String percent = new BigDecimal(sum.numerator())
                    .movePointRight(2)
                    .divide(new BigDecimal(sum.denominator()), new MathContext(12))
                    .stripTrailingZeros()
                    .toPlainString();
            return refuse(
                    rest != null ? rest : prizes.get(0),
                    "the chances of this table add up to " + percent + "%, "
                            + (rest != null
                                    ? "which leaves no rest"
                                    : "not 100%. Correct them, or write 'rest' as one prize's weight"));
        }
        return Optional.of(weights.stream()
                .map(weight -> weight.form() == Form.REST ? left : weight.value())
                .toList());
    }

    /** Whole numbers stay as they are written. */
    private static Optional<List<Long>> scaled(Section first, List<Chance> values) {
        BigInteger multiple = values.stream()
                .map(Chance::denominator)
                .reduce(BigInteger.ONE, (a, b) -> a.multiply(b.divide(a.gcd(b))));
        List<BigInteger> whole = values.stream()
                .map(value -> value.numerator().multiply(multiple.divide(value.denominator())))
                .toList();
        BigInteger common =
                multiple.equals(BigInteger.ONE) ? multiple : whole.stream().reduce(BigInteger.ZERO, BigInteger::gcd);
        if (whole.stream()
                        .reduce(BigInteger.ZERO, BigInteger::add)
                        .divide(common)
                        .compareTo(MAX_TOTAL)
                > 0) {
            return tooFine(first);
        }
        return Optional.of(whole.stream()
                .map(weight -> weight.divide(common).longValueExact())
                .toList());
    }

    private static <T> Optional<T> tooFine(Section prize) {
        return refuse(
                prize,
                "as whole numbers, the weights of this table would add up to more than 10^12. Round them to fewer digits, such as percentages with eight decimals");
    }

    private static <T> Optional<T> refuse(Section prize, String message) {
        prize.mistake("weight", message);
        return Optional.empty();
    }
}
