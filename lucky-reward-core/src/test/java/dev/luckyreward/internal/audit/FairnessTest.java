package dev.luckyreward.internal.audit;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.luckyreward.TestWheel;
import dev.luckyreward.books.Fairness;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.internal.rules.Counters;
import dev.luckyreward.internal.rules.Draws;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FairnessTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    @Test
    void aFairWheelPassesAtLeast99TimesIn100() {
        Draws fair = wheelWithJackpotAt(20);

        assertThat(IntStream.range(0, 200)
                        .mapToObj(seed -> report(fair, fair, 4_000, seed).verdict())
                        .filter(Fairness.Verdict.FAIR::equals)
                        .count())
                .isGreaterThanOrEqualTo(198);
    }

    @Test
    void aTwoPercentPrizeThatComesAtOnePercentIsCaughtWithin20000Draws() {
        for (int seed = 0; seed < 20; seed++) {
            Fairness report = report(wheelWithJackpotAt(20), wheelWithJackpotAt(10), 20_000, seed);

            assertThat(report.verdict()).isEqualTo(Fairness.Verdict.SUSPECT);
            assertThat(report.prizes().get(0)).matches(line -> line.drawn() < line.low() && line.conclusive());
        }
    }

    @Test
    void aRareJackpotThatNeverComesIsNamedAsNotYetJudgedUntilItIsCaught() {
        Fairness early = report(wheelWithJackpotAt(1), wheelWithJackpotAt(0), 4_000, 1);
        Fairness late = report(wheelWithJackpotAt(1), wheelWithJackpotAt(0), 30_000, 1);

        assertThat(early.notYetJudged()).extracting(Fairness.Line::prizeId).containsExactly("jackpot");
        assertThat(late.verdict()).isEqualTo(Fairness.Verdict.SUSPECT);
        assertThat(late.notYetJudged()).isEmpty();
    }

    @Test
    void tooFewDrawsAreCalledSo() {
        Draws fair = wheelWithJackpotAt(20);

        assertThat(report(fair, fair, 0, 1)).isEqualTo(new Fairness(0, Fairness.Verdict.TOO_FEW_DRAWS, List.of()));
        assertThat(report(fair, fair, 3_000, 1).verdict()).isEqualTo(Fairness.Verdict.TOO_FEW_DRAWS);
        assertThat(report(fair, fair, 3_500, 1).verdict()).isEqualTo(Fairness.Verdict.FAIR);
    }

    @Test
    void eachDrawCountsWithItsOwnChanceAndFallbacksAreShown() {
        TestWheel wheel = TestWheel.of(
                wheel(blank("jackpot", 1), blank("crown", 1).stock(1).fallback("miss"), blank("miss", 2))
                        .chest(blank("opening", 1))
                        .pity(Pity.of("jackpot").rampFrom(2, 2_500).guaranteedAt(3))
                        .build(),
                START);
        wheel.engine().openChest(1, "test");
        wheel.nextPrizes("crown", "crown", "jackpot").engine().buyAndSpin(1, "test", 3, "order");

        Fairness report = wheel.engine().operator().fairness(START, START.plusSeconds(1));

        assertThat(report.draws()).isEqualTo(4);
        assertThat(report.prizes())
                .extracting(
                        Fairness.Line::prizeId, Fairness.Line::inChest, Fairness.Line::drawn, Fairness.Line::toFallback)
                .containsExactly(
                        tuple("jackpot", false, 1L, 0L),
                        tuple("crown", false, 2L, 1L),
                        tuple("miss", false, 0L, 0L),
                        tuple("opening", true, 1L, 0L));
        assertThat(report.prizes().get(0).expected()).isEqualTo(0.25 + 0.5 + 1);
        assertThat(wheel.engine()
                        .operator()
                        .fairness(START, START.plusSeconds(1), 2)
                        .draws())
                .isZero();
    }

    /** Eight prizes, with pity on a rare one. The jackpot's weight is in thousandths. */
    private static Draws wheelWithJackpotAt(int weight) {
        return Draws.of(wheel(
                        blank("jackpot", weight),
                        blank("a", 300 - weight),
                        blank("b", 170),
                        blank("c", 70),
                        blank("rare", 1),
                        blank("d", 109),
                        blank("e", 150),
                        blank("f", 200))
                .pity(Pity.of("rare").rampFrom(80, 500))
                .build());
    }

    private static Fairness report(Draws published, Draws real, int draws, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        FairnessTally tally = new FairnessTally();
        Counters counts = new Counters();
        for (int i = 0; i < draws; i++) {
            tally.add(
                    published,
                    published.chest(),
                    real.draw(
                            real.chest(),
                            true,
                            counts,
                            List.of(),
                            prize -> Availability.AVAILABLE,
                            chances -> random::nextLong),
                    false);
        }
        return tally.report();
    }
}
