package dev.luckyreward;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored campaign as it stands now.
 *
 * @param id its id
 * @param version the version in effect or, before any is, the first
 * @param startsAt when that version starts, or null
 * @param endsAt when it ends, or null
 * @param wheels the names of the wheels that a host can name
 * @param state whether it can be played
 */
public record CampaignSummary(
        String id,
        int version,
        @Nullable Instant startsAt,
        @Nullable Instant endsAt,
        List<String> wheels,
        CampaignState state) {}
