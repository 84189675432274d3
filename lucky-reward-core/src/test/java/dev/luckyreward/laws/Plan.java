package dev.luckyreward.laws;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.SpinRefill;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A designer's working copy of a campaign. It starts as one plain wheel, and {@link Change}s edit it. */
final class Plan {
    static final ZoneId ZONE = ZoneId.of("Asia/Seoul");
    static final LocalTime RESET = LocalTime.of(5, 0);
    static final String CAPPED_REASON = "invite";
    static final Reward CONVERTED = Reward.asset("glitter", 1);
    private static final String FALLBACK = "miss";

    /** A prize. It has copies only in a box, and limits only outside one. */
    static final class Item {
        final String id;
        long weight = 1;
        Reward reward;
        String tier;
        String label;
        Long copies;
        Long stock;
        Long stockPerDay;
        boolean releasedEvenly;
        Long capPerPlayer;
        Long capPerDay;
        Long capPerCycle;
        boolean unique;
        Long convertAfter;

        Item(String id, String tier, Reward reward) {
            this.id = id;
            this.tier = tier;
            this.reward = reward;
        }

        Prize toPrize() {
            Prize prize = Prize.of(id, weight, reward);
            prize = label == null ? prize : prize.display("name", label);
            prize = copies == null ? prize : prize.copies(copies);
            prize = stock == null ? prize : prize.stock(stock);
            prize = stockPerDay == null ? prize : prize.stockPerDay(stockPerDay);
            prize = stockPerDay != null && releasedEvenly ? prize.releasedEvenly() : prize;
            prize = capPerPlayer == null ? prize : prize.capPerPlayer(capPerPlayer);
            prize = capPerDay == null ? prize : prize.capPerDay(capPerDay);
            prize = capPerCycle == null ? prize : prize.capPerCycle(capPerCycle);
            prize = unique ? prize.unique() : prize;
            prize = convertAfter == null
                    ? prize
                    : prize.convertAfter(convertAfter).convertTo(CONVERTED);
            return prize.limited() ? prize.fallback(FALLBACK) : prize;
        }
    }

    /** A wheel. A box has only its own prizes; any other has the plan's shared ones as well. */
    static final class Table {
        final List<Item> own = new ArrayList<>();
        final List<Mark> milestones = new ArrayList<>();
        final List<Mark> milestonesLeftOut = new ArrayList<>();
        Price price;
        Instant endsAt;

        /** Of a pity rule of its own, over its first prize. */
        Integer guaranteedAt;

        String name;
        Long start;
        boolean isBox;
        boolean refillsWhenEmpty;
        boolean refillsWhenWon;
        boolean refillsWithCycle;

        Table(String name) {
            this.name = name;
        }

        boolean isNamedByHost() {
            return !name.isEmpty() && start == null;
        }
    }

    /** A pity rule. */
    static final class Rule {
        String name;
        List<String> prizeIds;
        String tier;
        Integer guaranteedAt;
        Integer rampFrom;
        boolean featured;
        int featuredAfter = 1;
        Integer featuredFrom;
        boolean playerChooses;
        boolean once;
        boolean resetByHighest;
        boolean withinCall;

        Rule(String name, List<String> prizeIds) {
            this.name = name;
            this.prizeIds = prizeIds;
        }
    }

    /** A milestone. Its asset is its own, which is how the records tell whether it was paid. */
    static final class Mark {
        final String asset;
        final boolean repeats;
        long spin;
        long amount = 1;

        Mark(String asset, long spin, boolean repeats) {
            this.asset = asset;
            this.spin = spin;
            this.repeats = repeats;
        }

        Milestone toMilestone() {
            return new Milestone(spin, repeats, Reward.asset(asset, amount));
        }
    }

    final List<Item> shared = new ArrayList<>(List.of(
            new Item("step", "common", Reward.progress(3)),
            new Item("gem", "common", Reward.asset("gem", 1, 3)),
            new Item("rare", "rare", Reward.asset("rare", 1)),
            new Item("other", "top", Reward.asset("other", 1)),
            new Item("hero", "top", Reward.asset("hero", 1))));
    final Item fallback = new Item(FALLBACK, "common", Reward.nothing());
    final List<Table> tables = new ArrayList<>(List.of(new Table("")));
    final List<Table> tablesLeftOut = new ArrayList<>();
    final List<Rule> rules = new ArrayList<>();
    final List<Rule> rulesLeftOut = new ArrayList<>();
    final List<Mark> milestones = new ArrayList<>();
    final List<Mark> milestonesLeftOut = new ArrayList<>();
    /** Where milestones have been. A new one goes elsewhere, since it would pass for the old with another reward. */
    final Set<Long> milestoneSpins = new HashSet<>();

