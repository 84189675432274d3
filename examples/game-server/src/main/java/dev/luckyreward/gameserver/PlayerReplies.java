package dev.luckyreward.gameserver;

import dev.luckyreward.CampaignSummary;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import java.time.Instant;
import java.util.List;
import java.util.Map;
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
                    campaign.milestones(),
                    campaign.pity().stream()
                            .map(rule -> new PityRule(
                                    rule.name(), rule.prizeIds(), rule.featured(), rule.countsWithinCall()))
                            .toList());
        }
    }

    record Stage(
            String wheel,
            @Nullable Long fromAmount,
            @Nullable Long afterSpins) {}

    record PityRule(String rule, List<String> prizeIds, List<String> featured, boolean withinCall) {}

    record Win(
            String spinId,
            String wheel,
            String prizeId,
            Map<String, String> display,
            Reward reward,
            long spinAvailable,
            long myAmount,
            long cycleId,
            @Nullable Reward targetReward,
            @Nullable Reward milestoneReward,
            boolean isDuplicate) {
        static Win of(SpinResult result, Campaign campaign, boolean fromChest) {
            return new Win(
                    result.spinId(),
                    result.wheel(),
                    result.prizeId(),
                    displayOf(tables(campaign, result.wheel(), fromChest), result.prizeId()),
                    result.reward(),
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
            Stream<Wheel> tables = versions.stream()
                    .map(StoredVersion::campaign)
                    .filter(campaign -> campaign.version() == record.draw().version())
                    .flatMap(campaign -> tables(campaign, record.draw().wheel(), fromChest));
            return new PastWin(
                    record.spinId(),
                    record.draw().wheel(),
                    record.prizeId(),
                    displayOf(tables, record.prizeId()),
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

    record OddsTable(int version, String wheel, long misses, List<Odds.PityCount> pity, List<OddsLine> prizes) {
        static OddsTable of(Odds odds) {
            return new OddsTable(
                    odds.version(),
                    odds.wheel(),
                    odds.misses(),
                    odds.pity(),
                    odds.prizes().stream().map(OddsLine::of).toList());
        }
    }

    record OddsLine(
            String prizeId,
            Map<String, String> display,
            Reward reward,
            double chance,
            String exactChance,
            Availability availability,
            @Nullable Long copies,
            @Nullable Long copiesLeft) {
        static OddsLine of(Odds.Line line) {
            return new OddsLine(
                    line.prize().id(),
                    line.prize().display(),
                    line.prize().reward(),
                    line.chance().asDouble(),
                    line.chance().toString(),
                    line.availability(),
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

    /** Empty if a version with a new prize took effect between reading the campaign and the draw. */
    private static Map<String, String> displayOf(Stream<Wheel> tables, String prizeId) {
        return tables.flatMap(table -> table.prizes().stream())
                .filter(prize -> prize.id().equals(prizeId))
                .findFirst()
                .map(Prize::display)
                .orElse(Map.of());
    }
}
