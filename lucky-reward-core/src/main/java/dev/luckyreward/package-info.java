/** The engine that a game server calls. Start at {@link dev.luckyreward.SpinEngine}. */
@NullMarked
package dev.luckyreward;

import org.jspecify.annotations.NullMarked;
