package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.internal.engine.Blocking;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.CampaignStore.NewVersion;
import dev.luckyreward.port.Change;
import dev.luckyreward.port.PlayerState;
import dev.luckyreward.port.SpinRepository;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Guards that a race would reach only by luck, or that another guard would hide, each driven into its one case. */
class GuardsTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aNewPlayerWhomAnotherNodeStoresMeanwhileIsDecidedAgain(TestDatabase database) {
        try (Rig rig = new Rig(database);
                JdbiSpinRepository otherNode = JdbiSpinRepository.create(rig.pool)) {
            List<Boolean> sawTombstone = new CopyOnWriteArrayList<>();

            update(rig, rig.repository, view -> {
                sawTombstone.add(view.player().erased());
                if (sawTombstone.size() == 1) {
                    update(rig, otherNode, same -> Optional.of(Change.of(PlayerState.tombstone(1))));
                }
                return Optional.of(Change.of(view.player()));
            });

            assertThat(sawTombstone).containsExactly(false, true);
            assertThat(rig.engine.operator().exportPlayer(1).state().erased()).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aVersionThatWasCheckedBeforeAnotherCommittedIsNotStored(TestDatabase database) throws SQLException {
        try (Rig rig = new Rig(database)) {
            CompletableFuture<Boolean> published;
            try (OpenTransaction other = rig.transaction()) {
                other.publishVersion(2);
                NewVersion version = new NewVersion(3, "schema=3", Map.of("name", "value"), Set.of(), Set.of());
                published = rig.repository
                        .campaigns()
                        .publish(rig.campaignId, 1, version, "", Call.within(Caller.PATIENCE));
                Caller.until("it has waited for the lock", () -> !rig.wire.errors.isEmpty());
                other.commit();
            }

            assertThat(published.join()).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void statusShowsNothingUncommittedWhateverThePoolsIsolation(TestDatabase database) throws SQLException {
        String url = SharedSchema.url(database);
        try (Rig rig = new Rig(url, config -> config.setTransactionIsolation("TRANSACTION_READ_UNCOMMITTED"))) {
            rig.seat(1);
            try (OpenTransaction other = rig.transaction()) {
                other.lockPlayer(1);

                assertThat(rig.engine.status(1).keptSpins()).isEqualTo(Rig.SPINS);
            }
        }
    }

    private static void update(Rig rig, SpinRepository repository, SpinRepository.Decision decision) {
        Call call = Call.within(Caller.PATIENCE);
        Blocking.await(call, repository.update(rig.campaignId, 1, decision, call));
    }
}
