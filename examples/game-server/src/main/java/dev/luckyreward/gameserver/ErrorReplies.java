package dev.luckyreward.gameserver;

import dev.luckyreward.ConflictException;
import dev.luckyreward.LuckyRewardException;
import dev.luckyreward.SpinRejectedException;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/** Turns every failure into {@code {code, message}}. The details of a fault go to the log, and never to the client. */
final class ErrorReplies {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorReplies.class);

    record Problem(String code, String message) {}

    private ErrorReplies() {}

    static void addTo(JavalinConfig config) {
        config.routes.exception(
                SpinRejectedException.class,
                (e, ctx) -> reply(ctx, 409, e.reason().name(), e.getMessage()));
        config.routes.exception(ConflictException.class, (e, ctx) -> reply(ctx, 409, "CONFLICT", e.getMessage()));
        config.routes.exception(
                IllegalArgumentException.class, (e, ctx) -> reply(ctx, 400, "BAD_REQUEST", e.getMessage()));
        config.routes.exception(
                HttpResponseException.class,
                (e, ctx) -> reply(
                        ctx, e.getStatus(), HttpStatus.forStatus(e.getStatus()).name(), e.getMessage()));
        config.routes.exception(LuckyRewardException.class, (e, ctx) -> fault(ctx, e, e.mayHaveWritten()));
        // Only the wallet's own routes let a JdbiException through.
        config.routes.exception(
                JdbiException.class, (e, ctx) -> fault(ctx, e, ctx.method().equals(HandlerType.POST)));
        config.routes.exception(Exception.class, (e, ctx) -> {
            LOG.error("A request failed", e);
            reply(ctx, 500, "INTERNAL_SERVER_ERROR", "Something went wrong. Read status and records first");
        });
        config.jetty.modifyServer(server -> server.setErrorHandler(ErrorReplies::refusedByJetty));
    }

    private static void fault(Context ctx, Exception fault, boolean mayHaveWritten) {
        LOG.warn("A request met a fault: {}", fault.toString());
        if (mayHaveWritten) {
            reply(ctx, 503, "OUTCOME_UNKNOWN", "The request may have gone through. Read status and records first");
        } else {
            reply(ctx, 503, "UNAVAILABLE", "The service is unavailable, and nothing was written. Try again later");
        }
    }

    private static void reply(Context ctx, int status, String code, @Nullable String message) {
        ctx.status(status).json(new Problem(code, message == null ? code : message));
    }

    /** A broken URL or an oversized header never reaches a route. */
    private static boolean refusedByJetty(Request request, Response response, Callback callback) {
        HttpStatus status = HttpStatus.forStatus(response.getStatus());
        response.getHeaders().put("Content-Type", "application/json");
        String body = JsonMapper.shared().writeValueAsString(new Problem(status.name(), status.getMessage()));
        Content.Sink.write(response, true, body, callback);
        return true;
    }
}
