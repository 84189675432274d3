/** What a store or a lock implements. A host needs only the two ports, to pass them to the engine. */
@NullMarked
package dev.luckyreward.port;

import org.jspecify.annotations.NullMarked;
