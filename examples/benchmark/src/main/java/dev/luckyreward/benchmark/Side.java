package dev.luckyreward.benchmark;

import java.sql.SQLException;

/** One implementation of the wheel, with its own players, numbered from 0. Thirty percent of its spins win gems. */
interface Side extends AutoCloseable {
    int PAGE = 10;
    int GEMS = 5;
    long SEEDED_SPINS = 1_000_000_000;

    void status(int player) throws SQLException;

    void spin(int player) throws SQLException;

    void records(int player) throws SQLException;

    default void visit(int player) throws SQLException {
        status(player);
        spin(player);
        records(player);
    }

    /** Starts to deliver payouts to the {@linkplain Tally#pay() tally}. */
    void startPayouts();

    Tally tally();

    /** Stops delivering, and throws unless what is stored agrees with the tally. */
    @Override
    void close() throws SQLException;
}
