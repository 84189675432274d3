package dev.luckyreward.internal.audit;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.VersionReview;
import dev.luckyreward.campaign.VersionReview.CostChange;
import dev.luckyreward.campaign.VersionReview.CostChange.Per;
import dev.luckyreward.campaign.VersionReview.PrizeChange;
import dev.luckyreward.campaign.VersionReview.Rates;
import dev.luckyreward.campaign.VersionReview.TierChange;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.checks.CampaignChecks;
import dev.luckyreward.internal.checks.CampaignWarnings;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.DrawOdds;
import dev.luckyreward.internal.rules.Draws;
import dev.luckyreward.internal.rules.Outline;
import dev.luckyreward.internal.rules.TierTree;
import dev.luckyreward.internal.rules.VersionRules;
import dev.luckyreward.internal.settings.Changes;
import dev.luckyreward.internal.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a version with the one that it would follow. */
public final class VersionReviewer {
    private record Entry(String wheel, boolean inChest, String name) {}

    private record Cost(String wheel, Per per, String asset) {}

    private final Map<Entry, Rates> rates = new LinkedHashMap<>();
    private final Map<Entry, Rates> tierRates = new LinkedHashMap<>();
    private final Map<Cost, Double> costs = new LinkedHashMap<>();
    private final LargeChanges figures = new LargeChanges();
    private final List<String> warnings = new ArrayList<>();

    private VersionReviewer(@Nullable Campaign campaign) {
        if (campaign == null) {
            return;
        }
        figures.addSettings(campaign);
        Forecast ofCampaign = Forecast.of(campaign);
        for (Wheel wheel : campaign.wheels()) {
            Forecast forecast = ofCampaign.wheel(wheel.name());
            try {
                forecast.costPerSpin()
                        .forEach((asset, cost) -> costs.put(new Cost(wheel.name(), Per.SPIN, asset), cost));
                addRates(wheel, false, forecast);
            } catch (IllegalStateException outOfReach) {
                warnings.add("No long-run figure is in reach for " + Settings.WHEEL.nameOf(wheel)
                        + ", which runs out, so its rates and costs here are those of a first spin");
                addFirstDraw(wheel, wheel.name(), Per.SPIN);
                addRates(wheel, false, null);
            }
            addOneTime(wheel.name(), wheel.milestones());
            wheel.prizes().stream()
                    .filter(prize -> prize.isUnique() || prize.convertAfter() != null)
                    .forEach(prize -> addCost(wheel.name(), Per.COLLECTION, prize.reward(), (double)
                            Objects.requireNonNullElse(prize.convertAfter(), 1L)));
        }
        campaign.chest().ifPresent(chest -> addRates(chest, true, null));
        if (campaign.hasChest()) {
            addFirstDraw(Draws.of(campaign).chest().wheel(), "", Per.CHEST);
        }
        campaign.target().ifPresent(target -> addCost("", Per.TARGET, target.reward(), 1));
        addOneTime("", campaign.milestones());
    }

    private void addFirstDraw(Wheel table, String wheel, Per per) {
        DrawOdds.base(table)
                .prizes()
                .forEach(line ->
                        addCost(wheel, per, line.prize().reward(), line.chance().asDouble()));
    }

    private void addOneTime(String wheel, List<Milestone> milestones) {
        milestones.stream()
                .filter(milestone -> !milestone.repeats())
                .forEach(milestone -> addCost(wheel, Per.MILESTONES, milestone.reward(), 1));
    }

    private void addCost(String wheel, Per per, Reward reward, double chance) {
        reward.parts().stream()
                .filter(part -> part.kind() == Reward.Kind.ASSET)
                .forEach(part -> costs.merge(
                        new Cost(wheel, per, part.asset()),
                        chance * (double) (part.min() + part.max()) / 2,
                        Double::sum));
    }

    /** An asset that a wheel starts or stops paying counts as a change from or to 0, unless the wheel itself is new or gone. */
    private List<String> largeChanges(VersionReviewer before) {
        either(costs, before.costs)
                .forEach(cost -> Stream.of(before, this)
                        .filter(version -> version.figures.has(cost.wheel()))
                        .forEach(version -> version.figures.amount(
                                "cost",
                                switch (cost.per()) {
                                            case SPIN -> "a spin";
                                            case CHEST -> "a chest";
                                            case TARGET -> "the target";
                                            case MILESTONES -> "the one-time milestones";
                                            case COLLECTION -> "a whole collection";
                                        }
                                        + " in '" + cost.asset() + "'",
                                cost.wheel(),
                                version.costs.getOrDefault(cost, 0.0))));
        return figures.since(before.figures);
    }

