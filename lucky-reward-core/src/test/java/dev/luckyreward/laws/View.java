package dev.luckyreward.laws;

import dev.luckyreward.CampaignState;
import dev.luckyreward.PlayerStatus;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Odds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that one node shows one player at one instant: the status, and the odds of each wheel on offer. */
record View(Campaign version, PlayerStatus status, List<Odds> odds) {
    boolean isOpen() {
        return status.campaignState() == CampaignState.OPEN;
    }

    /** Everything by name, so that two views can be told apart in a line. */
    Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("stage", "'" + status.stage() + "'");
        facts.put("free spins", status.dailySpins() + ", next at " + status.nextRefill());
        for (Odds wheel : odds) {
            String name = " of wheel '" + wheel.wheel() + "'";
            facts.put(
                    "copies" + name,
                    wheel.prizes().stream().map(Odds.Line::copiesLeft).toList().toString());
            facts.put("spins" + name, String.valueOf(wheel.wheelSpins()));
            facts.put("pity" + name, wheel.pity() + " " + wheel.featured());
            facts.put(
                    "odds" + name,
                    wheel.prizes().stream()
                            .map(line -> line.prize().id() + " " + line.chance() + " " + line.availability())
                            .toList()
                            .toString());
        }
        facts.put("spinsMade", String.valueOf(status.spinsMade()));
        facts.put("status", status.toString());
        return facts;
    }
}
