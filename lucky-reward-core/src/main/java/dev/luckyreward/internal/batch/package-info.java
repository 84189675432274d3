/** The batching queue of the SQL and Redis adapters, and what tunes it. It is exported to those two modules only. */
@NullMarked
package dev.luckyreward.internal.batch;

import org.jspecify.annotations.NullMarked;
