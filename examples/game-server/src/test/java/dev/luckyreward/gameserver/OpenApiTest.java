package dev.luckyreward.gameserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialects;
import dev.luckyreward.Grant;
import dev.luckyreward.SpinRejectedException;
import dev.luckyreward.UnavailableException;
import dev.luckyreward.campaign.Campaign;
import dev.luckyreward.campaign.CampaignFile;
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
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Holds the served {@code openapi.yaml} against the server that serves it. */
class OpenApiTest {
    private static final String FILE = "urn:player-api:openapi.yaml";
    private static final String BASE = "/api/campaigns/{id}/";
    private static final String OPERATOR = "/api/operator/";
    private static final String OPERATED = OPERATOR + "campaigns/{id}";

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
        Javalin routes = Javalin.create(config -> new PlayerController(site.events, null, null).addTo(config.routes));

        assertThat(routes.unsafe.internalRouter.allHttpHandlers())
                .map(route -> new Operation(route.endpoint.method.name().toLowerCase(Locale.ROOT), route.endpoint.path))
                .containsExactlyInAnyOrderElementsOf(operations().stream()
                        .flatMap(it -> Stream.of(
                                it, new Operation(it.method(), it.path().replace(BASE, "/api/lucky-reward/"))))
                        .distinct()
                        .toList());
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
        Client demo = site.player("demo");
        check(demo.get("status"));
        check(demo.get("records"));
        site.nextPrizes("flying-start", "leap", "leap", "leap", "stride");
        site.operator.post("grants", "{'key':'k','uid':42,'spins':1}").ok();
        check(demo.post("open-chest"));
        for (int i = 0; i < 4; i++) {
            check(demo.post("spin"));
        }
        site.deliverPayouts();
        check(demo.get("records?limit=1"));
        for (Campaign.Builder recipe : List.of(Recipes.daily(), Recipes.stages(), Recipes.banner(), Recipes.box())) {
            Campaign campaign = recipe.build();
            site.events.publish(campaign).grant(TestSite.UID, Grant.kept(campaign.id(), 3));
            checkEach(site.player, campaign.id(), "");
        }
        site.events.publish(Recipes.file("summon"));
        check(demo.post("/api/wallet/top-ups"));
        for (String id : List.of("summon", "nothing")) {
            checkEach(site.player, id, "{'prizeId':'hero','orderKey':'k','version':1,'asset':'gem','amount':240}");
        }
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

