package dev.luckyreward.gameserver;

import java.net.URI;
import java.net.URISyntaxException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the environment says. No message here quotes a URL, since it may hold a password. */
record Settings(
        int port,
        String jdbcUrl,
        @Nullable URI redisUrl,
        @Nullable String campaignDir,
        String operatorToken,
        boolean tokenIsRandom) {
    private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:]+])(?::\\d{1,5})?";
    private static final Pattern DATABASE_SERVER =
            Pattern.compile("jdbc:(?:postgresql|mysql|mariadb)://" + HOST + "(?:," + HOST + ")*/[^/?@;&=]+(?:\\?.*)?");
    private static final Pattern PASSWORD = Pattern.compile("(?i)password\\d?=([^&]+)");

    static Settings from(Map<String, String> environment) {
        Optional<String> token = value(environment, "OPERATOR_TOKEN").map(Settings::checkToken);
        return new Settings(
                value(environment, "PORT").map(Settings::parsePort).orElse(8080),
                value(environment, "JDBC_URL").map(Settings::checkJdbcUrl).orElse("jdbc:sqlite:lucky-reward.db"),
                value(environment, "REDIS_URL").map(Settings::parseRedisUrl).orElse(null),
                value(environment, "CAMPAIGN_DIR").orElse(null),
                token.orElseGet(Settings::randomToken),
                token.isEmpty());
    }

    /** The text, which a driver wrote, without the JDBC URL's options and passwords. */
    String withoutSecrets(String text) {
        String safe = text.replace(jdbcUrl, database());
        for (Matcher password = PASSWORD.matcher(jdbcUrl); password.find(); ) {
            safe = safe.replace(password.group(1), "***");
        }
        return safe;
    }

    @Override
    public String toString() {
        return database() + " with "
                + (redisUrl == null
                        ? "the in-process lock"
                        : "Redis at " + redisUrl.getHost() + ":" + redisUrl.getPort());
    }

    private String database() {
        return jdbcUrl.replaceFirst("\\?.*", "");
    }

    private static Optional<String> value(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    private static int parsePort(String text) {
        if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 65_535) {
            throw new StartupException("PORT must be a number from 0 to 65535, not '" + text + "'");
        }
        return Integer.parseInt(text);
    }

    private static String checkJdbcUrl(String url) {
        if (url.startsWith("jdbc:sqlite:")) {
            if (url.matches("jdbc:sqlite:(\\?.*)?") || url.contains(":memory:") || url.contains("mode=memory")) {
                throw new StartupException("JDBC_URL must name a SQLite file, which all connections can share");
            }
        } else if (!DATABASE_SERVER.matcher(url).matches()) {
            throw new StartupException("JDBC_URL must look like jdbc:sqlite:FILE or"
                    + " jdbc:<postgresql|mysql|mariadb>://HOST:PORT/DATABASE?user=USER&password=PASSWORD");
        }
        return url;
    }

    private static URI parseRedisUrl(String url) {
        String form = "REDIS_URL must look like redis://HOST:PORT or rediss://USER:PASSWORD@HOST:PORT/DATABASE";
        if (!url.matches("rediss?://([^@/:]*:[^@/]+@)?" + HOST + "(/\\d{0,4})?")) {
            throw new StartupException(form);
        }
        try {
            URI uri = new URI(url).parseServerAuthority();
            return uri.getPort() < 0 ? new URI(url.replaceFirst("(/\\d*)?$", ":6379$1")) : uri;
        } catch (URISyntaxException e) {
            throw new StartupException(form);
        }
    }

    private static String checkToken(String token) {
        if (!token.matches("\\p{Graph}{1,256}")) {
            throw new StartupException("OPERATOR_TOKEN must be up to 256 ASCII characters with no spaces");
        }
        return token;
    }

    private static String randomToken() {
        byte[] bytes = new byte[16];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
