package dev.luckyreward.internal.forecast;

import dev.luckyreward.campaign.Prize;
import dev.luckyreward.internal.rules.DrawTable;
import dev.luckyreward.internal.rules.Progress;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Merges prizes that make no difference to a question. Thousands of prizes, or of copies in a box, mostly come down to a
 * few, and the draw then has far fewer states.
 *
 * @param limited the ids of the prizes whose limits matter. They and their fallbacks stay apart; other limits are dropped
 * @param worth what else the question tells prizes apart by
 */
record MergedPrizes(Set<String> limited, Function<Prize, Object> worth) {

    Collection<List<Prize>> groups(DrawTable table) {
        Set<String> keptApart = table.prizes().stream()
                .filter(prize -> limited.contains(prize.id()))
                .flatMap(prize -> Stream.of(prize.id(), prize.fallback()))
                .collect(Collectors.toSet());
        return table.prizes().stream()
                .collect(Collectors.groupingBy(
                        prize -> keptApart.contains(prize.id())
                                ? prize.id()
                                : List.of(table.kind(prize), worth.apply(prize)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    /** One prize for each group, under the id of its first. */
    List<Prize> of(DrawTable table) {
        return groups(table).stream().map(this::merge).toList();
    }

    private Prize merge(List<Prize> group) {
        Prize first = group.get(0);
        if (limited.contains(first.id())) {
            return first;
        }
        boolean inBox = first.copies() != null;
        long sum = group.stream()
                .mapToLong(prize -> Objects.requireNonNullElse(prize.copies(), prize.weight()))
                .sum();
        Prize merged = Prize.of(first.id(), inBox ? first.weight() : sum, Progress.partOf(first.reward()));
        return inBox ? merged.copies(sum) : first.tier() == null ? merged : merged.tier(first.tier());
    }
}
