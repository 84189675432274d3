package dev.luckyreward.upgrade;

import static dev.luckyreward.upgrade.Campaigns020.*;

import com.zaxxer.hikari.HikariDataSource;
import dev.luckyreward.*;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.campaign.*;
import dev.luckyreward.internal.engine.EngineSettings;
import dev.luckyreward.internal.rules.Chances;
import dev.luckyreward.internal.rules.ReplayableRandom;
import dev.luckyreward.jdbi.*;
import dev.luckyreward.payout.*;
import dev.luckyreward.port.SpinLock;
import java.lang.reflect.*;
import java.nio.file.*;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/**
 * Made the files in this folder. It compiles against release 0.2.0 only, whose internals it uses to script the prizes.
 *
 * <p>{@code play URL DATABASE_URL...} upgrades a database that 0.1.0 wrote, plays three days and dies.
 * {@code answer URL FILE} writes the answers, and {@code writes URL FILE} what is sent for each kind of write.
 * URL is what the library is given, and the others are what lies behind it.
 */
public final class Recorder {
    private static final Queue<String> SCRIPT = new ConcurrentLinkedQueue<>();
    private static final Random SEEDS = new Random(20);
    private static final StringBuffer SENT = new StringBuffer();
    private static volatile Instant now = START;
    private static JdbiSpinRepository repository;
    private static LuckyReward node;

    public static void main(String[] args) throws Exception {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(args[1]);
        pool.setMaximumPoolSize(16);
        if (args[0].equals("play")) {
            LuckyRewardSchema.migrate(pool);
            // The migration reads the server's clock, so it is dated back to the set one.
            for (String url : List.of(args).subList(2, args.length)) {
                Jdbi.create(url).useHandle(sql -> sql.execute(
                        "UPDATE lucky_reward_campaign SET upgraded_at = ?", START.toEpochMilli()));
            }
            repository = JdbiSpinRepository.create(pool);
            node = node(() -> now);
            monday();
            tuesday();
            wednesday();
        } else if (args[0].equals("writes")) {
            writes(pool, Path.of(args[2]));
        } else {
            repository = JdbiSpinRepository.create(pool);
            Files.write(Path.of(args[2]), Answers.of(node(() -> NOW), Release.V0_2_0));
        }
        Runtime.getRuntime().halt(0);
    }

    private static void writes(DataSource pool, Path file) throws Exception {
        repository = JdbiSpinRepository.create(tapped(DataSource.class, pool, ""));
        now = NOW;
        node = node(() -> now);
        SENT.setLength(0);
        SENT.append("-- What release 0.2.0 sent to change rows, in turn, with the bound values filled in.\n\n-- spin\n");
        spin("banner", 1, "hero");
        SENT.append("\n-- first chest\n");
        on("invite").openChest(8, "ios");
        SENT.append("\n-- grant\n");
        keep("boxes", 3, 1);
        SENT.append("\n-- erase\n");
        on("boxes").operator().erase(2);
        SENT.append("\n-- publish\n");
        node.publish(Campaign.builder("names").version(3).wheel(blank("miss")).build());
        SENT.append("\n-- withdraw\n");
        on("banner").operator().withdraw(5);
        Files.writeString(file, SENT);
    }

