package dev.luckyreward.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import dev.luckyreward.payout.Payout;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one game server did, in a file. Each line is one unbuffered write, so SIGKILL loses none. */
final class Journal {
    /** A payout as the wallet got it, or as it is stored. */
    record Delivery(String key, long uid, long sequence, String asset, long amount) {}

    final Path file;
    private final Map<String, Attempt> attempts = new LinkedHashMap<>();
    private final List<Delivery> deliveries = new ArrayList<>();
    private long longestStall;
    private long position;

    Journal(Path file) throws IOException {
        this.file = Files.createFile(file);
    }

    /** In the order in which they began. */
    List<Attempt> attempts() throws IOException {
        catchUp();
        return List.copyOf(attempts.values());
    }

    List<Delivery> deliveries() throws IOException {
        catchUp();
        return List.copyOf(deliveries);
    }

    /** The longest time, in milliseconds, for which the process got no CPU. */
    long longestStall() throws IOException {
        catchUp();
        return longestStall;
    }

    private void catchUp() throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] bytes = new byte[(int) (in.length() - position)];
            in.seek(position);
            in.readFully(bytes);
            String text = new String(bytes, UTF_8);
            String whole = text.substring(0, text.lastIndexOf('\n') + 1);
            position += whole.length();
            whole.lines().forEach(line -> read(List.of(line.split("\t", -1))));
        }
    }

    private void read(List<String> line) {
        switch (line.get(0)) {
            case "call" ->
                attempts.put(
                        line.get(1),
                        new Attempt(
                                line.get(1),
                                Kind.valueOf(line.get(2)),
                                Long.parseLong(line.get(3)),
                                Integer.parseInt(line.get(4)),
                                Outcome.valueOf(line.get(5)),
                                Long.parseLong(line.get(6)),
                                line.subList(7, line.size())));
            case "paid" ->
                deliveries.add(new Delivery(
                        line.get(1),
                        Long.parseLong(line.get(2)),
                        Long.parseLong(line.get(3)),
                        line.get(4),
                        Long.parseLong(line.get(5))));
            case "stall" -> longestStall = Math.max(longestStall, Long.parseLong(line.get(1)));
            default -> throw new IllegalStateException("Not a journal line: " + line);
        }
    }

    /** The game server's end. */
    static final class Writer implements AutoCloseable {
        private final FileOutputStream out;

        Writer(String file) throws IOException {
            out = new FileOutputStream(file, true);
        }

        /** A later line for the same source replaces an earlier one. */
        void call(Attempt call) {
            write(Stream.concat(
                    Stream.of(
                            "call",
                            call.source(),
                            call.kind(),
                            call.uid(),
                            call.count(),
                            call.outcome(),
                            call.millis()),
                    call.details().stream()));
        }

        void paid(Payout payout) {
            write(Stream.of("paid", payout.key(), payout.uid(), payout.sequence(), payout.asset(), payout.amount()));
        }

        void stall(long millis) {
            write(Stream.of("stall", millis));
        }

        private void write(Stream<?> fields) {
            String line = fields.map(field -> field.toString().replaceAll("[^ -~]", " "))
                    .collect(Collectors.joining("\t", "", "\n"));
            try {
                out.write(line.getBytes(UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
