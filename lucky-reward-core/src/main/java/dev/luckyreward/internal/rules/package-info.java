/** Pure decisions: what a call does to a player, and the draw. They know no thread, future or store. */
@NullMarked
package dev.luckyreward.internal.rules;

import org.jspecify.annotations.NullMarked;
