package dev.luckyreward.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/** A loopback proxy in front of the test server, which notes every command and can hold back or lose replies. */
final class RedisWiretap implements AutoCloseable {
    /** @param pipelined whether the next command arrived together with this one */
    record Command(List<String> words, boolean pipelined) {
        boolean is(String name) {
            return words.get(0).equals(name);
        }

        boolean isSetUp() {
            return HANDSHAKE.contains(words.get(0)) || words.stream().anyMatch(word -> word.contains(":check:"));
        }
    }

    private static final Set<String> HANDSHAKE = Set.of("HELLO", "AUTH", "CLIENT", "SELECT", "PING");

    /** Everything but the client's own handshake, and the lock's check of its rights. */
    final List<Command> commands = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private final AtomicReference<Predicate<Command>> toLose = new AtomicReference<>();
    private volatile URI target = TestRedis.uri();
    private volatile CountDownLatch gate = new CountDownLatch(0);

    private interface Pump {
        void run() throws IOException, InterruptedException;
    }

    RedisWiretap() throws IOException {
        start(() -> {
            while (!listener.isClosed()) {
                connect(listener.accept());
            }
        });
    }

    URI uri() {
        String user = target.getRawUserInfo() == null ? "" : target.getRawUserInfo() + "@";
        return URI.create("redis://" + user + "127.0.0.1:" + listener.getLocalPort() + target.getRawPath());
    }

    /** New connections go to this server, as after a change of DNS. Those that are open stay where they are. */
    void leadTo(URI server) {
        target = server;
    }

    List<Command> named(String name) {
        return commands.stream().filter(command -> command.is(name)).toList();
    }

    /** The server runs the next such command, and the connection is cut in place of the reply. */
    void loseReplyTo(Predicate<Command> command) {
        toLose.set(command);
    }

    void holdReplies() {
        gate = new CountDownLatch(1);
    }

    void releaseReplies() {
        gate.countDown();
    }

    private void connect(Socket client) throws IOException {
        Socket server = new Socket(target.getHost(), target.getPort());
        for (Socket socket : List.of(client, server)) {
            socket.setTcpNoDelay(true);
            sockets.add(socket);
        }
        AtomicBoolean doomed = new AtomicBoolean();
        AtomicBoolean greeted = new AtomicBoolean();
        start(() -> {
            try (client;
                    server) {
                InputStream requests = new BufferedInputStream(client.getInputStream());
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                while (true) {
                    Command command = read(requests, bytes);
                    if (!command.isSetUp()) {
                        greeted.set(true);
                        commands.add(command);
                        Predicate<Command> lose = toLose.get();
                        if (lose != null && lose.test(command) && toLose.compareAndSet(lose, null)) {
                            doomed.set(true);
                        }
                    }
                    if (!command.pipelined()) {
                        bytes.writeTo(server.getOutputStream());
                        bytes.reset();
                    }
                }
            }
        });
        start(() -> {
            try (client;
                    server) {
                byte[] reply = new byte[8192];
                for (int size; (size = server.getInputStream().read(reply)) > 0 && !doomed.get(); ) {
                    if (greeted.get()) {
                        gate.await();
                    }
                    client.getOutputStream().write(reply, 0, size);
                }
            }
        });
    }

    /** A command is an array of strings, each announced by its length. */
    private static Command read(InputStream in, OutputStream copy) throws IOException {
        List<String> words = new ArrayList<>();
        for (int left = length(in, copy); left > 0; left--) {
            byte[] word = in.readNBytes(length(in, copy) + 2);
            copy.write(word);
            words.add(new String(word, UTF_8).stripTrailing());
        }
        return new Command(words, in.available() > 0);
    }

    private static int length(InputStream in, OutputStream copy) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = 0; next != '\n'; line.append((char) next)) {
            next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            copy.write(next);
        }
        return Integer.parseInt(line.substring(1).strip());
    }

    private static void start(Pump pump) {
        Thread thread = new Thread(
                new FutureTask<>(() -> {
                    pump.run();
                    return null;
                }),
                "redis-wiretap");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        releaseReplies();
    }
}
