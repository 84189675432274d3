/** Checks the version of the schema, and migrates it. */
@NullMarked
package dev.luckyreward.jdbi.internal.schema;

import org.jspecify.annotations.NullMarked;