        assertEveryStatusSeen(operations());
    }

    @Test
    void theFileListsExactlyTheOperatorRoutes() {
        Javalin routes = Javalin.create(config -> new OperatorController(site.events, null, "").addTo(config.routes));
        Stream<Operation> ofTheDemo = operatorOperations().stream()
                .filter(it -> it.path().startsWith(OPERATED) && !it.path().contains("/versions/"))
                .map(it -> new Operation(
                        it.method(),
                        it.path().equals(OPERATED)
                                ? OPERATOR + "campaign"
                                : it.path().replace(OPERATED + "/", OPERATOR)));

        assertThat(routes.unsafe.internalRouter.allHttpHandlers())
                .map(route -> new Operation(route.endpoint.method.name().toLowerCase(Locale.ROOT), route.endpoint.path))
                .filteredOn(route -> !route.method().equals("before"))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(operatorOperations().stream(), ofTheDemo).toList());
    }

    @Test
    void everyOperatorReplyIsAsDescribedAndEveryDescribedStatusOccurs() {
        String body =
                "{'key':'k','uid':42,'spins':1,'guestId':'2','accountId':'b','kind':'END_ALL_CYCLES','reason':'r','endsAt':'2030-01-01T00:00:00Z'}";
        String demo = CampaignFile.toYaml(DemoCampaign.create()).replace("version: 1", "version: 2");
        check(site.operator.upload("versions?effectiveAt=2030-01-01T00:00:00Z", "demo.yaml", demo));
        site.events.publish(Recipes.stages().build());
        String next = CampaignFile.toYaml(Recipes.stages().version(2).build());
        site.play("crown", "gems");
        site.parkPayouts("down");
        for (String path : List.of("reviews", "versions")) {
            check(site.operator.upload(path + "?effectiveAt=2030-01-01T00:00:00Z", "stages.yaml", next));
            check(site.operator.upload(path, "stages.yaml", next));
            check(site.operator.upload(path, "demo.yaml", "id: a mistake"));
            check(site.operator.upload(
                    path, "new.yaml", CampaignFile.toYaml(Recipes.banner().build())));
            check(site.operator.upload(path, "demo.yaml", " ".repeat(Upload.MAX_BYTES)));
        }
        check(site.operator.upload("campaigns/demo/imports", "a.json", "{\"textId\": \"2\"}"));
        check(site.operator.upload("campaigns/demo/imports", "a.json", " ".repeat(Upload.MAX_BYTES)));
        check(site.operator.post("campaigns/demo/repairs", body.replace("'k'", "'repair'")));
        check(site.operator.post("text-ids/links", "{'guestId':'c','accountId':'2'}"));
        check(site.operator.get("text-ids"));
        operateEach(site.operator, "demo", "2", body);
        check(site.operator.get("campaigns/demo/grants?key=k"));
        check(site.operator.get("campaigns/demo/grants?key=unused"));
        operateEach(site.operator, "demo", "9", body);
        operateEach(site.operator, "demo", "x", "x");
        operateEach(site.operator, "demo", "2", " ".repeat(Input.MAX_BODY_BYTES + 1));
        operateEach(site.operator, "nothing", "2", body);
        site.engine.operator().erase(2);
        check(site.operator.get("campaigns/demo/players/2"));
        operateEach(site.operator.anonymous(), "demo", "2", body);
        site.beforeRequest = ctx -> {
            throw new UnavailableException("on purpose");
        };
        operateEach(site.operator, "demo", "2", body);

        assertEveryStatusSeen(operatorOperations());
    }

    /** The number stands for the version, the page size and, unless it is 2, the player. */
    private void operateEach(Client client, String campaignId, String number, String body) {
        for (Operation operation : operatorOperations()) {
            String path = operation
                            .path()
                            .replace("{id}", campaignId)
                            .replace("{version}", number)
                            .replace("{uid}", number.equals("2") ? "42" : number)
                    + "?version=" + number + "&limit=" + number + "&textId=" + number;
            check(operation.method().equals("get") ? client.get(path) : client.post(path, body));
        }
    }

    private void assertEveryStatusSeen(List<Operation> operations) {
        Function<Operation, List<String>> statuses = it -> responses(it).propertyNames().stream()
                .map(status -> it + " " + status)
                .toList();
        assertThat(seen)
                .containsExactlyInAnyOrderElementsOf(
                        operations.stream().map(statuses).flatMap(List::stream).toList());
    }

    private void checkEach(Client client, String body) {
        checkEach(client, "demo", body);
    }

    private void checkEach(Client client, String campaignId, String body) {
        for (Operation operation : operations()) {
            String path = operation
                    .path()
                    .replace("{id}", campaignId)
                    .replaceFirst("/(spins|quote|purchases)$", "$0?count=2");
            check(operation.method().equals("get") ? client.get(path) : client.post(path, body));
        }
    }

    private void check(Reply reply) {
        HttpRequest request = reply.response().request();
        Operation operation = new Operation(
                request.method().toLowerCase(Locale.ROOT),
                request.uri()
                        .getPath()
                        .replaceFirst("/campaigns/[^/]+", "/campaigns/{id}")
                        .replaceFirst("/players/[^/]+", "/players/{uid}")
                        .replaceFirst("/versions/[^/]+", "/versions/{version}"));
        String status = Integer.toString(reply.response().statusCode());
        assertThat(responses(operation).propertyNames())
                .as("statuses of %s", operation)
                .contains(status);
        String type = reply.response().headers().firstValue("Content-Type").orElseThrow();

        String response = responses(operation).get(status).get("$ref").asString();
        SchemaLocation schema = SchemaLocation.of(FILE + response + "/content/" + type.replace("/", "~1") + "/schema");
        JsonNode body = type.equals("application/yaml")
                ? new YAMLMapper().readTree(reply.response().body())
                : reply.json();
        assertThat(schemas.getSchema(schema).validate(body))
                .as("%s %s", operation, status)
                .isEmpty();
        seen.add(operation + " " + status);
    }

    private JsonNode responses(Operation operation) {
        return api.get("paths").get(operation.path()).get(operation.method()).get("responses");
    }

    private List<Operation> operations() {
        return operationsWhere(path -> !path.startsWith(OPERATOR));
    }

    private List<Operation> operatorOperations() {
        return operationsWhere(path -> path.startsWith(OPERATOR));
    }

    private List<Operation> operationsWhere(Predicate<String> wanted) {
        return api.get("paths").properties().stream()
                .filter(path -> wanted.test(path.getKey()))
                .flatMap(path -> path.getValue().propertyNames().stream()
                        .filter(key -> !key.equals("parameters"))
                        .map(method -> new Operation(method, path.getKey())))
                .toList();
    }
}
