package dev.luckyreward.gameserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.luckyreward.CampaignState;
import dev.luckyreward.Grant;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.Reconciliation;
import dev.luckyreward.books.StockLeft;
import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.payout.Payout;
import dev.luckyreward.payout.PayoutBacklog;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.UnauthorizedResponse;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The operator API. Replies give a uid as a string, because JavaScript rounds numbers above 2^53. */
final class OperatorController {
    private final SpinEngine engine;
    private final Operator operator;
    private final byte[] token;

    OperatorController(SpinEngine engine, String token) {
        this.engine = engine;
        this.operator = engine.operator();
        this.token = token.getBytes(UTF_8);
    }

    void addTo(RoutesConfig routes) {
        routes.before("/api/operator/*", this::requireToken);
        routes.post("/api/operator/grants", this::grant);
        routes.post("/api/operator/revocations", this::revoke);
        routes.get("/api/operator/players/{uid}/timeline", this::timeline);
        routes.get("/api/operator/campaign", ctx -> ctx.json(overview()));
        routes.post("/api/operator/pause", ctx -> change(ctx, operator::pause));
        routes.post("/api/operator/resume", ctx -> change(ctx, operator::resume));
        routes.get("/api/operator/rates", ctx -> ctx.json(PrizeRates.of(operator)));
        routes.get("/api/operator/payouts/parked", this::parked);
        routes.post("/api/operator/payouts/redrive", this::redrive);
        routes.post("/api/operator/payouts/redrive-all", this::redriveAll);
        routes.get("/api/operator/reconciliation", ctx -> ctx.json(Books.of(operator.reconcile())));
    }

    private void requireToken(Context ctx) {
        String header = Objects.requireNonNullElse(ctx.header("Authorization"), "");
        String scheme = "Bearer ";
        // The time that isEqual takes depends only on the length of its first argument, which the caller knows.
        if (!header.regionMatches(true, 0, scheme, 0, scheme.length())
                || !MessageDigest.isEqual(header.substring(scheme.length()).getBytes(UTF_8), token)) {
            ctx.header("WWW-Authenticate", "Bearer");
            throw new UnauthorizedResponse("The operator token is missing or wrong");
        }
    }

    private void grant(Context ctx) {
        Input body = Input.body(ctx);
        Grant grant = Grant.kept(body.text("key"), body.wholeNumber("spins")).reason(body.textOrEmpty("reason"));
        ctx.json(Map.of("outcome", engine.grant(body.wholeNumber("uid"), grant)));
    }

    private void revoke(Context ctx) {
        Input body = Input.body(ctx);
        ctx.json(engine.revoke(body.wholeNumber("uid"), body.text("key")));
    }

    private void timeline(Context ctx) {
        long uid = Input.wholeNumber("uid", ctx.pathParam("uid"));
        int steps = Input.limit(ctx);
        String before = ctx.queryParam("before");
        List<TimelineEntry> entries = before == null
                ? operator.timeline(uid, steps)
                : operator.timeline(uid, steps, Input.wholeNumber("before", before));
        long oldest = entries.isEmpty() ? 1 : entries.get(entries.size() - 1).sequence();
        ctx.json(new Timeline(entries, oldest > 1 ? oldest : null));
    }

    private void change(Context ctx, Runnable action) {
        Input.checkBody(ctx);
        action.run();
        ctx.json(Map.of("state", operator.state()));
    }

    private Overview overview() {
        Campaign campaign = operator.campaign();
        return new Overview(
                campaign.id(), campaign.version(), operator.state(), operator.stock(), operator.payoutBacklog());
    }

    private void parked(Context ctx) {
        List<Payout> payouts = operator.parkedPayouts(Input.limit(ctx));
        ctx.json(Map.of("payouts", payouts.stream().map(Parked::of).toList()));
    }

    private void redrive(Context ctx) {
        ctx.json(Map.of("redriven", operator.redrive(Input.body(ctx).text("key")) ? 1 : 0));
    }

    private void redriveAll(Context ctx) {
        Input.checkBody(ctx);
        ctx.json(Map.of("redriven", operator.redriveAll()));
    }

    record Overview(String id, int version, CampaignState state, List<StockLeft> stock, PayoutBacklog backlog) {}

    record Timeline(List<TimelineEntry> entries, @Nullable Long nextBefore) {}

    record Parked(String key, String uid, String asset, long amount, Instant wonAt, int attempts, String lastError) {
        static Parked of(Payout payout) {
            return new Parked(
                    payout.key(),
                    Long.toString(payout.uid()),
                    payout.asset(),
                    payout.amount(),
                    payout.wonAt(),
                    payout.attempts(),
                    payout.lastError());
        }
    }

    record Discrepancy(String uid, String problem) {}

    record Books(
            boolean balanced,
            long players,
            Reconciliation.Spins spins,
            Map<String, Reconciliation.Asset> assets,
            List<Discrepancy> discrepancies) {
        static Books of(Reconciliation books) {
            return new Books(
                    books.balanced(),
                    books.players(),
                    books.spins(),
                    new TreeMap<>(books.assets()),
                    books.discrepancies().stream()
                            .map(found -> new Discrepancy(Long.toString(found.uid()), found.problem()))
                            .toList());
        }
    }
}
