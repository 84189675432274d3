package dev.luckyreward.jdbi.internal.dialect;

import dev.luckyreward.jdbi.internal.table.InCampaign;

/** The newest {@code limit} of a player's records whose sequence is below {@code before}. */
public record RecordPage(InCampaign<Long> player, long before, int limit) {}
