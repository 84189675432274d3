package dev.luckyreward.internal.audit;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.VersionReview;
import dev.luckyreward.campaign.VersionReview.CostChange;
import dev.luckyreward.campaign.VersionReview.PrizeChange;
import dev.luckyreward.campaign.VersionReview.Rates;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.checks.Slips;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.VersionRules;
import dev.luckyreward.port.CampaignStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a version with the one that it would follow. */
public final class VersionReviewer {
    private record Entry(String wheel, boolean inChest, String name) {}

    private final Map<Entry, Rates> rates = new LinkedHashMap<>();
    private final Map<Entry, Double> costs = new LinkedHashMap<>();

    private VersionReviewer(@Nullable Campaign campaign) {
        if (campaign == null) {
            return;
        }
        for (Wheel wheel : campaign.wheels()) {
            Forecast forecast = Forecast.of(campaign).wheel(wheel.name());
            baseChances(wheel)
                    .forEach((id, base) ->
                            rates.put(new Entry(wheel.name(), false, id), new Rates(base, forecast.longRunRate(id))));
            forecast.costPerSpin().forEach((asset, cost) -> costs.put(new Entry(wheel.name(), false, asset), cost));
        }
        campaign.chest()
                .ifPresent(chest -> baseChances(chest)
                        .forEach((id, base) -> rates.put(new Entry("", true, id), new Rates(base, base))));
    }

    public static VersionReview review(Campaign campaign, CampaignStore.Versions stored, Instant now) {
        List<Campaign> live = CampaignVersions.empty(campaign.id()).with(stored).liveCampaigns().stream()
                .filter(other -> other.version() <= campaign.version())
                .toList();
        Campaign previous = live.isEmpty() ? null : live.get(live.size() - 1);
        List<String> refusals = new ArrayList<>(VersionRules.refusals(campaign, stored, now));
        if (stored.withdrawn().contains(campaign.version())) {
            refusals.add(VersionRules.withdrawnRefusal(campaign));
        }
        boolean alreadyStored = refusals.isEmpty() && stored.definitions().containsKey(campaign.version());
        List<String> warnings = new ArrayList<>(Slips.of(campaign, live));
        if (campaign.endsAt().filter(now::isAfter).isPresent()) {
            warnings.add("Its end has passed, so no one can play it");
        }
        stored.definitions().keySet().stream()
                .filter(other ->
                        other > campaign.version() && !stored.withdrawn().contains(other))
                .findAny()
                .ifPresent(other ->
                        warnings.add("Version " + other + " is higher, and draws instead once it is in effect"));
        VersionReviewer before = new VersionReviewer(previous);
        VersionReviewer after = new VersionReviewer(campaign);
        return new VersionReview(
                previous == null ? null : previous.version(),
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
                either(after.costs, before.costs)
                        .map(entry -> new CostChange(
                                entry.wheel(),
                                entry.name(),
                                before.costs.getOrDefault(entry, 0.0),
                                after.costs.getOrDefault(entry, 0.0)))
                        .toList(),
                previous == null ? List.of() : VersionRules.changes(previous.definition(), campaign.definition()));
    }

    private static Stream<Entry> either(Map<Entry, ?> first, Map<Entry, ?> second) {
        return Stream.concat(first.keySet().stream(), second.keySet().stream()).distinct();
    }

    private static Map<String, Double> baseChances(Wheel wheel) {
        Map<String, Double> chances = new LinkedHashMap<>();
        wheel.prizes().forEach(prize -> chances.put(prize.id(), 0.0));
        new DrawTable(wheel, List.of())
                .chances(new Counters(), List.of())
                .forEach((prize, chance) -> chances.put(prize.id(), chance.asDouble()));
        return chances;
    }
}
