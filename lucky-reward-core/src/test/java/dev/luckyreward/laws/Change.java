package dev.luckyreward.laws;

import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Price;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.SpinRefill;
import dev.luckyreward.laws.Plan.Item;
import dev.luckyreward.laws.Plan.Mark;
import dev.luckyreward.laws.Plan.Rule;
import dev.luckyreward.laws.Plan.Table;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** What a designer can do to a {@link Plan}. Every setting of a campaign has at least one change here. */
final class Change {
    enum Topic {
        CYCLE,
        FREE_SPINS,
        DATES,
        TARGET,
        PRIZES,
        LIMITS,
        COLLECTIONS,
        PITY,
        MILESTONES,
        STAGES,
        BOXES,
        BANNERS
    }

    /** A change with the seed of its choices and the time it was made, so that it can be made again. */
    record Edit(Kind kind, long seed, Instant at) {
        Edit at(Instant time) {
            return new Edit(kind, seed, time);
        }

        /** Says what it did, or gives null if the plan has nothing of the kind to change. */
        String applyTo(Plan plan) {
            return kind.action.apply(new Change(plan, new Random(seed), at));
        }
    }

    /** An ordinary change is one that designers make every week, and that must not often be refused. */
    enum Kind {
        CYCLE(Topic.CYCLE, false, Change::cycle),
        CYCLE_LENGTH(Topic.CYCLE, true, Change::cycleLength),
        CHEST(Topic.CYCLE, true, Change::chest),
        GRANT_CAP(Topic.CYCLE, true, Change::grantCap),
        DAILY_SPINS(Topic.FREE_SPINS, true, Change::dailySpins),
        NO_FREE_SPINS(Topic.FREE_SPINS, false, Change::noFreeSpins),
        REFILL(Topic.FREE_SPINS, false, Change::refill),
        REFILL_INTERVAL(Topic.FREE_SPINS, true, Change::refillInterval),
        REFILL_MAXIMUM(Topic.FREE_SPINS, true, Change::refillMaximum),
        START(Topic.DATES, false, Change::start),
        END(Topic.DATES, true, Change::end),
        TARGET(Topic.TARGET, true, Change::target),
        TARGET_REWARD(Topic.TARGET, true, Change::targetReward),
        WEIGHT(Topic.PRIZES, true, Change::weight),
        REWARD(Topic.PRIZES, true, Change::reward),
        DISPLAY(Topic.PRIZES, true, Change::display),
        ADD_PRIZE(Topic.PRIZES, true, Change::addPrize),
        DROP_PRIZE(Topic.PRIZES, true, Change::dropPrize),
        TIERS(Topic.PRIZES, true, Change::tiers),
        TIER_CHANCE(Topic.PRIZES, true, Change::tierChance),
        MOVE_TO_TIER(Topic.PRIZES, true, Change::moveToTier),
        STOCK(Topic.LIMITS, false, Change::stock),
        DAILY_STOCK(Topic.LIMITS, false, Change::dailyStock),
        CAP(Topic.LIMITS, true, Change::cap),
        UNIQUE(Topic.COLLECTIONS, true, Change::unique),
        CONVERT(Topic.COLLECTIONS, true, Change::convert),
        ADD_RULE(Topic.PITY, true, Change::addRule),
        LEAVE_RULE_OUT(Topic.PITY, false, Change::leaveRuleOut),
        RULE_RETURNS(Topic.PITY, false, Change::ruleReturns),
        GUARANTEE(Topic.PITY, true, Change::guarantee),
        RULE_FEATURES(Topic.PITY, true, Change::ruleFeatures),
        ADD_RULE_WITHIN(Topic.PITY, true, Change::addRuleWithin),
        FEATURED_GUARANTEE(Topic.PITY, true, Change::featuredGuarantee),
        FIRST_WIN(Topic.PITY, false, Change::firstWin),
        RULE_RANK(Topic.PITY, true, Change::ruleRank),
        RULE_COVERS(Topic.PITY, true, Change::ruleCovers),
        WITHIN_CALL(Topic.PITY, false, Change::withinCall),
        RENAME_RULE(Topic.PITY, false, Change::renameRule),
        ADD_MILESTONE(Topic.MILESTONES, true, Change::addMilestone),
        MOVE_MILESTONE(Topic.MILESTONES, true, Change::moveMilestone),
        MILESTONE_REWARD(Topic.MILESTONES, true, Change::milestoneReward),
        LEAVE_MILESTONE_OUT(Topic.MILESTONES, false, Change::leaveMilestoneOut),
        MILESTONE_RETURNS(Topic.MILESTONES, false, Change::milestoneReturns),
        ADD_STAGE(Topic.STAGES, true, Change::addStage),
        MOVE_STAGE(Topic.STAGES, true, Change::moveStage),
        DROP_STAGE(Topic.STAGES, true, Change::dropStage),
        NEW_FIRST_STAGE(Topic.STAGES, false, Change::newFirstStage),
        STAGE_BECOMES_BOX(Topic.STAGES, false, Change::stageBecomesBox),
        STAGES_GO_BY(Topic.STAGES, false, Change::stagesGoBy),
        ADD_BANNER(Topic.BANNERS, true, Change::addBanner),
        BANNER_END(Topic.BANNERS, true, Change::bannerEnd),
        BANNER_PRICE(Topic.BANNERS, false, Change::bannerPrice),
        BANNER_GUARANTEE(Topic.BANNERS, true, Change::bannerGuarantee),
        BANNER_MILESTONE(Topic.BANNERS, false, Change::bannerMilestone),
        DROP_BANNER(Topic.BANNERS, true, Change::leaveWheelOut),
        RERUN_BANNER(Topic.BANNERS, false, Change::renameWheel),
        ADD_WHEEL(Topic.BOXES, true, Change::addWheel),
        LEAVE_WHEEL_OUT(Topic.BOXES, true, Change::leaveWheelOut),
        WHEEL_RETURNS(Topic.BOXES, true, Change::wheelReturns),
        RENAME_WHEEL(Topic.BOXES, false, Change::renameWheel),
        COPIES(Topic.BOXES, true, Change::copies),
        BOX_REFILL(Topic.BOXES, true, Change::boxRefill);

