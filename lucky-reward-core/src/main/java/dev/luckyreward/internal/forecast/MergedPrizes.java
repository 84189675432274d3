package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Progress;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Merges prizes that make no difference to a question. Thousands of prizes, or of copies in a box, mostly come down to a
 * few, and the draw then has far fewer states.
 *
 * @param limited the ids of the prizes whose limits matter. They and their fallbacks stay apart; other limits are dropped
 * @param worth what else the question tells prizes apart by
 * @param ownership what the question makes of each unique prize
 */
record MergedPrizes(Set<String> limited, Function<Prize, Object> worth, Function<Prize, Ownership> ownership) {
    enum Ownership {
        /** It is taken for a prize that can come again. */
        IGNORED,
        /** The player has it from the start. */
        OWNED,
        /** It leaves when won. Those of one weight become one prize with copies. */
        FOLLOWED
    }

    Collection<List<Prize>> groups(DrawTable table) {
        Set<@Nullable String> keptApart = new HashSet<>(limited);
        for (Prize prize : table.prizes()) {
            if (limited.contains(prize.id()) || ownershipOf(prize) != Ownership.IGNORED) {
                keptApart.add(prize.fallback());
                table.tiers().path(prize.tier()).forEach(tier -> keptApart.add(tier.fallback()));
            }
        }
        return table.prizes().stream()
                .collect(Collectors.groupingBy(
                        prize -> keptApart.contains(prize.id()) ? prize.id() : kind(table, prize),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    private Object kind(DrawTable table, Prize prize) {
        Ownership owned = ownershipOf(prize);
        return Arrays.asList(
                table.kind(prize),
                worth.apply(prize),
                owned,
                owned == Ownership.IGNORED ? null : prize.fallback(),
                owned == Ownership.FOLLOWED ? prize.weight() : null);
    }

    private Ownership ownershipOf(Prize prize) {
        return prize.isUnique() ? ownership.apply(prize) : Ownership.IGNORED;
    }

    /** One prize for each group, under the id of its first. */
    List<Prize> of(DrawTable table) {
        return groups(table).stream().map(this::merge).toList();
    }

    private Prize merge(List<Prize> group) {
        Prize first = group.get(0);
        Ownership owned = ownershipOf(first);
        if (limited.contains(first.id())) {
            return owned == Ownership.OWNED ? first.copies(0) : first;
        }
        boolean inBox = first.copies() != null;
        long sum = group.stream()
                .mapToLong(prize -> Objects.requireNonNullElse(prize.copies(), prize.weight()))
                .sum();
        Prize merged = Prize.of(first.id(), inBox ? first.weight() : sum, Progress.partOf(first.reward()));
        if (owned != Ownership.IGNORED) {
            merged = merged.unique().copies(owned == Ownership.OWNED ? 0 : group.size());
            merged = first.fallback() == null ? merged : merged.fallback(first.fallback());
        }
        return inBox ? merged.copies(sum) : first.tier() == null ? merged : merged.tier(first.tier());
    }
}
