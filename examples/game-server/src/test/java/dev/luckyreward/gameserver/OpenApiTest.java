package dev.luckyreward.gameserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialects;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.gameserver.Client.Reply;
import io.javalin.Javalin;
import java.net.http.HttpRequest;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Holds the served {@code openapi.yaml} against the server that serves it. */
class OpenApiTest {
    private static final String FILE = "urn:player-api:openapi.yaml";

    @AutoClose
    private final TestSite site = new TestSite();

    private final JsonNode api = new YAMLMapper()
            .readTree(site.player.get("/openapi.yaml").response().body());
    private final SchemaRegistry schemas = SchemaRegistry.withDialect(
            Dialects.getOpenApi31(),
            builder -> builder.schemas(Map.of(FILE, api.toString()))
                    .schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .formatAssertionsEnabled(true)
                            .build()));
    private final Set<String> seen = new HashSet<>();

    private record Operation(String method, String path) {
        @Override
        public String toString() {
            return method + " " + path;
        }
    }

    @Test
    void theFileListsExactlyThePlayerRoutes() {
        Javalin routes = Javalin.create(config -> new PlayerController(site.engine, null).addTo(config.routes));

        assertThat(routes.unsafe.internalRouter.allHttpHandlers())
                .map(route -> new Operation(route.endpoint.method.name().toLowerCase(Locale.ROOT), route.endpoint.path))
                .containsExactlyInAnyOrderElementsOf(operations());
    }

    @Test
    void theFileListsEveryRefusalInOrder() {
        JsonNode codes = api.at("/components/responses/Refusal/content/application~1json/schema/properties/code/enum");

        assertThat(codes.valueStream().map(JsonNode::asString))
                .startsWith(Arrays.stream(SpinRejectedException.Reason.values())
                        .map(Enum::name)
                        .toArray(String[]::new));
    }

    @Test
    void everyReplyIsAsDescribedAndEveryDescribedStatusOccurs() {
        operations().stream().filter(it -> it.method().equals("get")).forEach(it -> check(site.player.get(it.path())));
        site.wheel.nextPrizes("flying-start", "leap", "leap", "leap", "stride");
        site.operator.post("grants", "{'key':'k','uid':42,'spins':1}").ok();
        check(site.player.post("open-chest"));
        for (int i = 0; i < 4; i++) {
            check(site.player.post("spin"));
        }
        site.deliverPayouts();
        check(site.player.get("records?limit=1"));
        checkEach(site.player, "");
        checkEach(site.player.anonymous(), "");
        checkEach(site.player.with("X-Player-Id", "x"), "");
        checkEach(site.player, " ".repeat(Input.MAX_BODY_BYTES + 1));
        site.engine.operator().erase(TestSite.UID);
        checkEach(site.player, "");
        site.beforeRequest = ctx -> {
            throw new UnavailableException("on purpose");
        };
        checkEach(site.player, "");

        Function<Operation, List<String>> statuses = it -> responses(it).propertyNames().stream()
                .map(status -> it + " " + status)
                .toList();
        assertThat(seen)
                .containsExactlyInAnyOrderElementsOf(operations().stream()
                        .map(statuses)
                        .flatMap(List::stream)
                        .toList());
    }

    private void checkEach(Client client, String body) {
        operations()
                .forEach(it -> check(it.method().equals("get") ? client.get(it.path()) : client.post(it.path(), body)));
    }

    private void check(Reply reply) {
        HttpRequest request = reply.response().request();
        Operation operation = new Operation(
                request.method().toLowerCase(Locale.ROOT), request.uri().getPath());
        String status = Integer.toString(reply.response().statusCode());
        assertThat(responses(operation).propertyNames())
                .as("statuses of %s", operation)
                .contains(status);
        assertThat(reply.response().headers().firstValue("Content-Type")).contains("application/json");

        String response = responses(operation).get(status).get("$ref").asString();
        SchemaLocation schema = SchemaLocation.of(FILE + response + "/content/application~1json/schema");
        assertThat(schemas.getSchema(schema).validate(reply.json()))
                .as("%s %s", operation, status)
                .isEmpty();
        seen.add(operation + " " + status);
    }

    private JsonNode responses(Operation operation) {
        return api.get("paths").get(operation.path()).get(operation.method()).get("responses");
    }

    private List<Operation> operations() {
        return api.get("paths").properties().stream()
                .flatMap(path ->
                        path.getValue().propertyNames().stream().map(method -> new Operation(method, path.getKey())))
                .toList();
    }
}
