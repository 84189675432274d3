/** The spin lock on Redis. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module dev.luckyreward.redis {
    requires transitive dev.luckyreward;
    requires transitive redis.clients.jedis;
    requires org.slf4j;
    requires static org.jspecify;

    // Jedis needs it and shows it in its API, and as an automatic module cannot say so.
    requires transitive org.apache.commons.pool2;

    exports dev.luckyreward.redis;
}
