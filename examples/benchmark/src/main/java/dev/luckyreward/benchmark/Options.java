package dev.luckyreward.benchmark;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The command line. */
record Options(
        String scenario,
        List<Integer> threads,
        int players,
        int rounds,
        Duration round,
        Duration delay,
        Optional<Path> json) {

    static final String USAGE = """
            Usage: JDBC_URL=... REDIS_URL=... java -jar benchmark.jar [options]
            It adds millions of rows to the database and leaves them there: give it a scratch one.

              --scenario spin     spins, against the direct port (the default)
                         chest    chest openings by new players, against the direct port
                         stock    spins with a stocked prize, against spins without
                         scale    the cost of spin, status and records at ten times the data
                         virtual  5,000 virtual threads; needs JDK 21 or later
                         engine   the engine alone under JMH; needs no server
              --threads 1,16,64,256   the loads
              --players 100000        the players on each side
              --rounds 5              the rounds for each load
              --seconds 2             the length of a round
              --delay-ms 0            a delay added to every round trip to both servers
              --json FILE             also write the results to a file
            """;

    static Options parse(String[] arguments) {
        Map<String, String> given = new HashMap<>(Map.of(
                "--scenario", "spin",
                "--threads", "1,16,64,256",
                "--players", "100000",
                "--rounds", "5",
                "--seconds", "2",
                "--delay-ms", "0",
                "--json", ""));
        for (int i = 0; i < arguments.length; i += 2) {
            if (!given.containsKey(arguments[i])) {
                throw new IllegalArgumentException("Unknown option " + arguments[i]);
            }
            if (i + 1 == arguments.length) {
                throw new IllegalArgumentException(arguments[i] + " needs a value");
            }
            given.put(arguments[i], arguments[i + 1]);
        }
        int players = number(given, "--players", 5_000, 10_000_000);
        return new Options(
                given.getOrDefault("--scenario", ""),
                Arrays.stream(given.getOrDefault("--threads", "").split(",", -1))
                        .map(count -> number(Map.of("--threads", count), "--threads", 1, 5_000))
                        .toList(),
                players,
                number(given, "--rounds", 1, 100),
                Duration.ofSeconds(number(given, "--seconds", 1, 600)),
                Duration.ofMillis(number(given, "--delay-ms", 0, 100)),
                Optional.ofNullable(given.get("--json"))
                        .filter(file -> !file.isEmpty())
                        .map(Path::of));
    }

    private static int number(Map<String, String> given, String option, int min, int max) {
        String text = given.getOrDefault(option, "").strip();
        int value = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
        if (value < min || value > max) {
            throw new IllegalArgumentException(
                    option + " takes a whole number from " + min + " to " + max + ", not '" + text + "'");
        }
        return value;
    }
}
