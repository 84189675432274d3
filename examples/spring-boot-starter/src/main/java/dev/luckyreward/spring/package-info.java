/** The Spring Boot starter, for Boot 3.5 and 4. */
@NullMarked
package dev.luckyreward.spring;

import org.jspecify.annotations.NullMarked;
