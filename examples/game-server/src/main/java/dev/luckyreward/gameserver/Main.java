package dev.luckyreward.gameserver;

import java.time.Duration;
import java.util.logging.LogManager;

/** Runs the server until the process is told to stop. */
public final class Main {
    /** For each call to the engine. It is under the Redis lock's five seconds, which the wheel page also waits out. */
    private static final Duration DEADLINE = Duration.ofSeconds(3);

    private Main() {}

    /** Takes no arguments: the settings come from the environment. */
    public static void main(String[] args) {
        // The PostgreSQL driver writes the parts of a URL that it dislikes to java.util.logging.
        LogManager.getLogManager().reset();
        try {
            if (args.length > 0) {
                throw new StartupException("it takes no arguments; set PORT, JDBC_URL, REDIS_URL or OPERATOR_TOKEN");
            }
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
