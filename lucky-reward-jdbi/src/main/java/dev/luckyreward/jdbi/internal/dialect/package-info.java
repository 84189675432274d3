/** All that differs between the databases. A new one is a class here and a folder of schema files. */
@NullMarked
package dev.luckyreward.jdbi.internal.dialect;

import org.jspecify.annotations.NullMarked;
