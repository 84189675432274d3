/** Reconciliation, timelines, reports and erasure. */
@NullMarked
package dev.luckyreward.internal.audit;

import org.jspecify.annotations.NullMarked;
