package dev.luckyreward.jdbi;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One migrated database of each kind, which tests share by using a campaign each. */
final class SharedSchema {
    /** A trigger refuses every record that has this source. */
    static final String POISON = "poison";

    private static final Map<TestDatabase, String> URLS = new EnumMap<>(TestDatabase.class);

    private SharedSchema() {}

    static synchronized String url(TestDatabase database) {
        return URLS.computeIfAbsent(database, kind -> prepare(kind, kind.freshUrl()));
    }

    static String withOptions(String url, String options) {
        return options.isEmpty() ? url : url + (url.contains("?") ? "&" : "?") + options;
    }

    /** The same MySQL or MariaDB database through the driver that a URL names so, such as {@code mariadb}. */
    static String throughDriver(String driver, String url) {
        return withOptions(url.replaceFirst("^jdbc:\\w+:", "jdbc:" + driver + ":"), "allowPublicKeyRetrieval=true");
    }

    static HikariDataSource pool(String url, Consumer<HikariConfig> settings) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setMaximumPoolSize(6);
        config.setMinimumIdle(0);
        settings.accept(config);
        if (config.getJdbcUrl().startsWith("jdbc:aws-wrapper:")) {
            // The wrapper then talks to this database and to nothing else.
            config.addDataSourceProperty("wrapperPlugins", "");
            config.addDataSourceProperty("enableTelemetry", "false");
        }
        return new HikariDataSource(config);
    }

    static String migrated(String url) {
        try (HikariDataSource pool = pool(url, config -> {})) {
            LuckyRewardSchema.migrate(pool);
        }
        return url;
    }

    static void execute(String url, String... statements) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String text : statements) {
                statement.execute(text);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static List<String> tables(Connection connection) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet tables =
                connection.getMetaData().getTables(connection.getCatalog(), null, "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME"));
            }
        }
        return names;
    }

    /** Gives an empty database the schema and the trigger. */
    static String prepare(TestDatabase database, String emptyUrl) {
        String url = migrated(emptyUrl);
        String trigger = "CREATE TRIGGER refuse_poison BEFORE INSERT ON lucky_reward_spin_record FOR EACH ROW ";
        String poisoned = "NEW.source = '" + POISON + "'";
        switch (database) {
            case POSTGRESQL ->
                execute(
                        url,
                        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''refused''; END'",
                        trigger + "WHEN (" + poisoned + ") EXECUTE FUNCTION refuse()");
            case MYSQL -> execute(url, trigger + "IF " + poisoned + " THEN SIGNAL SQLSTATE '45000'; END IF");
            case SQLITE -> execute(url, trigger + "WHEN " + poisoned + " BEGIN SELECT RAISE(ABORT, 'refused'); END");
        }
        return url;
    }
}
