/** The in-memory repository and the in-process lock. */
@NullMarked
package dev.luckyreward.internal.memory;

import org.jspecify.annotations.NullMarked;
