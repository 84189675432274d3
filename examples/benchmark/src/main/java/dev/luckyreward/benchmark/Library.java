package dev.luckyreward.benchmark;

import dev.luckyreward.AsyncSpinEngine;
import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.OutcomeUnknownException;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinResult;
import dev.luckyreward.books.PlayerImport;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.Cycle;
import dev.luckyreward.campaign.Prize;
import dev.luckyreward.campaign.Reward;
import dev.luckyreward.payout.PayoutDispatcher;
import dev.luckyreward.payout.PayoutHandler;
import dev.luckyreward.port.SpinRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The library at its defaults. Each player plays one of its campaigns. */
final class Library implements Side {
    static final String SOURCE = "bench";
    /** The calls that a scenario can be asked to make. */
    static final List<String> CALLS =
            List.of("visit", "spin", "spin10", "spin100", "grant", "status", "odds", "records");

    private static final Reward STEP = Reward.progress(10);

    private final String name;
    private final List<LuckyReward> nodes = new ArrayList<>();
    private final long firstUid;
    private final int players;
    private final int history;
    /** For each node, its engine for each campaign. */
    private final List<List<SpinEngine>> enginesByNode = new ArrayList<>();
    /** Those of the first node. */
    private final List<SpinEngine> engines = new ArrayList<>();
    /** How many calls each player has made. */
    private final AtomicIntegerArray turns;

    private final List<PayoutDispatcher> dispatchers = new ArrayList<>();
    private final AtomicLong orders = new AtomicLong();
    private final Tally tally = new Tally();

    /** @param stocked how many stocked prizes, which never run out, share the gems; 0 for one prize with no stock */
    Library(String name, Servers servers, Options options, int campaigns, int stocked) {
        this(name, servers, servers.repository, options, campaigns, stocked);
    }

    Library(String name, Servers servers, SpinRepository repository, Options options, int campaigns, int stocked) {
        this.name = name;
        LuckyReward all = LuckyReward.builder(repository, servers.lock).build();
        nodes.add(all);
        enginesByNode.add(engines);
        this.turns = new AtomicIntegerArray(options.players());
        this.firstUid = servers.reserveUids();
        this.players = options.players();
        this.history = options.history();
        for (int i = 0; i < campaigns; i++) {
            // Version 1 writes the players' history, and leaves no payouts for the measurement to inherit.
            Campaign seeding =
                    campaign(name + "-" + i).wheel(Prize.of("step", 1, STEP)).build();
            engines.add(all.publish(seeding));
        }
        PlayerImport standing = PlayerImport.withKeptSpins(SEEDED_SPINS).cycle(1, Instant.now(), 0, 0);
        Load.each(players, player -> {
            Load.patiently(() -> engine(player).operator().importPlayer(firstUid + player, standing));
            if (history > 0) {
                Load.patiently(() -> engine(player).spin(firstUid + player, SOURCE, history));
            }
        });
        for (int i = 0; i < campaigns; i++) {
            engines.get(i)
                    .operator()
                    .publish(campaign(name + "-" + i)
                            .version(2)
                            .wheel(wheel(stocked))
                            .build());
        }
        while (nodes.size() < options.nodes()) {
            LuckyReward node = servers.newNode();
            nodes.add(node);
            enginesByNode.add(IntStream.range(0, campaigns)
                    .mapToObj(i -> node.engine(name + "-" + i))
                    .toList());
        }
    }

    private static Campaign.Builder campaign(String id) {
        return Campaign.builder(id).cycle(Cycle.perPlayer(Duration.ofDays(30)));
    }

    private static List<Prize> wheel(int stocked) {
        int gemPrizes = Math.max(1, stocked);
        List<Prize> wheel = new ArrayList<>(List.of(Prize.of("step", 70L * gemPrizes, STEP)));
        for (int i = 0; i < gemPrizes; i++) {
            Prize gems = Prize.of("gems-" + i, 30, Reward.asset("gem", GEMS));
            wheel.add(stocked == 0 ? gems : gems.stock(SEEDED_SPINS).fallback("step"));
        }
        return wheel;
    }

    Load.Action call(String call) {
        return switch (call) {
            case "visit" -> this::visit;
            case "spin" -> this::spin;
            case "spin10" -> player -> spin(player, 10);
            case "spin100" -> player -> spin(player, 100);
            case "grant" -> this::grant;
            case "status" -> this::status;
            case "odds" -> player -> engine(player).odds(firstUid + player);
            case "records" -> this::records;
            default -> throw new IllegalArgumentException("Unknown call " + call);
        };
    }

