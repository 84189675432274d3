/** Puts the queues and stores of a database together. */
@NullMarked
package dev.luckyreward.jdbi.internal.repository;

import org.jspecify.annotations.NullMarked;
