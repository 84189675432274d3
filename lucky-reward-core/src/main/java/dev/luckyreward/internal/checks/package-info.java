/** What a new campaign is refused for. A stored one is never checked again. */
@NullMarked
package dev.luckyreward.internal.checks;

import org.jspecify.annotations.NullMarked;
