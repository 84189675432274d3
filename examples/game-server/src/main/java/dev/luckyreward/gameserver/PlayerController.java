package dev.luckyreward.gameserver;

import dev.luckyreward.SpinEngine;
import dev.luckyreward.SpinRecord;
import dev.luckyreward.campaign.Availability;
import dev.luckyreward.campaign.Odds;
import dev.luckyreward.campaign.Reward;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.UnauthorizedResponse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The player API, as {@code openapi.yaml} describes it. {@link ErrorReplies} answers for whatever the engine throws. */
record PlayerController(SpinEngine engine, Wallet wallet) {
    void addTo(RoutesConfig routes) {
        routes.post("/api/lucky-reward/open-chest", this::openChest);
        routes.post("/api/lucky-reward/spin", this::spin);
        routes.get("/api/lucky-reward/status", ctx -> ctx.json(engine.status(uid(ctx))));
        routes.get("/api/lucky-reward/records", this::records);
        routes.get("/api/lucky-reward/odds", ctx -> ctx.json(OddsTable.of(engine.odds(uid(ctx)))));
        routes.get("/api/lucky-reward/chest-odds", ctx -> ctx.json(OddsTable.of(engine.chestOdds(uid(ctx)))));
        routes.get("/api/wallet", ctx -> ctx.json(Map.of("balances", wallet.balances(uid(ctx)))));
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

    private void openChest(Context ctx) {
        long uid = uid(ctx);
        Input.checkBody(ctx);
        ctx.json(engine.openChest(uid, source(ctx)));
    }

    private void spin(Context ctx) {
        long uid = uid(ctx);
        // No field of the body is read, not even the spin_id that an old client sends: the server makes the ids.
        Input.checkBody(ctx);
        ctx.json(engine.spin(uid, source(ctx)));
    }

    private void records(Context ctx) {
        long uid = uid(ctx);
        int limit = Input.limit(ctx);
        String cursor = ctx.queryParam("cursor");
        // One record more than the page tells whether there is another page.
        List<SpinRecord> found =
                cursor == null ? engine.records(uid, limit + 1) : engine.records(uid, limit + 1, cursor);
        ctx.json(new Page(
                found.stream().limit(limit).map(Win::of).toList(),
                found.size() > limit ? found.get(limit - 1).cursor() : null));
    }

    record Page(List<Win> records, @Nullable String nextCursor) {}

    record Win(
            String spinId,
            String prizeId,
            Reward reward,
            @Nullable Reward targetReward,
            long myAmount,
            long cycleId,
            SpinRecord.PaidWith paidWith,
            String source,
            Instant at) {
        static Win of(SpinRecord record) {
            return new Win(
                    record.spinId(),
                    record.prizeId(),
                    record.reward(),
                    record.targetReward(),
                    record.myAmount(),
                    record.cycleId(),
                    record.paidWith(),
                    record.source(),
                    record.at());
        }
    }

    record OddsTable(int version, long misses, List<OddsLine> prizes) {
        static OddsTable of(Odds odds) {
            return new OddsTable(
                    odds.version(),
                    odds.misses(),
                    odds.prizes().stream().map(OddsLine::of).toList());
        }
    }

    record OddsLine(String prizeId, Reward reward, double chance, String exactChance, Availability availability) {
        static OddsLine of(Odds.Line line) {
            return new OddsLine(
                    line.prize().id(),
                    line.prize().reward(),
                    line.chance().asDouble(),
                    line.chance().toString(),
                    line.availability());
        }
    }
}
