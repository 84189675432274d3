package dev.luckyreward.jdbi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** A relay to PostgreSQL that can stop in the middle of a message, as a slow or broken network does. */
final class StallingLink implements AutoCloseable {
    /** The database's URL through this relay. Statements travel as readable text. */
    final String url;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean armed = new AtomicBoolean();
    private final CountDownLatch resumed = new CountDownLatch(1);
    private volatile boolean stalled;

    StallingLink(String directUrl) throws IOException {
        URI server = URI.create(directUrl.substring("jdbc:".length()));
        String address = listener.getInetAddress().getHostAddress() + ":" + listener.getLocalPort();
        url = SharedSchema.withOptions(
                directUrl.replace(server.getRawAuthority(), address), "sslmode=disable&prepareThreshold=0");
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket database = new Socket(server.getHost(), server.getPort() < 0 ? 5432 : server.getPort());
                sockets.addAll(List.of(client, database));
                inBackground(() -> database.getInputStream().transferTo(client.getOutputStream()));
                inBackground(() -> carryRequests(client, database));
            }
        });
    }

    /** The server gets the next write up to the word COMMIT or its last byte, and then hears nothing, not even of a closed socket. */
    void stallNextWrite() {
        armed.set(true);
    }

    void awaitStall() {
        Caller.until("a write stalls", () -> stalled);
    }

    void resume() {
        resumed.countDown();
    }

    private boolean carryRequests(Socket client, Socket database) throws IOException, InterruptedException {
        byte[] bytes = new byte[1 << 16];
        try (database) {
            for (int size; (size = client.getInputStream().read(bytes)) >= 0; ) {
                String text = new String(bytes, 0, size, ISO_8859_1);
                boolean isClaim = text.contains("INTO lucky_reward_payout");
                int sent = 0;
                if (text.contains("INSERT INTO") && (text.contains("COMMIT") || isClaim) && armed.getAndSet(false)) {
                    sent = text.contains("COMMIT") ? text.lastIndexOf("COMMIT") : size - 1;
                    database.getOutputStream().write(bytes, 0, sent);
                    stalled = true;
                    resumed.await();
                }
                database.getOutputStream().write(bytes, sent, size - sent);
            }
        }
        return true;
    }

    /** Each task ends with the exception of a closed socket, which nobody needs. */
    private void inBackground(Callable<?> task) {
        var unused = threads.submit(task);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
