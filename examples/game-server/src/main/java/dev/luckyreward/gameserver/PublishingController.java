package dev.luckyreward.gameserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.luckyreward.ConflictException;
import dev.luckyreward.LuckyReward;
import dev.luckyreward.Operator;
import dev.luckyreward.SetupException;
import dev.luckyreward.StoredVersion;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
import dev.luckyreward.campaign.Forecast;
import dev.luckyreward.campaign.InvalidCampaignException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The part of the operator API that reviews, publishes, withdraws, downloads and discloses versions. */
record PublishingController(LuckyReward events, InstantSource clock) {
    /** Either the mistakes or the review. */
    record Checked(List<String> mistakes, @Nullable UploadReview review) {}

    void addTo(RoutesConfig routes) {
        routes.post("/api/operator/reviews", ctx -> ctx.json(review(ctx)));
        routes.post("/api/operator/versions", this::publish);
        routes.get("/api/operator/campaigns/{id}/versions/{version}", this::download);
        routes.get("/api/operator/campaigns/{id}/versions/{version}/disclosure", this::disclose);
        routes.post("/api/operator/campaigns/{id}/versions/{version}/withdraw", this::withdraw);
    }

    private Checked review(Context ctx) {
        Instant now = clock.instant();
        try {
            return new Checked(List.of(), UploadReview.of(events, Upload.read(ctx, now), now));
        } catch (InvalidCampaignException e) {
            return new Checked(e.mistakes(), null);
        }
    }

    private void publish(Context ctx) {
        Campaign campaign = Upload.read(ctx, clock.instant());
        String revision = ctx.queryParam("revision");
        explainRefusal(
                revision == null
                        ? () -> events.publish(campaign, Input.by(ctx))
                        : () -> events.publish(campaign, Input.by(ctx), Input.wholeNumber("revision", revision)));
        ctx.json(Map.of("id", campaign.id(), "version", campaign.version()));
    }

    private void download(Context ctx) {
        Campaign campaign = stored(operator(ctx), ctx.pathParam("version"));
        ctx.contentType("application/yaml")
                .header(
                        "Content-Disposition",
                        "attachment; filename=\"" + campaign.id() + "-v" + campaign.version() + ".yaml\"")
                .result(CampaignFile.toYaml(campaign).getBytes(UTF_8));
    }

    private void disclose(Context ctx) {
        Campaign campaign = stored(operator(ctx), ctx.pathParam("version"));
        Locale language = Locale.forLanguageTag(Objects.requireNonNullElse(ctx.queryParam("language"), "en"));
        ctx.json(Map.of("text", Forecast.of(campaign).disclosure(language)));
    }

    private void withdraw(Context ctx) {
        Input.checkBody(ctx);
        Campaign campaign = stored(operator(ctx), ctx.pathParam("version"));
        explainRefusal(() -> operator(ctx).by(Input.by(ctx)).withdraw(campaign.version()));
        ctx.json(Map.of("id", campaign.id(), "version", campaign.version()));
    }

    static Campaign stored(Operator operator, String number) {
        long version = Input.wholeNumber("version", number);
        return operator.versions().stream()
                .map(StoredVersion::campaign)
                .filter(campaign -> campaign.version() == version)
                .findAny()
                .orElseThrow(() -> new NotFoundResponse("The campaign has no version " + version));
    }

    private Operator operator(Context ctx) {
        return events.engine(ctx.pathParam("id")).operator();
    }

    /** A player is never shown the message of a {@link SetupException}, but here it tells the operator what to do. */
    private static void explainRefusal(Runnable change) {
        try {
            change.run();
        } catch (SetupException e) {
            throw new ConflictException(String.valueOf(e.getMessage()));
        }
    }
}
