package dev.luckyreward.gameserver;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Campaign;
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

/** The player API, as {@code openapi.yaml} describes it. {@link ErrorReplies} answers for whatever the engine throws. */
record PlayerController(LuckyReward events, InstantSource clock, Wallet wallet) {
    /** Works out the reply to one request of a player who is logged in. */
    private interface Request {
        Object reply(Context ctx, long uid);
    }

    void addTo(RoutesConfig routes) {
        routes.get("/api/campaigns", json((ctx, uid) -> new Campaigns(clock.instant(), events.campaigns())));
        routes.get("/api/wallet", json((ctx, uid) -> Map.of("balances", wallet.balances(uid))));
        for (String base : List.of("/api/campaigns/{id}/", "/api/lucky-reward/")) {
            routes.post(base + "open-chest", json(this::openChest));
            routes.post(base + "spin", json(this::spin));
            routes.post(base + "spins", json(this::spins));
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
     * Checks a request to draw, and reads the campaign for its prizes' display fields. That read must come before the
     * draw: a fault after it would tell a player who has won that nothing was written.
     */
    private Campaign beforeDraw(Context ctx) {
        // No field of the body is read, not even the spin_id that an old client sends: the server makes the ids.
        Input.checkBody(ctx);
        return engine(ctx).operator().campaign();
    }

    private Win openChest(Context ctx, long uid) {
        Campaign campaign = beforeDraw(ctx);
        return Win.of(engine(ctx).openChest(uid, source(ctx)), campaign, true);
    }

    private Win spin(Context ctx, long uid) {
        if (ctx.queryParam("count") != null) {
            throw new BadRequestResponse("spin makes one spin; send a count to spins");
        }
        Campaign campaign = beforeDraw(ctx);
        return Win.of(wheel(ctx).spin(uid, source(ctx)), campaign, false);
    }

    private Map<String, List<Win>> spins(Context ctx, long uid) {
        long count = Input.wholeNumber("count", Objects.requireNonNullElse(ctx.queryParam("count"), ""));
        if (count < 1 || count > SpinEngine.MAX_SPINS_AT_ONCE) {
            throw new BadRequestResponse("count must be from 1 to " + SpinEngine.MAX_SPINS_AT_ONCE);
        }
        Campaign campaign = beforeDraw(ctx);
        return Map.of(
                "wins",
                wheel(ctx).spin(uid, source(ctx), (int) count).stream()
                        .map(result -> Win.of(result, campaign, false))
                        .toList());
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
