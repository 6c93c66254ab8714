package stagcc;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Imports point one way, and only the driver joins the stages. */
final class LayeringTest {
  private static final List<String> GROUND = List.of("host", "source", "target", "settings");
  private static final List<String> REPRESENTATIONS = List.of("ir", "object");
  private static final List<String> STAGES =
      List.of("front", "middle", "back", "assembler", "linker");
  private static final List<String> TOP = List.of("views", "lab", "driver", "server", "api");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("stagcc");

  @Test
  void packagesFormNoCycle() {
    slices().matching("stagcc.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void eachLayerKnowsOnlyThoseBelow() {
    forbid(GROUND, Stream.of(REPRESENTATIONS, STAGES, TOP).flatMap(List::stream).toList());
    forbid(REPRESENTATIONS, Stream.concat(STAGES.stream(), TOP.stream()).toList());
    forbid(STAGES, TOP);
  }

  @Test
  void noStageKnowsAnother() {
    for (String stage : STAGES) {
      forbid(List.of(stage), STAGES.stream().filter(other -> !other.equals(stage)).toList());
    }
  }

  @Test
  void onlyMainTouchesTheProcess() {
    noClasses()
        .that()
        .haveSimpleNameNotEndingWith("Main")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(CLASSES);
  }

  private static void forbid(List<String> from, List<String> to) {
    noClasses()
        .that()
        .resideInAnyPackage(patterns(from))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(patterns(to))
        .allowEmptyShould(true)
        .check(CLASSES);
  }

  private static String[] patterns(List<String> packages) {
    return packages.stream().map(name -> "stagcc." + name + "..").toArray(String[]::new);
  }
}
