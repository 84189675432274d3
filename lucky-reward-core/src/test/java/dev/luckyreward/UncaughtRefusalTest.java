package dev.luckyreward;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The source launcher cuts its own frames off an uncaught exception, and fails if there are none. */
class UncaughtRefusalTest {
    private static final String DEMO = """
            import dev.luckyreward.*; import dev.luckyreward.campaign.*; import dev.luckyreward.port.*;
            import java.util.concurrent.CompletableFuture;
            public class Demo {
                public static void main(String[] args) {
                    Campaign campaign = Campaign.builder("wheel").wheel(Prize.of("miss", 1, Reward.nothing())).build();
                    SpinEngine.builder(campaign, SpinRepository.inMemory(), %s).build().spin(42, "test");
                }
            }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SpinLock.inProcess() | SpinRejectedException: NO_SPINS: Not enough spins
            (uid, call) -> CompletableFuture.failedFuture(UnavailableException.overloaded("it")) | it is overloaded
            """)
    void itPrintsItsReasonAndTheCallersLine(String lock, String reason, @TempDir Path folder) throws Exception {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Files.writeString(folder.resolve("Demo.java"), DEMO.formatted(lock))
                                .toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(java.getInputStream().readAllBytes(), UTF_8)).contains(reason, "Demo.main(Demo.java:6)");
        assertThat(java.waitFor()).isOne();
    }
}
