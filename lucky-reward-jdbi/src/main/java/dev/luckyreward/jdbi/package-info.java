/** The repository for PostgreSQL, MySQL, MariaDB and SQLite. Start at {@link dev.luckyreward.jdbi.JdbiSpinRepository}. */
@NullMarked
package dev.luckyreward.jdbi;

import org.jspecify.annotations.NullMarked;
