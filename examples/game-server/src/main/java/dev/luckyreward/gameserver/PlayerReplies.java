package dev.luckyreward.gameserver;

import dev.luckyreward.CampaignSummary;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the player API sends. It leaves out what players should not see, such as stock and rolls. */
final class PlayerReplies {
    private PlayerReplies() {}

    record Campaigns(Instant now, List<CampaignSummary> campaigns) {}

    record Rules(
            int version,
            boolean hasChest,
            int dailySpins,
            List<Stage> stages,
            List<WheelRules> wheels,
            List<Milestone> milestones,
            List<PityRule> pity) {
        static Rules of(Campaign campaign) {
            return new Rules(
                    campaign.version(),
                    campaign.hasChest(),
                    campaign.dailySpins(),
                    campaign.wheels().stream()
                            .filter(wheel -> wheel.stageStart().isPresent())
                            .map(wheel -> new Stage(wheel.name(), wheel.fromAmount(), wheel.afterSpins()))
                            .toList(),
                    campaign.wheels().stream().map(WheelRules::of).toList(),
                    campaign.milestones(),
                    campaign.allPity().stream()
                            .map(rule -> new PityRule(
                                    rule.name(), rule.prizeIds(), rule.featured(), rule.countsWithinCall()))
                            .toList());
        }
    }

    record Stage(
            String wheel,
            @Nullable Long fromAmount,
            @Nullable Long afterSpins) {}

    record WheelRules(
            String wheel,
            @Nullable Instant startsAt,
            @Nullable Instant endsAt,
            boolean forSale,
            List<Milestone> milestones) {
        static WheelRules of(Wheel wheel) {
            return new WheelRules(
                    wheel.name(),
                    wheel.startsAt(),
                    wheel.endsAt(),
                    !wheel.prices().isEmpty(),
                    wheel.milestones());
        }
    }

    record PityRule(String rule, List<String> prizeIds, List<String> featured, boolean withinCall) {}

    record Win(
            String spinId,
            String wheel,
            String prizeId,
            Map<String, String> display,
            double rarity,
            Reward reward,
            boolean converted,
            long spinAvailable,
            long myAmount,
            long cycleId,
            @Nullable Reward targetReward,
            @Nullable Reward milestoneReward,
            boolean isDuplicate) {
        static Win of(SpinResult result, List<StoredVersion> versions, boolean fromChest) {
            Drawn drawn = Drawn.find(versions, result.version(), result.wheel(), fromChest, result.prizeId());
            return new Win(
                    result.spinId(),
                    result.wheel(),
                    result.prizeId(),
                    drawn.display(),
                    drawn.rarity(),
                    result.reward(),
                    result.converted(),
                    result.spinAvailable(),
                    result.myAmount(),
                    result.cycleId(),
                    result.targetReward(),
                    result.milestoneReward(),
                    result.isDuplicate());
        }
    }

    record Page(List<PastWin> records, @Nullable String nextCursor) {
        static Page of(List<SpinRecord> found, int limit, List<StoredVersion> versions) {
            return new Page(
                    found.stream()
                            .limit(limit)
                            .map(record -> PastWin.of(record, versions))
                            .toList(),
                    found.size() > limit ? found.get(limit - 1).cursor() : null);
        }
    }

    record PastWin(
            String spinId,
            String wheel,
            String prizeId,
            Map<String, String> display,
            Reward reward,
            @Nullable Reward targetReward,
            @Nullable Reward milestoneReward,
            long myAmount,
            long cycleId,
            SpinRecord.PaidWith paidWith,
            String source,
            Instant at) {
        static PastWin of(SpinRecord record, List<StoredVersion> versions) {
            boolean fromChest = record.paidWith() == SpinRecord.PaidWith.CHEST;

            return new PastWin(
                    record.spinId(),
                    record.draw().wheel(),
                    record.prizeId(),
                    Drawn.find(versions, record.draw().version(), record.draw().wheel(), fromChest, record.prizeId())
                            .display(),
                    record.reward(),
                    record.targetReward(),
                    record.draw().milestoneReward(),
                    record.myAmount(),
                    record.cycleId(),
                    record.paidWith(),
                    record.source(),
                    record.at());
        }
    }

    record OddsTable(
            int version,
            String wheel,
            long wheelSpins,
            long misses,
            List<Odds.PityCount> pity,
            List<Odds.FeaturedCount> featured,
            List<OddsLine> prizes,
            List<TierLine> tiers) {
        static OddsTable of(Odds odds) {
            return new OddsTable(
                    odds.version(),
                    odds.wheel(),
                    odds.wheelSpins(),
                    odds.misses(),
                    odds.pity(),
                    odds.featured(),
                    odds.prizes().stream().map(OddsLine::of).toList(),
                    odds.tiers().stream().map(TierLine::of).toList());
        }
    }

    record TierLine(String tierId, @Nullable String parent, double chance, String exactChance) {
        static TierLine of(Odds.TierLine line) {
            return new TierLine(
                    line.tier().id(),
                    line.tier().parent(),
                    line.chance().asDouble(),
                    line.chance().toString());
        }
    }

    record OddsLine(
            String prizeId,
            @Nullable String tier,
            Map<String, String> display,
            Reward reward,
            double chance,
            String exactChance,
            Availability availability,
            boolean unique,
            @Nullable Long copies,
            @Nullable Long copiesLeft) {
        static OddsLine of(Odds.Line line) {
            return new OddsLine(
                    line.prize().id(),
                    line.prize().tier(),
                    line.prize().display(),
                    line.availability() == Availability.CONVERTED
                            ? Objects.requireNonNull(line.prize().convertTo())
                            : line.prize().reward(),
                    line.chance().asDouble(),
                    line.chance().toString(),
                    line.availability(),
                    line.prize().isUnique(),
                    line.prize().copies(),
                    line.copiesLeft());
        }
    }

    /** The table that a draw used, if this version has it. */
    private static Stream<Wheel> tables(Campaign campaign, String wheel, boolean fromChest) {
        return fromChest && campaign.chest().isPresent()
                ? campaign.chest().stream()
                : campaign.wheels().stream().filter(table -> table.name().equals(wheel));
    }

    /** What the version that drew says of a prize. */
    private record Drawn(Map<String, String> display, double rarity) {
        /** It has no display fields if the version was published after the versions were read. */
        static Drawn find(List<StoredVersion> versions, int version, String wheel, boolean fromChest, String prizeId) {
            return versions.stream()
                    .map(StoredVersion::campaign)
                    .filter(campaign -> campaign.version() == version)
                    .flatMap(campaign -> tables(campaign, wheel, fromChest)
                            .flatMap(table -> table.prizes().stream()
                                    .filter(prize -> prize.id().equals(prizeId))
                                    .map(prize -> new Drawn(
                                            prize.display(), new Rarity(table, campaign.pity(table)).of(prize)))))
                    .findFirst()
                    .orElse(new Drawn(Map.of(), 1));
        }
    }
}