        final Topic topic;
        final boolean ordinary;

        @SuppressWarnings("ImmutableEnumChecker") // Each is a reference to a method, and holds no state.
        private final Function<Change, String> action;

        Kind(Topic topic, boolean ordinary, Function<Change, String> action) {
            this.topic = topic;
            this.ordinary = ordinary;
            this.action = action;
        }
    }

    private final Plan plan;
    private final Random random;
    private final Instant now;

    private Change(Plan plan, Random random, Instant now) {
        this.plan = plan;
        this.random = random;
        this.now = now;
    }

    private String cycle() {
        int kind = random.nextInt(oneIn(2) ? 2 : 4);
        plan.cycle = List.of(
                        Cycle.perPlayer(Duration.ofHours(20)),
                        Cycle.daily(Plan.ZONE, Plan.RESET),
                        Cycle.weekly(DayOfWeek.WEDNESDAY, Plan.ZONE, Plan.RESET),
                        Cycle.monthly(Plan.ZONE, Plan.RESET))
                .get(kind);
        return "the cycle is "
                + List.of("20 hours", "daily", "weekly", "monthly").get(kind);
    }

    private String cycleLength() {
        if (!(plan.cycle instanceof Cycle.PerPlayer)) {
            return null;
        }
        long hours = between(2, 72);
        plan.cycle = Cycle.perPlayer(Duration.ofHours(hours));
        return "the cycle is " + hours + " hours";
    }

    private String chest() {
        if (plan.cycle == null) {
            return null;
        }
        plan.hasChest = !plan.hasChest;
        plan.chestHasTable = random.nextBoolean();
        return !plan.hasChest
                ? "no chest"
                : plan.chestHasTable ? "a chest of 2 points" : "a chest that spins the wheel";
    }

    private String grantCap() {
        plan.grantCap = oneIn(4) ? null : random.nextInt(3);
        return "the grant cap is " + plan.grantCap;
    }

    private String dailySpins() {
        if (plan.refill != null) {
            return null;
        }
        plan.dailySpins = random.nextInt(6);
        return "dailySpins is " + plan.dailySpins;
    }

    private String noFreeSpins() {
        plan.refill = null;
        plan.dailySpins = oneIn(2) ? null : 0;
        return plan.dailySpins == null ? "no free spins and no day" : "no free spins";
    }

    private String refill() {
        plan.dailySpins = 0;
        return refill(random.nextInt(1, 3), interval(), random.nextInt(1, 11));
    }

    private String refillInterval() {
        return plan.refill == null ? null : refill(plan.refill.spins(), interval(), plan.refill.max());
    }

    private String refillMaximum() {
        return plan.refill == null ? null : refill(plan.refill.spins(), plan.refill.every(), random.nextInt(11));
    }

