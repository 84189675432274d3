/** Checks on text that values and machinery share. Nothing under this package is for hosts. */
@NullMarked
package dev.luckyreward.internal;

import org.jspecify.annotations.NullMarked;
