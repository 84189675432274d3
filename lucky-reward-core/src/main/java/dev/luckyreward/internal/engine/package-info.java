/** Takes a call through the ports: its deadline, the lock, the commit, recovery, and the cache of versions. */
@NullMarked
package dev.luckyreward.internal.engine;

import org.jspecify.annotations.NullMarked;
