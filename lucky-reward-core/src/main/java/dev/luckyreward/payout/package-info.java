/** Delivery of won assets to the wallet of the host. */
@NullMarked
package dev.luckyreward.payout;

import org.jspecify.annotations.NullMarked;
