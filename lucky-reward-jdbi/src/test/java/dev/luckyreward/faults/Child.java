package dev.luckyreward.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A program that a test starts, kills and starts again. */
final class Child implements AutoCloseable {
    private static final Set<Child> RUNNING = ConcurrentHashMap.newKeySet();
    private static final int LAUNCHES = 3;

    private final String name;
    private final Path log;
    private final ProcessBuilder builder;
    private volatile Process process;

    Child(String name, Path directory, List<String> command) throws IOException {
        this.name = name;
        Path logs = Files.createDirectories(Path.of("target", "faults"));
        this.log = Files.createTempFile(logs, name + "-", ".log").toAbsolutePath();
        this.builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .redirectError(Redirect.appendTo(log.toFile()));
    }

    static void killAll() {
        RUNNING.forEach(Child::kill);
    }

    /** Starts it with its input and output left to the caller. */
    Process converse(Map<String, String> environment) throws IOException {
        builder.redirectOutput(Redirect.PIPE).environment().putAll(environment);
        launch();
        return process;
    }

    void runToEnd() throws Exception {
        launch();
        if (!process.waitFor(Await.LIMIT.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
            throw failure("failed");
        }
    }

    /** A server may refuse to start while the children of its killed self are dying, so it gets more than one try. */
    void start(Callable<Boolean> isReady) throws Exception {
        for (int launches = 0; launches < LAUNCHES; launches++) {
            launch();
            Await.until(name + " answers; see " + log, () -> !isRunning() || isReady.call());
            if (isRunning()) {
                return;
            }
            Thread.sleep(500);
        }
        throw failure("did not start");
    }

    boolean isRunning() {
        return process != null && process.isAlive();
    }

    /** SIGKILL for it and its children. It is stopped first, so that it neither forks nor notices. */
    void kill() {
        if (isRunning()) {
            signal("STOP");
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
        RUNNING.remove(this);
    }

    void signal(String signal) {
        try {
            new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$1\"", signal, Long.toString(process.pid()))
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> log() throws IOException {
        return Files.readAllLines(log, StandardCharsets.ISO_8859_1);
    }

    AssertionError failure(String what) throws IOException {
        List<String> lines = log();
        return new AssertionError(name + " " + what + ". The end of " + log + ":\n"
                + String.join("\n", lines.subList(Math.max(0, lines.size() - 30), lines.size())));
    }

    private void launch() throws IOException {
        process = builder.start();
        RUNNING.add(this);
    }

    @Override
    public void close() {
        kill();
    }
}
