package dev.luckyreward.internal.file;

import dev.luckyreward.campaign.Chance;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the weights that share one chance, as they are written, into whole numbers in exactly the same proportions. */
final class Weights {
    static final String CHANCE_WORDS = "%|percent|chance|prob|rate|odds|wahrsch|шанс|вероятн|‰|‱|概率|几率|機率|確率|확률";
    private static final BigInteger MAX_TOTAL = BigInteger.TEN.pow(12);
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    /** However few digits are shown, rounding explains no more than this part of the whole. */
    private static final BigDecimal MAX_ROUNDING = new BigDecimal("0.001");

    /**
     * What a table's weights must add up to.
     *
     * @param outOf the whole that plain numbers are parts of, if it is known
     * @param isChance whether plain numbers are parts of some whole
     * @param isSum whether the table says that its weights may add up to anything
     * @param takesOutOf whether {@code outOf} can change it
     */
    record Scale(@Nullable BigDecimal outOf, boolean isChance, boolean isSum, boolean takesOutOf) {
        /** A table's {@code outOf} is about its prizes, and must not also rescale the tiers that are written beside it. */
        static final Scale WRITTEN_TIERS = new Scale(null, false, false, false);

        /** The table's {@code outOf}, or else what the header of its weights says. */
        static Scale of(Section table, String header) {
            if (table.has("outOf")) {
                boolean isSum = table.text("outOf").equals(Optional.of("sum"));
                return new Scale(
                        isSum ? null : table.parsed("outOf", Scalars::decimal).orElse(null), !isSum, isSum, true);
            }
            String name = Spelling.plain(Scalars.ascii(header));
            int zeros = name.matches(".*(%|percent|百分).*")
                    ? 2
                    : name.matches(".*(‰|千分).*") ? 3 : name.matches(".*(‱|万分).*") ? 4 : 0;
            boolean isChance = name.matches("(?!.*(weight|权重)).*(" + CHANCE_WORDS + ").*|.*%.*");
            return new Scale(zeros == 0 ? null : BigDecimal.TEN.pow(zeros), isChance, false, true);
        }
    }

    /** A share is a percentage or a fraction. Its rounding is half of its last digit. */
    private record Weight(boolean isShare, Chance value, BigDecimal rounding) {
        static final Weight REST = new Weight(false, Chance.NEVER, BigDecimal.ZERO);
    }

    private final List<Value> rows;
    private final List<Weight> weights = new ArrayList<>();
    private final FileMistakes mistakes;

    private Weights(List<Value> rows, FileMistakes mistakes) {
        this.rows = rows;
        this.mistakes = mistakes;
    }

    /**
     * One weight for each row. After a mistake they are all 1, so that no second mistake follows from it.
     *
     * @param areTiers whether the rows are the top tiers, beside which no prize can take the rest
     */
    static List<Long> of(List<Value> rows, Scale scale, boolean areTiers, FileMistakes mistakes) {
        Weights all = new Weights(rows, mistakes);
        rows.forEach(row -> row.get("weight")
                .flatMap(cell -> mistakes.parse(cell.at(), "weight", cell.text(), Weights::parse))
                .ifPresent(all.weights::add));
        return Optional.of(all)
                .filter(read -> read.weights.size() == rows.size())
                .flatMap(read -> read.values(scale, areTiers))
                .flatMap(all::scaled)
                .orElse(Collections.nCopies(rows.size(), 1L));
    }

    private static Weight parse(String written) {
        String text = Scalars.ascii(written).strip();
        if (text.equalsIgnoreCase("rest")) {
            return Weight.REST;
        }
        int slash = text.indexOf('/');
        if (slash < 0) {
            boolean isShare = text.endsWith("%");
            BigDecimal number =
                    isShare ? number(text.substring(0, text.length() - 1)).scaleByPowerOfTen(-2) : number(text);
            return new Weight(isShare, exactly(number), number.ulp().multiply(new BigDecimal("0.5")));
        }
        Chance below = exactly(number(text.substring(slash + 1)));
        if (below.equals(Chance.NEVER)) {
            throw new IllegalArgumentException("which divides by zero");
        }
        Chance inverse = new Chance(/* numerator= */ below.denominator(), /* denominator= */ below.numerator());
        return new Weight(true, exactly(number(text.substring(0, slash))).times(inverse), BigDecimal.ZERO);
    }

    private static BigDecimal number(String text) {
        if (!Scalars.NUMBER.matcher(text.strip()).matches()) {
            throw new IllegalArgumentException(
                    "but must be a number, a percentage, a fraction or 'rest', such as 150, 1/381 or 1.3%");
        }
        BigDecimal number = new BigDecimal(text.strip());
        if (number.signum() < 0) {
            throw new IllegalArgumentException("but must not be negative");
        }
        return number;
    }

    private static Chance exactly(BigDecimal number) {
        int scale = Math.max(0, number.scale());
        return new Chance(number.movePointRight(scale).toBigIntegerExact(), BigInteger.TEN.pow(scale));
    }

