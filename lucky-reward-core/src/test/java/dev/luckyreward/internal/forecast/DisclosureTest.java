package dev.luckyreward.internal.forecast;

import static dev.luckyreward.campaign.Campaigns.blank;
import static dev.luckyreward.campaign.Campaigns.wheel;
import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.Milestone;
import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class DisclosureTest {
    @Test
    void itStatesOddsLimitsPityAndTheChest() {
        // The chance of "gold" is 25%, 50% and 100% in turn, so a win takes 2.125 spins: 8 in 17.
        Campaign campaign = wheel(
                        Prize.of("gold", 1, Reward.asset("gem", 500))
                                .stock(10)
                                .stockPerDay(2)
                                .capPerPlayer(1)
                                .fallback("miss"),
                        Prize.of("again", 1, Reward.spins(1)),
                        blank("miss", 2))
                .version(4)
                .dailySpins(1, ZoneOffset.UTC, LocalTime.NOON)
                .chest(Prize.of("opening", 2, Reward.progress(90, 95)), Prize.of("bonus", 1, Reward.spins(3)))
                .pity(Pity.of("gold").guaranteedAt(3).rampFrom(2, 2_500))
                .build();

        assertThat(Forecast.of(campaign).disclosure()).isEqualTo("""
                Wheel odds, version 4

                | Prize | Reward | Base chance | Long-run rate | Limits |
                |---|---|---:|---:|---|
                | gold | 500 gem | 25.0000% | 47.0588% | 10 in total, 2 a day, 1 per player; then miss instead |
                | again | 1 spin | 25.0000% | 17.6471% | none |
                | miss | nothing | 50.0000% | 35.2941% | none |

                The chances and rates hold until a limit is reached.

                Counting spins since the last win of gold: the chance rises by 25.00 percentage points a spin \
                from spin 2, and spin 3 is certain to draw it.

                Other prizes shrink in proportion. \
                A raised chance goes only to prizes that the player can still win. \
                With none, the base chances apply and the count goes on.

                Chest odds

                | Prize | Reward | Chance | Limits |
                |---|---|---:|---|
                | opening | 90 to 95 progress | 66.6667% | none |
                | bonus | 3 spins | 33.3333% | none |

                A day starts at 12:00 (UTC).

                A round lasts 72 hours from when the player starts it.

                Every amount in a range is equally likely.

                Prizes are drawn by chance. \
                Buying or making a spin does not guarantee a particular prize, unless a rule here says so.

                Percentages are rounded to the digits shown, so they may not add up to exactly 100%.

                Hash of these rules (SHA-256):\s""" + campaign.hash() + "\n");
    }

    @Test
    void tiersAreStatedAboveTheirPrizesAndPityNamesItsTier() {
        // A guarantee at 2 on a half chance gives the top tier two spins in three.
        Campaign campaign = Campaign.builder("tiers")
                .wheel(Wheel.of(
                                blank("hero", 1).tier("up"),
                                blank("old", 3).tier("t|p"),
                                blank("miss", 1).tier("low"))
                        .tiers(Tier.percent("t|p", 50), Tier.of("up", 1).in("t|p"), Tier.rest("low")))
                .pity(Pity.ofTier("t|p").guaranteedAt(2))
                .build();

        assertThat(Forecast.of(campaign).disclosure()).startsWith("""
                Wheel odds, version 1

                | Tier | Base chance | Long-run rate |
                |---|---:|---:|
                | t\\|p | 50.0000% | 66.6667% |
                | t\\|p / up | 12.5000% | 16.6667% |
                | low | 50.0000% | 33.3333% |

                Every chance is out of all draws. The prizes of a tier share its chance as follows.

                | Prize | Tier | Reward | Base chance | Long-run rate | Limits |
                |---|---|---|---:|---:|---|
                | hero | t\\|p / up | nothing | 12.5000% | 16.6667% | none |
                | old | t\\|p | nothing | 37.5000% | 50.0000% | none |
                | miss | low | nothing | 50.0000% | 33.3333% | none |

                Counting spins since the last win of a prize of tier t\\|p: spin 2 is certain to draw it.
                """);
    }

    @Test
    void onlyThePartOfPityThatIsUsedIsDescribed() {
        Prize[] prizes = {blank("gold", 1), blank("miss", 9)};

        assertThat(Forecast.of(wheel(prizes)
                                .pity(Pity.of("gold").guaranteedAt(5))
                                .build())
                        .disclosure())
                .contains("gold: spin 5 is certain to draw it.");
        assertThat(Forecast.of(wheel(prizes)
                                .pity(Pity.of("gold").rampFrom(5, 100))
                                .build())
                        .disclosure())
                .contains("a spin from spin 5.\n");
    }

    @Test
    void aTinyChanceNeverReadsAsZero() {
        String page = Forecast.of(wheel(blank("tiny", 1), blank("never", 0), blank("miss", 2_999_999_999L))
                        .build())
                .disclosure();

        assertThat(page)
                .contains("| tiny | nothing | 0.0000000333% |", "| never | nothing | 0.0000% |")
                .contains("\nThe chest draws from the wheel.\n");
    }

    @Test
    void markupInNamesStaysText() {
        String name = "<b>|[x](y)*`\\&";
        Campaign campaign = wheel(
                        Prize.of(name, 1, Reward.asset(name, 1)),
                        blank("gold", 1).stock(1).fallback(name))
                .pity(Pity.of(name).guaranteedAt(2))
                .build();
        String text = "\\<b\\>\\|\\[x\\](y)\\*\\`\\\\\\&";

        assertThat(Forecast.of(campaign).disclosure())
                .contains("| " + text + " | 1 " + text + " |", "then " + text + " instead", "win of " + text + ":")
                .doesNotContain("<b>");
    }

    @Test
    void onlyACertainPrizeReadsAHundredPercent() {
        assertThat(Forecast.of(wheel(blank("tiny", 1), blank("miss", 2_999_999)).build())
                        .disclosure())
                .contains("| miss | nothing | 99.9999667% | 99.9999667% |", "Percentages are rounded")
                .doesNotContain("100.0");
        assertThat(Forecast.of(wheel(blank("never", 0), blank("miss", 3)).build())
                        .disclosure())
                .contains("| miss | nothing | 100.0000% | 100.0000% |");
    }

    @Test
    void everyWheelIsStatedWithWhatSelectsItAndItsRules() {
        Prize hero = blank("hero", 1).display("name", "Aria\n| the Bold");
        Campaign campaign = wheel(Prize.of("step", 1, Reward.progress(10)))
                .withoutChest()
                .dailySpins(1, ZoneOffset.UTC, LocalTime.NOON)
                .wheel(Wheel.named(
                                "late",
                                blank("gold", 1)
                                        .stockPerDay(48)
                                        .releasedEvenly()
                                        .capPerDay(1)
                                        .capPerCycle(2)
                                        .fallback("miss"),
                                blank("miss", 1))
                        .fromAmount(90))
                .wheel(Wheel.named("banner", hero, blank("other", 1), blank("rare", 8), blank("miss", 90)))
                .wheel(Wheel.named(
                                "box",
                                blank("top", 1).copies(1),
                                Prize.of("pack", 1, Reward.bundle(Reward.asset("gem", 1), Reward.asset("coin", 2)))
                                        .copies(3))
                        .refillWhenWon("top")
                        .refillWithCycle())
                .pity(Pity.of("hero", "other")
                        .named("five")
                        .rampFrom(5, 147.5)
                        .rampFrom(9, 400)
                        .featured("hero"))
                .pity(Pity.of("rare")
                        .named("four")
                        .guaranteedAt(10)
                        .withinCall()
                        .resetBy("five"))
                .milestone(Milestone.every(50, Reward.asset("gem", 5)))
                .build();

        assertThat(Forecast.of(campaign).disclosure())
                .containsSubsequence(
                        "The main wheel is used while the player's progress is from 0 to 89.",
                        "Wheel late is used while the player's progress is 90 or more.",
                        "48 a day, released evenly through the day, 1 per player a day, 2 per player in each round; then miss instead",
                        "Wheel banner is used when the game or the player chooses it.",
                        "| Long-run rate | Long-run rate, 10 at a time |",
                        "| Aria \\| the Bold | nothing | 1.0000% |",
                        "1.475 percentage points a spin from spin 5, and the chance rises by 4.00 percentage points a spin from spin 9.",
                        "that is not Aria \\| the Bold, the next one is",
                        "or other also restarts this count. The count covers only spins that are made together",
                        "These rules rank in the order shown.",
                        "| top | nothing | 25.0000% | 40.0000% | 1 in each box |",
                        "| pack | 2 coin + 1 gem |",
                        "It is refilled when top is won, and at the start of each round.",
                        "Every 50 spins of each round also give 5 gem.")
                .doesNotContain("hest");
    }
}
