package dev.luckyreward.internal.rules;

import dev.luckyreward.CampaignState;
import dev.luckyreward.SetupException;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.CampaignStore;
import dev.luckyreward.port.StockLevel;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One campaign as last read: the outline of every version, the pause switch and the stock.
 *
 * @param loader gives a version in full, or throws so that the engine loads it first
 */
public record CampaignVersions(
        String campaignId,
        long revision,
        Schedule schedule,
        boolean paused,
        boolean deleted,
        Function<String, StockLevel> stock,
        Function<Outline, Draws> loader) {

    public static CampaignVersions empty(String campaignId) {
        return new CampaignVersions(
                campaignId, 0, Schedule.EMPTY, false, false, PrizeLimits.lookUp(List.of()), version -> {
                    throw new IllegalStateException("These versions have no loader");
                });
    }

    /** Adds what a read has found since this revision. */
    public CampaignVersions with(CampaignStore.Stored stored) {
        return new CampaignVersions(
                campaignId,
                stored.revision(),
                schedule.with(stored.versions()),
                stored.paused(),
                stored.deleted(),
                PrizeLimits.lookUp(stored.stock()),
                loader);
    }

    public CampaignVersions withStock(Function<String, StockLevel> levels) {
        return new CampaignVersions(campaignId, revision, schedule, paused, deleted, levels, loader);
    }

    public CampaignVersions withLoader(Function<Outline, Draws> other) {
        return new CampaignVersions(campaignId, revision, schedule, paused, deleted, stock, other);
    }

    /** Refuses a campaign that has no versions, because it was never stored or was deleted. */
    public CampaignVersions known() {
        if (schedule.all().isEmpty()) {
            throw new SpinRejectedException(Reason.UNKNOWN_CAMPAIGN, "There is no campaign '" + campaignId + "'");
        }
        return this;
    }

    /** The highest version in effect; before any is, the lowest. */
    public Outline outlineAt(Instant now) {
        return known().schedule.at(now);
    }

    public Draws drawsAt(Instant now) {
        return loader.apply(outlineAt(now));
    }

    public Campaign at(Instant now) {
        return drawsAt(now).campaign();
    }

    public CampaignState state(Instant now) {
        Outline version = outlineAt(now);
        if (version.withdrawn() || now.isBefore(version.opensAt())) {
            return CampaignState.NOT_STARTED;
        }
        if (version.endsAt() != null && !now.isBefore(version.endsAt())) {
            return CampaignState.ENDED;
        }
        return paused ? CampaignState.PAUSED : CampaignState.OPEN;
    }

    /** The version with this number in full; empty if it is not stored. */
    public Optional<Draws> version(int number) {
        return Optional.ofNullable(schedule.all().get(number)).map(loader);
    }

    /** Empty for a version that this node cannot understand. */
    public Optional<Draws> understood(Outline version) {
        try {
            return Optional.of(loader.apply(version));
        } catch (SetupException e) {
            return Optional.empty();
        }
    }

    public boolean verify(SpinRecord record) {
        return version(record.draw().version())
                .filter(draws -> draws.verify(
                        record.draw(),
                        record.paidWith() != SpinRecord.PaidWith.CHEST,
                        record.myAmount() - record.reward().amountOf(Reward.Kind.PROGRESS)))
                .flatMap(draws -> draws.tableOf(record.draw(), record.paidWith() != SpinRecord.PaidWith.CHEST))
                .filter(table -> table.wheel().isOpenAt(record.at()))
                .isPresent();
    }
}
