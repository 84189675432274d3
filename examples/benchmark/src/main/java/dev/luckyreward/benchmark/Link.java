package dev.luckyreward.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** A loopback proxy that counts requests, and can delay them or limit the bytes a second. It lives until exit. */
final class Link {
    private static final int PACKET_BYTES = 1_460;

    private interface Loop {
        void run() throws IOException;
    }

    /** The server's URL, through this proxy. */
    final String url;

    final LongAdder requests = new LongAdder();
    /** In each direction, for all connections together; 0 for no limit. */
    volatile long bytesPerSecond;
    /** Added to each round trip. */
    volatile Duration delay = Duration.ZERO;

    Link(String serverUrl) throws IOException {
        URI target = URI.create(serverUrl.replaceFirst("^jdbc:", ""));
        if (target.getPort() < 0) {
            throw new IllegalArgumentException("This run goes through a proxy, so each URL must name its port");
        }
        ServerSocket entrance = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
        AtomicLong upFreeAt = new AtomicLong(System.nanoTime());
        AtomicLong downFreeAt = new AtomicLong(System.nanoTime());
        start(() -> {
            while (!entrance.isClosed()) {
                Socket client = entrance.accept();
                Socket server = new Socket(target.getHost(), target.getPort());
                start(() -> copy(client, server, upFreeAt, true));
                start(() -> copy(server, client, downFreeAt, false));
            }
        });
        url = serverUrl.replace(target.getHost() + ":" + target.getPort(), "127.0.0.1:" + entrance.getLocalPort());
    }

    private void copy(Socket from, Socket to, AtomicLong wireFreeAt, boolean carriesRequests) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            byte[] buffer = new byte[32 * 1024];
            boolean midMessage = false;
            for (int size; (size = in.read(buffer, 0, bytesPerSecond > 0 ? PACKET_BYTES : buffer.length)) > 0; ) {
                if (carriesRequests && !midMessage) {
                    requests.increment();
                    LockSupport.parkNanos(delay.toNanos());
                }
                waitForTheWire(wireFreeAt, size);
                // What came meanwhile is the rest of the same request. A wire would not delay it a second time.
                midMessage = in.available() > 0;
                to.getOutputStream().write(buffer, 0, size);
            }
        }
    }

    private void waitForTheWire(AtomicLong freeAt, int bytes) {
        long limit = bytesPerSecond;
        if (limit > 0) {
            long now = System.nanoTime();
            Load.sleepUntil(freeAt.updateAndGet(at -> (at - now > 0 ? at : now) + bytes * 1_000_000_000L / limit));
        }
    }

    private static void start(Loop loop) {
        Thread thread = new Thread(() -> {
            try {
                loop.run();
            } catch (IOException closed) {
                // One end hung up; the driver on the other end reports it if it matters.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
