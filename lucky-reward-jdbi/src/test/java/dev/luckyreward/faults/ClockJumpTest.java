package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.luckyreward.faults.Attempt.Kind;
import dev.luckyreward.faults.Attempt.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** libfaketime moves one node's system clock, and leaves its monotonic clock alone, as a real jump does. */
@Tag("slow")
class ClockJumpTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aNodeAYearAheadWritesNothingUntilItsClockIsBack(Database database) throws Exception {
        Path offset = Machine.directory("clock").resolve("offset");
        set(offset, "+0");
        Map<String, String> environment = Map.of(
                "LD_PRELOAD", Machine.underAny("/usr/lib", "faketime/libfaketimeMT.so.1", "libfaketime"),
                "FAKETIME_TIMESTAMP_FILE", offset.toString(),
                "FAKETIME_CACHE_DURATION", "1",
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                // With this workaround on, the JVM's timed waits return at once.
                "FAKETIME_FORCE_MONOTONIC_FIX", "0");
        try (Jvm faked = new Jvm("game-server-faketime", environment);
                Scenario scenario = new Scenario("a clock jumps a year ahead", database)) {
            scenario.a.jvm = faked;
            scenario.start();
            List<Long> player = scenario.newPlayers(1);
            assertThat(scenario.a.play(Kind.CHEST, player)).allMatch(call -> call.is(Outcome.WON));
            long cycle = scenario.observer().status(player.get(0)).cycleId();

            set(offset, "+365d");
            Await.until(
                    "the node refuses to write",
                    () -> !scenario.a.calls(ClockJumpTest::blamesTheClock).isEmpty());
            for (Kind kind : Kind.values()) {
                assertThat(scenario.a.play(kind, player)).allMatch(ClockJumpTest::blamesTheClock);
            }
            scenario.b.awaitService(scenario.b.mark());
            set(offset, "+0");
            scenario.awaitService();

            assertThat(scenario.a.play(Kind.SPIN, player)).allMatch(call -> call.is(Outcome.WON));
            assertThat(scenario.observer().status(player.get(0)).cycleId()).isEqualTo(cycle);
            scenario.verify();
            long latest = scenario.sql.withHandle(
                    handle -> handle.createQuery("SELECT GREATEST((SELECT MAX(seen_at) FROM lucky_reward_player),"
                                    + " (SELECT MAX(won_hour) FROM lucky_reward_paid_count))")
                            .mapTo(long.class)
                            .one());
            assertThat(Instant.ofEpochMilli(latest)).isBefore(Instant.now().plusSeconds(60));
        }
    }

    private static boolean blamesTheClock(Attempt call) {
        return call.is(Outcome.NOTHING_WRITTEN) && call.details().get(0).contains("clock");
    }

    private static void set(Path offset, String value) throws Exception {
        Files.move(
                Files.writeString(offset.resolveSibling("next"), value + "\n"), offset, StandardCopyOption.ATOMIC_MOVE);
    }
}
