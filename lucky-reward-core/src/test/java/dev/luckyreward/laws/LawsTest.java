package dev.luckyreward.laws;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds random stories to the four laws of what a version may do to a player. It knows the laws, and not how any rule
 * keeps them. A long run:
 *
 * <pre>mvn -q -pl lucky-reward-core test -Dtest=LawsTest -Dlaws.seeds=20000</pre>
 */
class LawsTest {
    private static final int QUICK_SEEDS = 600;

    /** How many stories are printed for each way of breaking a law. */
    private static final int EXAMPLES = Integer.getInteger("laws.examples", 1);

    @Test
    void noVersionWrongsAPlayerAndOrdinaryOnesAreAccepted() {
        long first = Long.getLong("laws.seed", 1);
        int seeds = Integer.getInteger("laws.seeds", QUICK_SEEDS);
        Tally tally = new Tally();
        SortedMap<Long, Violation> broken = new ConcurrentSkipListMap<>();

        LongStream.range(first, first + seeds)
                .parallel()
                .forEach(seed ->
                        violation(new Trial(Story.random(seed), tally)).ifPresent(found -> broken.put(seed, found)));

        List<String> reports = new ArrayList<>();
        broken.forEach((seed, violation) -> {
            tally.add("broken: " + violation.kind);
            if (tally.count("broken: " + violation.kind) <= EXAMPLES) {
                reports.add(report(seed, violation));
            }
        });
        if (seeds > QUICK_SEEDS) {
            System.out.println(tally);
        }
        assertThat(reports).withFailMessage(() -> String.join("\n\n", reports)).isEmpty();
        if (seeds >= QUICK_SEEDS) {
            assertThat(tally.shareAccepted("ordinary version")).as("%s", tally).isGreaterThan(0.9);
            assertThat(tally.shareAccepted("early withdrawal")).as("%s", tally).isGreaterThan(0.9);
            assertThat(Change.Kind.values())
                    .filteredOn(kind -> kind.ordinary)
                    .allSatisfy(kind -> assertThat(tally.shareAccepted("change " + kind))
                            .as("the share accepted of %s", kind)
                            .isGreaterThan(0.5));
            assertThat(tally.count("views compared across a change")).isGreaterThan(seeds);
            assertThat(tally.count("choices")).isGreaterThan(seeds / 20);
            assertThat(tally.count("orders that were not drawn")).isGreaterThan(seeds / 20);
            assertThat(tally.count("purges")).isGreaterThan(seeds / 2);
            assertThat(tally.count("views compared with a twin's")).isGreaterThan(20L * seeds);
        }
    }

    private static Optional<Violation> violation(Trial trial) {
        try {
            trial.run();
            return Optional.empty();
        } catch (Violation e) {
            return Optional.of(e);
        } catch (RuntimeException e) {
            String where = Stream.of(e.getStackTrace()).limit(6).toList().toString();
            return Optional.of(
                    new Violation(Violation.Law.NO_CALL_FAILS, e.getClass().getSimpleName(), e + " at " + where));
        }
    }

    private static String report(long seed, Violation first) {
        Story shortest = Story.random(seed)
                .shortened(story -> violation(new Trial(story, new Tally()))
                        .filter(again -> again.kind.equals(first.kind))
                        .isPresent());
        Trial trial = new Trial(shortest, new Tally());
        Violation violation = violation(trial).orElse(first);
        return violation.getMessage() + "\n  " + String.join("\n  ", trial.log)
                + "\n  Replay it with -Dtest=LawsTest -Dlaws.seeds=1 -Dlaws.seed=" + seed;
    }
}
