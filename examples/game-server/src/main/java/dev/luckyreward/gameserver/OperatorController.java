package dev.luckyreward.gameserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.luckyreward.LuckyReward;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.Operator;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.gameserver.OperatorReplies.Books;
import dev.luckyreward.gameserver.OperatorReplies.Changed;
import dev.luckyreward.gameserver.OperatorReplies.Overview;
import dev.luckyreward.gameserver.OperatorReplies.Parked;
import dev.luckyreward.gameserver.OperatorReplies.ParkedPage;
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
    static final List<String> BASES = List.of("/api/operator/campaigns/{id}/", "/api/operator/");

    private static final Instant END_OF_TIME = Instant.parse("9999-01-01T00:00:00Z");

    void addTo(RoutesConfig routes) {
        routes.before("/api/operator/*", this::requireToken);
        routes.get(
                "/api/operator/campaigns",
                ctx -> ctx.json(new PlayerReplies.Campaigns(clock.instant(), events.campaigns())));
        for (String path : List.of("/api/operator/campaigns/{id}", "/api/operator/campaign")) {
            routes.get(path, ctx -> ctx.json(Overview.of(operator(ctx))));
        }
        for (String base : BASES) {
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
        new SupportController(events).addTo(routes);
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

    private Operator operator(Context ctx) {
        return events.engine(ctx.pathParamMap().getOrDefault("id", "demo")).operator();
    }

    private Changed change(Context ctx, Consumer<Operator> action) {
        Input.checkBody(ctx);
        Operator operator = operator(ctx);
        action.accept(operator.by(Input.by(ctx)));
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
