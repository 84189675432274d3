/** The batching queue of the SQL and Redis adapters. It is exported to those two modules only. */
@NullMarked
package dev.luckyreward.internal.batch;

import org.jspecify.annotations.NullMarked;
