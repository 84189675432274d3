/** The SQL of everything but a player's update: reads, campaigns, payouts, reports and erasure. */
@NullMarked
package dev.luckyreward.jdbi.internal.store;

import org.jspecify.annotations.NullMarked;
