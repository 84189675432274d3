/** Measures the library beside lean hand-written code, and under load. */
@NullMarked
package dev.luckyreward.benchmark;

import org.jspecify.annotations.NullMarked;