    private Duration interval() {
        return Duration.ofHours(any(List.of(1, 1, 3, 8)));
    }

    private String refill(int spins, Duration every, int max) {
        plan.refill = new SpinRefill(spins, every, max);
        return spins + " free every " + every.toHours() + " h up to " + max;
    }

    private String start() {
        plan.startsAt = oneIn(3) ? null : now.plus(Duration.ofHours(between(-3, 6)));
        return "it starts at " + plan.startsAt;
    }

    private String end() {
        plan.endsAt = plan.endsAt != null && oneIn(2) ? null : now.plus(Duration.ofHours(between(1, 30)));
        return "it ends at " + plan.endsAt;
    }

    private String target() {
        plan.target = plan.target != null && oneIn(5) ? null : between(5, 40);
        return "the target is " + plan.target;
    }

    private String targetReward() {
        return plan.target == null ? null : "the target pays " + ++plan.targetReward;
    }

    private String weight() {
        return edit(plan.shared, item -> {
            item.weight = between(1, 6);
            return item.id + " weighs " + item.weight;
        });
    }

    private String reward() {
        return edit(plan.shared, item -> {
            item.reward = item.id.equals("step")
                    ? Reward.progress(between(1, 6))
                    : any(List.of(
                            Reward.asset(item.id, 2, 5),
                            Reward.spins(1),
                            Reward.bundle(Reward.asset(item.id, 2), Reward.asset("coin", 1))));
            return item.id + " gives " + item.reward.describe();
        });
    }

    private String display() {
        return edit(plan.shared, item -> {
            item.label = plan.newName("label");
            return item.id + " is shown as " + item.label;
        });
    }

    private String addPrize() {
        String id = plan.newName("prize");
        plan.shared.add(new Item(id, anyTier(), Reward.asset(id, 1)));
        return "a new " + id;
    }

    private String dropPrize() {
        return edit(those(plan.shared, item -> !item.id.equals("step")), item -> {
            plan.shared.remove(item);
            return item.id + " goes";
        });
    }

    private String tiers() {
        plan.hasTiers = !plan.hasTiers;
        plan.topLiesInRare = oneIn(3);
        return !plan.hasTiers ? "no tiers" : plan.topLiesInRare ? "tiers, with top inside rare" : "tiers";
    }

    private String tierChance() {
        String tier = anyTier();
        plan.tierWeights.put(tier, between(1, 6));
        return plan.hasTiers ? "tier " + tier + " weighs " + plan.tierWeights.get(tier) : null;
    }

    private String moveToTier() {
        return edit(plan.hasTiers ? plan.shared : List.of(), item -> {
            item.tier = anyTier();
            return item.id + " is in tier " + item.tier;
        });
    }

    private String anyTier() {
        return any(List.copyOf(plan.tierWeights.keySet()));
    }

    private String stock() {
        return edit(preferring(plan.shared, item -> item.stock != null), item -> {
            item.stock = item.stock != null && oneIn(2) ? null : between(1, 5);
            return "the stock of " + item.id + " is " + item.stock;
        });
    }

    private String dailyStock() {
        return edit(preferring(plan.shared, item -> item.stockPerDay != null), item -> {
            item.stockPerDay = item.stockPerDay != null && oneIn(2) ? null : between(1, 5);
            item.releasedEvenly = oneIn(3);
            return "the daily stock of " + item.id + " is " + item.stockPerDay
                    + (item.releasedEvenly ? ", evenly" : "");
        });
    }

    private String cap() {
        Long wins = oneIn(4) ? null : between(1, 3);
        int period = random.nextInt(plan.cycle == null ? 2 : 3);
        return edit(preferring(plan.shared, item -> item.toPrize().capped()), item -> {
            switch (period) {
                case 0 -> item.capPerPlayer = wins;
                case 1 -> item.capPerDay = wins;
                default -> item.capPerCycle = wins;
            }
            return item.id + "'s cap per " + List.of("player", "day", "cycle").get(period) + " is " + wins;
        });
    }

    private String unique() {
        return edit(those(plan.shared, item -> !item.id.equals("step") && item.convertAfter == null), item -> {
            item.unique = !item.unique;
            return item.id + (item.unique ? " is unique" : " can repeat");
        });
    }

    private String convert() {
        return edit(
                those(
                        plan.shared,
                        item -> !item.id.equals("step")
                                && !item.unique
                                && !item.toPrize().limited()),
                item -> {
                    item.convertAfter = item.convertAfter != null && oneIn(2) ? null : between(1, 3);
                    return item.id + " converts after " + item.convertAfter + " wins";
                });
    }

