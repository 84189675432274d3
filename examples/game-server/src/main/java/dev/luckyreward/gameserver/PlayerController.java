package dev.luckyreward.gameserver;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.Order;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.SpinResult;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.gameserver.PlayerReplies.Campaigns;
import dev.luckyreward.gameserver.PlayerReplies.OddsTable;
import dev.luckyreward.gameserver.PlayerReplies.Page;
import dev.luckyreward.gameserver.PlayerReplies.Rules;
import dev.luckyreward.gameserver.PlayerReplies.Win;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.UnauthorizedResponse;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;

/** The player API, as {@code openapi.yaml} describes it. {@link ErrorReplies} answers for whatever the engine throws. */
record PlayerController(LuckyReward events, InstantSource clock, GameWallet wallet) {
    private static final long TOP_UP_GEMS = 1_600;

    /** Works out the reply to one request of a player who is logged in. */
    private interface Request {
        Object reply(Context ctx, long uid);
    }

    void addTo(RoutesConfig routes) {
        routes.get("/api/campaigns", json((ctx, uid) -> new Campaigns(clock.instant(), events.campaigns())));
        routes.get("/api/wallet", json((ctx, uid) -> Map.of("balances", wallet.balances(uid))));
        routes.post("/api/wallet/top-ups", json(this::topUp));
        for (String base : List.of("/api/campaigns/{id}/", "/api/lucky-reward/")) {
            routes.post(base + "open-chest", json(this::openChest));
            routes.post(base + "spin", json(this::spin));
            routes.post(base + "spins", json(this::spins));
            routes.post(base + "purchases", json(this::purchase));
            routes.post(base + "choice", json(this::choose));
            routes.get(base + "quote", json((ctx, uid) -> wheel(ctx).quote(uid, count(ctx))));
            routes.get(
                    base + "rules",
                    json((ctx, uid) -> Rules.of(engine(ctx).operator().campaign())));
            routes.get(base + "status", json((ctx, uid) -> engine(ctx).status(uid)));
            routes.get(base + "records", json(this::records));
            routes.get(base + "odds", json((ctx, uid) -> OddsTable.of(wheel(ctx).odds(uid))));
            routes.get(
                    base + "chest-odds",
                    json((ctx, uid) -> OddsTable.of(engine(ctx).chestOdds(uid))));
        }
    }

    private static Handler json(Request request) {
        return ctx -> ctx.json(request.reply(ctx, uid(ctx)));
    }

    /**
     * REPLACE THIS with your own log-in. The header only stands in for it: whoever sends it can play as anyone. Take
     * the uid from the authenticated session, and never from a header, query or body that the client controls.
     */
    private static long uid(Context ctx) {
        String header = ctx.header("X-Player-Id");
        if (header == null) {
            throw new UnauthorizedResponse("Send the header X-Player-Id");
        }
        return Input.wholeNumber("X-Player-Id", header);
    }

    private static String source(Context ctx) {
        return Objects.requireNonNullElse(ctx.header("X-Source"), "web");
    }

    /** The paths that name no campaign play the demo. */
    private SpinEngine engine(Context ctx) {
        return events.engine(ctx.pathParamMap().getOrDefault("id", "demo"));
    }

    /** Here anyone may choose any wheel. If one is for some players only, check that in this method. */
    private SpinEngine wheel(Context ctx) {
        String name = ctx.queryParam("wheel");
        return name == null || name.isEmpty() ? engine(ctx) : engine(ctx).wheel(name);
    }

    /**
     * Reads the versions, for their prizes' display fields, and then draws. A fault in a read after the draw would tell
     * a player who has won that nothing was written.
     */
    private List<Win> draw(Context ctx, boolean fromChest, Supplier<List<SpinResult>> draw) {
        List<StoredVersion> versions = engine(ctx).operator().versions();
        return draw.get().stream()
                .map(result -> Win.of(result, versions, fromChest))
                .toList();
    }

    private Win openChest(Context ctx, long uid) {
        Input.checkBody(ctx);
        return draw(ctx, true, () -> List.of(engine(ctx).openChest(uid, source(ctx))))
                .get(0);
    }

    private Win spin(Context ctx, long uid) {
        if (ctx.queryParam("count") != null) {
            throw new BadRequestResponse("spin makes one spin; send a count to spins");
        }
        // No field of the body is read, not even the spin_id that an old client sends: the server makes the ids.
        Input.checkBody(ctx);
        return draw(ctx, false, () -> List.of(wheel(ctx).spin(uid, source(ctx))))
                .get(0);
    }

    private Map<String, List<Win>> spins(Context ctx, long uid) {
        int count = count(ctx);
        Input.checkBody(ctx);
        return Map.of("wins", draw(ctx, false, () -> wheel(ctx).spin(uid, source(ctx), count)));
    }

    private Map<String, List<Win>> purchase(Context ctx, long uid) {
        Input body = Input.body(ctx);
        String key = body.text("orderKey");
        if (!key.matches("[\\w-]{1,64}")) {
            throw new BadRequestResponse("orderKey must be 1 to 64 letters, digits, - or _");
        }
        // The client makes the key, so the prefix keeps it from using up another player's, or one of support's.
        Order order = Order.of("web:" + uid + ":" + key, count(ctx))
                .seenVersion(body.version("version"))
                .seenPrice(body.text("asset"), body.wholeNumber("amount"));
        return Map.of("wins", draw(ctx, false, () -> wheel(ctx).purchase(uid, source(ctx), order)));
    }

    private Map<String, Boolean> choose(Context ctx, long uid) {
        String prizeId = Input.body(ctx).text("prizeId");
        return Map.of("changed", wheel(ctx).choose(uid, prizeId));
    }

    /** REMOVE THIS. It gives gems away, and stands in for your own shop. */
    private Map<String, List<GameWallet.Balance>> topUp(Context ctx, long uid) {
        Input.checkBody(ctx);
        wallet.credit(uid, UUID.randomUUID().toString().replace("-", ""), "gem", TOP_UP_GEMS);
        return Map.of("balances", wallet.balances(uid));
    }

    private static int count(Context ctx) {
        long count = Input.wholeNumber("count", Objects.requireNonNullElse(ctx.queryParam("count"), ""));
        if (count < 1 || count > SpinEngine.MAX_SPINS_AT_ONCE) {
            throw new BadRequestResponse("count must be from 1 to " + SpinEngine.MAX_SPINS_AT_ONCE);
        }
        return (int) count;
    }

    private Page records(Context ctx, long uid) {
        int limit = Input.limit(ctx);
        String cursor = ctx.queryParam("cursor");
        SpinEngine engine = engine(ctx);
        // One record more than the page tells whether there is another page.
        List<SpinRecord> found =
                cursor == null ? engine.records(uid, limit + 1) : engine.records(uid, limit + 1, cursor);
        return Page.of(found, limit, engine.operator().versions());
    }
}
