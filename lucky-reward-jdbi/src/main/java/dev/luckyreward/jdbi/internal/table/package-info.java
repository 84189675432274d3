/** The tables: which columns each has, and how a value becomes a row and comes back. */
@NullMarked
package dev.luckyreward.jdbi.internal.table;

import org.jspecify.annotations.NullMarked;
