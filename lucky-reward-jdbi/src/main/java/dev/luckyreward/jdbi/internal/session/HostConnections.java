package dev.luckyreward.jdbi.internal.session;

import java.sql.Connection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.ConnectionFactory;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Borrows connections from the host's {@code Jdbi}, by keeping one of its handles open for each. */
final class HostConnections implements ConnectionFactory {
    private final Jdbi host;
    private final Map<Connection, Handle> handles = Collections.synchronizedMap(new IdentityHashMap<>());

    HostConnections(Jdbi host) {
        this.host = host;
    }

    @Override
    public Connection openConnection() {
        Handle handle = host.open();
        handles.put(handle.getConnection(), handle);
        return handle.getConnection();
    }

    @Override
    public void closeConnection(Connection connection) {
        Objects.requireNonNull(handles.remove(connection)).close();
    }
}
