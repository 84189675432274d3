/** The values that support and finance read through {@link dev.luckyreward.Operator}. */
@NullMarked
package dev.luckyreward.books;

import org.jspecify.annotations.NullMarked;
