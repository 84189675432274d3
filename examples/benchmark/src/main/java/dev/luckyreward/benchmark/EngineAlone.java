package dev.luckyreward.benchmark;

import dev.luckyreward.Grant;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.port.SpinLock;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** The time and allocation of one spin with the in-memory adapters, which includes storing its record. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 8, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 16, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms3g", "-Xmx3g", "-Xmn2g"})
public class EngineAlone {
    private static final int PLAYERS = 1_000;

    @Param({"8", "1000"})
    public int prizes;

    private SpinEngine engine = engine(1);
    private int turn;

    static void run() throws RunnerException {
        new Runner(new OptionsBuilder()
                        .include(EngineAlone.class.getName())
                        .addProfiler(GCProfiler.class)
                        .build())
                .run();
    }

    /** Each iteration starts empty, so that it does not measure the collection of earlier records. */
    @Setup(Level.Iteration)
    public void reset() {
        engine = engine(prizes);
        System.gc();
    }

    @Benchmark
    public SpinResult spin() {
        turn = (turn + 1) % PLAYERS;
        return engine.spin(turn, Library.SOURCE);
    }

    private static SpinEngine engine(int prizes) {
        List<Prize> wheel = IntStream.range(0, prizes)
                .mapToObj(i -> Prize.of("prize-" + i, 10, i % 4 == 0 ? Reward.asset("gem", 5) : Reward.progress(10)))
                .toList();
        Campaign campaign = Campaign.builder("bench")
                .cycle(Cycle.perPlayer(Duration.ofDays(30)))
                .dailySpins(1, ZoneId.of("Asia/Shanghai"), LocalTime.of(5, 0))
                .wheel(wheel)
                .build();
        SpinEngine engine = SpinEngine.builder(campaign, SpinRepository.inMemory(), SpinLock.inProcess())
                .build();
        for (int uid = 0; uid < PLAYERS; uid++) {
            engine.grant(uid, Grant.kept("order-" + uid, Grant.MAX_SPINS));
            engine.openChest(uid, Library.SOURCE);
        }
        return engine;
    }
}