    /** Notes each statement that changes rows. PostgreSQL's and MySQL's drivers fill in the values themselves. */
    private static <T> T tapped(Class<T> type, Object target, String sql) {
        Map<Integer, Object> values = new HashMap<>();
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, args) -> {
            if (target instanceof PreparedStatement statement) {
                if (method.getName().startsWith("set") && args.length == 2) {
                    values.put((Integer) args[0], args[1]);
                } else if (method.getName().startsWith("execute") && sql.matches("(?s).*(INSERT INTO|REPLACE INTO|UPDATE lucky_reward_(?!schema)|DELETE FROM).*")) {
                    String text = statement.unwrap(PreparedStatement.class).toString().replaceFirst("^com.mysql\\S+ ", "");
                    if (statement.getConnection().getMetaData().getURL().matches("jdbc:(sqlite|mariadb).*")) {
                        Iterator<Object> bound = new TreeMap<>(values).values().iterator();
                        text = Pattern.compile("\\?").matcher(sql).replaceAll(mark -> {
                            Object value = bound.next();
                            return value instanceof String ? "'" + value + "'" : value.toString();
                        });
                    }
                    Iterator<Object> arrays = new TreeMap<>(values).values().stream()
                            .filter(value -> value.getClass().isArray())
                            .iterator();
                    text = Pattern.compile("\\?").matcher(text).replaceAll(mark -> literal(arrays.next()));
                    SENT.append(text.replaceAll("\\s*\n\\s*", " ").strip() + ";\n");
                }
            }
            try {
                Object result = method.invoke(target, args);
                return switch (method.getName()) {
                    case "getConnection" -> tapped(Connection.class, result, "");
                    case "prepareStatement" -> tapped(PreparedStatement.class, result, (String) args[0]);
                    default -> result;
                };
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }));
    }

    /** PostgreSQL's driver does not print an array. */
    private static String literal(Object array) {
        StringJoiner elements = new StringJoiner(",", "'{", "}'");
        for (int i = 0; i < Array.getLength(array); i++) {
            elements.add("\"" + Array.get(array, i) + "\"");
        }
        return elements.toString();
    }

    private static void monday() throws Exception {
        drain("weekly", 20, payout -> {});
        node.deleteWithKeptSpins("weekly");
        on("spring").openChest(3, "ios");
        spin("spring", 3, "꽝");

        List.of(BANNER, BOXES, INVITE, LIMITS, STAGES).forEach(versions -> node.publish(versions.get(0)));
        keep("banner", 1, 12);
        spin("banner", 1, "common", "common", "common", "common", "rare", "common", "common");
        keep("banner", 2, 12);
        spin("banner", 2, "other", "common");
        drain("banner", 20, payout -> {});

        keep("limits", 2, 20);
        spin("limits", 2, "late-cap");
        keep("limits", 3, 2);
        spin("limits", 3, "stock", "per-cycle");
        drain("limits", 20, payout -> {});
        on("limits").operator().erase(3);

        keep("stages", 1, 5);
        spin("stages", 1, "usual", "usual", "usual");
        keep("stages", 2, 5);
        spin("stages", 2, "usual");

        keep("boxes", 1, 20);
        spin("boxes", 1, "blue");
        spin("boxes/once", 1, "tin");

        on("invite").openChest(2, "android");
        on("invite").buyAndSpin(2, "android", 6, "order-reaches-target");
        on("invite").revoke(2, "order-reaches-target");
        claimAndHang("invite");
        on("invite").openChest(6, "android");
        on("invite").grant(6, Grant.forCycle("lapses", 3));

        node.publish(renamed(1, "top", "old", "card").pity(Pity.of("top").guaranteedAt(9)).build());
        for (long uid : List.of(1L, 2L)) {
            keep("renamed", uid, 9);
            spin("renamed", uid, "miss", "miss");
        }
        spin("renamed/old", 2, "card");

        node.publish(Campaign.builder("stranded")
                .startsAt(START)
                .endsAt(START.plus(Duration.ofDays(2)))
                .wheel(Prize.of("points", 1, Reward.progress(1, 10)).copies(3))
                .wheel(Wheel.named("next", blank("miss")).fromAmount(30))
                .build());
        keep("stranded", 1, 4);
        spin("stranded", 1, "points", "points", "points");
    }

    private static void tuesday() throws Exception {
        now = START.plus(Duration.ofDays(1));
        List.of(BANNER, LIMITS, STAGES).forEach(versions -> node.publish(versions.get(1)));
        spin("banner", 2, "common", "common", "rare", "common");
        keep("banner", -4, 9);
        spin("banner", -4, "hero", "common");
        keep("banner", 5, 9);
        spin("banner", 5, "common", "common", "common", "rare", "common");

        keep("limits", 1, 20);
        spin("limits", 1, "per-day", "daily-stock");
        drain("limits", 1, payout -> {
            if (payout.asset().equals("per-day")) {
                throw new IllegalStateException("지갑 can't take it; try later");
            }
        });

        spin("stages", 2, "gift", "usual");
        keep("stages", 3, 5);
        spin("stages", 3, "gift", "usual");
        on("stages").operator().pause();

        Pity mid = Pity.of("mid").guaranteedAt(6);
        Pity five = Pity.of("top").named("five").guaranteedAt(9);
        node.publish(renamed(2, "top", "old", "card").pity(five).pity(mid).build());
        spin("renamed", 2, "miss");
        node.publish(renamed(5, "top2", "new", "card2").pity(Pity.of("top2").named("six").guaranteedAt(9)).pity(mid).build());
        node.publish(renamed(3, "top", "old", "card").pity(five).pity(mid).build());
        spin("renamed", 2, "miss");
    }

    private static void wednesday() throws Exception {
        now = START.plus(Duration.ofDays(2));
        spin("boxes", 2, "blue", "blue", "red");
        spin("boxes", 3, "blue", "red");

        node.publish(BANNER.get(2));
        node.publish(BANNER.get(3));
        on("banner").operator().withdraw(4);
        node.publish(BANNER.get(4));
        SCRIPT.addAll(List.of("common", "common", "shard", "common"));
        on("banner").buyAndSpin(3, "pc", 3, "订单-3 'ü' 😀");
        on("banner/vip").buyAndSpin(3, "pc", 1, "order-vip");
        on("banner").revoke(3, "order-vip");
        on("banner").revoke(3, "refunded-early");

        on("invite").openChest(1, "android");
        on("invite").grant(1, Grant.forCycle("invite-1", 3).reason("초대"));
        spin("invite", 1, "step", "step", "step");
        Instant opened = START.plus(Duration.ofDays(2));
        on("invite").operator().importPlayer(3, PlayerImport.withKeptSpins(4).cycle(7, opened, 95, 2).allowance(opened, 1));
        on("invite").operator().importPlayer(4, PlayerImport.withKeptSpins(2));
        for (String key : List.of("waits-1", "waits-2", "capped")) {
            on("invite").grant(5, Grant.forCycle(key, 1).reason("초대"));
        }

        now = START.plus(Duration.ofHours(52));
        node.publish(BOXES.get(1));
        keep("boxes", 2, 1);
        spin("boxes", 1, "red");
        spin("boxes/once", 1, "gold");
        spin("boxes/until", 1, "coin", "skin", "coin");
        spin("boxes/round", 1, "sun", "moon", "sun");

        spin("limits", 1, "per-player");
        drain("limits", 20, payout -> {
            throw new IllegalStateException("busy");
        });
        spin("limits", 1, "per-day", "per-cycle", "daily-stock", "even");
        keep("limits", 4, 5);
        spin("limits", 4, "badge", "badge", "miss");
        on("limits").revoke(4, "limits-4");

        keep("banner", 7, 12);
        spin("banner", 7, "common", "common", "rare", "common", "common", "common", "common");
        node.publish(NAMES.get(0));
        keep("names", 1, 5);
        spin("names", 1, "miss", "copies:x[0]");
        node.publish(NAMES.get(1));

        spin("limits", 1, "stock");
    }

    /** No builder of a later release need accept these. */
    private static Campaign.Builder renamed(int version, String top, String box, String card) {
        return Campaign.builder("renamed")
                .version(version)
                .wheel(blank(top), blank("mid"), Prize.of("miss", 8, Reward.nothing()))
                .wheel(Wheel.named(box, blank(card).copies(2)));
    }

    /** The engine of "campaign" or "campaign/wheel", a minute later. */
    private static SpinEngine on(String place) {
        now = now.plusSeconds(60);
        String[] names = place.split("/");
        return names.length == 1 ? node.engine(place) : node.engine(names[0]).wheel(names[1]);
    }

    private static void keep(String campaign, long uid, int spins) {
        on(campaign).grant(uid, Grant.kept(campaign + "-" + uid, spins));
    }

    private static void spin(String place, long uid, String... prizeIds) {
        for (String prizeId : prizeIds) {
            SCRIPT.add(prizeId);
            on(place).spin(uid, "ios");
        }
    }

    private static void drain(String campaign, int maxAttempts, PayoutHandler handler) {
        try (PayoutDispatcher dispatcher = on(campaign).payouts(handler).maxAttempts(maxAttempts).build()) {
            dispatcher.drain();
        }
    }

    /** Leaves what is due as a process that died leaves it: claimed, with no outcome. */
    private static void claimAndHang(String campaign) throws Exception {
        Instant stopped = now;
        CountDownLatch called = new CountDownLatch(2);
        PayoutDispatcher dispatcher = node(() -> stopped).engine(campaign).payouts(payout -> {
            called.countDown();
            Thread.sleep(Long.MAX_VALUE);
        }).lease(Duration.ofHours(1)).build();
        new Thread(dispatcher::drain).start();
        called.await();
    }

    private static LuckyReward node(InstantSource clock) throws Exception {
        Supplier<ReplayableRandom> scripted = () -> new ReplayableRandom(new Random(SEEDS.nextLong())) {
            @Override
            public LongUnaryOperator dice(Chances chances) {
                String prizeId = SCRIPT.poll();
                Iterator<Long> rolls = (prizeId == null ? List.<Long>of() : chances.rollsFor(prizeId)).iterator();
                return bound -> rolls.hasNext() ? rolls.next() : nextLong(bound);
            }
        };
        var hidden = LuckyReward.class.getDeclaredConstructor(EngineSettings.class, Supplier.class);
        hidden.setAccessible(true);
        EngineSettings settings = EngineSettings.defaults(repository, SpinLock.inProcess());
        return hidden.newInstance(settings.withClock(clock).withDeadline(Duration.ofSeconds(20)), scripted);
    }
}
