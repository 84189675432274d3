package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.SetupException;
import dev.luckyreward.jdbi.internal.session.ConnectionSource;
import java.lang.reflect.Constructor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jdbi.v3.core.ConnectionFactory;

/** What the library asks of the host's ShardingSphere-JDBC, besides running its statements: what the rules say. */
public final class ShardingSphere {
    /** The one that the tests run on. Its classes are called by name, and they change between releases. */
    private static final String VERSION = "5.5.2";

    private final ConnectionSource source;
    private final Class<?> connectionType;

    private final Reflected database;

    private ShardingSphere(ConnectionSource source, Class<?> connectionType, Reflected connection)
            throws ReflectiveOperationException {
        if (!isTestedVersion()) {
            throw new SetupException("lucky-reward does not support this version of ShardingSphere. Use " + VERSION);
        }
        Reflected transaction = connection.call("getDatabaseConnectionManager").call("getConnectionTransaction");
        if (!transaction.call("isLocalTransaction").value().equals(true)) {
            throw new SetupException("ShardingSphere's transactions must be LOCAL, which is its default");
        }
        this.source = source;
        this.connectionType = connectionType;
        this.database = connection
                .call("getContextManager")
                .call("getDatabase", connection.call("getCurrentDatabaseName").value());
    }

    private static boolean isTestedVersion() throws ReflectiveOperationException {
        try {
            return VERSION.equals(Reflected.type("infra.autogen.version.ShardingSphereVersion")
                    .getField("VERSION")
                    .get(null));
        } catch (ClassNotFoundException movedInAnotherVersion) {
            return false;
        }
    }

    /** The ShardingSphere that these connections lead to, if they do. */
    public static Optional<ShardingSphere> behind(ConnectionSource source)
            throws SQLException, ReflectiveOperationException {
        Class<?> type;
        try {
            type = Reflected.type("driver.jdbc.core.connection.ShardingSphereConnection");
        } catch (ClassNotFoundException hostHasNone) {
            return Optional.empty();
        }
        Connection connection = source.connections().openConnection();
        try {
            return connection.isWrapperFor(type)
                    ? Optional.of(new ShardingSphere(source, type, new Reflected(connection.unwrap(type))))
                    : Optional.empty();
        } finally {
            source.connections().closeConnection(connection);
        }
    }

    /** Connections of the engine that keep to one of its data sources. See {@link ShardConnection}. */
    ConnectionSource connectionsTo(String dataSourceName) {
        ConnectionFactory connections =
                () -> ShardConnection.open(source.connections(), connectionType, dataSourceName);
        return new ConnectionSource(connections, source.logger());
    }

    /** The pool of one data source, with no engine in between. Only for migrating and for the checks at start-up. */
    DataSource pool(String dataSourceName) {
        return (DataSource) database.call("getResourceMetaData")
                .call("getStorageUnits")
                .get(dataSourceName)
                .call("getDataSource")
                .value();
    }

    /** Where the rules put a table, each place as {@code dataSource.table}. */
    SortedSet<String> dataNodes(String table) throws ReflectiveOperationException {
        Object rules = database.call("getRuleMetaData").call("getRules").value();
        return Reflected.create(Reflected.type("infra.datanode.DataNodes"), rules)
                .call("getDataNodes", table)
                .elements()
                .stream()
                .map(node -> node.call("getDataSourceName").text() + "."
                        + node.call("getTableName").text())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The name of the algorithm that picks the table's data source by {@code uid} alone. Empty if there is none. */
    Optional<String> algorithmByUid(String table) throws ReflectiveOperationException {
        Reflected rule = shardingRule();
        return rule.call("isShardingTable", table).value().equals(false)
                ? Optional.empty()
                : rule.find(
                                "getDatabaseShardingStrategyConfiguration",
                                rule.call("getShardingTable", table).value())
                        .filter(strategy ->
                                strategy.value().getClass().getSimpleName().startsWith("Standard"))
                        .filter(strategy -> strategy.find("getShardingColumn")
                                .or(() -> rule.find("getDefaultShardingColumn"))
                                .filter(column -> column.text().equalsIgnoreCase("uid"))
                                .isPresent())
                        .map(strategy ->
                                strategy.call("getShardingAlgorithmName").text());
    }

    /** Asks the rules' own algorithm for the name of the data source that it sends a player's rows of the table to. */
    LongFunction<String> routeOf(String table) throws ReflectiveOperationException {
        Reflected rule = shardingRule();
        Reflected algorithm =
                rule.call("getShardingAlgorithms").get(algorithmByUid(table).orElseThrow());
        Reflected sharded = rule.call("getShardingTable", table);
        Object names = sharded.call("getActualDataSourceNames").value();
        Object nameForm = sharded.call("getDataSourceDataNode").value();
        Constructor<?> question = Reflected.type("sharding.api.sharding.standard.PreciseShardingValue")
                .getConstructor(String.class, String.class, nameForm.getClass(), Object.class);
        return uid -> {
            try {
                return algorithm
                        .find("doSharding", names, question.newInstance(table, "uid", nameForm, uid))
                        .map(Reflected::text)
                        .orElse("");
            } catch (ReflectiveOperationException e) {
                throw new SetupException("ShardingSphere could not be asked for a player's shard", e);
            }
        };
    }

    private Reflected shardingRule() throws ReflectiveOperationException {
        return database.call("getRuleMetaData").call("getSingleRule", Reflected.type("sharding.rule.ShardingRule"));
    }
}
