package dev.luckyreward.gameserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import org.junit.jupiter.api.Test;

class DemoCampaignTest {
    @Test
    void theLuckiestNewPlayerStillGetsToMakeAllThreeDailySpins() {
        Campaign demo = DemoCampaign.create();

        assertThat(demo.dailySpins()).isEqualTo(3);
        assertThat(demo.chest().prizes()).noneMatch(prize -> prize.reward().kind() == Reward.Kind.SPINS);
        assertThat(mostProgress(demo.chest()) + 3 * mostProgress(demo.wheel()))
                .isLessThan(demo.target().orElseThrow().amount());
    }

    private static long mostProgress(PrizeTable table) {
        return table.prizes().stream()
                .map(Prize::reward)
                .filter(reward -> reward.kind() == Reward.Kind.PROGRESS)
                .mapToLong(Reward::max)
                .max()
                .orElseThrow();
    }
}