    final Map<String, Long> tierWeights = new TreeMap<>(Map.of("common", 6L, "rare", 2L, "top", 1L));
    boolean hasTiers;
    boolean topLiesInRare;
    boolean stagesBySpins = true;
    Cycle cycle;
    boolean hasChest;
    boolean chestHasTable = true;
    Integer dailySpins = 0;
    SpinRefill refill;
    Long target;
    long targetReward = 1;
    Integer grantCap;
    Instant startsAt;
    Instant endsAt;
    private int names;

    Plan() {
        fallback.weight = 4;
        shared.get(0).weight = 4;
    }

    /** A name that no earlier version of this plan has used. */
    String newName(String stem) {
        return stem + ++names;
    }

    List<Table> stages() {
        return tables.stream().filter(table -> !table.isNamedByHost()).toList();
    }

    Campaign build(int version, Instant effectiveAt) {
        Campaign.Builder builder = Campaign.builder("laws").version(version).effectiveAt(effectiveAt);
        if (cycle != null) {
            builder.cycle(cycle);
            if (!hasChest) {
                builder.withoutChest();
            } else if (chestHasTable) {
                builder.chest(Prize.of("opening", 1, Reward.progress(2)));
            }
        }
        if (dailySpins != null) {
            builder.dailySpins(dailySpins, ZONE, RESET);
        }
        if (refill != null) {
            builder.refillSpins(refill.spins(), refill.every(), refill.max());
        }
        if (target != null) {
            builder.target(target, Reward.asset("crown", targetReward));
        }
        if (grantCap != null) {
            builder.grantCap(CAPPED_REASON, grantCap);
        }
        if (startsAt != null) {
            builder.startsAt(startsAt);
        }
        if (endsAt != null) {
            builder.endsAt(endsAt);
        }
        tables.forEach(table -> builder.wheel(toWheel(table)));
        rules.forEach(rule -> builder.pity(toPity(rule)));
        milestones.forEach(mark -> builder.milestone(mark.toMilestone()));
        return builder.build();
    }

    private Wheel toWheel(Table table) {
        List<Item> items = table.isBox
                ? table.own
                : Stream.of(table.own, shared, List.of(fallback))
                        .flatMap(List::stream)
                        .toList();
        Wheel wheel = hasTiers && !table.isBox
                ? tiered(table.name, items)
                : Wheel.named(table.name, items.stream().map(Item::toPrize).toList());
        if (table.start != null) {
            wheel = stagesBySpins ? wheel.afterSpins(table.start) : wheel.fromAmount(table.start);
        }
        wheel = table.price == null ? wheel : wheel.price(table.price);
        wheel = table.endsAt == null ? wheel : wheel.endsAt(table.endsAt);
        wheel = table.guaranteedAt == null
                ? wheel
                : wheel.pity(Pity.of(table.own.get(0).id).guaranteedAt(table.guaranteedAt));
        for (Mark mark : table.milestones) {
            wheel = wheel.milestone(mark.toMilestone());
        }
        wheel = table.refillsWhenEmpty ? wheel.refillWhenEmpty() : wheel;
        wheel = table.refillsWhenWon ? wheel.refillWhenWon(table.own.get(0).id) : wheel;
        return table.refillsWithCycle ? wheel.refillWithCycle() : wheel;
    }

    private Wheel tiered(String name, List<Item> items) {
        Set<String> used = new TreeSet<>();
        items.forEach(item -> used.add(item.tier));
        List<Tier> tiers = used.stream()
                .map(id -> Tier.of(id, tierWeights.get(id)).fallback(FALLBACK))
                .map(tier -> topLiesInRare && tier.id().equals("top") && used.contains("rare") ? tier.in("rare") : tier)
                .toList();
        List<Prize> prizes =
                items.stream().map(item -> item.toPrize().tier(item.tier)).toList();
        return Wheel.named(name, prizes).tiers(tiers);
    }

    Pity toPity(Rule rule) {
        Pity pity = hasTiers && rule.tier != null ? Pity.ofTier(rule.tier) : Pity.of(rule.prizeIds);
        pity = pity.named(rule.name);
        pity = rule.guaranteedAt == null ? pity : pity.guaranteedAt(rule.guaranteedAt);
        pity = rule.rampFrom == null ? pity : pity.rampFrom(rule.rampFrom, 500);
        if (rule.featured) {
            pity = rule.playerChooses
                    ? pity.featured(rule.prizeIds).playerChooses()
                    : pity.featured(rule.prizeIds.get(0));
            pity = pity.featuredAfter(rule.featuredAfter);
            pity = rule.featuredFrom == null ? pity : pity.featuredFrom(rule.featuredFrom);
        }
        pity = rule.once ? pity.once() : pity;
        pity = rule.resetByHighest && rules.indexOf(rule) > 0 ? pity.resetBy(rules.get(0).name) : pity;
        return rule.withinCall ? pity.withinCall() : pity;
    }
}
