package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.port.BookStore;
import dev.luckyreward.port.Call;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Other work on the same repository stays out of the way of spins. */
class NeighboursTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void grantsLeaveTheTransactionOfTheSpinsTheyArrivedWith(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1, 2, 3, 4, 5, 6);
            rig.batchSizes.clear();

            List<Caller<Object>> calls = rig.together(
                    6,
                    uid -> uid <= 2
                            ? rig.engine.grant(uid, Grant.kept("order-" + uid, 1))
                            : rig.engine.spin(uid, "test"));

            calls.forEach(Caller::answer);
            assertThat(rig.batchSizes).filteredOn(size -> size <= 2).hasSize(2);
            assertThat(rig.storedBalance(1)).isEqualTo(Rig.SPINS + 1);
            rig.assertBalanced();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSpinThatMustReadItsCampaignDoesNotQueueBehindReports(TestDatabase database) {
        try (Rig rig = new Rig(SharedSchema.url(database), config -> config.setMaximumPoolSize(12))) {
            rig.seat(1);
            // Each call finds the campaign two seconds old.
            AtomicInteger ticks = new AtomicInteger();
            SpinEngine engine = rig.builder(Rig.campaign(rig.campaignId))
                    .clock(() -> Instant.now().plusSeconds(2L * ticks.incrementAndGet()))
                    .deadline(Duration.ofSeconds(20))
                    .build();
            CompletableFuture<Void> finish = new CompletableFuture<>();
            BookStore.Reader stuck = Spy.on(BookStore.Reader.class, this, row -> finish.join());
            List<CompletableFuture<?>> reports = Stream.<CompletableFuture<?>>generate(() -> rig.repository
                            .books()
                            .scan(rig.campaignId, BookStore.Range.players(1, 1), stuck, Call.within(Caller.PATIENCE)))
                    .limit(20)
                    .toList();
            try {
                rig.assertStored(1, engine.spin(1, "test"));
                assertThat(reports).noneMatch(CompletableFuture::isDone);
            } finally {
                finish.complete(null);
            }
        }
    }
}
