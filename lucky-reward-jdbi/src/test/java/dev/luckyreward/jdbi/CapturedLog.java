package dev.luckyreward.jdbi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** What is logged until it is closed. */
final class CapturedLog implements AutoCloseable {
    private final PrintStream original = System.err;
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();

    CapturedLog() {
        System.setErr(new PrintStream(written, true, UTF_8));
    }

    String text() {
        return written.toString(UTF_8);
    }

    @Override
    public void close() {
        System.setErr(original);
    }
}
