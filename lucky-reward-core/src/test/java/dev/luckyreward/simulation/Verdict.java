package dev.luckyreward.simulation;

import dev.luckyreward.ConflictException;
import dev.luckyreward.FaultyRepository.Fault;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.UnavailableException;
import java.util.function.Supplier;

/**
 * What the model says of a call.
 *
 * @param writes whether the call has something to commit
 * @param answer gives the caller's answer, and makes the change in the model
 */
record Verdict(boolean writes, Supplier<Object> answer) {
    /** The faults that a call can end in. A refusal is its {@code Reason}. */
    enum Failure {
        CONFLICT,
        SETUP,
        UNAVAILABLE,
        OUTCOME_UNKNOWN
    }

    static Verdict unchanged(Object answer) {
        return new Verdict(false, () -> answer);
    }

    /** Like {@link #outcomeOf}, with true for success. */
    static Object outcomeOfAction(Runnable call) {
        return outcomeOf(() -> {
            call.run();
            return true;
        });
    }

    /** Makes a real call, and gives its outcome in the model's terms. */
    static Object outcomeOf(Supplier<?> call) {
        try {
            return call.get();
        } catch (SpinRejectedException e) {
            return e.reason();
        } catch (ConflictException e) {
            return Failure.CONFLICT;
        } catch (SetupException e) {
            return Failure.SETUP;
        } catch (UnavailableException e) {
            return Failure.UNAVAILABLE;
        } catch (OutcomeUnknownException e) {
            return Failure.OUTCOME_UNKNOWN;
        }
    }

    /** The outcome under a fault. Only a chest or a spin finds out what became of a commit without a reply. */
    Object under(Fault fault, boolean findsOut) {
        if (fault == Fault.STORE_DOWN) {
            return Failure.UNAVAILABLE;
        }
        if (writes && fault == Fault.COMMIT_LOST) {
            return findsOut ? Failure.UNAVAILABLE : Failure.OUTCOME_UNKNOWN;
        }
        Object given = answer.get();
        return writes && fault == Fault.REPLY_LOST && !findsOut ? Failure.OUTCOME_UNKNOWN : given;
    }
}
