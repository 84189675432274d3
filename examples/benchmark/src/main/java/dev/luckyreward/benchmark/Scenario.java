package dev.luckyreward.benchmark;

import java.util.Locale;

/** What can be measured, each with the options in which its defaults differ. */
enum Scenario {
    VISIT("status, a spin and a page of records, prizes delivered, against lean code", "--history 10"),
    CAMPAIGNS("the same, over 20 campaigns", "--history 10 --campaigns 20 --threads 256"),
    NODES("the same, with each player's calls alternating between two nodes", "--history 10 --nodes 2"),
    PULLS("paid ten-pulls on a banner with pity, against single ones, prizes delivered", "--threads 1,64"),
    PURCHASES(
            "ten-pulls that the library charges to a wallet, against those that the host has charged",
            "--threads 1,64"),
    BYTES("what a paid pull on that banner leaves in all tables and indexes", "--players 1000 --history 100"),
    ASYNC(
            "5,000 visits in flight from a few threads, against lean code on 256",
            "--history 10 --threads 5000 --seconds 5"),
    SPIN("bare spins against lean code, with no payout delivered", ""),
    STOCK("a wheel with a stocked prize, against one without", "--threads 64"),
    PRIZES("a wheel with 9,999 stocked prizes, against one with 10", "--threads 1,16 --calls spin,odds --players 2048"),
    OVERLOAD(
            "an open loop at a multiple of capacity, and the recovery from it",
            "--threads 16,256,2048 --rounds 3 --seconds 15"),
    SOAK(
            "heap, backlog and latency through a long open loop",
            "--calls visit --history 10 --threads 256 --load 0.8 --seconds 600"),
    PAYOUTS("payouts beside spins at full speed, then with a snapshot open too", "--threads 64 --seconds 3"),
    CREDIT("the time from a win to its credit on a quiet node", "--players 256 --seconds 15"),
    IDLE("what one idle campaign, and then 20, send to the database", "--players 256 --campaigns 20 --seconds 5"),
    SHARDS(
            "visits on ShardingSphere over 1, 2 and 4 MySQL databases, against one database",
            "--history 10 --threads 1,64 --players 4096 --rounds 3"),
    ENGINE("the engine alone under JMH; needs no server", "");

    final String description;
    final String defaults;

    Scenario(String description, String defaults) {
        this.description = description;
        this.defaults = defaults;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
