package dev.luckyreward.gameserver;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.SpinsNeeded;
import dev.luckyreward.campaign.VersionReview;
import dev.luckyreward.campaign.VersionReview.PrizeChange;
import dev.luckyreward.campaign.Wheel;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a player spins for.
 *
 * @param wheel the wheel that the host must name; empty for the unnamed wheel and the stages
 * @param prizeId the prize, or null for the target
 */
record Goal(String wheel, @Nullable String prizeId) {
    /** A forecast can take a second or two, so a table of thousands cannot have one for each prize. */
    static final int MAX_PRIZES = 10;

    /** A forecast is simulated only after it has spent all the work that an exact one may take. */
    private static final int MAX_SIMULATED = 3;

    /** The spins to the campaign's main goals, in order of interest. */
    static Map<Goal, SpinsNeeded> forecasts(Campaign campaign, VersionReview review) {
        Map<Goal, SpinsNeeded> forecasts = new LinkedHashMap<>();
        int simulated = 0;
        for (Goal goal : candidates(campaign, review)) {
            SpinsNeeded spins = goal.spinsIn(campaign).orElseThrow();
            forecasts.put(goal, spins);
            if (spins.simulatedPlayers() > 0 && ++simulated == MAX_SIMULATED) {
                break;
            }
        }
        return forecasts;
    }

    /** The target, then the featured prizes, those under pity and the rest, each with the rarest first. */
    private static List<Goal> candidates(Campaign campaign, VersionReview review) {
        Set<String> featured = campaign.pity().stream()
                .flatMap(rule -> rule.featured().stream())
                .collect(Collectors.toSet());
        Set<String> underPity = campaign.pity().stream()
                .flatMap(rule -> rule.prizeIds().stream())
                .collect(Collectors.toSet());
        Set<String> stages = campaign.wheels().stream()
                .filter(Goal::isStage)
                .map(Wheel::name)
                .collect(Collectors.toSet());
        Stream<Goal> prizes = review.prizes().stream()
                .filter(prize -> !prize.inChest() && rate(prize) > 0)
                .sorted(Comparator.comparing((PrizeChange prize) -> !featured.contains(prize.prizeId()))
                        .thenComparing(prize -> !underPity.contains(prize.prizeId()))
                        .thenComparingDouble(Goal::rate))
                .map(prize -> new Goal(stages.contains(prize.wheel()) ? "" : prize.wheel(), prize.prizeId()))
                .distinct()
                .limit(MAX_PRIZES);
        return Stream.concat(campaign.target().map(target -> new Goal("", null)).stream(), prizes)
                .toList();
    }

    /** Empty if this version does not have the goal. */
    Optional<SpinsNeeded> spinsIn(Campaign campaign) {
        String prize = prizeId;
        if (prize == null) {
            return campaign.target().map(target -> Forecast.of(campaign).spinsToTarget());
        }
        return campaign.wheels().stream()
                .filter(table -> wheel.equals(isStage(table) ? "" : table.name()))
                .filter(table ->
                        table.prizes().stream().anyMatch(other -> other.id().equals(prize)))
                .findFirst()
                .map(table -> Forecast.of(campaign).wheel(table.name()).spinsToWin(prize));
    }

    private static boolean isStage(Wheel table) {
        return table.stageStart().isPresent();
    }

    private static double rate(PrizeChange prize) {
        return Objects.requireNonNullElse(prize.after(), new VersionReview.Rates(0, 0))
                .longRun();
    }
}
