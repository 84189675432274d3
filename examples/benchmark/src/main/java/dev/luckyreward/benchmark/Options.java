package dev.luckyreward.benchmark;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The command line. {@link #usage()} says what each option means. */
record Options(
        Scenario scenario,
        List<Integer> threads,
        List<String> calls,
        int players,
        int history,
        int campaigns,
        int nodes,
        boolean tunedDriver,
        int rounds,
        Duration length,
        Duration warmUp,
        double load,

        Duration delay,
        long linkBytesPerSecond) {
    /** Each line gives an option and its default. */
    private static final String OPTIONS = """
              --scenario visit        one of those below
              --threads 1,64,256      the sizes of the closed loops: threads, or calls in flight where none blocks
              --calls spin            where only the library runs: any of %s
              --players 20480         the players on each side
              --history 0             the records that each player starts with
              --campaigns 1           the campaigns that they are spread over
              --nodes 1               the library's nodes, which take each player's calls in turn
              --tuned-driver 1        0 leaves MySQL's driver without cached prepared statements, on both sides
              --rounds 5              the rounds of each closed loop
              --seconds 2             the length of a round, or of an open loop
              --warm-up 30            the seconds after which no further pass of warming up begins
              --load 3                an open loop's rate, as a multiple of the measured capacity
              --delay-ms 0            a delay added to every round trip to both servers
              --link-kb 0             the kilobytes a second that reach the database, and return; 0 for no limit
            """.formatted(String.join(",", Library.CALLS));

    static String usage() {
        StringBuilder text = new StringBuilder("""
                Usage: JDBC_URL=... REDIS_URL=... java -jar benchmark.jar [options]
                It creates a database of its own on that PostgreSQL, MySQL or MariaDB server, and drops it at exit.

                """).append(OPTIONS).append('\n');
        for (Scenario scenario : Scenario.values()) {
            text.append("  %-10s %s%n".formatted(scenario.label(), scenario.description));
            text.append(scenario.defaults.isEmpty() ? "" : "  %-10s (%s)%n".formatted("", scenario.defaults));
        }
        return text.toString();
    }

    static Options parse(String[] arguments) {
        Map<String, String> values = new HashMap<>();
        Pattern.compile("(--\\S+) (\\S+)")
                .matcher(OPTIONS)
                .results()
                .forEach(line -> values.put(line.group(1), line.group(2)));
        override(values, arguments);
        String name = text(values, "--scenario");
        Scenario scenario = Arrays.stream(Scenario.values())
                .filter(known -> known.label().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Unknown scenario " + name));
        override(values, scenario.defaults.isEmpty() ? new String[0] : scenario.defaults.split(" ", -1));
        override(values, arguments);

        // Every thread needs a player of its own.
        int players = number(values, "--players", 256, 10_000_000);
        List<Integer> threads = Arrays.stream(text(values, "--threads").split(",", -1))
                .map(count -> number(Map.of("--threads", count), "--threads", 1, Math.min(players, 20_000)))
                .toList();
        List<String> calls =
                Arrays.stream(text(values, "--calls").split(",", -1)).distinct().toList();
        if (!Library.CALLS.containsAll(calls)) {
            throw new IllegalArgumentException("--calls takes any of " + Library.CALLS + ", not " + calls);
        }
        String load = text(values, "--load");
        if (!load.matches("\\d{1,2}(\\.\\d+)?") || Double.parseDouble(load) == 0) {
            throw new IllegalArgumentException("--load takes a number above 0 and under 100, not '" + load + "'");
        }
        return new Options(
                scenario,
                threads,
                calls,
                players,
                number(values, "--history", 0, 100),
                number(values, "--campaigns", 1, 256),
                number(values, "--nodes", 1, 4),
                number(values, "--tuned-driver", 0, 1) == 1,
                number(values, "--rounds", 1, 100),
                Duration.ofSeconds(number(values, "--seconds", 1, 86_400)),
                Duration.ofSeconds(number(values, "--warm-up", 0, 600)),
                Double.parseDouble(load),
                Duration.ofMillis(number(values, "--delay-ms", 0, 100)),
                1_000L * number(values, "--link-kb", 0, 1_000_000));
    }

    boolean needsProxy() {
        return scenario == Scenario.IDLE || !delay.isZero() || linkBytesPerSecond > 0;
    }

    private static void override(Map<String, String> values, String[] arguments) {
        for (int i = 0; i < arguments.length; i += 2) {
            if (!values.containsKey(arguments[i])) {
                throw new IllegalArgumentException("Unknown option " + arguments[i]);
            }
            if (i + 1 == arguments.length) {
                throw new IllegalArgumentException(arguments[i] + " needs a value");
            }
            values.put(arguments[i], arguments[i + 1]);
        }
    }

    private static String text(Map<String, String> values, String option) {
        return values.getOrDefault(option, "").strip();
    }

    private static int number(Map<String, String> values, String option, int min, int max) {
        String text = text(values, option);
        int value = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
        if (value < min || value > max) {
            throw new IllegalArgumentException(
                    option + " takes a whole number from " + min + " to " + max + ", not '" + text + "'");
        }
        return value;
    }
}
