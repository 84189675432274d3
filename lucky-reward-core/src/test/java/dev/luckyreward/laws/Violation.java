package dev.luckyreward.laws;

/** A broken law. A shortened story must break the same law about the same subject. */
final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1;

    enum Law {
        TAKES_NOTHING,
        COMES_ONCE,
        NO_DEAD_END,
        TIMING_IS_NO_LUCK,
        /** What an operator was told is what happens, and the books say so. */
        OPERATOR_IS_TOLD_THE_TRUTH,
        /** A call may be refused, but ends in no other exception. */
        NO_CALL_FAILS
    }

    final String kind;

    Violation(Law law, String subject, String detail) {
        super(law + " (" + subject + "): " + detail, null, false, false);
        this.kind = law + " (" + subject + ")";
    }
}
