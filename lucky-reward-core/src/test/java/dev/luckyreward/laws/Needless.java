package dev.luckyreward.laws;

import dev.luckyreward.campaign.Price;
import dev.luckyreward.laws.Plan.Item;
import dev.luckyreward.laws.Plan.Mark;

/** A setting that makes a version keep a count, and that no player ever meets. */
enum Needless {
    MILESTONE("has a milestone at a million spins"),
    CAPS("caps each prize at a million wins"),
    PRICES("gives each wheel that the host names a price"),
    WHEELS("keeps the wheels that are left out, though no one spins them");

    private static final long NEVER_REACHED = 1_000_000;

    final String words;

    Needless(String words) {
        this.words = words;
    }

    void addTo(Plan plan) {
        switch (this) {
            case MILESTONE -> plan.milestones.add(new Mark("far", NEVER_REACHED, false));
            case CAPS ->
                plan.shared.stream().filter(item -> item.convertAfter == null).forEach(item -> cap(item, plan));
            case PRICES ->
                plan.tables.stream()
                        .filter(table -> table.isNamedByHost() && table.price == null)
                        .forEach(table -> table.price = Price.of("gem", 1));
            case WHEELS -> plan.tables.addAll(plan.tablesLeftOut);
        }
    }

    private static void cap(Item item, Plan plan) {
        if (item.capPerPlayer == null) {
            item.capPerPlayer = NEVER_REACHED;
        }
        if (item.capPerDay == null && plan.dailySpins != null) {
            item.capPerDay = NEVER_REACHED;
        }
        if (item.capPerCycle == null && plan.cycle != null) {
            item.capPerCycle = NEVER_REACHED;
        }
    }
}
