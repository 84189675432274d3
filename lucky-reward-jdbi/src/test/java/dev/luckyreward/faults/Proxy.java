package dev.luckyreward.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.luckyreward.faults.Trap.Damage;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A TCP proxy on loopback, which reads the SQL that passes and can break a connection around a commit. */
final class Proxy implements AutoCloseable {
    private static final Pattern COMMIT = Pattern.compile("(?i)(?<![a-z_])commit(?![a-z_])");
    private static final Pattern ROLLBACK = Pattern.compile("(?i)rollback");

    private final int serverPort;
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private volatile CountDownLatch gate = new CountDownLatch(0);
    private volatile Trap trap;

    Proxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        this.listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        inBackground(this::accept, () -> {});
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Replaces the trap that was set before. */
    Trap set(Trap next) {
        trap = next;
        return next;
    }

    void disarm() {
        trap = null;
    }

    /** Keeps back whatever clients send, until {@link #release}. */
    void hold() {
        gate = new CountDownLatch(1);
    }

    void release() {
        gate.countDown();
    }

    void cutAll() {
        links.forEach(Link::cut);
    }

    /** No open connection ever carries a byte again, nor tells one end that the other has left. */
    void silenceAll() {
        links.forEach(link -> link.silent = true);
    }

    private Void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            try {
                Link link = new Link(client, new Socket(InetAddress.getLoopbackAddress(), serverPort));
                links.add(link);
                inBackground(link::carryRequests, link::ended);
                inBackground(link::carryReplies, link::ended);
            } catch (IOException serverIsDown) {
                client.close();
            }
        }
    }

    private void inBackground(Callable<?> work, Runnable afterwards) {
        threads.execute(() -> {
            try {
                work.call();
            } catch (Exception expected) {
                // A closed socket is how each of these loops ends.
            }
            afterwards.run();
        });
    }

    private static void close(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        close(listener);
        cutAll();
        threads.shutdownNow();
    }

    private final class Link {
        private final Socket client;
        private final Socket server;
        private volatile boolean silent;
        private volatile Trap sprung;

        Link(Socket client, Socket server) throws IOException {
            this.client = client;
            this.server = server;
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
        }

        Void carryRequests() throws IOException, InterruptedException {
            StringBuilder transaction = new StringBuilder();
            byte[] bytes = new byte[1 << 16];
            for (int size; (size = client.getInputStream().read(bytes)) >= 0; ) {
                gate.await();
                if (silent) {
                    continue;
                }
                String text = new String(bytes, 0, size, ISO_8859_1);
                transaction.append(text);
                Matcher commit = COMMIT.matcher(text);
                boolean commits = commit.find();
                Trap armed = trap;
                if (armed != null && sprung == null) {
                    armed.clientSent(text);
                    if (commits && armed.springsOn(transaction) && !spring(armed)) {
                        if (armed.damage == Damage.SILENCE_MID_MESSAGE) {
                            server.getOutputStream().write(bytes, 0, commit.start());
                        }
                        continue;
                    }
                }
                if (commits || ROLLBACK.matcher(text).find()) {
                    transaction.setLength(0);
                }
                server.getOutputStream().write(bytes, 0, size);
            }
            return null;
        }

        /** Returns whether the server is to get the commit. */
        private boolean spring(Trap armed) throws InterruptedException {
            switch (armed.damage) {
                case CUT_BEFORE_COMMIT -> cut();
                case SILENCE_BEFORE_COMMIT, SILENCE_MID_MESSAGE -> silent = true;
                case CUT_WITH_COMMIT_HELD -> {
                    close(client);
                    if (armed.looked.await(1, TimeUnit.SECONDS)) {
                        // Long enough for that look to get its answer.
                        Thread.sleep(200);
                    }
                    sprung = armed;
                }
                case CUT_WITH_COMMIT_RUNNING -> {
                    sprung = armed;
                    close(client);
                }
                case CUT_BEFORE_REPLY, SILENCE_BEFORE_REPLY -> sprung = armed;
            }
            return sprung != null;
        }

        Void carryReplies() throws IOException {
            byte[] bytes = new byte[1 << 16];
            for (int size; (size = server.getInputStream().read(bytes)) >= 0; ) {
                if (sprung != null) {
                    silent = true;
                    sprung.serverAnswered();
                    if (sprung.damage != Damage.SILENCE_BEFORE_REPLY) {
                        cut();
                    }
                } else if (!silent) {
                    client.getOutputStream().write(bytes, 0, size);
                }
            }
            return null;
        }

        /** A commit that is under way keeps its connection to the server. */
        void ended() {
            if (!silent && sprung == null) {
                cut();
            }
        }

        void cut() {
            close(client);
            close(server);
            links.remove(this);
        }
    }
}