    private String addRule() {
        List<String> prizeIds = uncoveredPrizes();
        if (prizeIds.isEmpty()) {
            return null;
        }
        boolean unnamed = plan.rules.stream().noneMatch(rule -> rule.name.equals(Pity.DEFAULT_NAME)) && !oneIn(4);
        Rule rule = new Rule(unnamed ? Pity.DEFAULT_NAME : plan.newName("rule"), prizeIds);
        rule.guaranteedAt = random.nextInt(4, 15);
        plan.rules.add(rule);
        return "rule '" + rule.name + "' guarantees " + prizeIds + " at " + rule.guaranteedAt;
    }

    private List<String> uncoveredPrizes() {
        List<String> free = plan.shared.stream()
                .map(item -> item.id)
                .filter(id -> !id.equals("step") && plan.rules.stream().noneMatch(rule -> rule.prizeIds.contains(id)))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(free, random);
        return List.copyOf(free.subList(0, Math.min(free.size(), random.nextInt(1, 3))));
    }

    private String leaveRuleOut() {
        return move(plan.rules, plan.rules, plan.rulesLeftOut, rule -> "rule '" + rule.name + "' is left out");
    }

    private String ruleReturns() {
        return move(plan.rulesLeftOut, plan.rulesLeftOut, plan.rules, rule -> "rule '" + rule.name + "' returns");
    }

    private String guarantee() {
        return edit(plan.rules, rule -> {
            rule.guaranteedAt = oneIn(5) ? null : random.nextInt(4, 15);
            rule.rampFrom = oneIn(2) ? null : random.nextInt(2, 4);
            return "rule '" + rule.name + "' guarantees at " + rule.guaranteedAt + " and ramps from " + rule.rampFrom;
        });
    }

    private String ruleFeatures() {
        return edit(those(plan.rules, rule -> rule.prizeIds.size() > 1), rule -> {
            rule.featured = !rule.featured;
            return "rule '" + rule.name + "' features " + (rule.featured ? rule.prizeIds.get(0) : "nothing");
        });
    }

    private String addRuleWithin() {
        return edit(List.copyOf(plan.rules), lower -> {
            Rule rule = new Rule(plan.newName("rule"), oneIn(2) ? lower.prizeIds : lower.prizeIds.subList(0, 1));
            rule.featured = rule.prizeIds.size() > 1;
            rule.guaranteedAt = random.nextInt(2, 9);
            rule.once = !rule.featured && !oneIn(3);
            rule.featuredFrom = oneIn(3) ? null : random.nextInt(2, 9);
            rule.playerChooses = oneIn(2);
            plan.rules.add(0, rule);
            return "rule '" + rule.name + "' lies within '" + lower.name + "': " + plan.toPity(rule);
        });
    }

    private String featuredGuarantee() {
        return edit(those(plan.rules, rule -> rule.featured), rule -> {
            rule.featuredAfter = random.nextInt(rule.featuredFrom == null ? 1 : 0, 4);
            rule.featuredFrom = rule.featuredFrom == null ? null : random.nextInt(2, 15);
            rule.playerChooses ^= oneIn(3);
            return "rule '" + rule.name + "' is " + plan.toPity(rule);
        });
    }

    private String firstWin() {
        return edit(plan.rules, rule -> {
            rule.once = !rule.featured && !rule.once;
            rule.featuredFrom = rule.featuredFrom == null ? random.nextInt(2, 9) : null;
            return "rule '" + rule.name + "' is " + plan.toPity(rule);
        });
    }

    private String ruleRank() {
        return edit(plan.rules.size() > 1 ? plan.rules : List.of(), rule -> {
            plan.rules.remove(rule);
            plan.rules.add(rule);
            rule.resetByHighest = random.nextBoolean();
            return "rule '" + rule.name + "' ranks last" + (rule.resetByHighest ? ", reset by the first" : "");
        });
    }

    private String ruleCovers() {
        return edit(plan.rules, rule -> {
            rule.tier = plan.hasTiers && oneIn(2) ? any(List.of("top", "rare")) : null;
            rule.prizeIds = List.of();
            rule.prizeIds = rule.tier == null
                    ? uncoveredPrizes()
                    : those(plan.shared, item -> item.tier.equals(rule.tier)).stream()
                            .map(item -> item.id)
                            .toList();
            rule.prizeIds = rule.prizeIds.isEmpty() ? List.of("hero") : rule.prizeIds;
            return "rule '" + rule.name + "' covers " + (rule.tier == null ? rule.prizeIds : "tier " + rule.tier);
        });
    }

