package dev.luckyreward.simulation;

import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Wheel;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one wheel has counted for a player. It has at most one milestone that comes once, and one price for a day's first. */
record ModelBanner(long cycleId, long spins, boolean milestonePaid, LocalDate firstPriceUsed) {
    static final ModelBanner UNPLAYED = new ModelBanner(0, 0, false, LocalDate.MIN);

    ModelBanner in(long cycle) {
        return cycle == cycleId ? this : new ModelBanner(cycle, 0, false, firstPriceUsed);
    }

    List<Milestone> earnedByNextSpin(Wheel wheel) {
        return wheel.milestones().stream()
                .filter(own ->
                        own.repeats() ? (spins + 1) % own.spin() == 0 : spins + 1 >= own.spin() && !milestonePaid)
                .toList();
    }

    ModelBanner afterSpin(Wheel wheel) {
        boolean paid = milestonePaid || earnedByNextSpin(wheel).stream().anyMatch(own -> !own.repeats());
        return new ModelBanner(cycleId, spins + 1, paid, firstPriceUsed);
    }

    ModelBanner afterBuying(Price price, int count, LocalDate today) {
        int singles = count;
        for (int pack = count; pack > 1; pack--) {
            singles = price.forSpins().containsKey(pack) ? singles % pack : singles;
        }
        return singles > 0 && price.firstOfDay() != null ? new ModelBanner(cycleId, spins, milestonePaid, today) : this;
    }

    Map<String, Long> quote(Wheel wheel, int count, LocalDate today) {
        Map<String, Long> amounts = new HashMap<>();
        wheel.prices().forEach(price -> amounts.put(price.asset(), total(price, count, today)));
        return amounts;
    }

    private long total(Price price, int count, LocalDate today) {
        for (int pack = count; pack > 1; pack--) {
            if (price.forSpins().containsKey(pack)) {
                return price.forSpins().get(pack) + total(price, count - pack, today);
            }
        }
        long total = 0;
        long amount = price.amount();
        long rise = price.risesBy() == null ? 0 : price.risesBy();
        for (int spin = 1; spin <= spins + count; spin++, amount += rise) {
            if (price.fromSpin().containsKey(spin)) {
                amount = price.fromSpin().get(spin);
                rise = 0;
            }
            boolean isFirst = spin == spins + 1 && price.firstOfDay() != null && today.isAfter(firstPriceUsed);
            total += isFirst ? price.firstOfDay() : spin > spins ? amount : 0;
        }
        return total;
    }
}
