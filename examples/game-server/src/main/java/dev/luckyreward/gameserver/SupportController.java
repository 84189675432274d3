package dev.luckyreward.gameserver;

import dev.luckyreward.Grant;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.Operator;
import dev.luckyreward.Revocation;
import dev.luckyreward.SpinEngine;
import dev.luckyreward.books.LedgerEntry;
import dev.luckyreward.books.TimelineEntry;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The part of the operator API that finds players, brings them in, and puts their spins and counts right. */
record SupportController(LuckyReward events) {
    record Timeline(List<TimelineEntry> entries, @Nullable Long nextBefore) {}

    /** If it was already revoked, the figures are those of that time. */
    record Revoked(
            long takenBack,
            long shortfall,
            boolean alreadyRevoked,
            @Nullable Instant grantedAt) {}

    void addTo(RoutesConfig routes) {
        routes.get("/api/operator/text-ids", this::findUid);
        routes.post("/api/operator/text-ids/links", this::link);
        for (String base : OperatorController.BASES) {
            routes.get(base + "players/{uid}", ctx -> ctx.json(PlayerStanding.of(events, engine(ctx), uid(ctx))));
            routes.get(base + "players/{uid}/timeline", this::timeline);
            routes.get(base + "grants", this::findGrant);
            routes.post(base + "grants", this::grant);
            routes.post(base + "revocations", ctx -> ctx.json(revoke(ctx, false)));
            routes.post(base + "revocations/preview", ctx -> ctx.json(revoke(ctx, true)));
            routes.post(base + "repairs", ctx -> ctx.json(Map.of("changed", repair(ctx))));
            routes.post(base + "imports", this::importPlayers);
        }
    }

    private SpinEngine engine(Context ctx) {
        return events.engine(ctx.pathParamMap().getOrDefault("id", "demo"));
    }

    private static long uid(Context ctx) {
        return Input.wholeNumber("uid", ctx.pathParam("uid"));
    }

    private void findUid(Context ctx) {
        long uid = events.findUid(Objects.requireNonNullElse(ctx.queryParam("textId"), ""))
                .orElseThrow(() -> new NotFoundResponse("No player has this text id. Case and spaces count"));
        ctx.json(Map.of("uid", Long.toString(uid)));
    }

    private void link(Context ctx) {
        Input body = Input.body(ctx);
        ctx.json(Map.of("uid", Long.toString(events.link(body.text("guestId"), body.text("accountId")))));
    }

    private void timeline(Context ctx) {
        int steps = Input.limit(ctx);
        String before = ctx.queryParam("before");
        Operator operator = engine(ctx).operator();
        List<TimelineEntry> entries = before == null
                ? operator.timeline(uid(ctx), steps)
                : operator.timeline(uid(ctx), steps, Input.wholeNumber("before", before));
        long oldest = entries.isEmpty() ? 1 : entries.get(entries.size() - 1).sequence();
        ctx.json(new Timeline(entries, oldest > 1 ? oldest : null));
    }

    private void findGrant(Context ctx) {
        LedgerEntry grant = engine(ctx)
                .operator()
                .findGrant(Objects.requireNonNullElse(ctx.queryParam("key"), ""))
                .orElseThrow(() -> new NotFoundResponse("This campaign holds no grant or order with this key"));
        ctx.json(Map.of("uid", Long.toString(grant.uid())));
    }

    private void grant(Context ctx) {
        Input body = Input.body(ctx);
        Grant grant = Grant.kept(body.text("key"), body.wholeNumber("spins")).reason(body.textOrEmpty("reason"));
        ctx.json(Map.of("outcome", engine(ctx).grant(body.wholeNumber("uid"), grant)));
    }

    private Revoked revoke(Context ctx, boolean preview) {
        Input body = Input.body(ctx);
        long uid = body.wholeNumber("uid");
        String key = body.text("key");
        Operator operator = engine(ctx).operator();
        boolean isFirst = !preview && operator.revoke(uid, key);
        Revocation result = operator.previewRevoke(uid, key);
        List<LedgerEntry> entries = operator.ledger(uid, key);
        return new Revoked(
                result.takenBack(),
                result.shortfall(),
                !isFirst && entries.stream().anyMatch(entry -> entry.kind() == LedgerEntry.Kind.REVOKE),
                entries.stream()
                        .filter(entry ->
                                entry.kind() == LedgerEntry.Kind.GRANT || entry.kind() == LedgerEntry.Kind.PURCHASE)
                        .map(LedgerEntry::at)
                        .findFirst()
                        .orElse(null));
    }

    /** Gives the number of players that it changed, which is 0 for a repeat. */
    private long repair(Context ctx) {
        Input body = Input.body(ctx);
        Operator operator = engine(ctx).operator();
        String kind = body.text("kind");
        String key = body.text("key");
        String reason = body.text("reason");
        if (kind.equals("SHORTEN_ALL_CYCLES")) {
            return operator.endCycles(body.hours("hours"), key, reason);
        } else if (kind.equals("END_ALL_CYCLES")) {
            return operator.endCycles(body.instant("endsAt"), key, reason);
        }
        long uid = body.wholeNumber("uid");
        boolean changed = switch (kind) {
            case "SET_COUNT" -> operator.setCount(uid, body.text("count"), body.wholeNumber("value"), key, reason);
            case "END_CYCLE" -> operator.endCycle(uid, body.instant("endsAt"), key, reason);
            case "CANCEL_PAYOUT" ->
                operator.cancelPayout(uid, body.text("payoutKey"), body.flag("returnStock"), key, reason);
            case "CANCEL_TRIED_PAYOUT" ->
                operator.cancelTriedPayout(uid, body.text("payoutKey"), body.flag("returnStock"), key, reason);
            default ->
                throw new BadRequestResponse(
                        "kind must be SET_COUNT, END_CYCLE, END_ALL_CYCLES, SHORTEN_ALL_CYCLES, CANCEL_PAYOUT"
                                + " or CANCEL_TRIED_PAYOUT");
        };
        return changed ? 1 : 0;
    }

    private void importPlayers(Context ctx) {
        Operator operator = engine(ctx).operator();
        var players = ImportFile.read(Upload.files(ctx).values(), events);
        ctx.json(Map.of("players", players.size(), "imported", operator.importPlayers(players)));
    }
}
