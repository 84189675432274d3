package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.jdbi.internal.dialect.Access;
import dev.luckyreward.jdbi.internal.dialect.TimeLimit;
import dev.luckyreward.jdbi.internal.session.ConnectionSource;
import dev.luckyreward.jdbi.internal.session.Database;
import dev.luckyreward.jdbi.internal.session.Session;
import dev.luckyreward.port.Call;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two drivers for MySQL ask for streaming in different ways, and a wrapper hides which one it has. */
class StreamingTest {
    private static final String HUNDRED_MEGABYTES = """
            WITH RECURSIVE hundred (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM hundred WHERE n < 100)
            SELECT REPEAT('x', 10000) FROM hundred a, hundred b""";

    @ParameterizedTest
    @ValueSource(strings = {"mysql", "mariadb", "aws-wrapper:mysql", "aws-wrapper:mariadb"})
    void aReportLargerThanTheHeapIsReadThrough(String driver, @TempDir Path directory) throws Exception {
        String url = SharedSchema.throughDriver(driver, SharedSchema.url(TestDatabase.MYSQL));

        assertThat(SmallHeap.run(Report.class, url, directory)).contains("read 100000000 characters");
    }

    static final class Report {
        private Report() {}

        public static void main(String[] arguments) throws SQLException {
            try (HikariDataSource pool = SharedSchema.pool(System.getenv("JDBC_URL"), config -> {});
                    Session session = Database.on(ConnectionSource.of(pool))
                            .open(Access.SNAPSHOT, Call.within(Caller.PATIENCE))) {
                session.begin(TimeLimit.atLeast(Caller.PATIENCE));
                long read = session.stream(HUNDRED_MEGABYTES)
                        .mapTo(String.class)
                        .reduce(0L, (sum, text) -> sum + text.length());
                System.out.println("read " + read + " characters");
            }
        }
    }
}
