package dev.luckyreward.jdbi;

import com.alibaba.druid.pool.DruidDataSource;
import com.alibaba.druid.wall.WallConfig;
import com.alibaba.druid.wall.WallFilter;
import com.alibaba.druid.wall.spi.PGWallProvider;
import com.zaxxer.hikari.HikariConfig;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** Makes a Druid pool with the settings that a test gave to HikariCP. */
final class Druid {
    private Druid() {}

    /** @param filters Druid's names for them, with commas between */
    static Function<HikariConfig, DruidDataSource> with(String filters) {
        return config -> {
            DruidDataSource pool = new DruidDataSource();
            pool.setUrl(config.getJdbcUrl());
            pool.setMaxActive(config.getMaximumPoolSize());
            pool.setDefaultAutoCommit(config.isAutoCommit());
            pool.setTestWhileIdle(false);
            if (config.getConnectionInitSql() != null) {
                pool.setConnectionInitSqls(List.of(config.getConnectionInitSql()));
            }
            try {
                if (config.getTransactionIsolation() != null) {
                    pool.setDefaultTransactionIsolation(Connection.class
                            .getField(config.getTransactionIsolation())
                            .getInt(null));
                }
                pool.setFilters(filters);
            } catch (ReflectiveOperationException | SQLException e) {
                throw new IllegalStateException(e);
            }
            return pool;
        };
    }

    static DruidDataSource withWallThatAllowsSeveralStatements(HikariConfig config) {
        WallConfig rules = new WallConfig(PGWallProvider.DEFAULT_CONFIG_DIR);
        rules.setMultiStatementAllow(true);
        WallFilter wall = new WallFilter();
        wall.setConfig(rules);
        DruidDataSource pool = with("").apply(config);
        pool.setProxyFilters(List.of(wall));
        return pool;
    }

    /** A pool that lends each connection once, so that every one is new. */
    static DruidDataSource ofNewConnections(HikariConfig config) {
        DruidDataSource pool = with("").apply(config);
        pool.setPhyMaxUseCount(1);
        return pool;
    }
}
