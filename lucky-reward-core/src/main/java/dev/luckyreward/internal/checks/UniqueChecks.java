package dev.luckyreward.internal.checks;

import static dev.luckyreward.internal.checks.Mistakes.named;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.campaign.Wheel;
import dev.luckyreward.internal.rules.DeadEnds;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Draws;
import java.util.List;

/** Checks the prizes that are unique or convert. What a player owns must never stand between them and a stage or a target. */
record UniqueChecks(Campaign campaign, Mistakes mistakes) {
    void prize(Prize prize) {
        String key = prize.isUnique() ? "unique" : prize.convertTo() == null ? "convertAfter" : "convertTo";
        String name = named(prize) + (prize.isUnique() ? " is unique" : " converts");
        boolean converts = prize.convertAfter() != null || prize.convertTo() != null;
        if (!converts && !prize.isUnique()) {
            return;
        }
        if (prize.copies() != null) {
            mistakes.add(prize, key, name + ", so it cannot be in a box");
        }
        if (StageChecks.progress(prize) > 0) {
            mistakes.add(prize, key, name + ", so it cannot give progress, which a player who has it could not get");
        }
        List<Reward> parts =
                prize.convertTo() == null ? List.of() : prize.convertTo().parts();
        if (converts && (prize.isUnique() || prize.limited())) {
            mistakes.add(prize, key, named(prize) + " converts, so it cannot also be unique, or have a stock or a cap");
        } else if (converts && (prize.convertAfter() == null || parts.isEmpty())) {
            mistakes.add(prize, key, name + ", so it needs both convertAfter and an asset in convertTo");
        } else if (parts.stream().anyMatch(part -> part.kind() != Reward.Kind.ASSET)) {
            mistakes.add(prize, key, named(prize) + " can convert only to assets");
        }
    }

    /** For a campaign that is otherwise sound. */
    void tables(Draws draws) {
        String remedy = " can run out of unique prizes. Give each tier of them a fallback";
        if (campaign.hasChest() && draws.chest().unique().canRunOut()) {
            mistakes.add(draws.chest().wheel(), "prizes", "the table that the chest draws from" + remedy);
        }
        List<Wheel> stages = DeadEnds.stages(campaign);
        for (DrawTable table : draws.wheels()) {
            Wheel wheel = table.wheel();
            if (table.unique().canRunOut() && stages.indexOf(wheel) >= 0 && stages.indexOf(wheel) < stages.size() - 1) {
                mistakes.add(wheel, "prizes", named(wheel) + " comes before another stage, and" + remedy);
            } else if (table.unique().canRunOut()
                    && wheel.prizes().stream().anyMatch(prize -> StageChecks.progress(prize) > 0)) {
                mistakes.add(wheel, "prizes", named(wheel) + " gives progress, and" + remedy);
            }
            for (Prize prize : wheel.prizes()) {
                // Once it is sold out it stays, and can come to have its whole tier's chance.
                if (prize.isUnique()
                        && prize.limited()
                        && SpinBound.fallback(table, prize).reward().parts().stream()
                                .anyMatch(part -> part.kind() == Reward.Kind.SPINS)) {
                    mistakes.add(
                            prize,
                            "fallback",
                            named(prize) + " is unique and limited, so its fallback cannot give spins");
                }
            }
        }
    }
}
