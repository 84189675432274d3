package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Wheel;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Refuses a version in which a pity rule or a box is gone while its prizes go on under a new name. Counts belong to the
 * name, so every player would lose their pity, or get an emptied box back full.
 */
final class Renames {
    private enum Kind {
        RULE("pity rule", "reset every player's count"),
        BOX("box", "refill it for every player");

        private final String noun;
        private final String harm;

        Kind(String noun, String harm) {
            this.noun = noun;
            this.harm = harm;
        }

        /** The ids of the prizes of each rule or box, by its name. */
        Map<String, List<String>> prizeIds(Campaign version) {
            Map<String, List<String>> byName = new LinkedHashMap<>();
            if (this == RULE) {
                // A rule that counts within a call stores nothing, unless it owes a featured prize.
                version.pity().stream()
                        .filter(rule ->
                                !rule.countsWithinCall() || !rule.featured().isEmpty())
                        .forEach(rule -> byName.put(rule.name(), rule.prizeIds()));
            } else {
                version.wheels().stream()
                        .filter(Wheel::isBox)
                        .forEach(box -> byName.put(
                                box.name(), box.prizes().stream().map(Prize::id).toList()));
            }
            return byName;
        }
    }

    private record Rename(int version, Kind kind, String from, String to) {}

    private Renames() {}

    /** Each rename that the change brings. One that is already stored holds up nothing. */
    static List<String> refusals(CampaignVersions before, CampaignVersions after, Instant now) {
        Map<Rename, String> renames = find(after, now);
        renames.keySet().removeAll(find(before, now).keySet());
        return renames.entrySet().stream()
                .map(rename -> refusal(after.campaignId(), rename.getKey(), rename.getValue()))
                .toList();
    }

    /** Each rename, with a prize that it moves. */
    private static Map<Rename, String> find(CampaignVersions versions, Instant now) {
        List<Campaign> live = versions.liveCampaigns();
        Map<Rename, String> renames = new LinkedHashMap<>();
        for (Kind kind : Kind.values()) {
            Map<String, Set<String>> lastNamesByPrize = new HashMap<>();
            Set<String> previousNames = Set.of();
            for (int i = 0; i < live.size(); i++) {
                Campaign version = live.get(i);
                Map<String, List<String>> prizeIds = kind.prizeIds(version);
                Map<String, Set<String>> namesByPrize = new HashMap<>();
                for (Map.Entry<String, List<String>> named : prizeIds.entrySet()) {
                    String name = named.getKey();
                    for (String prizeId : named.getValue()) {
                        namesByPrize
                                .computeIfAbsent(prizeId, id -> new TreeSet<>())
                                .add(name);
                        Set<String> lastNames = lastNamesByPrize.getOrDefault(prizeId, Set.of());
                        if (!previousNames.contains(name) && !lastNames.contains(name)) {
                            lastNames.stream()
                                    .filter(last -> !prizeIds.containsKey(last))
                                    .forEach(gone -> renames.putIfAbsent(
                                            new Rename(version.version(), kind, gone, name), prizeId));
                        }
                    }
                }
                if (i + 1 < live.size() && StockHistory.opensBefore(version, live.get(i + 1), now)) {
                    lastNamesByPrize.putAll(namesByPrize);
                    previousNames = prizeIds.keySet();
                }
            }
        }
        return renames;
    }

    private static String refusal(String campaignId, Rename rename, String prizeId) {
        boolean wasUnnamed = rename.from().isEmpty();
        return "Version " + rename.version() + " of campaign '" + campaignId + "' moves prize '" + prizeId + "' from "
                + (wasUnnamed ? "the unnamed box" : rename.kind().noun + " '" + rename.from() + "'") + " to "
                + (rename.to().isEmpty() ? "the unnamed box" : "'" + rename.to() + "'") + ", which would "
                + rename.kind().harm
                + ". To keep the counts, " + (wasUnnamed ? "leave it unnamed" : "keep the name '" + rename.from() + "'")
                + ". To start afresh, give its prizes new ids as well; their rewards can stay the same";
    }
}
