package dev.luckyreward.gameserver;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads what a client sent. Nothing is rounded, cut or guessed: a bad value is a 400 that names it. */
record Input(JsonNode fields) {
    static final int MAX_BODY_BYTES = 4_096;
    private static final int MAX_LIMIT = 100;
    private static final int MAX_HOURS = 100_000;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** The body, which is empty or one JSON object. */
    static Input body(Context ctx) {
        try {
            // Counts the bytes as they come, because a chunked body declares no length.
            byte[] bytes = ctx.bodyInputStream().readNBytes(MAX_BODY_BYTES + 1);
            if (bytes.length > MAX_BODY_BYTES) {
                throw new ContentTooLargeResponse("The body is over " + MAX_BODY_BYTES + " bytes");
            }
            JsonNode fields = JSON.readTree(bytes);
            if (!fields.isObject() && !fields.isMissingNode()) {
                throw new BadRequestResponse("The body must be a JSON object");
            }
            return new Input(fields);
        } catch (JacksonException | IOException e) {
            throw new BadRequestResponse("The body is not valid JSON");
        }
    }

    /** For a request that takes no fields. */
    static void checkBody(Context ctx) {
        body(ctx);
    }

    /** The operator's name for the history. A real host takes it from its own log-in. */
    static String by(Context ctx) {
        return Objects.requireNonNullElse(ctx.queryParam("by"), "");
    }

    /** The page size in the query. */
    static int limit(Context ctx) {
        String text = ctx.queryParam("limit");
        long limit = text == null ? 20 : wholeNumber("limit", text);
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new BadRequestResponse("limit must be from 1 to " + MAX_LIMIT);
        }
        return (int) limit;
    }

    /** A time in the query, if it is there. */
    static Optional<Instant> instant(Context ctx, String name) {
        return Optional.ofNullable(ctx.queryParam(name)).map(text -> instant(name, text));
    }

    private static Instant instant(String name, String text) {
        String problem = name + " must be a time with a zone, such as 2030-06-01T05:00:00Z";
        if (!text.matches("\\d{4}-.*")) {
            throw new BadRequestResponse(problem);
        }
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw new BadRequestResponse(problem);
        }
    }

    static long wholeNumber(String name, String text) {
        if (!text.matches("-?\\d{1,19}") || new BigInteger(text).bitLength() >= Long.SIZE) {
            throw new BadRequestResponse(name + " must be a whole number that fits in 64 bits");
        }
        return Long.parseLong(text);
    }

    /** Also takes the digits as a string, which is the only way for JavaScript to send all 64 bits. */
    long wholeNumber(String name) {
        JsonNode field = fields.path(name);
        return wholeNumber(name, field.isIntegralNumber() || field.isString() ? field.asString() : "");
    }

    int version(String name) {
        long version = wholeNumber(name);
        if (version < 1 || version > Integer.MAX_VALUE) {
            throw new BadRequestResponse(name + " must be the number of a version");
        }
        return (int) version;
    }

    Duration hours(String name) {
        long hours = wholeNumber(name);
        if (hours < 1 || hours > MAX_HOURS) {
            throw new BadRequestResponse(name + " must be from 1 to " + MAX_HOURS);
        }
        return Duration.ofHours(hours);
    }

    boolean flag(String name) {
        if (!fields.path(name).isBoolean()) {
            throw new BadRequestResponse(name + " must be true or false");
        }
        return fields.path(name).asBoolean();
    }

    Instant instant(String name) {
        return instant(name, text(name));
    }

    String text(String name) {
        if (!fields.path(name).isString()) {
            throw new BadRequestResponse(name + " must be a string");
        }
        return fields.path(name).asString();
    }

    String textOrEmpty(String name) {
        return fields.hasNonNull(name) ? text(name) : "";
    }
}
