/** What a designer decides, and the draw. Start at {@link dev.luckyreward.campaign.Campaign}. */
@NullMarked
package dev.luckyreward.campaign;

import org.jspecify.annotations.NullMarked;
