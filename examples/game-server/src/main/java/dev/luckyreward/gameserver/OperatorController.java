package dev.luckyreward.gameserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.Operator;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.TimelineEntry;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.gameserver.OperatorReplies.Books;
import dev.luckyreward.gameserver.OperatorReplies.Changed;
import dev.luckyreward.gameserver.OperatorReplies.Overview;
import dev.luckyreward.gameserver.OperatorReplies.Parked;
import dev.luckyreward.gameserver.OperatorReplies.ParkedPage;
import dev.luckyreward.gameserver.OperatorReplies.Timeline;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.UnauthorizedResponse;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** The operator API, as {@code openapi.yaml} describes it. The paths that name no campaign serve the demo. */
record OperatorController(LuckyReward events, InstantSource clock, String token) {
    private static final Instant END_OF_TIME = Instant.parse("9999-01-01T00:00:00Z");

    void addTo(RoutesConfig routes) {
        routes.before("/api/operator/*", this::requireToken);
        routes.get(
                "/api/operator/campaigns",
                ctx -> ctx.json(new PlayerReplies.Campaigns(clock.instant(), events.campaigns())));
        for (String path : List.of("/api/operator/campaigns/{id}", "/api/operator/campaign")) {
            routes.get(path, ctx -> ctx.json(Overview.of(operator(ctx))));
        }
        for (String base : List.of("/api/operator/campaigns/{id}/", "/api/operator/")) {
            routes.post(base + "grants", this::grant);
            routes.post(base + "revocations", this::revoke);
            routes.post(base + "revocations/preview", this::previewRevoke);
            routes.get(base + "players/{uid}", ctx -> ctx.json(PlayerStanding.of(engine(ctx), uid(ctx))));
            routes.get(base + "players/{uid}/timeline", this::timeline);
            routes.post(base + "pause", ctx -> ctx.json(change(ctx, Operator::pause)));
            routes.post(base + "resume", ctx -> ctx.json(change(ctx, Operator::resume)));
            routes.get(base + "rates", this::rates);
            routes.get(base + "payouts/parked", this::parked);
            routes.post(base + "payouts/redrive", this::redrive);
            routes.post(base + "payouts/redrive-all", this::redriveAll);
            routes.get(
                    base + "reconciliation",
                    ctx -> ctx.json(Books.of(operator(ctx).reconcile())));
        }
        new PublishingController(events, clock).addTo(routes);
    }

    private void requireToken(Context ctx) {
        String header = Objects.requireNonNullElse(ctx.header("Authorization"), "");
        String scheme = "Bearer ";
        // The time that isEqual takes depends only on the length of its first argument, which the caller knows.
        if (!header.regionMatches(true, 0, scheme, 0, scheme.length())
                || !MessageDigest.isEqual(header.substring(scheme.length()).getBytes(UTF_8), token.getBytes(UTF_8))) {
            ctx.header("WWW-Authenticate", "Bearer");
            throw new UnauthorizedResponse("The operator token is missing or wrong");
        }
    }

    private SpinEngine engine(Context ctx) {
        return events.engine(ctx.pathParamMap().getOrDefault("id", "demo"));
    }

    private Operator operator(Context ctx) {
        return engine(ctx).operator();
    }

    private static long uid(Context ctx) {
        return Input.wholeNumber("uid", ctx.pathParam("uid"));
    }

    private void grant(Context ctx) {
        Input body = Input.body(ctx);
        Grant grant = Grant.kept(body.text("key"), body.wholeNumber("spins")).reason(body.textOrEmpty("reason"));
        ctx.json(Map.of("outcome", engine(ctx).grant(body.wholeNumber("uid"), grant)));
    }

    private void revoke(Context ctx) {
        Input body = Input.body(ctx);
        ctx.json(engine(ctx).revoke(body.wholeNumber("uid"), body.text("key")));
    }

    private void previewRevoke(Context ctx) {
        Input body = Input.body(ctx);
        ctx.json(operator(ctx).previewRevoke(body.wholeNumber("uid"), body.text("key")));
    }

    private void timeline(Context ctx) {
        int steps = Input.limit(ctx);
        String before = ctx.queryParam("before");
        List<TimelineEntry> entries = before == null
                ? operator(ctx).timeline(uid(ctx), steps)
                : operator(ctx).timeline(uid(ctx), steps, Input.wholeNumber("before", before));
        long oldest = entries.isEmpty() ? 1 : entries.get(entries.size() - 1).sequence();
        ctx.json(new Timeline(entries, oldest > 1 ? oldest : null));
    }

    private Changed change(Context ctx, Consumer<Operator> action) {
        Input.checkBody(ctx);
        Operator operator = operator(ctx);
        action.accept(operator);
        try {
            return new Changed(operator.state());
        } catch (LuckyRewardException e) {
            // An error reply would say that nothing was written.
            return new Changed(null);
        }
    }

    private void rates(Context ctx) {
        Instant from = Input.instant(ctx, "from").orElse(Instant.EPOCH);
        Instant to = Input.instant(ctx, "to").orElse(END_OF_TIME);
        Operator operator = operator(ctx);
        String version = ctx.queryParam("version");
        Campaign campaign = version == null ? operator.campaign() : PublishingController.stored(operator, version);
        ctx.json(PrizeRates.of(campaign, operator.fairness(from, to, campaign.version())));
    }

    private void parked(Context ctx) {
        long offset = Input.wholeNumber("offset", Objects.requireNonNullElse(ctx.queryParam("offset"), "0"));
        Operator operator = operator(ctx);
        List<Parked> page = operator.parkedPayouts(Input.limit(ctx), offset).stream()
                .map(Parked::of)
                .toList();
        ctx.json(new ParkedPage(page, operator.payoutBacklog().parked()));
    }

    private void redrive(Context ctx) {
        ctx.json(Map.of("redriven", operator(ctx).redrive(Input.body(ctx).text("key")) ? 1 : 0));
    }

    private void redriveAll(Context ctx) {
        Input.checkBody(ctx);
        ctx.json(Map.of("redriven", operator(ctx).redriveAll()));
    }
}