    private String withinCall() {
        return edit(plan.rules, rule -> {
            rule.withinCall = !rule.withinCall;
            return "rule '" + rule.name + "' counts " + (rule.withinCall ? "within a call" : "across calls");
        });
    }

    private String renameRule() {
        return edit(plan.rules, rule -> {
            String old = rule.name;
            rule.name = plan.newName("rule");
            return "rule '" + old + "' is named '" + rule.name + "'";
        });
    }

    private String addMilestone() {
        Mark mark = new Mark(plan.newName("mark"), unusedSpin(), oneIn(4));
        plan.milestones.add(mark);
        return mark.asset + (mark.repeats ? " comes every " : " comes at ") + mark.spin;
    }

    private String moveMilestone() {
        return edit(plan.milestones, mark -> {
            mark.spin = unusedSpin();
            return mark.asset + " moves to " + mark.spin;
        });
    }

    private long unusedSpin() {
        long spin = between(2, 14);
        while (!plan.milestoneSpins.add(spin)) {
            spin++;
        }
        return spin;
    }

    private String milestoneReward() {
        return edit(plan.milestones, mark -> mark.asset + " pays " + ++mark.amount);
    }

    private String leaveMilestoneOut() {
        return move(plan.milestones, plan.milestones, plan.milestonesLeftOut, mark -> mark.asset + " is left out");
    }

    private String milestoneReturns() {
        return move(plan.milestonesLeftOut, plan.milestonesLeftOut, plan.milestones, mark -> mark.asset + " returns");
    }

    private String addStage() {
        Table stage = new Table(plan.newName("stage"));
        stage.start = plan.stages().stream()
                        .mapToLong(earlier -> earlier.start == null ? 0 : earlier.start)
                        .max()
                        .orElseThrow()
                + between(1, 6);
        plan.tables.add(stage);
        return stage.name + " begins " + where(stage);
    }

    private String moveStage() {
        return edit(those(plan.tables, table -> table.start != null), stage -> {
            stage.start = between(1, 12);
            return stage.name + " moves to " + where(stage);
        });
    }

    private String where(Table stage) {
        return plan.stagesBySpins ? "after " + stage.start + " spins" : "from " + stage.start + " points";
    }

    private String dropStage() {
        return edit(those(plan.tables, table -> table.start != null), stage -> {
            plan.tables.remove(stage);
            return stage.name + " goes";
        });
    }

    private String newFirstStage() {
        Table old = plan.tables.get(0);
        old.name = plan.newName("stage");
        old.start = between(1, 3);
        Table gift = new Table("");
        String id = plan.newName("gift");
        gift.own.add(new Item(id, "common", Reward.asset(id, 1)));
        plan.tables.add(0, gift);
        return "a new first wheel has " + id + ", and the old one is " + old.name + " " + where(old);
    }

    private String stageBecomesBox() {
        return edit(those(plan.stages(), stage -> !stage.isBox), stage -> title(stage) + " becomes " + fill(stage));
    }

    private String stagesGoBy() {
        plan.stagesBySpins = !plan.stagesBySpins;
        return "stages go by " + (plan.stagesBySpins ? "spins" : "points");
    }

    private String addBanner() {
        Table banner = new Table(plan.newName("banner"));
        String id = plan.newName("star");
        banner.own.add(new Item(id, "top", Reward.asset(id, 1)));
        plan.tables.add(banner);
        if (oneIn(4)) {
            return "the host can name " + banner.name + ", which counts nothing";
        }
        banner.guaranteedAt = oneIn(2) ? null : random.nextInt(4, 15);
        Mark spark = new Mark(plan.newName("spark"), unusedSpin(), false);
        banner.milestones.add(spark);
        return banner.name + " has " + spark.asset + " at " + spark.spin + ", and guarantees " + id + " at "
                + banner.guaranteedAt;
    }

    private List<Table> banners() {
        return those(plan.tables, table -> table.isNamedByHost() && !table.isBox && !table.own.isEmpty());
    }

    private String bannerEnd() {
        return edit(banners(), banner -> {
            banner.endsAt = oneIn(3) ? null : now.plus(Duration.ofHours(between(-1, 30)));
            return banner.name + " ends at " + banner.endsAt;
        });
    }

