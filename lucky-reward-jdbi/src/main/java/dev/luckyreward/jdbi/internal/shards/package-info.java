/** All that differs when the players are spread over several databases by ShardingSphere-JDBC.
 *
 * <p>Each transaction stays on one database, so nothing rests on a commit across shards. Start at {@link
 * dev.luckyreward.jdbi.internal.shards.ShardedStores}. */
@NullMarked
package dev.luckyreward.jdbi.internal.shards;

import org.jspecify.annotations.NullMarked;
