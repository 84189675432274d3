/** A Spring Boot host for the wheel, with its own log-in and wallet. */
@NullMarked
package dev.luckyreward.example.spring;

import org.jspecify.annotations.NullMarked;
