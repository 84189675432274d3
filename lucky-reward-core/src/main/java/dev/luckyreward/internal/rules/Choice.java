package dev.luckyreward.internal.rules;

import dev.luckyreward.CampaignState;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.SpinRejectedException.Reason;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerView;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * A player's choice of a featured prize. It answers whether that changed anything.
 *
 * @param wheel the wheel that the host named, or empty
 * @param owned the prizes that the host says the player owns
 */
public record Choice(String wheel, Set<String> owned, String prizeId) implements PlayerCommand<Boolean> {
    @Override
    public Outcome<Boolean> apply(CampaignVersions versions, PlayerView view, Instant now) {
        Repair change = new Repair(versions, view, now, LedgerEntry.Kind.CHOICE, "", prizeId);
        Player player = change.player;
        if (player.campaignState == CampaignState.ENDED) {
            throw new SpinRejectedException(Reason.CAMPAIGN_CLOSED);
        }
        PlayerCounts counts = new PlayerCounts(player, view);
        Counters before = player.counters.copy();
        DrawTable table = player.wheel(wheel);
        Counters marked = before.copy();
        table.unique().mark(marked, owned::contains);
        List<String> choices = table.choices(marked);
        if (!choices.contains(prizeId)) {
            String why = table.unique().owned(marked).contains(prizeId) ? ", since the player has it" : "";
            throw new SpinRejectedException(
                    Reason.UNKNOWN_CHOICE,
                    "Prize '" + prizeId + "' cannot be chosen" + why + "; the choice is " + choices);
        }
        table.choose(player.counters, prizeId);
        if (player.counters.equals(before)) {
            return Outcome.unchanged(false);
        }
        Change chosen = change.book(PlayerCounts.figures(player, before), List.of());
        return Outcome.writing(true, chosen.withDormantCounts(counts.dormant));
    }
}
