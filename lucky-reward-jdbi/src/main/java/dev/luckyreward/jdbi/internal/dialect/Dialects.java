package dev.luckyreward.jdbi.internal.dialect;

import dev.luckyreward.SetupException;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Finds out which database a connection leads to, and refuses any on which the library has not been tested. */
public final class Dialects {
    private static final Pattern VERSION_NUMBER = Pattern.compile("\\d+(\\.\\d+)*");

    /** These answer as MySQL or PostgreSQL, but do not lock or commit as those do. Each is known by a mark. */
    private static final Map<String, String> LOOK_ALIKES = Map.of(
            "tidb", "TiDB",
            "vitess", "Vitess",
            "planetscale", "Vitess",
            "oceanbase", "OceanBase",
            "cockroachdb", "CockroachDB",
            "-yb-", "YugabyteDB",
            "shardingsphere-proxy", "ShardingSphere-Proxy");

    private enum Product {
        /** Version 12 brought {@code plan_cache_mode}. */
        POSTGRESQL("PostgreSQL", "12"),
        /** Version 8.0 brought {@code SKIP LOCKED}, and only its later releases enforce a table's checks. */
        MYSQL("MySQL", "8.0.19"),
        /** Version 10.6 brought {@code SKIP LOCKED}. */
        MARIADB("MariaDB", "10.6"),
        /** Version 3.41 brought {@code unhex}, which migration 3 uses. */
        SQLITE("SQLite", "3.41");

        final String title;
        final String oldest;

        Product(String title, String oldest) {
            this.title = title;
            this.oldest = oldest;
        }
    }

    private Dialects() {}

    /** The dialect of the handle's database, or a {@link SetupException} that names the database. */
    public static Dialect detect(Handle handle) throws SQLException {
        DatabaseMetaData metaData = handle.getConnection().getMetaData();
        refuseLookAlike(metaData.getDatabaseProductVersion());
        // ShardingSphere-JDBC passes on the real server's answers, and shows only in the names of its classes.
        if (Stream.of(metaData, metaData.unwrap(DatabaseMetaData.class))
                .anyMatch(data -> data.getClass().getName().contains("shardingsphere"))) {
            throw new SetupException(
                    "This ShardingSphere cannot be reached. Give lucky-reward ShardingSphere-JDBC's own"
                            + " data source, or a pool whose connections unwrap to it, from the same class loader");
        }
        String name = metaData.getDatabaseProductName();
        return switch (name) {
            case "PostgreSQL" -> {
                supported(Product.POSTGRESQL, versionText(handle, "version()"));
                yield new PostgresDialect(
                        Long.parseLong(setting(handle, "statement_timeout")), setting(handle, "synchronous_commit"));
            }
            case "MySQL", "MariaDB" -> mySql(handle, metaData);
            case "SQLite" -> {
                supported(Product.SQLITE, versionText(handle, "sqlite_version()"));
                yield new SqliteDialect();
            }
            default -> throw unsupported(name + " " + metaData.getDatabaseProductVersion());
        };
    }

    private static Dialect mySql(Handle handle, DatabaseMetaData metaData) throws SQLException {
        String versionText = versionText(handle, "version()");
        boolean mariaDb = versionText.contains("MariaDB");
        String version = supported(mariaDb ? Product.MARIADB : Product.MYSQL, versionText);
        if (String.valueOf(metaData.getURL()).toLowerCase(Locale.ROOT).contains("transactionreplay=true")) {
            throw new SetupException("Remove transactionReplay from the JDBC URL: the driver would replay a cut"
                    + " transaction's writes without the locks under which they were decided");
        }
        return new MySqlDialect(
                mariaDb,
                mariaDb && isOlder(version, "11.2") ? "tx_isolation" : "transaction_isolation",
                streamingFetchSize(handle));
    }

    /**
     * MySQL's driver streams only at a fetch size that MariaDB's refuses. The driver's name does not tell them apart,
     * since a wrapper gives its own.
     */
    private static int streamingFetchSize(Handle handle) throws SQLException {
        try (Statement statement = handle.getConnection().createStatement()) {
            try {
                statement.setFetchSize(Integer.MIN_VALUE);
                return Integer.MIN_VALUE;
            } catch (SQLException refused) {
                return 1_000;
            }
        }
    }

    private static String setting(Handle handle, String name) {
        return handle.select("SELECT setting FROM pg_settings WHERE name = ?", name)
                .mapTo(String.class)
                .one();
    }

    /** A proxy may greet the driver with a version of its own, and ProxySQL also answers a bare {@code SELECT version()}. */
    private static String versionText(Handle handle, String function) {
        String text = handle.createQuery("SELECT " + function + " AS server_version")
                .mapTo(String.class)
                .one();
        refuseLookAlike(text);
        return text;
    }

    private static void refuseLookAlike(String description) {
        LOOK_ALIKES.forEach((mark, name) -> {
            if (description.toLowerCase(Locale.ROOT).contains(mark)) {
                throw unsupported(name);
            }
        });
    }

    /** The version number in the text, unless it is too old. */
    private static String supported(Product product, String versionText) {
        Matcher number = VERSION_NUMBER.matcher(versionText);
        if (!number.find()) {
            throw unsupported(versionText);
        }
        if (isOlder(number.group(), product.oldest)) {
            throw unsupported(product.title + " " + number.group());
        }
        return number.group();
    }

    private static boolean isOlder(String version, String than) {
        return Arrays.compare(parts(version), parts(than)) < 0;
    }

    private static long[] parts(String version) {
        return Stream.of(version.split("\\.", -1)).mapToLong(Long::parseLong).toArray();
    }

    private static SetupException unsupported(String database) {
        return new SetupException(
                "lucky-reward does not support " + database + ". Use one of these, or a later version: "
                        + Stream.of(Product.values())
                                .map(product -> product.title + " " + product.oldest)
                                .collect(Collectors.joining(", ")));
    }
}
