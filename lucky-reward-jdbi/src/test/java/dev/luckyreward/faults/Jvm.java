package dev.luckyreward.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The process of a {@link GameServer}. It serves one scenario after another, since a JVM is slow to start. */
final class Jvm implements AutoCloseable {
    final Child process;
    private final Map<String, String> environment;
    private Writer orders;
    private BufferedReader answers;

    Jvm(String name, Map<String, String> environment) throws IOException {
        this.environment = environment;
        this.process = new Child(name, Machine.directory(name), command(GameServer.class));
    }

    static List<String> command(Class<?> main) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=.",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
    }

    /** Starts it, unless it runs. */
    void start() throws IOException {
        if (!process.isRunning()) {
            Process started = process.converse(environment);
            orders = started.outputWriter(UTF_8);
            answers = started.inputReader(UTF_8);
        }
    }

    void send(List<?> order) throws IOException {
        orders.write(order.stream().map(String::valueOf).collect(Collectors.joining("\t", "", "\n")));
        orders.flush();
    }

    String answer() throws Exception {
        Await.until("the game server answers", () -> answers.ready() || !process.isRunning());
        String answer = answers.readLine();
        if (answer == null || !answer.startsWith(GameServer.DONE)) {
            throw process.failure("failed: " + answer);
        }
        return answer.substring(GameServer.DONE.length());
    }

    @Override
    public void close() {
        process.kill();
    }
}
