package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinResult;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.books.Reconciliation;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class BatchingTest {
    @ParameterizedTest
    @EnumSource
    void playersWhoWaitTogetherShareATransaction(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.together(40, uid -> rig.engine.openChest(uid, "test")).forEach(Caller::answer);

            assertThat(rig.batchSizes).hasSize(40);
            assertThat(Collections.max(rig.batchSizes)).isGreaterThanOrEqualTo(20);
            assertThat(rig.wire.recordInserts).hasValueLessThanOrEqualTo(4);
            rig.assertBalanced();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void manyPaidTenPullsShareATransaction(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(LongStream.rangeClosed(1, 24).toArray());
            rig.batchSizes.clear();

            List<Caller<List<SpinResult>>> orders =
                    rig.together(24, uid -> rig.engine.buyAndSpin(uid, "test", 10, "order-" + uid));

            assertThat(orders).allSatisfy(order -> assertThat(order.answer()).hasSize(10));
            assertThat(Collections.max(rig.batchSizes)).isGreaterThanOrEqualTo(8);
            rig.assertBalanced();
        }
    }

    static Stream<Arguments> driversThatCountArguments() {
        String mysql = SharedSchema.url(TestDatabase.MYSQL);
        return Stream.of(
                Arguments.of("postgresql", SharedSchema.url(TestDatabase.POSTGRESQL), ""),
                Arguments.of("sqlite", SharedSchema.url(TestDatabase.SQLITE), ""),
                Arguments.of(
                        "mysql",
                        SharedSchema.throughDriver("mysql", mysql),
                        "useServerPrepStmts=true&emulateUnsupportedPstmts=false"),
                Arguments.of("mariadb", SharedSchema.throughDriver("mariadb", mysql), "useServerPrepStmts=true"));
    }

    /** The 3,000 records have 72,000 values, and a statement takes 65,535 at most. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("driversThatCountArguments")
    void aBatchOfHundredSpinCallsStaysUnderTheLimitOnArguments(String driver, String url, String options) {
        try (Rig rig = new Rig(url, options, config -> {})) {
            rig.together(30, uid -> rig.engine.grant(uid, Grant.kept("order-" + uid, 100)))
                    .forEach(Caller::answer);
            rig.together(30, uid -> rig.engine.openChest(uid, "test")).forEach(Caller::answer);

            List<Caller<List<SpinResult>>> calls = rig.together(30, uid -> rig.engine.spin(uid, "test", 100));

            assertThat(calls).allSatisfy(call -> assertThat(call.answer()).hasSize(100));
            assertThat(rig.wire.errors).isEmpty();
            Reconciliation books = rig.engine.operator().reconcile();
            assertThat(books.discrepancies()).isEmpty();
            assertThat(books.spins().spent()).isEqualTo(3_000);
        }
    }

    @ParameterizedTest
    @EnumSource
    void onePlayersFailingInsertFailsNobodyElse(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.seat(1, 2, 3, 4, 5, 6, 7);

            List<Caller<SpinResult>> spins =
                    rig.together(7, uid -> rig.engine.spin(uid, uid == 4 ? SharedSchema.POISON : "test"));

            assertThatThrownBy(spins.get(3)::answer).isInstanceOf(UnavailableException.class);
            rig.assertStored(4);
            IntStream.of(1, 2, 3, 5, 6, 7)
                    .forEach(uid -> rig.assertStored(uid, spins.get(uid - 1).answer()));
            rig.assertBalanced();
        }
    }
}
