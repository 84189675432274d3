package dev.luckyreward;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.time.Clock;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CORE = ArchConfiguration.withThreadLocalScope(configuration -> {
        // The rules need only the names of the JDK's classes, and reading those takes seconds.
        configuration.setResolveMissingDependenciesFromClassPath(false);
        return new ClassFileImporter()
                .importUrl(
                        SpinEngine.class.getProtectionDomain().getCodeSource().getLocation());
    });
    private static final Set<String> FLOATING = Set.of("double", "float", "Double", "Float");

    @Test
    void coreNeedsOnlyTheJdkSlf4jAndJSpecify() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.luckyreward..", "java..", "org.slf4j", "org.jspecify.annotations")
                .check(CORE);
    }

    @Test
    void coreKnowsNothingOfSqlFilesOrTheNetwork() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "java.net..", "java.nio.file..")
                .check(CORE);
    }

    @Test
    void aCampaignKnowsNothingOfEnginesOrStores() {
        noClasses()
                .that()
                .resideInAPackage("..campaign")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.luckyreward", "..books", "..payout", "..port")
                .check(CORE);
    }

    @Test
    void nothingAsksForTheDefaultZoneOrLocale() {
        noClasses()
                .should()
                .callMethod(ZoneId.class, "systemDefault")
                .orShould()
                .callMethod(Clock.class, "systemDefaultZone")
                .orShould()
                .callMethod(Locale.class, "getDefault")
                .orShould()
                .callMethod(String.class, "toLowerCase")
                .orShould()
                .callMethod(String.class, "toUpperCase")
                .orShould()
                .callMethod(String.class, "format", String.class, Object[].class)
                .check(CORE);
    }

    /** It sees fields, signatures and calls, and not arithmetic on local variables. */
    @Test
    void floatingPointServesOnlyForecastsAndPausesAndNeverADrawOrAnAmount() {
        Set<String> users = new HashSet<>();
        for (JavaClass type : CORE) {
            if (type.getFields().stream().map(JavaField::getRawType).anyMatch(ArchitectureTest::floats)) {
                users.add(type.getSimpleName());
            }
            type.getCodeUnits().stream()
                    .filter(ArchitectureTest::usesFloatingPoint)
                    .forEach(unit -> users.add(type.getSimpleName() + "." + unit.getName()));
        }

        assertThat(users)
                .contains("Forecast.longRunRate")
                .allMatch(user -> user.matches("(Forecast|LongRun|SpinsToTarget|Disclosure|RetryPolicy)\\b.*"
                        + "|CampaignChecks(\\.extraSpins)?|Chance\\.asDouble|PrizeTable\\.pitiedChance"));
    }

    private static boolean usesFloatingPoint(JavaCodeUnit unit) {
        return floats(unit.getRawReturnType())
                || unit.getRawParameterTypes().stream().anyMatch(ArchitectureTest::floats)
                || unit.getCallsFromSelf().stream()
                        .anyMatch(call -> floats(call.getTarget().getRawReturnType())
                                || call.getTarget().getRawParameterTypes().stream()
                                        .anyMatch(ArchitectureTest::floats));
    }

    private static boolean floats(JavaClass type) {
        return FLOATING.contains(type.getSimpleName().replace("[]", ""));
    }
}