    private Optional<List<Chance>> values(Scale scale, boolean areTiers) {
        boolean areShares = weights.stream().anyMatch(Weight::isShare);
        int rest = weights.indexOf(Weight.REST);
        Chance sum = Chance.NEVER;
        BigDecimal rounding = BigDecimal.ZERO;
        for (int i = 0; i < weights.size(); i++) {
            Weight weight = weights.get(i);
            if (areShares && !weight.isShare() && !weight.value().equals(Chance.NEVER)) {
                return refuse(
                        i,
                        "this weight is a plain number, but the table also has a percentage or a fraction. Write them all in one way");
            }
            if (weight.equals(Weight.REST) && i != rest) {
                return refuse(
                        i,
                        "only one " + (areTiers ? "tier" : "prize") + " can take the rest, and the one on line "
                                + rows.get(rest).at().line() + " does");
            }
            sum = sum.plus(weight.value());
            rounding = areShares && !weight.isShare() ? rounding : rounding.add(weight.rounding());
            if (sum.denominator().bitLength() > 256) {
                return tooFine(i);
            }
        }
        BigDecimal total =
                new BigDecimal(sum.numerator()).divide(new BigDecimal(sum.denominator()), MathContext.DECIMAL128);
        boolean allBelowOne = weights.stream()
                .allMatch(weight ->
                        weight.value().numerator().compareTo(weight.value().denominator()) < 0);
        BigDecimal whole = areShares || total.signum() == 0
                ? BigDecimal.ONE
                : scale.outOf() != null ? scale.outOf() : likelyWhole(total, allBelowOne && !scale.isChance());
        boolean isKnown = areShares || total.signum() == 0 || scale.outOf() != null;
        String outOf = isKnown ? "" : "`outOf: " + whole.toPlainString() + "`";
        Chance left = exactly(whole).plus(new Chance(sum.numerator().negate(), sum.denominator()));
        String addUp = "the chances add up to " + (areShares ? plain(total.movePointRight(2)) + "%" : plain(total));
        if (rest >= 0 && !isKnown) {
            String remedy = scale.takesOutOf()
                    ? "Add " + outOf + " to the table, or whatever its weights are out of"
                    : "Write the tiers' chances as percentages";
            return refuse(rest, "the rest of what? " + remedy);
        }
        if (rest >= 0 && left.numerator().signum() < 0) {
            return refuse(rest, addUp + ", which leaves no rest");
        }
        boolean mustAddUp =
                rest < 0 && total.signum() > 0 && !scale.isSum() && (areShares || allBelowOne || scale.isChance());
        if (mustAddUp && whole.subtract(total).abs().compareTo(rounding.min(MAX_ROUNDING.multiply(whole))) > 0) {
            String cause = addUp + ", not " + (areShares ? "100%" : plain(whole)) + ". Correct them, or ";
            if (!scale.takesOutOf()) {
                return refuse(0, cause + "write `rest` for the tier that takes what is left");
            }
            String ways = whole.compareTo(total) > 0 ? waysToGiveTheRest(isKnown ? "" : outOf + " and ", areTiers) : "";
            return refuse(0, cause + "add to the table " + ways + "`outOf: sum` if they are only proportions");
        }
        return Optional.of(weights.stream()
                .map(weight -> weight.equals(Weight.REST) ? left : weight.value())
                .toList());
    }

    private String waysToGiveTheRest(String needed, boolean areTiers) {
        Value last = rows.get(rows.size() - 1);
        String tier = last.get("tier")
                .map(cell -> ", tier: " + Section.scalar(cell.text()))
                .orElse("");
        String id = Section.scalar(last.get("id").map(Value.Text::text).orElse(""));
        return (areTiers ? "" : needed + "`rest: {id: nothing" + tier + "}` if the rest wins nothing, ") + needed
                + "`rest: " + id + "` if that row takes the rest, or ";
    }

    /** The first of 1, 100, 1,000 and so on that the total does not pass by more than rounding. */
    private static BigDecimal likelyWhole(BigDecimal total, boolean isOne) {
        BigDecimal whole = BigDecimal.ONE;
        while (!isOne && total.compareTo(whole.add(whole.multiply(MAX_ROUNDING))) > 0) {
            whole = whole.multiply(BigDecimal.TEN).max(HUNDRED);
        }
        return whole;
    }

    private static String plain(BigDecimal number) {
        return number.round(new MathContext(12)).stripTrailingZeros().toPlainString();
    }

    /** Whole numbers stay as they are written. */
    private Optional<List<Long>> scaled(List<Chance> values) {
        BigInteger multiple = values.stream()
                .map(Chance::denominator)
                .reduce(BigInteger.ONE, (a, b) -> a.multiply(b.divide(a.gcd(b))));
        List<BigInteger> whole = values.stream()
                .map(value -> value.numerator().multiply(multiple.divide(value.denominator())))
                .toList();
        BigInteger common =
                multiple.equals(BigInteger.ONE) ? multiple : whole.stream().reduce(BigInteger.ZERO, BigInteger::gcd);
        BigInteger total = whole.stream().reduce(BigInteger.ZERO, BigInteger::add);
        return total.divide(common).compareTo(MAX_TOTAL) > 0
                ? tooFine(0)
                : Optional.of(whole.stream()
                        .map(weight -> weight.divide(common).longValueExact())
                        .toList());
    }

    private <T> Optional<T> tooFine(int row) {
        return refuse(
                row,
                "as whole numbers, the weights of this table would add up to more than 10^12. Round them to fewer digits, such as percentages with eight decimals");
    }

    private <T> Optional<T> refuse(int row, String message) {
        mistakes.add(rows.get(row).get("weight").orElseThrow().at(), message);
        return Optional.empty();
    }
}
