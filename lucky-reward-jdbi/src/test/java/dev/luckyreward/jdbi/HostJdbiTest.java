package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.port.Call;
import dev.luckyreward.port.PayoutClaim;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.ArgumentFactory;
import org.jdbi.v3.core.statement.HashPrefixSqlParser;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.transaction.CMTTransactionHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A repository on the host's own {@code Jdbi} takes its connections and its logger, and none of its other habits. */
class HostJdbiTest {
    @ParameterizedTest
    @EnumSource
    void theHostsLoggerSeesEveryStatement(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            rig.repository.close();
            rig.wire.statements.clear();
            Set<String> logged = ConcurrentHashMap.newKeySet();
            Jdbi host = Jdbi.create(rig.wire.dataSource).setSqlLogger(new SqlLogger() {
                @Override
                public void logAfterExecution(StatementContext context) {
                    logged.add(context.getParsedSql().getSql());
                }
            });

            playThrough(rig, host);

            assertThat(logged)
                    .isEqualTo(rig.wire.statements)
                    .anyMatch(text -> text.contains("INTO lucky_reward_spin_record"))
                    .anyMatch(text -> text.contains("DELETE FROM lucky_reward_payout"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theHostsParserMappersAndTransactionHandlerChangeNothing(TestDatabase database) {
        try (Rig rig = new Rig(SharedSchema.url(database), config -> config.setAutoCommit(false))) {
            Jdbi host = Jdbi.create(rig.pool)
                    .setSqlParser(new HashPrefixSqlParser())
                    .setTemplateEngine((template, context) -> "not SQL")
                    .registerColumnMapper(String.class, (row, column, context) -> "mapped")
                    .registerArgument((ArgumentFactory)
                            (type, value, config) -> Optional.of((at, statement, context) -> statement.setInt(at, 0)))
                    // It leaves committing to a container, so its commit does nothing.
                    .setTransactionHandler(new CMTTransactionHandler());

            playThrough(rig, host);
        }
    }

    @Test
    void aLoggerThatThrowsChangesNothing() {
        try (Rig rig = new Rig(TestDatabase.POSTGRESQL);
                CapturedLog log = new CapturedLog()) {
            SqlLogger broken = Spy.on(SqlLogger.class, this, call -> {
                throw new IllegalStateException("broken logger");
            });

            playThrough(rig, Jdbi.create(rig.pool).setSqlLogger(broken));

            assertThat(log.text()).contains("broken logger");
        }
    }

    /** Jdbi's messages list the arguments by default, and PostgreSQL's driver quotes those of a failed batch. */
    @ParameterizedTest
    @EnumSource
    void aFailedQueryOrBatchQuotesNoBoundValue(TestDatabase database) {
        long uid = 7_654_321_987L;
        try (Rig rig = new Rig(database)) {
            rig.seat(uid);
            rig.engine.spin(uid, "test");
            List<Payout> payouts = rig.engine.operator().exportPlayer(uid).payouts();
            rig.wire.rewrite(text -> text.replaceAll("lucky_reward_(player|payout)", "missing_table"));
            Call call = Call.within(Caller.PATIENCE);

            List<Throwable> faults = List.of(
                    catchThrowable(() -> rig.engine.status(uid)),
                    catchThrowable(() -> rig.engine.spin(uid, "test")),
                    catchThrowable(() -> rig.repository
                            .payouts()
                            .settle(
                                    List.of(new PayoutClaim(
                                            payouts.get(0), payouts.get(0).dueAt(), 0)),
                                    call)
                            .join()));

            try (CapturedLog log = new CapturedLog()) {
                faults.forEach(fault -> fault.printStackTrace(System.err));
                assertThat(log.text()).doesNotContain(Long.toString(uid), rig.campaignId);
            }
            assertThat(faults).allSatisfy(fault -> assertThat(fault).hasMessageContaining("missing_table"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void columnsAreReadByName(TestDatabase database) {
        try (Rig rig = new Rig(database)) {
            Pattern columns = Pattern.compile("SELECT (\\w+(?:, ?\\w+)+) FROM");
            rig.wire.rewrite(text -> text.contains("INSERT") || text.contains("UNION")
                    ? text
                    : columns.matcher(text).replaceAll("SELECT 0 AS extra, $1 FROM"));

            playThrough(rig, Jdbi.create(rig.wire.dataSource));

            assertThat(rig.wire.statements).anyMatch(text -> text.contains("AS extra"));
        }
    }

    private static void playThrough(Rig rig, Jdbi host) {
        try (JdbiSpinRepository repository = JdbiSpinRepository.create(host)) {
            SpinEngine engine = Rig.engine(repository, Rig.campaign(rig.campaignId), Caller.PATIENCE);
            Rig.seat(engine, 1, 2);
            rig.assertStored(1, engine.spin(1, "test"));
            assertThat(engine.status(1).keptSpins()).isEqualTo(Rig.SPINS - 1);
            assertThat(engine.records(1, 10)).extracting(SpinRecord::prizeId).containsExactly("gems", "opening");
            try (PayoutDispatcher dispatcher = engine.payouts(payout -> {}).build()) {
                assertThat(dispatcher.drain()).isOne();
            }
            engine.operator().erase(2);
            assertThat(engine.operator().reconcile().discrepancies()).isEmpty();
        }
    }
}
