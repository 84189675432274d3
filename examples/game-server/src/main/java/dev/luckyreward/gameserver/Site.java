package dev.luckyreward.gameserver;

import dev.luckyreward.LuckyReward;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import io.javalin.http.Context;
import io.javalin.json.JavalinJackson3;
import java.time.InstantSource;
import tools.jackson.databind.json.JsonMapper;

/** Everything that is served: the two APIs, their errors, and the pages in {@code resources/public}. */
record Site(LuckyReward events, InstantSource clock, GameWallet wallet, String operatorToken) {
    /** Anyone can claim to be any player here, so no other machine may connect. */
    static final String LOOPBACK = "127.0.0.1";

    void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.jetty.host = LOOPBACK;
        config.jetty.multipartConfig.maxTotalRequestSize(Upload.MAX_BYTES, SizeUnit.BYTES);
        config.jetty.multipartConfig.maxInMemoryFileSize(Upload.MAX_BYTES, SizeUnit.BYTES);
        config.http.prefer405over404 = true;
        // Javalin's own mapper would write an instant as a number.
        config.jsonMapper(new JavalinJackson3(JsonMapper.shared(), false));
        config.staticFiles.add("/public");
        config.routes.before(Site::addHeaders);
        new PlayerController(events, clock, wallet).addTo(config.routes);
        new OperatorController(events, clock, operatorToken).addTo(config.routes);
        ErrorReplies.addTo(config);
    }

    private static void addHeaders(Context ctx) {
        ctx.header(
                "Content-Security-Policy",
                "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                        + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
        ctx.header("X-Content-Type-Options", "nosniff");
        ctx.header("Cache-Control", "no-store");
        // When a reused connection dies before the reply, a browser silently sends the request again, even a POST.
        // That would spend a second spin, so no connection is reused.
        ctx.header("Connection", "close");
    }
}
