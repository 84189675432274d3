/** Commits the updates of many players in one transaction. Start at {@code GroupCommit}. */
@NullMarked
package dev.luckyreward.jdbi.internal.commit;

import org.jspecify.annotations.NullMarked;
