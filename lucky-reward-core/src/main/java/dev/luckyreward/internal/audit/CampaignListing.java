package dev.luckyreward.internal.audit;

import dev.luckyreward.CampaignSummary;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.engine.Node;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.internal.rules.Outline;
import dev.luckyreward.port.CampaignStore;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Describes stored campaigns. */
public final class CampaignListing {
    private record Version(String campaignId, int number) {}

    private final Node node;

    /** The wheels to choose from, as the last listing read them; empty for a version that this node cannot understand. */
    private volatile Map<Version, Optional<List<String>>> known = Map.of();

    public CampaignListing(Node node) {
        this.node = node;
    }

    public List<CampaignSummary> summaries() {
        Instant now = node.now();
        CampaignStore store = node.repository().campaigns();
        Map<Version, CampaignVersions> listed = new TreeMap<>(Comparator.comparing(Version::campaignId));
        for (CampaignVersions versions : readAll(now, Set.of())) {
            listed.put(
                    new Version(versions.campaignId(), versions.outlineAt(now).number()), versions);
        }
        Map<Version, Optional<List<String>>> wheels = new ConcurrentHashMap<>(known);
        wheels.keySet().retainAll(Set.copyOf(listed.keySet()));
        Map<String, Integer> missing = listed.keySet().stream()
                .filter(version -> !wheels.containsKey(version))
                .collect(Collectors.toMap(Version::campaignId, Version::number));
        if (!missing.isEmpty()) {
            node.awaitLong(call -> store.definitions(
                    missing,
                    (id, definition) -> wheels.computeIfAbsent(
                            new Version(id, Objects.requireNonNull(missing.get(id))),
                            version -> wheels(version, definition)),
                    call));
        }
        known = wheels;
        List<CampaignSummary> summaries = new ArrayList<>();
        listed.forEach((version, versions) -> wheels.getOrDefault(version, Optional.empty())
                .ifPresent(names -> {
                    Outline outline = versions.outlineAt(now);
                    summaries.add(new CampaignSummary(
                            version.campaignId(),
                            version.number(),
                            outline.startsAt(),
                            outline.endsAt(),
                            names,
                            versions.state(now)));
                }));
        return List.copyOf(summaries);
    }

    /** A campaign's lower versions matter only if its highest is not in effect, so only then are they read. */
    private List<CampaignVersions> readAll(Instant now, Set<String> inFull) {
        List<CampaignVersions> all = node
                .await(call -> node.repository().campaigns().readAll(inFull, call))
                .stream()
                .filter(stored -> !stored.deleted())
                .map(stored -> CampaignVersions.empty(stored.campaignId()).with(stored))
                .toList();
        Set<String> needed = new HashSet<>(inFull);
        for (CampaignVersions versions : all) {
            Outline shown = versions.outlineAt(now);
            if (shown.withdrawn() || shown.effectiveAt().isAfter(now)) {
                needed.add(versions.campaignId());
            }
        }
        return needed.equals(inFull) ? all : readAll(now, needed);
    }

    private static Optional<List<String>> wheels(Version version, Map<String, String> definition) {
        try {
            return Optional.of(
                    Campaign.fromDefinition(version.campaignId(), version.number(), definition).wheels().stream()
                            .filter(wheel -> wheel.stageStart().isEmpty())
                            .map(Wheel::name)
                            .toList());
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            return Optional.empty();
        }
    }
}
