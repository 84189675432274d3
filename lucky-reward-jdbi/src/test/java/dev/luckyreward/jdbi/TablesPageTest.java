package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TablesPageTest {
    @ParameterizedTest
    @EnumSource
    void theManualsQueriesGiveWhatItSays(TestDatabase database) throws IOException {
        String page = Files.readString(Path.of("../docs/tables.md"));
        AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2030-01-01T23:59:59Z"));
        try (Rig rig = new Rig(database)) {
            SpinEngine banner = LuckyReward.builder(rig.repository, Rig.NO_LOCK)
                    .clock(now::get)
                    .deadline(Caller.PATIENCE)
                    .build()
                    .publish(Rig.campaign("banner").build());
            rig.seat(42);
            Rig.seat(banner, 42, 43);
            now.set(Instant.parse("2030-01-02T00:00:00Z"));
            banner.buyAndSpin(42, "pc", 2, "order-8841");
            banner.buyAndSpin(42, "pc", 1, "order-8842");
            banner.grant(43, Grant.kept("gift", 4));

            assertThat(Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL)
                            .matcher(page)
                            .results()
                            .map(query -> rig.sql
                                    .select(query.group(1))
                                    .map((row, context) -> row.getString(1) + " " + row.getString(2))
                                    .list()))
                    .containsExactly(List.of("gems 3"), List.of("4 gems", "5 gems"), List.of("43 9", "42 5"));
        }
    }
}
