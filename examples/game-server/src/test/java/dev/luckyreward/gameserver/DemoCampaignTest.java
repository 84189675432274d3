package dev.luckyreward.gameserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import org.junit.jupiter.api.Test;

class DemoCampaignTest {
    @Test
    void theLuckiestNewPlayerStillGetsToMakeAllThreeDailySpins() {
        Campaign demo = DemoCampaign.create();

        assertThat(demo.dailySpins()).isEqualTo(3);
        assertThat(demo.chest().orElseThrow().prizes())
                .noneMatch(prize -> prize.reward().kind() == Reward.Kind.SPINS);
        assertThat(mostProgress(demo.chest().orElseThrow()) + 3 * mostProgress(demo.wheel()))
                .isLessThan(demo.target().orElseThrow().amount());
    }

    private static long mostProgress(Wheel table) {
        return table.prizes().stream()
                .map(Prize::reward)
                .filter(reward -> reward.kind() == Reward.Kind.PROGRESS)
                .mapToLong(Reward::max)
                .max()
                .orElseThrow();
    }
}
