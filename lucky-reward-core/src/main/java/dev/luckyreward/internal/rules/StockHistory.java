package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Refuses a stock that could not count the prize's earlier wins. Wins are counted only under a version that gives the
 * prize a stock. Adding up the records instead would miss those of nodes that have not yet seen the new version.
 */
final class StockHistory {
    /** A node's clock may be a minute ahead, and it takes a second to see a new version. */
    private static final Duration MARGIN = Duration.ofSeconds(61);

    private StockHistory() {}

    /** Each stock that the change leaves after uncounted wins, and that was not so before. */
    static List<String> refusals(CampaignVersions before, CampaignVersions after, Instant now) {
        Map<String, String> problems = problems(after, now);
        problems.keySet().removeAll(problems(before, now).keySet());
        return List.copyOf(problems.values());
    }

    /** Each problem, by version and prize. */
    private static Map<String, String> problems(CampaignVersions versions, Instant now) {
        List<Campaign> live = versions.liveCampaigns();
        Map<String, Integer> uncountedIn = new HashMap<>();
        Map<String, Integer> undatedIn = new HashMap<>();
        Map<String, String> problems = new LinkedHashMap<>();
        for (int i = 0; i < live.size(); i++) {
            Campaign version = live.get(i);
            boolean playable = i + 1 == live.size() || opensBefore(version, live.get(i + 1), now);
            for (Prize prize : version.prizes()) {
                Integer culprit = uncountedIn.getOrDefault(
                        prize.id(), prize.stockPerDay() == null ? null : undatedIn.get(prize.id()));
                if (prize.stocked() && culprit != null) {
                    problems.put(version.version() + ":" + prize.id(), problem(version, prize, culprit));
                }
                if (playable) {
                    uncountedIn.compute(prize.id(), (id, earlier) -> prize.stocked() ? null : version.version());
                    undatedIn.compute(
                            prize.id(), (id, earlier) -> version.day().isPresent() ? null : version.version());
                }
            }
        }
        return problems;
    }

    /** Whether anyone can have played the version before the next one replaces it. */
    static boolean opensBefore(Campaign version, Campaign next, Instant now) {
        Instant opens = Collections.max(
                List.of(version.effectiveAt(), version.startsAt().orElse(Instant.EPOCH)));
        return opens.isBefore(Collections.max(List.of(next.effectiveAt(), now.plus(MARGIN))));
    }

    private static String problem(Campaign version, Prize prize, int culprit) {
        long more = Objects.requireNonNullElse(prize.stock(), prize.stockPerDay());
        return "Version " + version.version() + " of campaign '" + version.id() + "' gives prize '" + prize.id()
                + "' a stock that could not count its wins under version " + culprit + ". To give " + more
                + " more, give the prize a new id";
    }
}
