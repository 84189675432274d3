package dev.luckyreward.internal.audit;

import dev.luckyreward.CampaignState;
import dev.luckyreward.CampaignSummary;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.engine.Node;
import dev.luckyreward.internal.rules.CampaignVersions;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.CampaignStore.Listed;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Describes stored campaigns and their versions. */
public final class CampaignListing {
    private record Version(String campaignId, int number) {
        Version(Listed listed) {
            this(listed.campaignId(), listed.version());
        }
    }

    private final Node node;

    /** What the last listing read. A stored version never changes, so only the state is worked out again. */
    private volatile Map<Version, Optional<CampaignSummary>> known = Map.of();

    public CampaignListing(Node node) {
        this.node = node;
    }

    public List<CampaignSummary> summaries() {
        Instant now = node.now();
        CampaignStore store = node.repository().campaigns();
        List<Listed> listed = node.await(call -> store.list(now, call)).stream()
                .filter(campaign -> !campaign.deleted())
                .sorted(Comparator.comparing(Listed::campaignId))
                .toList();
        Map<Version, Optional<CampaignSummary>> read = new ConcurrentHashMap<>(known);
        read.keySet().retainAll(listed.stream().map(Version::new).collect(Collectors.toSet()));
        Map<String, Integer> missing = listed.stream()
                .filter(campaign -> !read.containsKey(new Version(campaign)))
                .collect(Collectors.toMap(Listed::campaignId, Listed::version));
        if (!missing.isEmpty()) {
            node.awaitLong(call -> store.definitions(
                    missing,
                    (id, definition) -> read.computeIfAbsent(
                            new Version(id, Objects.requireNonNull(missing.get(id))),
                            version -> describe(version, definition)),
                    call));
        }
        known = read;
        return listed.stream()
                .flatMap(campaign -> read.getOrDefault(new Version(campaign), Optional.empty()).stream()
                        .map(summary -> withState(summary, campaign, now)))
                .toList();
    }

    /** Empty if this node cannot understand the version. */
    private static Optional<CampaignSummary> describe(Version version, Map<String, String> definition) {
        try {
            Campaign campaign = Campaign.fromDefinition(version.campaignId(), version.number(), definition);
            return Optional.of(new CampaignSummary(
                    campaign.id(),
                    campaign.version(),
                    campaign.startsAt().orElse(null),
                    campaign.endsAt().orElse(null),
                    campaign.wheels().stream()
                            .filter(wheel -> wheel.stageStart().isEmpty())
                            .map(Wheel::name)
                            .toList(),
                    CampaignState.NOT_STARTED));
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            return Optional.empty();
        }
    }

    private static CampaignSummary withState(CampaignSummary summary, Listed stored, Instant now) {
        CampaignState state =
                CampaignVersions.state(stored.inEffect(), summary.startsAt(), summary.endsAt(), stored.paused(), now);
        return new CampaignSummary(
                summary.id(), summary.version(), summary.startsAt(), summary.endsAt(), summary.wheels(), state);
    }

    public static List<StoredVersion> versions(CampaignVersions versions, Instant now) {
        int inEffect = versions.live().stream()
                .filter(version -> !version.effectiveAt().isAfter(now))
                .mapToInt(CampaignVersions.Version::number)
                .max()
                .orElse(0);
        return versions.known().byNumber().values().stream()
                .map(CampaignVersions.Version::campaign)
                .filter(Objects::nonNull)
                .map(campaign -> new StoredVersion(campaign, status(campaign.version(), inEffect, versions)))
                .toList();
    }

    private static StoredVersion.Status status(int number, int inEffect, CampaignVersions versions) {
        if (versions.withdrawn().contains(number)) {
            return StoredVersion.Status.WITHDRAWN;
        }
        return number == inEffect
                ? StoredVersion.Status.IN_EFFECT
                : number < inEffect ? StoredVersion.Status.REPLACED : StoredVersion.Status.SCHEDULED;
    }
}
