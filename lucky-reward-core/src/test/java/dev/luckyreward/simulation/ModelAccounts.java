package dev.luckyreward.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import dev.luckyreward.simulation.Verdict.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Two nodes that create, link and erase text ids, beside the model's list of them. */
final class ModelAccounts {
    private final List<LuckyReward> nodes;
    private final String prefix;

    /** Oldest first. */
    private final Map<String, Long> uids = new LinkedHashMap<>();

    private final Set<String> erased = new HashSet<>();
    private Instant now = Versions.START;

    ModelAccounts(SpinRepository repository, String prefix) {
        this.prefix = prefix;
        this.nodes = Stream.generate(() -> LuckyReward.builder(repository, SpinLock.inProcess())
                        .clock(() -> now)
                        .deadline(Duration.ofMinutes(1))
                        .build())
                .limit(2)
                .toList();
    }

    Object step(Random random) {
        // No node has an id in memory any more.
        now = now.plus(Duration.ofMinutes(1));
        LuckyReward node = nodes.get(random.nextInt(2));
        String id = id(random);
        long uid = node.uid(id);
        assertThat(uids.containsKey(id) ? uids.get(id) == uid : !uids.containsValue(uid))
                .as("the uid of %s", id)
                .isTrue();
        uids.put(id, uid);
        erased.remove(id);
        Object outcome = true;
        if (random.nextBoolean()) {
            String account = id(random);
            outcome = Verdict.outcomeOf(() -> node.link(id, account));
            assertThat(outcome).isEqualTo(uids.computeIfAbsent(account, absent -> uid) == uid ? uid : Failure.CONFLICT);
            erased.remove(account);
        } else if (random.nextBoolean()) {
            node.erase(uid);
            idsOf(uid).forEach(erased::add);
        }
        LuckyReward reader = nodes.get(random.nextInt(2));
        String any = id(random);
        assertThat(reader.findUid(any).stream().boxed().findAny().orElse(null)).isEqualTo(uids.get(any));
        assertThat(reader.textId(uid))
                .isEqualTo(idsOf(uid).filter(each -> !erased.contains(each)).reduce((older, newer) -> newer));
        return outcome;
    }

    private Stream<String> idsOf(long uid) {
        return uids.keySet().stream().filter(id -> uids.get(id) == uid);
    }

    private String id(Random random) {
        return prefix + " " + random.nextInt(5) + List.of("a", "A", "a ", "á").get(random.nextInt(4));
    }
}
