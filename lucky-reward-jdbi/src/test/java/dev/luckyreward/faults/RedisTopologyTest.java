package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.faults.GameServer.Locks;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.JedisClusterCRC16;

@Tag("slow")
class RedisTopologyTest {
    private static final int SLOTS = 16_384;

    @Test
    void spinsResumeOnTheReplicaThatSentinelPromotes() throws Exception {
        try (RedisServer master = RedisServer.with("repl-diskless-sync-delay 0");
                RedisServer replica = RedisServer.with("replicaof " + Machine.LOOPBACK + " " + master.port)) {
            Await.until("the replica follows", () -> replica.ask(Jedis::info).contains("master_link_status:up"));
            try (RedisServer sentinel = RedisServer.sentinelOf(master);
                    Scenario scenario = new Scenario("Sentinel failover", Database.POSTGRESQL)) {
                Await.until(
                        "the sentinel knows the replica",
                        () -> sentinel.ask(Jedis::info).contains("slaves=1"));
                scenario.lockOn(Locks.SENTINEL, sentinel);
                scenario.start();

                master.kill();
                scenario.a.awaitFaults();

                scenario.verify();
                assertThat(replica.<String>ask(Jedis::info)).contains("role:master");
            }
        }
    }

    @Test
    void spinsFollowAMovingSlotAndOutliveARestartOfAClusterNode() throws Exception {
        try (RedisServer first = clusterNode();
                RedisServer second = clusterNode();
                RedisServer third = clusterNode();
                Scenario scenario = new Scenario("Cluster: slots move, a node restarts", Database.POSTGRESQL)) {
            List<RedisServer> cluster = List.of(first, second, third);
            form(cluster);
            scenario.lockOn(Locks.CLUSTER, first);
            scenario.start();
            int faults = scenario.calls(Attempt::isFault).size();

            for (int uid = 1; uid <= Players.REGULARS; uid++) {
                move(cluster, JedisClusterCRC16.getSlot(Node.LOCK_PREFIX + uid));
            }
            scenario.awaitService();
            assertThat(cluster).anyMatch(node -> errors(node).contains("errorstat_MOVED"));
            assertThat(scenario.calls(Attempt::isFault))
                    .as("faults while slots moved")
                    .hasSize(faults);

            second.kill();
            scenario.a.awaitFaults();
            second.start();

            scenario.verify();
        }
    }

    private static RedisServer clusterNode() throws Exception {
        return RedisServer.with("cluster-enabled yes", "cluster-port " + Machine.freePort());
    }

    private static void form(List<RedisServer> cluster) throws Exception {
        String busPort =
                cluster.get(0).ask(jedis -> jedis.configGet("cluster-port").get("cluster-port"));
        for (int i = 0; i < cluster.size(); i++) {
            int index = i;
            int[] slots = IntStream.range(0, SLOTS)
                    .filter(slot -> firstOwner(slot) == index)
                    .toArray();
            cluster.get(i).ask(jedis -> jedis.clusterAddSlots(slots));
            cluster.get(i).ask(jedis -> jedis.clusterSetConfigEpoch(index + 1));
        }
        for (RedisServer node : cluster.subList(1, cluster.size())) {
            node.ask(jedis -> jedis.sendCommand(
                    Protocol.Command.CLUSTER,
                    "MEET",
                    Machine.LOOPBACK,
                    Integer.toString(cluster.get(0).port),
                    busPort));
        }
        for (RedisServer node : cluster) {
            Await.until("the cluster forms", () -> node.ask(Jedis::clusterInfo).contains("cluster_state:ok"));
        }
    }

    private static int firstOwner(int slot) {
        return slot * 3 / SLOTS;
    }

    /** Leaves the slot half moved until a client has been sent on with ASK. */
    private static void move(List<RedisServer> cluster, int slot) throws Exception {
        RedisServer from = cluster.get(firstOwner(slot));
        RedisServer to = cluster.get((firstOwner(slot) + 1) % cluster.size());
        String toId = to.ask(Jedis::clusterMyId);
        String asked = asked(from);
        to.ask(jedis -> jedis.clusterSetSlotImporting(slot, from.ask(Jedis::clusterMyId)));
        from.ask(jedis -> jedis.clusterSetSlotMigrating(slot, toId));
        Await.until("a client is redirected", () -> !asked(from).equals(asked));
        for (String key : from.ask(jedis -> jedis.clusterGetKeysInSlot(slot, 100))) {
            from.ask(jedis -> jedis.migrate(Machine.LOOPBACK, to.port, key, 0, 30_000));
        }
        to.ask(jedis -> jedis.clusterSetSlotNode(slot, toId));
        from.ask(jedis -> jedis.clusterSetSlotNode(slot, toId));
    }

    private static String asked(RedisServer node) {
        return errors(node)
                .lines()
                .filter(line -> line.startsWith("errorstat_ASK"))
                .findAny()
                .orElse("");
    }

    private static String errors(RedisServer node) {
        return node.ask(jedis -> jedis.info("errorstats"));
    }
}
