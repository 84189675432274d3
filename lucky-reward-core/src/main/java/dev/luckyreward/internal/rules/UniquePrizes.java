package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Pity;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Tier;
import dev.luckyreward.campaign.Wheel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The unique prizes of a table, and the table that is left for a player who has some of them. That is an ordinary table
 * without those prizes, so pity and tiers need no rule for them. A forecast may merge several into one with copies.
 */
public final class UniquePrizes {
    /** @param copies how many of each unique prize the player lacks */
    @SuppressWarnings("ArrayRecordComponent")
    private record Left(long[] copies, DrawTable table) {}

    private final Wheel wheel;
    private final List<Prize> prizes;
    private final List<Pity> pity;
    private final TierTree tiers;
    private final List<Prize> unique;
    private final List<Counter> wins;
    private final PrizeBits owned;

    /** For each tier whose whole chance goes to unique prizes, their places in {@link #unique}. Null is the top level. */
    private final Map<@Nullable String, List<Integer>> emptiable = new LinkedHashMap<>();

    private final Map<String, Prize> byId = new HashMap<>();

    /** The emptiable tiers that have a chance and no fallback. */
    private final List<List<Integer>> finite = new ArrayList<>();

    /** Most draws leave the player's prizes as they were, so the next needs the same table. */
    private volatile @Nullable Left last;

    UniquePrizes(Wheel wheel, List<Prize> prizes, List<Pity> pity, TierTree tiers) {
        this.wheel = wheel;
        this.prizes = prizes;
        this.pity = pity;
        this.tiers = tiers;
        this.unique = prizes.stream().filter(Prize::isUnique).toList();
        this.wins = unique.stream().map(Cap.PER_PLAYER::counter).toList();
        this.owned = PrizeBits.of(Counter.Kind.OWNED, unique.size());
        for (int i = 0; i < unique.size(); i++) {
            if (unique.get(i).weight() > 0) {
                emptiable
                        .computeIfAbsent(unique.get(i).tier(), tier -> new ArrayList<>())
                        .add(i);
            }
        }
        wheel.tiers().stream().filter(tier -> tier.weight() > 0).forEach(tier -> emptiable.remove(tier.parent()));
        Set<@Nullable String> drawnFrom = new HashSet<>();
        for (Prize prize : unique.isEmpty() ? List.<Prize>of() : prizes) {
            byId.put(prize.id(), prize);
            if (prize.weight() > 0 && !prize.isUnique()) {
                emptiable.remove(prize.tier());
            }
            if (prize.weight() > 0 && tiers.path(prize.tier()).stream().allMatch(tier -> tier.weight() > 0)) {
                drawnFrom.add(prize.tier());
            }
        }
        emptiable.forEach((tier, members) -> {
            if (drawnFrom.contains(tier) && members.stream().anyMatch(i -> fallback(unique.get(i)) == null)) {
                finite.add(members);
            }
        });
    }

    public boolean isEmpty() {
        return unique.isEmpty();
    }

    public int size() {
        return unique.size();
    }

    /** Whether a player can come to have all of a tier that has no fallback, and is then refused. */
    public boolean canRunOut() {
        return !finite.isEmpty();
    }

    /** Those that have a chance, in the tiers that can come to have nothing left. */
    public List<Prize> inEmptiableTiers() {
        return emptiable.values().stream()
                .flatMap(List::stream)
                .map(unique::get)
                .toList();
    }

    /** Those that a player is sure to win before the table runs out: all of the tier, if just one can end it. */
    public List<Prize> sureToBeWon() {
        return finite.size() == 1 ? finite.get(0).stream().map(unique::get).toList() : List.of();
    }

    /** The prize that takes this one's chance once its tier has nothing left, or null. */
    public @Nullable Prize fallback(Prize prize) {
        String id = null;
        for (Tier tier : tiers.path(prize.tier())) {
            id = tier.fallback() != null ? tier.fallback() : id;
        }
        return byId.get(prize.fallback() != null ? prize.fallback() : id);
    }

    /** Notes, in counts that the next record keeps, which of them the player has won or is said to own. */
    public void mark(Counters counts, Predicate<String> owns) {
        if (!isEmpty()) {
            owned.write(
                    counts,
                    unique.size(),
                    i -> counts.get(wins.get(i)) > 0 || owns.test(unique.get(i).id()));
        }
    }

    /** Whether a record's counts leave out every prize that these wins include. */
    public boolean leavesOut(Counters recorded, Counters won) {
        BitSet marked = owned.read(recorded);
        for (int i = marked.nextClearBit(0); i < unique.size(); i = marked.nextClearBit(i + 1)) {
            if (won.get(wins.get(i)) > 0) {
                return false;
            }
        }
        return true;
    }

    List<Counter> counters() {
        return owned.words();
    }

    /** The ids of those that the player has. */
    public Set<String> owned(Counters counts) {
        long[] copies = copiesLeft(counts);
        Set<String> ids = new HashSet<>();
        for (int i = 0; i < copies.length; i++) {
            if (copies[i] == 0) {
                ids.add(unique.get(i).id());
            }
        }
        return ids;
    }

    /** The spins that it can still serve whatever is drawn, since a refusal must not depend on a roll. */
    long spinsLeft(Counters counts) {
        return finite.isEmpty() ? Long.MAX_VALUE : spinsLeft(copiesLeft(counts));
    }

    private long spinsLeft(long[] copies) {
        return finite.stream().mapToLong(members -> sum(members, copies)).min().orElse(Long.MAX_VALUE);
    }

    /** The table of the player's next draw. It has no prize if that would be refused. */
    public DrawTable table(Counters counts) {
        long[] copies = copiesLeft(counts);
        Left left = last;
        if (left == null || !Arrays.equals(left.copies, copies)) {
            left = new Left(
                    copies, new DrawTable(wheel, spinsLeft(copies) == 0 ? List.of() : prizesLeft(copies), pity, false));
            last = left;
        }
        return left.table;
    }

    private List<Prize> prizesLeft(long[] copies) {
        List<Prize> left = new ArrayList<>(prizes.size());
        int i = 0;
        for (Prize prize : prizes) {
            long all = copies(prize);
            long lacks = prize.isUnique() ? copies[i++] : all;
            if (lacks > 0) {
                left.add(lacks == all ? prize : prize.weight(prize.weight() / all * lacks));
            }
        }
        emptiable.forEach((tier, members) -> {
            Map<@Nullable Prize, Long> shares = new LinkedHashMap<>();
            if (sum(members, copies) == 0) {
                members.stream()
                        .map(unique::get)
                        .forEach(gone -> shares.merge(fallback(gone), gone.weight(), Long::sum));
            }
            shares.forEach((fallback, weight) -> {
                if (fallback != null) {
                    left.add((tier == null ? fallback : fallback.tier(tier)).weight(weight));
                }
            });
        });
        return left;
    }

    private long[] copiesLeft(Counters counts) {
        BitSet marked = owned.read(counts);
        long[] copies = new long[unique.size()];
        Arrays.setAll(copies, i -> marked.get(i) ? 0 : Math.max(0, copies(unique.get(i)) - counts.get(wins.get(i))));
        return copies;
    }

    private static long copies(Prize prize) {
        return Objects.requireNonNullElse(prize.copies(), 1L);
    }

    private static long sum(List<Integer> members, long[] copies) {
        return members.stream().mapToLong(i -> copies[i]).sum();
    }
}
