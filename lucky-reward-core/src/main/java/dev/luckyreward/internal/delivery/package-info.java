/** The dispatcher, which hands payouts to the host. */
@NullMarked
package dev.luckyreward.internal.delivery;

import org.jspecify.annotations.NullMarked;
