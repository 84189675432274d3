package dev.luckyreward;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.luckyreward.campaign.Forecast;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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
    /** From the lowest to the highest. The first four after the checks on text are values, and know no machinery. */
    private static final List<String> PACKAGES = List.of(
            ".internal",
            ".campaign",
            ".internal.settings",
            ".payout",
            "",
            ".books",
            ".internal.result",
            ".port",
            ".internal.batch",
            ".internal.rules",
            ".internal.forecast",
            ".internal.checks",
            ".internal.file",
            ".internal.memory",
            ".internal.engine",
            ".internal.delivery",
            ".internal.audit");

    /** The manual puts these beside the values, and they call the machinery. They close the only cycles. */
    private static final Set<String> ENTRY_POINTS = Set.of(
            "SpinEngine",
            "AsyncSpinEngine",
            "LuckyReward",
            "Operator",
            "TestWheel",
            "Campaign",
            "Draw",
            "Forecast",
            "CampaignFile",
            "SpinRepository",
            "SpinLock");

    private static final Set<String> FLOATING = Set.of("double", "float", "Double", "Float");

    @Test
    void butForReadingFilesCoreNeedsOnlyTheJdkSlf4jAndJSpecify() {
        classes()
                .that()
                .resideOutsideOfPackage("..internal.file")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.luckyreward..", "java..", "org.slf4j", "org.jspecify.annotations")
                .check(CORE);
    }

    @Test
    void coreKnowsNothingOfSqlOrTheNetworkAndReadsNoFilesButCampaigns() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "java.net..")
                .check(CORE);
        noClasses()
                .that()
                .resideOutsideOfPackage("..internal.file")
                .and()
                .doNotHaveSimpleName("CampaignFile")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.nio.file..")
                .check(CORE);
    }

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        List<String> upward = new ArrayList<>();
        for (JavaClass type : CORE) {
            if (!type.getName().equals("module-info") && !ENTRY_POINTS.contains(outermost(type))) {
                type.getDirectDependenciesFromSelf().stream()
                        .filter(use -> use.getTargetClass()
                                .getBaseComponentType()
                                .getPackageName()
                                .startsWith("dev.luckyreward"))
                        .filter(use -> level(use.getTargetClass()) > level(type)
                                || (ENTRY_POINTS.contains(outermost(use.getTargetClass()))
                                        && use.getTargetClass().getPackageName().equals("dev.luckyreward")
                                        && !use.getDescription().contains("class object")))
                        .forEach(use -> upward.add(use.getDescription()));
            }
        }

        assertThat(upward).isEmpty();
    }

    @Test
    void theRulesKnowNoThreadFutureOrStore() {
        noClasses()
                .that()
                .resideInAPackage("..internal.rules")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.util.concurrent..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java.lang.Thread.*|.*\\.port\\.(SpinRepository|SpinLock|\\w+Store|Call)|.*\\.(Batcher|Deadline)")
                .check(CORE);
    }

    @Test
    void noExportedSignatureShowsMachineryOrTakesRandomNumbers() {
        List<String> leaks = new ArrayList<>();
        for (JavaClass type : CORE) {
            if (!type.getPackageName().contains(".internal")
                    && type.getModifiers().contains(JavaModifier.PUBLIC)) {
                type.getCodeUnits().stream()
                        .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
                        .filter(unit -> unit.getAllInvolvedRawTypes().stream()
                                .anyMatch(used ->
                                        used.getName().matches(".*(\\.internal\\.|Random|LongUnaryOperator).*")))
                        .forEach(unit -> leaks.add(unit.getFullName()));
            }
        }

        assertThat(leaks).isEmpty();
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
                users.add(type.getName());
            }
            type.getCodeUnits().stream()
                    .filter(ArchitectureTest::usesFloatingPoint)
                    .forEach(unit -> users.add(type.getName() + "." + unit.getName()));
        }

        // A ramp's step is taken as the decimal that was typed, and is exact from there on. The methods of the rules
        // that are named serve forecasts and reports.
        assertThat(users)
                .contains(Forecast.class.getName() + ".longRunRate")
                .allMatch(
                        user -> user.matches(
                                ".*\\.(forecast|Forecast|SpinsNeeded|ExtraSpinCheck|SpinBound|Settings\\.(lambda|<clinit)|Fairness(Tally)?|VersionReview(er)?|LargeChanges|RetryPolicy|Tier\\.percent|Chance\\.asDouble|Pity(Settings)?\\.rampFrom)\\b.*"
                                        + "|.*\\.rules\\.\\w+\\.(lambda\\$)?(forEachApproximately|ratio|highestRate|longRunRates(OfBox)?)\\b.*"));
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

    private static int level(JavaClass type) {
        String name = type.getBaseComponentType().getPackageName().substring("dev.luckyreward".length());
        assertThat(PACKAGES).contains(name);
        return PACKAGES.indexOf(name);
    }

    private static String outermost(JavaClass type) {
        return type.getName().replaceAll(".*\\.|\\$.*", "");
    }
}
