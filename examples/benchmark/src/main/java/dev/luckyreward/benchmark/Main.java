package dev.luckyreward.benchmark;

import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;

/** Runs one scenario, and fails if the books are off afterwards. */
public final class Main {
    private interface Scenario {
        List<Comparison.Result> run(Scenarios scenarios) throws Exception;
    }

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        Options options;
        Scenario scenario;
        String jdbcUrl;
        String redisUrl;
        try {
            options = Options.parse(arguments);
            if (options.scenario().equals("engine")) {
                EngineAlone.run();
                return;
            }
            scenario = switch (options.scenario()) {
                case "spin" -> Scenarios::spin;
                case "chest" -> Scenarios::chest;
                case "stock" -> Scenarios::stock;
                case "scale" -> Scenarios::scale;
                case "virtual" -> Scenarios::virtual;
                default -> throw new IllegalArgumentException("Unknown scenario " + options.scenario());
            };
            jdbcUrl = environment("JDBC_URL");
            redisUrl = environment("REDIS_URL");
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n\n" + Options.USAGE);
            System.exit(2);
            return;
        }
        try (Servers servers = new Servers(jdbcUrl, redisUrl, options.delay())) {
            List<Comparison.Result> results = scenario.run(new Scenarios(servers, options));
            if (options.json().isPresent()) {
                Files.writeString(
                        options.json().get(),
                        results.stream()
                                .map(Comparison.Result::json)
                                .collect(Collectors.joining(",\n  ", "[\n  ", "\n]\n")));
            }
        }
    }

    private static String environment(String name) {
        String value = System.getenv(name);
        if (value == null || value.isBlank()) {
            throw new IllegalArgumentException(name + " is not set");
        }
        return value;
    }
}
