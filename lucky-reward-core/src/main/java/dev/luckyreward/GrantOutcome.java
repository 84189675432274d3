package dev.luckyreward;

/** What became of a grant. All four are final, so a webhook can acknowledge each. */
public enum GrantOutcome {
    /** The spins were added. */
    APPLIED,
    /** An earlier call added them. */
    REPLAYED,
    /** The cap on its reason was reached. The key is used up, and never adds spins. */
    CAPPED,
    /** The key has been revoked, before or after it was granted. */
    REVOKED
}
