package dev.luckyreward.jdbi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.jdbi.internal.table.InCampaign;
import dev.luckyreward.jdbi.internal.table.PlayerRow;
import dev.luckyreward.jdbi.internal.table.RecordRow;
import dev.luckyreward.jdbi.internal.table.Table;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** A transaction of some other client, which holds its locks until it is closed and then leaves nothing behind. */
final class OpenTransaction implements AutoCloseable {
    private final Connection connection;
    private final Handle handle;
    private final String campaignId;

    OpenTransaction(String url, String campaignId) throws SQLException {
        this.campaignId = campaignId;
        connection = DriverManager.getConnection(url);
        if (!url.startsWith("jdbc:sqlite:")) {
            // Under REPEATABLE READ, MySQL would lock the neighbours too.
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        }
        connection.setAutoCommit(false);
        handle = Jdbi.open(connection);
    }

    /** A statement that copies rows, named {@code t}, with some columns replaced by expressions. */
    static String copy(Table<?> table, Map<String, String> replaced, String rest) {
        String columns = table.columns().stream()
                .map(column -> replaced.getOrDefault(column.name(), "t." + column.name()))
                .collect(Collectors.joining(","));
        return table.insertInto() + "SELECT t." + table.campaignColumn() + "," + columns + " FROM " + table.name()
                + " t " + rest;
    }

    /** Locks the player's row by changing it, so that a dirty read would show. */
    void lockPlayer(long uid) {
        change("UPDATE lucky_reward_player SET kept_spins = 999 WHERE campaign_no = ? AND uid = " + uid);
    }

    void lockStock() {
        lockStock(campaignId);
    }

    void lockStock(String ofCampaign) {
        assertThat(handle.execute("UPDATE lucky_reward_stock SET won = won + 1 WHERE campaign = ?", ofCampaign))
                .isPositive();
    }

    /** Inserts a new player, as a node does that then stalls before its commit. */
    void insertPlayer(long uid, long like) {
        change(copy(PlayerRow.TABLE, Map.of("uid", Long.toString(uid)), "WHERE campaign_no = ? AND uid = " + like));
    }

    /** Takes the key of a record, this many places after a seated player's chest. */
    void insertRecord(long uid, int places) {
        change(copy(
                RecordRow.TABLE,
                Map.of("seq", "seq + " + places, "spin_id", "'held-" + places + "'"),
                "WHERE campaign_no = ? AND uid = " + uid + " AND seq = 2"));
    }

    /** Stores a version, as a node does that has yet to commit it. */
    void publishVersion(int version) {
        change("UPDATE lucky_reward_campaign SET revision = revision + 1 WHERE campaign = ?");
        change("INSERT INTO lucky_reward_campaign_setting VALUES (?, " + version + ", 'name', 'value')");
    }

    void commit() {
        handle.commit();
    }

    private void change(String statement) {
        assertThat(handle.execute(
                        statement,
                        statement.contains("campaign_no") ? (Object) InCampaign.number(campaignId) : campaignId))
                .isPositive();
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            connection.rollback();
        }
    }
}
