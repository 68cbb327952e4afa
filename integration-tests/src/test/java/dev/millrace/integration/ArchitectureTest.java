package dev.millrace.integration;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the modules to the table in docs/architecture.md. */
class ArchitectureTest {
  /** Each module's package, from the top of the table down. */
  private static final List<String> MODULES =
      List.of(
          "cli",
          "api",
          "server",
          "runtime",
          "cases",
          "connectors",
          "engine",
          "state",
          "planner",
          "parser",
          "model");

  private static final Pattern TEST_CLASSES = Pattern.compile(".*/test(-classes)?/dev/millrace/.*");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.matches(TEST_CLASSES))
          .withImportOption(location -> !location.contains("/dev/millrace/benchmarks/"))
          .importPackages("dev.millrace");

  @Test
  void everyClassIsInAModuleOfTheTable() {
    assertThat(
            PRODUCT.stream()
                .map(JavaClass::getPackageName)
                .map(name -> name.split("\\.", -1)[2])
                .distinct())
        .containsExactlyInAnyOrderElementsOf(MODULES);
  }

  @Test
  void importsGoDownTheTable() {
    for (int row = 1; row < MODULES.size(); row++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(MODULES.subList(row, row + 1)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(MODULES.subList(0, row)))
          .check(PRODUCT);
    }
  }

  @Test
  void importsBetweenPackagesGoOneWay() {
    slices().matching("dev.millrace.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyTheServerTheRuntimeTheRocksStoreAndAdaptersKnowKafka() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            packages(List.of("server", "runtime", "state.store", "connectors.adapter")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.kafka..", "kafka..")
        .check(PRODUCT);
  }

  @Test
  void aClientThatOnlyConnectsNeedsNoEngine() {
    noClasses()
        .that()
        .resideInAPackage("dev.millrace.api..")
        .and()
        .haveNameNotMatching(".*[.]Local\\w+([$].*)?")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            packages(MODULES.subList(MODULES.indexOf("server"), MODULES.indexOf("model"))))
        .check(PRODUCT);
  }

  private static String[] packages(List<String> modules) {
    return modules.stream().map(module -> "dev.millrace." + module + "..").toArray(String[]::new);
  }
}
