package dev.luckyreward.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A loopback proxy that holds each request back, which adds the delay to every round trip. It lives until exit. */
final class DelayProxy {
    private interface Loop {
        void run() throws IOException;
    }

    private DelayProxy() {}

    /** Starts a proxy to the URL's host and port, and returns the URL that goes through it. */
    static String before(String url, Duration delay) throws IOException {
        URI target = URI.create(url);
        if (target.getPort() < 0) {
            throw new IllegalArgumentException("With --delay-ms, each URL must name its port");
        }
        ServerSocket entrance = new ServerSocket(0, 512, InetAddress.getLoopbackAddress());
        start(() -> {
            while (!entrance.isClosed()) {
                Socket client = entrance.accept();
                Socket server = new Socket(target.getHost(), target.getPort());
                start(() -> copy(client, server, delay));
                start(() -> copy(server, client, Duration.ZERO));
            }
        });
        return url.replace(target.getHost() + ":" + target.getPort(), "127.0.0.1:" + entrance.getLocalPort());
    }

    private static void copy(Socket from, Socket to, Duration delay) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            byte[] buffer = new byte[32 * 1024];
            for (int size; (size = in.read(buffer)) > 0; ) {
                LockSupport.parkNanos(delay.toNanos());
                to.getOutputStream().write(buffer, 0, size);
                // What came meanwhile is the rest of the same request. A wire would not delay it a second time.
                while (!delay.isZero() && in.available() > 0) {
                    to.getOutputStream().write(buffer, 0, in.read(buffer));
                }
            }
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
