package dev.luckyreward.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinLock.Lease;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.pool2.ObjectPool;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.UnifiedJedis;

/** Loads the compiled lock beside each Jedis jar that the build copies to {@code target/jedis}. */
@ParameterizedClass
@ValueSource(strings = {"5.0.2", "5.2.0", "6.0.0", "7.0.0", "8.0.2"})
class JedisVersionsTest {
    private final String version;
    private final String prefix = Attempts.uniquePrefix();
    private URLClassLoader loader;
    private RedisWiretap wire;
    private RedisClient server;
    private AutoCloseable client;
    private SpinLock lock;

    JedisVersionsTest(String version) {
        this.version = version;
    }

    @BeforeEach
    void load(@TempDir Path host) throws Exception {
        Path jar = Path.of("target", "jedis", "jedis-" + version + ".jar");
        URL jedis = jar.toUri().toURL();
        URL classes = JedisSpinLock.class.getProtectionDomain().getCodeSource().getLocation();
        compileTheDocumentedSetUp(host, jar);
        loader = new URLClassLoader(new URL[] {jedis, classes, host.toUri().toURL()}, new WithoutJedis());
        wire = new RedisWiretap();
        server = RedisClient.create(TestRedis.uri());
        connect();
    }

    private void connect() throws ReflectiveOperationException {
        client = (AutoCloseable)
                loader.loadClass("Host").getMethod("client", URI.class).invoke(null, wire.uri());
        assertThat(client.getClass().getProtectionDomain().getCodeSource().getLocation())
                .isEqualTo(loader.getURLs()[0]);
        lock = (SpinLock) loader.loadClass(JedisSpinLock.class.getName())
                .getMethod("create", loader.loadClass(UnifiedJedis.class.getName()), String.class, Duration.class)
                .invoke(null, client, prefix, Attempts.LONG_TTL);
    }

    @AfterEach
    void unload() throws Exception {
        ((AutoCloseable) lock).close();
        client.close();
        server.close();
        wire.close();
        loader.close();
    }

    @Test
    void aLoneAttemptLocksAndReleases() {
        Lease lease = Attempts.acquire(lock, 1).orElseThrow();
        assertThat(server.ttl(prefix + 1)).isPositive();

        lease.release().join();
        assertThat(server.exists(prefix + 1)).isFalse();

        server.set(prefix + 1, "another node's");
        assertThat(Attempts.acquire(lock, 1)).isEmpty();
        server.del(prefix + 1);
    }

    @Test
    void pipelinedAttemptsLockAndRelease() {
        String[] keys = IntStream.range(0, 20).mapToObj(uid -> prefix + uid).toArray(String[]::new);
        List<Lease> leases = Attempts.pipelined(lock, wire, 0).stream()
                .map(attempt -> attempt.join().orElseThrow())
                .toList();
        assertThat(server.exists(keys)).isEqualTo(20);

        wire.holdReplies();
        List<CompletableFuture<?>> releases =
                leases.stream().<CompletableFuture<?>>map(Lease::release).toList();
        wire.releaseReplies();
        releases.forEach(CompletableFuture::join);

        assertThat(server.exists(keys)).isZero();
        assertThat(wire.named("SET")).hasSize(20).anyMatch(RedisWiretap.Command::pipelined);
        assertThat(wire.named("EVAL")).hasSize(20).anyMatch(RedisWiretap.Command::pipelined);
    }

    @Test
    void aPipelineThatFailsGivesItsConnectionBack() throws Exception {
        wire.loseReplyTo(RedisWiretap.Command::pipelined);

        List<CompletableFuture<Optional<Lease>>> attempts = Attempts.pipelined(lock, wire, 0);
        Attempts.until("all are answered", () -> attempts.stream().allMatch(CompletableFuture::isDone));
        ((AutoCloseable) lock).close();

        assertThat(attempts).anyMatch(CompletableFuture::isCompletedExceptionally);
        Object pool = client.getClass().getMethod("getPool").invoke(client);
        assertThat(((ObjectPool<?>) pool).getNumActive()).isZero();
    }

    /** The old primary keeps its connections open, and answers the pool's PING on each. */
    @ParameterizedTest(name = "attempts before the address moves: {0}")
    @ValueSource(ints = {0, 3})
    void locksAreTakenAgainAfterAFailoverBehindOneAddress(int attemptsBeforeTheMove) throws Exception {
        TestRedis.Embedded old = TestRedis.embedded();
        TestRedis.Embedded promoted = TestRedis.embedded();
        try (Jedis oldAdmin = new Jedis(old.uri());
                Jedis newAdmin = new Jedis(promoted.uri())) {
            ((AutoCloseable) lock).close();
            client.close();
            wire.leadTo(old.uri());
            connect();
            ((ObjectPool<?>) client.getClass().getMethod("getPool").invoke(client)).addObjects(6);
            Attempts.acquire(lock, 0).orElseThrow().release().join();

            oldAdmin.replicaof(promoted.uri().getHost(), promoted.uri().getPort());
            for (int n = 0; n < attemptsBeforeTheMove; n++) {
                assertThat(Attempts.start(lock, 1)).failsWithin(Attempts.PATIENCE);
            }
            wire.leadTo(promoted.uri());

            List<Boolean> taken = LongStream.range(2, 12)
                    .mapToObj(uid -> Attempts.start(lock, uid)
                            .handle((lease, failure) -> failure == null && lease.isPresent())
                            .join())
                    .toList();
            assertThat(taken.subList(2, 10)).containsOnly(true);
            assertThat(newAdmin.exists(prefix + 11)).isTrue();
        } finally {
            old.server().stop();
            promoted.server().stop();
        }
    }

    /** Takes the client's constructor from the row for this version in the manual. */
    private void compileTheDocumentedSetUp(Path folder, Path jedis) throws IOException {
        String row = "(?m)^\\| [\\d, ]*" + version.charAt(0) + "[\\d, ]* \\| `(.+)` \\|$";
        Matcher documented = Pattern.compile(row).matcher(Files.readString(Path.of("..", "docs", "deployment.md")));
        assertThat(documented.find()).as("a row for Jedis %s", version).isTrue();
        Path source = Files.writeString(folder.resolve("Host.java"), """
                import redis.clients.jedis.*;
                public class Host {
                    public static UnifiedJedis client(java.net.URI uri) { return %s; }
                    Object lock(java.net.URI uri) { return dev.luckyreward.redis.JedisSpinLock.create(client(uri)); }
                }
                """.formatted(documented.group(1)));
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !new File(entry).getName().startsWith("jedis-"))
                .collect(Collectors.joining(File.pathSeparator, jedis + File.pathSeparator, ""));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
                .as("the compiler's exit status")
                .isZero();
    }

    /** Everything on the test's class path but Jedis and the lock. */
    private static final class WithoutJedis extends ClassLoader {
        WithoutJedis() {
            super(JedisVersionsTest.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("redis.clients.jedis.") || name.startsWith("dev.luckyreward.redis.")) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }
    }
}
