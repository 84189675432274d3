/** Borrows the host's connections, and runs statements on them within time limits, on the adapter's threads. */
@NullMarked
package dev.luckyreward.jdbi.internal.session;

import org.jspecify.annotations.NullMarked;
