package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Chance;
import dev.luckyreward.campaign.Prize;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjDoubleConsumer;

/** Parts of a draw laid end to end, each as wide as its chance. One part takes no roll, and an empty box has no part. */
final class Split implements Chances {
    /** How many bits one roll gives, where the parts together are wider than a {@code long}. */
    private static final int ROLL_BITS = 62;

    private final List<Chances> parts = new ArrayList<>();
    private final List<BigInteger> ends = new ArrayList<>();

    /** Only for whoever makes the split. A part with no width is left out. */
    void add(BigInteger width, Chances part) {
        if (width.signum() > 0) {
            ends.add(width().add(width));
            parts.add(part);
        }
    }

    BigInteger width() {
        return start(parts.size());
    }

    @Override
    public Prize pick(LongUnaryOperator dice) {
        return parts.get(pickPart(dice)).pick(dice);
    }

    private int pickPart(LongUnaryOperator dice) {
        if (parts.size() == 1) {
            return 0;
        }
        if (fitsOneRoll()) {
            return partAt(BigInteger.valueOf(dice.applyAsLong(width().longValue())));
        }
        // The rolls are the digits of a fraction of the width. They go on until no later digit could change the part,
        // so nothing is rounded, and a second roll is needed less than once in 10^15 draws.
        BigInteger digits = BigInteger.ZERO;
        for (int bits = ROLL_BITS; ; bits += ROLL_BITS) {
            digits = digits.shiftLeft(ROLL_BITS).add(BigInteger.valueOf(dice.applyAsLong(1L << ROLL_BITS)));
            BigInteger lowest = digits.multiply(width());
            BigInteger highest = lowest.add(width()).subtract(BigInteger.ONE);
            int part = partAt(lowest.shiftRight(bits));
            if (part == partAt(highest.shiftRight(bits))) {
                return part;
            }
        }
    }

    @Override
    public void forEach(Chance share, BiConsumer<Prize, Chance> action) {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).forEach(share.times(new Chance(width(i), width())), action);
        }
    }

    @Override
    public void forEachApproximately(double share, ObjDoubleConsumer<Prize> action) {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).forEachApproximately(share * ratio(width(i), width()), action);
        }
    }

    /** Divides numbers that may be too large for a double. */
    static double ratio(BigInteger part, BigInteger whole) {
        int excess = Math.max(0, whole.bitLength() - Double.MAX_EXPONENT);
        return part.shiftRight(excess).doubleValue() / whole.shiftRight(excess).doubleValue();
    }

    @Override
    public Optional<List<Long>> findRolls(String prizeId) {
        for (int i = 0; i < parts.size(); i++) {
            Optional<List<Long>> inPart = parts.get(i).findRolls(prizeId);
            if (inPart.isPresent()) {
                List<Long> rolls = rollsForPart(i);
                rolls.addAll(inPart.get());
                return Optional.of(rolls);
            }
        }
        return Optional.empty();
    }

    /** Where one roll cannot name the part's start, the rolls spell out its middle, for as long as they are asked for. */
    private List<Long> rollsForPart(int part) {
        List<Long> rolls = new ArrayList<>();
        BigInteger twiceTheMiddle = start(part).add(ends.get(part));
        pickPart(bound -> {
            BigInteger digits =
                    twiceTheMiddle.shiftLeft(ROLL_BITS * (rolls.size() + 1) - 1).divide(width());
            long roll = fitsOneRoll() ? start(part).longValue() : digits.longValue() & (bound - 1);
            rolls.add(roll);
            return roll;
        });
        return rolls;
    }

    private boolean fitsOneRoll() {
        return width().bitLength() < Long.SIZE;
    }

    private int partAt(BigInteger point) {
        return Math.abs(Collections.binarySearch(ends, point) + 1);
    }

    private BigInteger start(int part) {
        return part == 0 ? BigInteger.ZERO : ends.get(part - 1);
    }

    private BigInteger width(int part) {
        return ends.get(part).subtract(start(part));
    }
}
