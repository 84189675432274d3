package dev.luckyreward.gameserver;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sends requests with a fixed set of headers. Paths are resolved against the base. */
record Client(URI base, Map<String, String> headers) {
    static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static Client player(URI server, long uid) {
        return new Client(server.resolve("/api/lucky-reward/"), Map.of("X-Player-Id", Long.toString(uid)));
    }

    static ConditionFactory eventually() {
        return Awaitility.await()
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(25))
                .pollInSameThread();
    }

    Client with(String name, String value) {
        Map<String, String> changed = new HashMap<>(headers);
        changed.put(name, value);
        return new Client(base, changed);
    }

    Client anonymous() {
        return new Client(base, Map.of());
    }

    Reply get(String path) {
        return send("GET", path, BodyPublishers.noBody());
    }

    Reply post(String path) {
        return post(path, "");
    }

    /** The body is JSON with single quotes for double ones. */
    Reply post(String path, String body) {
        return send("POST", path, BodyPublishers.ofString(body.replace('\'', '"')));
    }

    /** Sends the files as a form does. The arguments are a name and its text, for each file. */
    Reply upload(String path, String... files) {
        StringBuilder body = new StringBuilder();
        for (int i = 0; i < files.length; i += 2) {
            body.append("--cut\r\nContent-Disposition: form-data; name=\"files\"; filename=\"" + files[i] + "\"\r\n");
            body.append("Content-Type: application/octet-stream\r\n\r\n" + files[i + 1] + "\r\n");
        }
        return with("Content-Type", "multipart/form-data; boundary=cut")
                .send("POST", path, BodyPublishers.ofString(body + "--cut--\r\n"));
    }

    Reply send(String method, String path, BodyPublisher body) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(base.resolve(path)).timeout(PATIENCE).method(method, body);
        headers.forEach(request::header);
        return new Reply(HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join());
    }

    static JsonNode json(String singleQuoted) {
        return JsonMapper.shared().readTree(singleQuoted.replace('\'', '"'));
    }

    record Reply(HttpResponse<String> response) {
        JsonNode json() {
            return JsonMapper.shared().readTree(response.body());
        }

        JsonNode ok() {
            assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
            return json();
        }

        List<String> all(String field) {
            return ok().findValuesAsString(field);
        }

        /** Checks the error, and returns its message. */
        String fails(int status, String code) {
            assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
            assertThat(json().propertyNames()).containsExactly("code", "message");
            assertThat(json().get("code").asString()).isEqualTo(code);
            return json().get("message").asString();
        }
    }
}
