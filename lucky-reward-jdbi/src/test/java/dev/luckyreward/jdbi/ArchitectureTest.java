package dev.luckyreward.jdbi;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "dev.luckyreward.jdbi";
    private static final JavaClasses ADAPTER = ArchConfiguration.withThreadLocalScope(configuration -> {
        // The rules need only the names of other jars' classes, and reading those takes seconds.
        configuration.setResolveMissingDependenciesFromClassPath(false);
        return new ClassFileImporter()
                .importUrl(JdbiSpinRepository.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation());
    });

    @Test
    void thePackageThatHostsImportHoldsItsTwoTypesAndNothingElse() {
        assertThat(ADAPTER)
                .filteredOn(type -> type.getPackageName().equals(ROOT))
                .extracting(JavaClass::getSimpleName)
                .isSubsetOf("JdbiSpinRepository", "LuckyRewardSchema", "package-info")
                .contains("JdbiSpinRepository", "LuckyRewardSchema");
    }

    @Test
    void eachPackageUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("root")
                .definedBy(ROOT)
                .layer("shards")
                .definedBy(ROOT + ".internal.shards")
                .layer("repository")
                .definedBy(ROOT + ".internal.repository")
                .layer("commit")
                .definedBy(ROOT + ".internal.commit")
                .layer("store")
                .definedBy(ROOT + ".internal.store")
                .layer("schema")
                .definedBy(ROOT + ".internal.schema")
                .layer("session")
                .definedBy(ROOT + ".internal.session")
                .layer("dialect")
                .definedBy(ROOT + ".internal.dialect")
                .layer("table")
                .definedBy(ROOT + ".internal.table")
                .whereLayer("shards")
                .mayOnlyBeAccessedByLayers("root")
                .whereLayer("repository")
                .mayOnlyAccessLayers("commit", "store", "schema", "session")
                .whereLayer("commit")
                .mayOnlyAccessLayers("session", "dialect", "table")
                .whereLayer("store")
                .mayOnlyAccessLayers("session", "dialect", "table")
                .whereLayer("schema")
                .mayOnlyAccessLayers("session", "dialect")
                .whereLayer("session")
                .mayOnlyAccessLayers("dialect", "table")
                .whereLayer("dialect")
                .mayOnlyAccessLayers("table")
                .whereLayer("table")
                .mayNotAccessAnyLayer()
                .check(ADAPTER);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.luckyreward.(**)").should().beFreeOfCycles().check(ADAPTER);
    }

    @Test
    void shardingSphereIsNoDependency() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.shardingsphere..")
                .check(ADAPTER);
    }

    @Test
    void theAdapterKnowsNoInternalsOfCoreButItsQueue() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("dev\\.luckyreward\\.internal\\.(?!batch\\.).*")
                .check(ADAPTER);
    }

    /** The SQLite dialect mends a connection's state with one statement, where Jdbi's rollback has failed. Start-up makes a statement that it never runs, to try
     * a fetch size, and a migration sets a mode on Flyway's connection. */
    @Test
    void onlyTheBulkRunnerBindsAndRunsQueriesWithPlainJdbc() {
        assertThat(callersOf("java\\.sql\\.PreparedStatement\\.set.*")).containsOnly("BulkRunner");
        assertThat(callersOf("java\\.sql\\.(Connection\\.(prepare|createStatement)|\\w*Statement\\.execute).*"))
                .containsOnly("SqliteDialect", "BulkRunner", "Dialects", "SafeUpdatesOff");
    }

    private static List<String> callersOf(String methods) {
        return ADAPTER.stream()
                .flatMap(type -> type.getMethodCallsFromSelf().stream())
                .filter(call -> call.getTarget().getFullName().matches(methods))
                .map(JavaMethodCall::getOriginOwner)
                .map(JavaClass::getSimpleName)
                .toList();
    }
}
