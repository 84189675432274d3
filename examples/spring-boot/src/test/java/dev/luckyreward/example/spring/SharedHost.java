package dev.luckyreward.example.spring;

import dev.luckyreward.jdbi.TestDatabase;
import dev.luckyreward.redis.TestRedis;
import java.util.UUID;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/** Gives tests one running host on PostgreSQL and Redis, which JUnit closes after the last of them. */
final class SharedHost extends TypeBasedParameterResolver<Host> {
    @Override
    public Host resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Host.class, type -> start(), Host.class);
    }

    private static Host start() {
        return new Host(
                TestDatabase.POSTGRESQL.freshUrl(),
                "lucky-reward.redis-url=" + TestRedis.uri(),
                "lucky-reward.lock-prefix=" + UUID.randomUUID() + ":");
    }
}
