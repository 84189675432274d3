package dev.luckyreward.internal.audit;

import dev.luckyreward.CampaignSummary;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.engine.CampaignRuntime;
import dev.luckyreward.internal.rules.CampaignVersions;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Describes stored campaigns and their versions. */
public final class CampaignListing {
    private CampaignListing() {}

    /** Empty if the campaign has just been deleted, or this node cannot understand its version in effect. */
    public static Optional<CampaignSummary> summary(CampaignRuntime runtime) {
        Instant now = runtime.now();
        CampaignVersions versions = runtime.await(call -> runtime.versionCache().forReading(now));
        try {
            Campaign campaign = versions.at(now);
            List<String> wheels = campaign.wheels().stream()
                    .filter(wheel -> wheel.stageStart().isEmpty())
                    .map(Wheel::name)
                    .toList();
            return Optional.of(new CampaignSummary(
                    campaign.id(),
                    campaign.version(),
                    campaign.startsAt().orElse(null),
                    campaign.endsAt().orElse(null),
                    wheels,
                    versions.state(campaign, now)));
        } catch (SetupException | SpinRejectedException e) {
            return Optional.empty();
        }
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
