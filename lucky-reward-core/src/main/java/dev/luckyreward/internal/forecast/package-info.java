/** Works out what a campaign will do, by walking the states of the draw or else by simulating it. */
@NullMarked
package dev.luckyreward.internal.forecast;

import org.jspecify.annotations.NullMarked;
