package dev.luckyreward;

import dev.luckyreward.internal.StoredText;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Spins that a player buys, and on what terms. Start from {@link #of}; each setting returns a changed copy. */
public final class Order {
    private final String key;
    private final int spins;
    private final @Nullable String asset;
    private final OptionalLong seenAmount;
    private final OptionalInt seenVersion;

    private Order(String key, int spins, @Nullable String asset, OptionalLong seenAmount, OptionalInt seenVersion) {
        this.key = key;
        this.spins = spins;
        this.asset = asset;
        this.seenAmount = seenAmount;
        this.seenVersion = seenVersion;
    }

    /**
     * An order at whatever the wheel's first price is when it is drawn.
     *
     * @param key the host's id for the order, under the same rules as a {@link Grant}'s key
     */
    public static Order of(String key, int spins) {
        StoredText.checkKey(key);
        return new Order(key, spins, null, OptionalLong.empty(), OptionalInt.empty());
    }

    /** This order, at the wheel's price in this asset. */
    public Order payWith(String asset) {
        StoredText.checkName("The asset", asset);
        if (seenAmount.isPresent() && !asset.equals(this.asset)) {
            throw new IllegalArgumentException("The price that the player saw is in '" + this.asset + "'");
        }
        return new Order(key, spins, asset, seenAmount, seenVersion);
    }

    /** This order, paid with this asset, and refused with {@code OFFER_CHANGED} unless its spins cost this much in all. */
    public Order seenPrice(String asset, long amount) {
        StoredText.checkName("The asset", asset);
        return new Order(key, spins, asset, OptionalLong.of(amount), seenVersion);
    }

    /** This order, refused with {@code OFFER_CHANGED} unless this version of the campaign would draw it. */
    public Order seenVersion(int version) {
        return new Order(key, spins, asset, seenAmount, OptionalInt.of(version));
    }

    /** The version that the player saw, if the order names it. */
    public OptionalInt seenVersion() {
        return seenVersion;
    }

    /** The host's id for the order. */
    public String key() {
        return key;
    }

    /** How many spins it buys. */
    public int spins() {
        return spins;
    }

    /** The asset to pay with, if the order names it. */
    public Optional<String> asset() {
        return Optional.ofNullable(asset);
    }

    /** The amount that the player saw, if the order names it. */
    public OptionalLong seenAmount() {
        return seenAmount;
    }
}