    /** The same calls, through the engine's form that does not block. */
    Load.AsyncAction asyncCall(String call) {
        return switch (call) {
            case "visit" ->
                player -> async(player)
                        .status(firstUid + player)
                        .thenCompose(status -> spinAsync(player, 1))
                        .thenCompose(wins -> async(player).records(firstUid + player, PAGE));
            case "spin" -> player -> spinAsync(player, 1);
            case "spin10" -> player -> spinAsync(player, 10);
            case "spin100" -> player -> spinAsync(player, 100);
            case "grant" ->
                player -> counted(
                        async(player).grant(firstUid + player, nextGrant()), 1, done -> tally.granted.increment());
            case "status" -> player -> async(player).status(firstUid + player);
            case "odds" -> player -> async(player).odds(firstUid + player);
            case "records" -> player -> async(player).records(firstUid + player, PAGE);
            default -> throw new IllegalArgumentException("Unknown call " + call);
        };
    }

    private CompletionStage<?> spinAsync(int player, int count) {
        return counted(async(player).spin(firstUid + player, SOURCE, count), count, this::count);
    }

    /** Completes once the outcome is in the tally. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private <T> CompletionStage<T> counted(CompletionStage<T> call, int spins, Consumer<T> onSuccess) {
        // A stage that depends on the call would wrap each refusal in a second exception.
        CompletableFuture<T> counted = new CompletableFuture<>();
        call.handle((answer, failure) -> {
            if (failure == null) {
                onSuccess.accept(answer);
                return counted.complete(answer);
            }
            tally.inDoubt.add(failure instanceof OutcomeUnknownException ? spins : 0);
            return counted.completeExceptionally(failure);
        });
        return counted;
    }

    private void count(List<SpinResult> wins) {
        wins.forEach(won -> tally.won(!won.prizeId().equals("step")));
    }

    private Grant nextGrant() {
        return Grant.kept("order-" + orders.incrementAndGet(), 1);
    }

    private AsyncSpinEngine async(int player) {
        return engine(player).async();
    }

    @Override
    public void status(int player) {
        engine(player).status(firstUid + player);
    }

    @Override
    public void records(int player) {
        engine(player).records(firstUid + player, PAGE);
    }

    @Override
    public void spin(int player) {
        spin(player, 1);
    }

    private void spin(int player, int count) {
        try {
            count(engine(player).spin(firstUid + player, SOURCE, count));
        } catch (OutcomeUnknownException e) {
            tally.inDoubt.add(count);
            throw e;
        }
    }

    private void grant(int player) {
        try {
            engine(player).grant(firstUid + player, nextGrant());
            tally.granted.increment();
        } catch (OutcomeUnknownException e) {
            tally.inDoubt.increment();
            throw e;
        }
    }

    private SpinEngine engine(int player) {
        return enginesByNode
                .get(turns.getAndIncrement(player) % enginesByNode.size())
                .get(player % engines.size());
    }

    @Override
    public void startPayouts() {
        String ownCampaigns = name + "-";
        // The dispatcher also delivers what an earlier side left unpaid, which is not in this tally.
        PayoutHandler handler = payout -> {
            if (payout.campaignId().startsWith(ownCampaigns)) {
                tally.pay();
            }
        };
        nodes.forEach(node -> dispatchers.add(node.payouts(handler).build().start()));
    }

    @Override
    public Tally tally() {
        return tally;
    }

    @Override
    public void close() {
        dispatchers.forEach(PayoutDispatcher::close);
        long records = 0;
        long spent = 0;
        long granted = 0;
        long gemsWon = 0;
        long gemsPaid = 0;
        for (SpinEngine engine : engines) {
            Reconciliation books = engine.operator().reconcile();
            if (!books.balanced()) {
                throw new IllegalStateException("The books of " + name + " are off: "
                        + books.discrepancies().get(0));
            }
            for (long wins : engine.operator()
                    .totals(Instant.EPOCH, Instant.MAX)
                    .winsByPrize()
                    .values()) {
                records += wins;
            }
            spent += books.spins().spent();
            granted += books.spins().granted();
            for (Reconciliation.Asset gems : books.assets().values()) {
                gemsWon += gems.won();
                gemsPaid += gems.paid();
            }
        }
        long seeded = (long) players * history;
        tally.check(
                name,
                new Tally.Stored(
                        records - seeded,
                        spent - seeded,
                        granted - players * SEEDED_SPINS,
                        gemsWon / GEMS,
                        gemsPaid / GEMS));
    }
}
