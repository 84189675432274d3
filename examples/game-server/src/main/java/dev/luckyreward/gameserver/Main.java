package dev.luckyreward.gameserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.time.Duration;
import java.util.logging.LogManager;

/** Checks a campaign file, or runs the server until the process is told to stop. */
public final class Main {
    /** For each call to the engine. It is under the Redis lock's five seconds, which the wheel page also waits out. */
    private static final Duration DEADLINE = Duration.ofSeconds(3);

    private Main() {}

    /** Takes {@code check FILE [EARLIER_FILE]}, or no arguments: the server's settings come from the environment. */
    public static void main(String[] args) {
        if (args.length == 0) {
            serve();
        } else if (args[0].equals("check") && (args.length == 2 || args.length == 3)) {
            print(args.length == 2 ? Check.of(args[1]) : Check.of(args[1], args[2]));
        } else {
            System.err.println("Usage: java -jar game-server.jar [check FILE [EARLIER_FILE]]");
            System.err.println(
                    "The server reads PORT, JDBC_URL, REDIS_URL, CAMPAIGN_DIR and OPERATOR_TOKEN from the environment.");
            System.exit(2);
        }
    }

    // JDK 22 to 24 alone have a console for a pipe too, and the locale then decides the encoding.
    @SuppressWarnings("SystemConsoleNull")
    private static void print(Check check) {
        Console console = System.console();
        // What goes to a file or a pipe is UTF-8, like the campaign file, whatever the locale.
        System.out.writeBytes(check.encode(console == null ? UTF_8 : console.charset()));
        System.out.flush();
        System.exit(check.passed() ? 0 : 1);
    }

    private static void serve() {
        // The PostgreSQL driver writes the parts of a URL that it dislikes to java.util.logging.
        LogManager.getLogManager().reset();
        try {
            Settings settings = Settings.from(System.getenv());
            GameServer server = GameServer.start(settings, DEADLINE);
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "shutdown"));
            System.out.println("Running on " + settings);
            System.out.println("Wheel:    " + server.address());
            System.out.println("Operator: " + server.address() + "operator.html");
            if (settings.tokenIsRandom()) {
                System.out.println("Token:    " + settings.operatorToken());
            }
        } catch (StartupException e) {
            System.err.println("The game server cannot start: " + e.getMessage());
            System.exit(1);
        }
    }
}
