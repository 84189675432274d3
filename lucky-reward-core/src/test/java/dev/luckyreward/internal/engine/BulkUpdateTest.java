package dev.luckyreward.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Operator;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.contract.Relay;
import dev.luckyreward.contract.Rig;
import dev.luckyreward.port.Call;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Rig.InMemory.class)
class BulkUpdateTest {
    private final Map<Long, PlayerImport> players = LongStream.range(0, 3_000)
            .boxed()
            .collect(Collectors.toMap(uid -> uid, uid -> PlayerImport.withKeptSpins(1)));
    private final AtomicInteger calls = new AtomicInteger();

    @Test
    void playersWhomABusyStoreTurnsAwayAreTriedAgain(Rig rig) {
        Operator operator = admitting(rig, call -> call % 100 < 98);

        assertThat(operator.importPlayers(players)).isEqualTo(3_000);
        assertThat(operator.reconcile().spins().available()).isEqualTo(3_000);
    }

    @Test
    void aStoreThatIsDownEndsTheImportBeforeAllHaveBeenTried(Rig rig) {
        Operator operator = admitting(rig, call -> false);

        assertThatThrownBy(() -> operator.importPlayers(players)).isInstanceOf(UnavailableException.class);
        assertThat(calls).hasValueLessThan(1_000);
    }

    private Operator admitting(Rig rig, IntPredicate admitted) {
        Relay busy = new Relay(rig.store) {
            @Override
            public boolean admits(String campaignId, long uid, boolean hasKey, Call call) {
                return admitted.test(calls.incrementAndGet());
            }
        };
        return rig.node(rig.campaign(), busy, rig.lock).build().operator();
    }
}
