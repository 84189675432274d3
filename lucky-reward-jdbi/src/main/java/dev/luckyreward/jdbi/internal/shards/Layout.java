package dev.luckyreward.jdbi.internal.shards;

import dev.luckyreward.SetupException;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * Where the host's rules put the library's tables.
 *
 * @param shards the names of the data sources that hold players
 * @param shared the name of the one that holds what players share, which may be a shard too
 * @param route gives the name of a player's shard
 */
record Layout(List<String> shards, String shared, LongFunction<String> route) {
    /** A player's rows. */
    static final List<String> BY_UID =
            List.of("lucky_reward_player", "lucky_reward_spin_record", "lucky_reward_ledger", "lucky_reward_payout");

    /** A player's rows too. Every statement names its data source, so the host's rules need not list these. */
    static final List<String> WITHOUT_RULE = List.of("lucky_reward_opening_balance", "lucky_reward_dormant_counts");

    /** Rows that name no player, but are written in one commit with a player's. */
    static final List<String> BESIDE_PLAYERS =
            List.of("lucky_reward_erased_win", "lucky_reward_erased_spins", "lucky_reward_stock_receipt");

    static final List<String> SHARED = List.of(
            "lucky_reward_campaign",
            "lucky_reward_campaign_setting",
            "lucky_reward_stock",
            "lucky_reward_stock_hold",
            "lucky_reward_grant_key",
            "lucky_reward_key_holder");

    /** Reads the rules, and refuses any under which a player's rows, or the shared ones, would be split. */
    static Layout of(ShardingSphere engine) throws ReflectiveOperationException {
        List<String> shards = placeOfAll(
                engine, Stream.concat(BY_UID.stream(), BESIDE_PLAYERS.stream()).toList());
        List<String> shared = placeOfAll(engine, SHARED);
        if (shared.size() > 1) {
            throw refusal(SHARED.get(0) + " must be on one data source, and is on " + shared);
        }
        Optional<String> first = engine.algorithmByUid(BY_UID.get(0));
        for (String table : BY_UID) {
            Optional<String> algorithm = engine.algorithmByUid(table);
            if (algorithm.isEmpty()) {
                throw refusal(table + " needs a standard databaseStrategy whose shardingColumn is uid");
            }
            if (!algorithm.equals(first)) {
                throw refusal(table + " is sharded by " + algorithm.get() + " and " + BY_UID.get(0) + " by "
                        + first.orElseThrow() + ", which could split a player's rows");
            }
        }
        return new Layout(shards, shared.get(0), engine.routeOf(BY_UID.get(0)));
    }

    static List<String> onShards() {
        return Stream.of(BY_UID, BESIDE_PLAYERS, WITHOUT_RULE)
                .flatMap(List::stream)
                .toList();
    }

    /** The shards, and the shared data source if it is none of them. */
    List<String> dataSources() {
        return Stream.concat(shards.stream(), Stream.of(shared)).distinct().toList();
    }

    /** The data sources that hold these tables, each of which must be on all of them and under its own name. */
    private static List<String> placeOfAll(ShardingSphere engine, List<String> tables)
            throws ReflectiveOperationException {
        List<String> first = placeOf(engine, tables.get(0));
        for (String table : tables) {
            List<String> place = placeOf(engine, table);
            if (!place.equals(first)) {
                throw refusal(table + " is on " + place + " and " + tables.get(0) + " on " + first
                        + ", but they must be together");
            }
        }
        return first;
    }

    private static List<String> placeOf(ShardingSphere engine, String table) throws ReflectiveOperationException {
        SortedSet<String> nodes = engine.dataNodes(table);
        if (nodes.isEmpty()) {
            throw refusal("there is no rule for " + table);
        }
        if (!nodes.stream().allMatch(node -> node.endsWith("." + table))) {
            throw refusal(table + " must be one table of that name in each database, and is " + nodes);
        }
        return nodes.stream()
                .map(node -> node.substring(0, node.lastIndexOf('.')))
                .toList();
    }

    private static SetupException refusal(String reason) {
        return new SetupException("ShardingSphere's rules do not fit lucky-reward: " + reason
                + ". See dev/luckyreward/jdbi/shardingsphere.yaml in the lucky-reward-jdbi jar");
    }
}
