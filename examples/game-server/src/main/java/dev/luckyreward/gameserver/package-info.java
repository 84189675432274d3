/** A small host for the wheel. {@link dev.luckyreward.gameserver.GameServer} shows how the parts are put together. */
@NullMarked
package dev.luckyreward.gameserver;

import org.jspecify.annotations.NullMarked;
