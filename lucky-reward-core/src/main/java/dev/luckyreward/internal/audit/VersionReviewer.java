package dev.luckyreward.internal.audit;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.VersionReview;
import dev.luckyreward.campaign.VersionReview.CostChange;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a version with the one that it would follow. */
public final class VersionReviewer {
    private record Entry(String wheel, boolean inChest, String name) {}

    private final Map<Entry, Rates> rates = new LinkedHashMap<>();
    private final Map<Entry, Rates> tierRates = new LinkedHashMap<>();
    private final Map<Entry, Double> costs = new LinkedHashMap<>();

    private VersionReviewer(@Nullable Campaign campaign) {
        if (campaign == null) {
            return;
        }
        Forecast ofCampaign = Forecast.of(campaign);
        for (Wheel wheel : campaign.wheels()) {
            Forecast forecast = ofCampaign.wheel(wheel.name());
            addRates(wheel, forecast);
            forecast.costPerSpin().forEach((asset, cost) -> costs.put(new Entry(wheel.name(), false, asset), cost));
        }
        campaign.chest().ifPresent(chest -> addRates(chest, null));
    }

    /** The chest has no forecast, since no pity changes its chances. */
    private void addRates(Wheel wheel, @Nullable Forecast forecast) {
        boolean inChest = forecast == null;
        Odds odds = DrawOdds.base(wheel);
        Map<String, Double> longRun = new HashMap<>();
        for (Odds.Line line : odds.prizes()) {
            double base = line.chance().asDouble();
            double rate =
                    forecast == null ? base : forecast.longRunRate(line.prize().id());
            longRun.put(line.prize().id(), rate);
            rates.put(new Entry(wheel.name(), inChest, line.prize().id()), new Rates(base, rate));
        }
        Map<String, Double> sums =
                new TierTree(wheel).sums(prize -> longRun.getOrDefault(prize.id(), 0.0), Double::sum);
        for (Odds.TierLine line : odds.tiers()) {
            String id = line.tier().id();
            tierRates.put(
                    new Entry(wheel.name(), inChest, id),
                    new Rates(line.chance().asDouble(), sums.getOrDefault(id, 0.0)));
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
                CampaignWarnings.of(campaign, Stream.ofNullable(previous).toList()));
        if (campaign.endsAt().filter(rules.now()::isAfter).isPresent()) {
            warnings.add("Its end has passed, so no one can play it");
        }
        stored.schedule().live().values().stream()
                .map(Outline::number)
                .filter(other -> other > campaign.version())
                .findAny()
                .ifPresent(other ->
                        warnings.add("Version " + other + " is higher, and draws instead once it is in effect"));
        VersionReviewer before = new VersionReviewer(previous);
        VersionReviewer after = new VersionReviewer(campaign);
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
                                entry.name(),
                                before.costs.getOrDefault(entry, 0.0),
                                after.costs.getOrDefault(entry, 0.0)))
                        .toList(),
                previous == null ? List.of() : Changes.between(previous, campaign));
    }

    private static Stream<Entry> either(Map<Entry, ?> first, Map<Entry, ?> second) {
        return Stream.concat(first.keySet().stream(), second.keySet().stream()).distinct();
    }
}
