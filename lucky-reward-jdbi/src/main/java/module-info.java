/** The spin repository for PostgreSQL, MySQL, MariaDB and SQLite. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic", "opens"})
module dev.luckyreward.jdbi {
    requires transitive dev.luckyreward;
    requires transitive java.sql;
    requires transitive org.jdbi.v3.core;
    requires org.slf4j;
    requires static org.jspecify;

    // Jdbi needs it, and as an automatic module cannot say so.
    requires io.leangen.geantyref;

    exports dev.luckyreward.jdbi;

    // Only SQL files, which Flyway reads through the class loader.
    opens dev.luckyreward.jdbi.schema.mysql;
    opens dev.luckyreward.jdbi.schema.postgresql;
    opens dev.luckyreward.jdbi.schema.sqlite;
}
