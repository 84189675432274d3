package dev.luckyreward.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class StartupRaceTest {
    static Stream<Arguments> databases() {
        return Stream.of(Database.values())
                .flatMap(database -> Stream.of(Arguments.of(database, false), Arguments.of(database, true)));
    }

    @ParameterizedTest
    @MethodSource("databases")
    void twoNodesMigrateAndStartAtTheSameMoment(Database database, boolean hasHostTables) throws Exception {
        String name = "two nodes migrate " + (hasHostTables ? "beside host tables" : "an empty database");
        try (Scenario scenario = new Scenario(name, database)) {
            if (hasHostTables) {
                scenario.sql.useHandle(handle -> {
                    handle.execute("CREATE TABLE account (id INTEGER PRIMARY KEY)");
                    handle.execute("INSERT INTO account VALUES (7)");
                });
            }

            assertThat(scenario.startNodes()).as("the migrations overlap").isTrue();
            scenario.load(scenario.nodes);

            scenario.verify();
            if (hasHostTables) {
                assertThat(numbers(scenario, "SELECT id FROM account")).containsExactly(7);
            }
        }
    }

    private static List<Integer> numbers(Scenario scenario, String query) {
        return scenario.sql.withHandle(
                handle -> handle.createQuery(query).mapTo(int.class).list());
    }
}
