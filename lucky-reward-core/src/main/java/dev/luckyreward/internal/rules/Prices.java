package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Quote;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.settings.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** What a call costs. Quotes, charges, the audit and forecasts all ask here. */
public final class Prices {
    private Prices() {}

    static Quote quote(Draws draws, DrawTable table, Counters counts, int spins) {
        Wheel wheel = table.wheel();
        Map<String, Long> amounts = new LinkedHashMap<>();
        wheel.prices().forEach(price -> amounts.put(price.asset(), charge(wheel, price.asset(), counts.copy(), spins)));
        return new Quote(draws.campaign().version(), wheel.name(), spins, amounts);
    }

    /**
     * The amount for the player's next spins, before they are drawn. It notes that the day's first price has been used.
     *
     * @throws IllegalArgumentException if the wheel has no price in that asset
     */
    public static long charge(Wheel wheel, String asset, Counters counts, int spins) {
        Price price = wheel.prices().stream()
                .filter(each -> each.asset().equals(asset))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The wheel has no price in '" + asset + "'"));
        long total = 0;
        int singles = spins;
        for (Map.Entry<Integer, Long> pack : price.forSpins().descendingMap().entrySet()) {
            total += singles / pack.getKey() * pack.getValue();
            singles %= pack.getKey();
        }
        Counter used = firstUsed(wheel, asset);
        Long first = price.firstOfDay();
        for (int i = 1; i <= singles; i++) {
            if (first != null && counts.get(used) == 0) {
                counts.increment(used);
                total += first;
            } else {
                total += ofSpin(price, counts.get(Counter.spinsOn(wheel)) + i);
            }
        }
        return total;
    }

    static Counter firstUsed(Wheel wheel, String asset) {
        return new Counter(Counter.Kind.FIRST_PRICE_USED, wheel.name() + "\t" + asset);
    }

    /** A rise stops at the greatest amount, so that a call's total fits in a long. */
    private static long ofSpin(Price price, long spin) {
        long rise = Objects.requireNonNullElse(price.risesBy(), 0L);
        boolean overflows = rise > 0 && spin - 1 > (Settings.MAX_AMOUNT - price.amount()) / rise;
        long amount = overflows ? Settings.MAX_AMOUNT : price.amount() + rise * (spin - 1);
        for (Map.Entry<Integer, Long> step : price.fromSpin().entrySet()) {
            amount = spin >= step.getKey() ? step.getValue() : amount;
        }
        return amount;
    }
}
