package dev.luckyreward.internal.rules;

import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Prize;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kinds of limit on how often one player can win a prize. */
public enum Cap {
    PER_PLAYER(Counter.Kind.WINS),
    PER_DAY(Counter.Kind.WINS_TODAY),
    PER_CYCLE(Counter.Kind.WINS_THIS_CYCLE);

    public static final List<Cap> ALL = List.of(values());

    private final Counter.Kind kind;

    Cap(Counter.Kind kind) {
        this.kind = kind;
    }

    /** The prize's cap of this kind, or null. */
    public @Nullable Long of(Prize prize) {
        return switch (this) {
            case PER_PLAYER -> prize.capPerPlayer();
            case PER_DAY -> prize.capPerDay();
            case PER_CYCLE -> prize.capPerCycle();
        };
    }

    public Counter counter(Prize prize) {
        return new Counter(kind, prize.id());
    }

    /** Whether the prize's wins of this kind are counted. */
    boolean counts(Prize prize) {
        return of(prize) != null || (this == PER_PLAYER && (prize.isUnique() || prize.convertAfter() != null));
    }

    static boolean anyCounts(Prize prize) {
        return prize.capped() || PER_PLAYER.counts(prize);
    }

    /** Whether the prize's next win gives what it converts to. */
    public static boolean converts(Prize prize, Counters counts) {
        return prize.convertAfter() != null && counts.get(PER_PLAYER.counter(prize)) >= prize.convertAfter();
    }

    /** Each count of wins that a version keeps. */
    public static Set<Counter> counters(Campaign campaign) {
        Set<Counter> counters = new HashSet<>();
        for (Prize prize : campaign.prizes()) {
            ALL.stream().filter(cap -> cap.counts(prize)).forEach(cap -> counters.add(cap.counter(prize)));
        }
        return counters;
    }

    public boolean isReached(Prize prize, Counters counts) {
        Long cap = of(prize);
        return cap != null && counts.get(counter(prize)) >= cap;
    }

    public static boolean anyReached(Prize prize, Counters counts) {
        return prize.capped() && ALL.stream().anyMatch(cap -> cap.isReached(prize, counts));
    }
}
