/** Measures the library beside a direct port of the same flow. */
@NullMarked
package dev.luckyreward.benchmark;

import org.jspecify.annotations.NullMarked;