    private String bannerPrice() {
        return edit(banners(), banner -> {
            Price flat = Price.of("gem", between(1, 9));
            banner.price = oneIn(4) ? null : oneIn(2) ? flat : flat.risesBy(1);
            return banner.name + " costs " + banner.price;
        });
    }

    private String bannerGuarantee() {
        return edit(banners(), banner -> {
            banner.guaranteedAt = oneIn(3) ? null : random.nextInt(4, 15);
            return banner.name + " guarantees its star at " + banner.guaranteedAt;
        });
    }

    private String bannerMilestone() {
        return edit(banners(), banner -> {
            if (!banner.milestonesLeftOut.isEmpty()) {
                return move(
                        banner.milestonesLeftOut,
                        banner.milestonesLeftOut,
                        banner.milestones,
                        mark -> mark.asset + " returns");
            }
            if (banner.milestones.isEmpty()) {
                banner.milestones.add(new Mark(plan.newName("spark"), unusedSpin(), oneIn(4)));
                return banner.name + " has a milestone at " + banner.milestones.get(0).spin;
            }
            if (oneIn(3)) {
                return move(
                        banner.milestones,
                        banner.milestones,
                        banner.milestonesLeftOut,
                        mark -> mark.asset + " is left out");
            }
            return edit(banner.milestones, mark -> {
                mark.spin = unusedSpin();
                return mark.asset + " moves to " + mark.spin;
            });
        });
    }

    private String addWheel() {
        Table table = new Table(plan.newName("wheel"));
        plan.tables.add(table);
        return "the host can name " + table.name + (oneIn(4) ? "" : ", " + fill(table));
    }

    private String fill(Table box) {
        box.isBox = true;
        box.own.clear();
        for (long points : LongStream.of(between(1, 4), between(1, 4)).toArray()) {
            Item item = new Item(plan.newName("slot"), "common", Reward.progress(points));
            item.copies = between(1, 3);
            box.own.add(item);
        }
        box.refillsWithCycle = plan.cycle != null && !oneIn(3);
        return box.own.stream()
                .map(item -> item.copies + " " + item.id + " (" + item.reward.describe() + ")")
                .collect(Collectors.joining(" and ", "a box of ", box.refillsWithCycle ? ", refilled each cycle" : ""));
    }

    private String leaveWheelOut() {
        List<Table> named = those(plan.tables, Table::isNamedByHost);
        return move(named, plan.tables, plan.tablesLeftOut, table -> table.name + " is left out");
    }

    private String wheelReturns() {
        return move(plan.tablesLeftOut, plan.tablesLeftOut, plan.tables, table -> table.name + " returns");
    }

    private String renameWheel() {
        return edit(those(plan.tables, table -> !table.name.isEmpty()), table -> {
            String old = table.name;
            table.name = plan.newName("wheel");
            return old + " is named " + table.name;
        });
    }

    private String copies() {
        return edit(those(plan.tables, table -> table.isBox), box -> {
            Item item = any(box.own);
            item.copies = between(1, 4);
            return item.id + " has " + item.copies + " copies";
        });
    }

    private String boxRefill() {
        return edit(those(plan.tables, table -> table.isBox), box -> {
            box.refillsWhenEmpty = oneIn(3);
            box.refillsWhenWon = oneIn(4);
            box.refillsWithCycle = plan.cycle != null && oneIn(2);
            return title(box) + " refills:" + (box.refillsWhenEmpty ? " when empty" : "")
                    + (box.refillsWhenWon ? " when " + box.own.get(0).id + " is won" : "")
                    + (box.refillsWithCycle ? " each cycle" : "");
        });
    }

    private static String title(Table table) {
        return table.name.isEmpty() ? "the first wheel" : table.name;
    }

    private <T> String edit(List<T> candidates, Function<T, String> edit) {
        return candidates.isEmpty() ? null : edit.apply(any(candidates));
    }

    private <T> String move(List<T> candidates, List<T> from, List<T> to, Function<T, String> words) {
        return edit(candidates, moved -> {
            from.remove(moved);
            to.add(moved);
            return words.apply(moved);
        });
    }

    private <T> List<T> preferring(List<T> all, Predicate<T> preferred) {
        return those(all, preferred).isEmpty() || oneIn(4) ? all : those(all, preferred);
    }

    private static <T> List<T> those(List<T> all, Predicate<T> wanted) {
        return all.stream().filter(wanted).toList();
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Long between(long least, long most) {
        return random.nextLong(least, most + 1);
    }

    private boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }
}
