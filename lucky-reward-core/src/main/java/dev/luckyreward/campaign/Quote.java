package dev.luckyreward.campaign;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a player's next call would cost.
 *
 * @param version the version of the campaign that would draw
 * @param wheel the name of the wheel; empty for the unnamed wheel
 * @param spins how many spins the call would buy
 * @param amounts the whole amount in each asset that the player can choose to pay with, in the order of the wheel's
 *     prices; empty if it has none
 */
public record Quote(int version, String wheel, int spins, Map<String, Long> amounts) {
    /** Copies the amounts. */
    public Quote {
        amounts = Collections.unmodifiableMap(new LinkedHashMap<>(amounts));
    }
}
