package dev.luckyreward.benchmark;

import java.util.Locale;

/** Runs one scenario, and fails if the books are off afterwards. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        Locale.setDefault(Locale.ROOT);
        Options options;
        String jdbcUrl;
        String redisUrl;
        try {
            options = Options.parse(arguments);
            if (options.scenario() == Scenario.ENGINE) {
                EngineAlone.run();
                return;
            }
            jdbcUrl = environment("JDBC_URL", "jdbc:(postgresql|mysql|mariadb)://.+");
            redisUrl = environment("REDIS_URL", "rediss?://.+");
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n\n" + Options.usage());
            System.exit(2);
            return;
        }
        try (Servers servers = new Servers(jdbcUrl, redisUrl, options)) {
            switch (options.scenario()) {
                case VISIT, CAMPAIGNS, NODES -> new Comparisons(servers, options).visit();
                case PULLS -> new Comparisons(servers, options).pulls();
                case PURCHASES -> new Comparisons(servers, options).purchases();
                case BYTES -> Banner.printBytes(servers, options);
                case ASYNC -> new Comparisons(servers, options).visitsInFlight();
                case SPIN -> new Comparisons(servers, options).spin();
                case STOCK -> new Comparisons(servers, options).stock();
                case PRIZES -> new Comparisons(servers, options).prizes();
                case SHARDS -> new Shards(servers, options).compare();
                case OVERLOAD -> new OpenLoops(servers, options).overload();
                case SOAK -> new OpenLoops(servers, options).soak();
                case PAYOUTS -> new Payouts(servers, options).keepUp();
                case CREDIT -> new Payouts(servers, options).credit();
                case IDLE -> new Payouts(servers, options).idle();
                case ENGINE -> throw new AssertionError("It has run above, with no server");
            }
        }
    }

    private static String environment(String name, String form) {
        String value = System.getenv(name);
        if (value == null || !value.matches(form)) {
            throw new IllegalArgumentException("Set " + name + " to a URL of the form " + form);
        }
        return value;
    }
}
