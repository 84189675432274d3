/** Reads campaigns from YAML, JSON and designers' sheets, and writes them back. */
@NullMarked
package dev.luckyreward.internal.file;

import org.jspecify.annotations.NullMarked;
