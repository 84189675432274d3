/** The records behind results whose constructors a host must not depend on. */
@NullMarked
package dev.luckyreward.internal.result;

import org.jspecify.annotations.NullMarked;
