/** The spin lock on Redis. Start at {@link dev.luckyreward.redis.JedisSpinLock}. */
@NullMarked
package dev.luckyreward.redis;

import org.jspecify.annotations.NullMarked;