    /** With no forecast, as for the chest, the base chances stand for the long run. */
    private void addRates(Wheel wheel, boolean inChest, @Nullable Forecast forecast) {
        String where = inChest ? " in the chest" : "";
        Odds odds = DrawOdds.base(wheel);
        figures.extremes(odds, where, wheel.name());
        Map<String, Double> longRun = new HashMap<>();
        for (Odds.Line line : odds.prizes()) {
            double base = line.chance().asDouble();
            double rate =
                    forecast == null ? base : forecast.longRunRate(line.prize().id());
            longRun.put(line.prize().id(), rate);
            rates.put(new Entry(wheel.name(), inChest, line.prize().id()), new Rates(base, rate));
            // A rate that was simulated from few wins can halve by chance.
            boolean firm = forecast != null
                    && rate > 8 * forecast.longRunError(line.prize().id());
            figures.chance("prize '" + line.prize().id() + "'" + where, wheel.name(), base, firm ? rate : Double.NaN);
        }
        Map<String, Double> sums =
                new TierTree(wheel).sums(prize -> longRun.getOrDefault(prize.id(), 0.0), Double::sum);
        for (Odds.TierLine line : odds.tiers()) {
            String id = line.tier().id();
            tierRates.put(
                    new Entry(wheel.name(), inChest, id),
                    new Rates(line.chance().asDouble(), sums.getOrDefault(id, 0.0)));
            figures.chance(
                    "tier '" + id + "'" + where, wheel.name(), line.chance().asDouble(), sums.getOrDefault(id, 0.0));
        }
    }

    public static VersionReview review(Campaign campaign, VersionRules rules) {
        CampaignVersions stored = rules.stored();
        boolean isStored = stored.schedule().all().containsKey(campaign.version());
        Campaign previous = stored.schedule().all().headMap(campaign.version(), true).descendingMap().values().stream()
                .filter(version -> !version.withdrawn() && !stored.deleted())
                .flatMap(version -> stored.understood(version).map(Draws::campaign).stream())
                .findFirst()
                .orElse(null);
        Integer comparedWith = previous == null ? null : previous.version();
        List<String> mistakes = isStored ? List.of() : CampaignChecks.refusals(campaign);
        if (!mistakes.isEmpty()) {
            // Nothing can be worked out for a version that cannot be drawn from.
            return new VersionReview(
                    stored.revision(),
                    comparedWith,
                    false,
                    mistakes,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of());
        }
        List<String> refusals = new ArrayList<>(rules.publishing(campaign).refusals());
        rules.withdrawnRefusal(campaign).ifPresent(refusals::add);
        boolean alreadyStored = refusals.isEmpty() && isStored;
        List<String> warnings = new ArrayList<>(
                CampaignWarnings.of(campaign, Stream.ofNullable(previous).toList(), firstOpening(campaign, rules)));
        if (campaign.endsAt().filter(rules.now()::isAfter).isPresent()) {
            warnings.add("Its end has passed, so no one can play it");
        }
        if (!isStored
                && campaign.effectiveAt().isAfter(Instant.EPOCH)
                && campaign.effectiveAt().isBefore(rules.now())) {
            warnings.add("Its effectiveAt has passed, so it draws from when it is published, and not from "
                    + campaign.effectiveAt());
        }
        stored.schedule().live().values().stream()
                .map(Outline::number)
                .filter(other -> other > campaign.version())
                .findAny()
                .ifPresent(other ->
                        warnings.add("Version " + other + " is higher, and draws instead once it is in effect"));
        VersionReviewer before = new VersionReviewer(previous);
        VersionReviewer after = new VersionReviewer(campaign);
        warnings.addAll(after.warnings);
        if (previous != null) {
            warnings.addAll(after.largeChanges(before));
        }
        return new VersionReview(
                stored.revision(),
                comparedWith,
                alreadyStored,
                List.copyOf(refusals),
                List.copyOf(warnings),
                either(after.rates, before.rates)
                        .map(entry -> new PrizeChange(
                                entry.wheel(),
                                entry.inChest(),
                                entry.name(),
                                before.rates.get(entry),
                                after.rates.get(entry)))
                        .toList(),
                either(after.tierRates, before.tierRates)
                        .map(entry -> new TierChange(
                                entry.wheel(),
                                entry.inChest(),
                                entry.name(),
                                before.tierRates.get(entry),
                                after.tierRates.get(entry)))
                        .toList(),
                either(after.costs, before.costs)
                        .map(entry -> new CostChange(
                                entry.wheel(),
                                entry.per(),
                                entry.asset(),
                                before.costs.getOrDefault(entry, 0.0),
                                after.costs.getOrDefault(entry, 0.0)))
                        .toList(),
                Changes.between(previous, campaign));
    }

    /** When the event began, or would begin; the epoch if an earlier release did not store that. */
    private static Instant firstOpening(Campaign campaign, VersionRules rules) {
        return rules.stored().schedule().all().values().stream()
                .filter(version -> !version.withdrawn())
                .findFirst()
                .map(first ->
                        first.isMigrated() ? first.opensAt() : Outline.later(first.opensAt(), first.publishedAt()))
                .orElse(Outline.later(campaign.effectiveAt(), rules.now()));
    }

    private static <K> Stream<K> either(Map<K, ?> first, Map<K, ?> second) {
        return Stream.concat(first.keySet().stream(), second.keySet().stream()).distinct();
    }
}
