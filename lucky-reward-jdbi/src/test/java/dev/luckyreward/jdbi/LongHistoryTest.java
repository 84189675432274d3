package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.SpinLock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class LongHistoryTest {
    private static final int RECORDS = 200_000;

    @ParameterizedTest
    @EnumSource
    void aPlayerWithTwoHundredThousandRecordsIsExportedAndErasedIn64Megabytes(
            TestDatabase database, @TempDir Path directory) throws Exception {
        String url = SharedSchema.migrated(database.freshUrl());
        onEngine(url, engine -> {
            engine.grant(1, Grant.kept("order", RECORDS));
            engine.openChest(1, "test");
            IntStream.range(0, RECORDS / 100).forEach(call -> engine.spin(1, "test", 100));
        });

        assertThat(SmallHeap.run(LongHistoryTest.class, url, directory))
                .contains("exported 200001", "erased, leaving {step=200001} and balanced true");
    }

    public static void main(String[] arguments) {
        onEngine(System.getenv("JDBC_URL"), engine -> {
            Operator operator = engine.operator();
            AtomicInteger exported = new AtomicInteger();
            operator.exportPlayer(1, page -> exported.addAndGet(page.records().size()));
            System.out.println("exported " + exported);
            operator.erase(1);
            System.out.println("erased, leaving "
                    + operator.totals(Instant.EPOCH, Instant.MAX).winsByPrize() + " and balanced "
                    + operator.reconcile().balanced());
        });
    }

    private static void onEngine(String url, Consumer<SpinEngine> work) {
        Campaign campaign = Campaign.builder("wheel")
                .cycle(Cycle.perPlayer(Duration.ofDays(1)))
                .wheel(Prize.of("step", 1, Reward.progress(1, 9)))
                .build();
        try (HikariDataSource pool = SharedSchema.pool(url, config -> {});
                JdbiSpinRepository repository = JdbiSpinRepository.create(pool)) {
            work.accept(SpinEngine.builder(campaign, repository, SpinLock.inProcess())
                    .deadline(Duration.ofMinutes(1))
                    .build());
        }
    }
}
