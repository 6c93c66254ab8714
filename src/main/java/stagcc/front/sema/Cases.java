package stagcc.front.sema;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.EnumType;
import stagcc.ir.generic.Enumerator;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Type;
import stagcc.source.Warning;

/** The labels of one switch statement (C23 6.8.5.3). */
final class Cases {
  private static final int MOST_NAMED = 3;

  private final Reporter report;
  private final Type written;
  private final Type promoted;
  private final NavigableMap<BigInteger, Stmt.Case> byLowest = new TreeMap<>();
  private @Nullable Label otherwise;

  Cases(Reporter report, Type written, Type promoted) {
    this.report = report;
    this.written = written;
    this.promoted = promoted.unqualified();
  }

  List<Stmt.Case> inOrder() {
    return List.copyOf(byLowest.values());
  }

  @Nullable Label otherwise() {
    return otherwise;
  }

  void addDefault(Label label) {
    if (otherwise != null) {
      report.at(StatementMessage.DUPLICATE_DEFAULT, label.location());
      report.at(DeclarationMessage.PREVIOUS_DEFINITION, otherwise.location());
    }
    otherwise = label;
  }

  void add(Expr.IntegerConstant first, Expr.IntegerConstant last, Label label) {
    if (promoted.isError()) {
      return;
    }
    Expr.IntegerConstant low =
        Folder.wrap(promoted, first.exact(), first.origin(), first.location());
    Expr.IntegerConstant high = Folder.wrap(promoted, last.exact(), last.origin(), last.location());
    Stmt.Case earlier = overlapping(low.exact(), high.exact());
    if (low.exact().compareTo(high.exact()) > 0) {
      report.at(StatementMessage.EMPTY_CASE_RANGE, first.location());
    } else if (earlier != null) {
      report.at(
          StatementMessage.DUPLICATE_CASE,
          first.location(),
          low.exact().max(earlier.low().exact()),
          first);
      report.at(DeclarationMessage.PREVIOUS_DEFINITION, earlier.low().location());
    } else {
      if (first == last
          && written.plain() instanceof IntegerType narrow
          && !narrow.holds(low.exact())
          && !written.isBool()) {
        report.at(StatementMessage.CASE_OUT_OF_RANGE, first.location(), low.exact(), written);
      }
      byLowest.put(low.exact(), new Stmt.Case(low, high, label));
    }
  }

  private Stmt.@Nullable Case overlapping(BigInteger low, BigInteger high) {
    Map.Entry<BigInteger, Stmt.Case> below = byLowest.floorEntry(high);
    return below != null && below.getValue().high().exact().compareTo(low) >= 0
        ? below.getValue()
        : null;
  }

  void checkCoverage(Scopes scopes, int location) {
    if (otherwise == null) {
      report.at(StatementMessage.NO_DEFAULT, location);
    }
    if (written.plain() instanceof EnumType type && report.wants(Warning.SWITCH)) {
      Set<BigInteger> values =
          type.enumerators().stream().map(Enumerator::value).collect(Collectors.toSet());
      byLowest.forEach(
          (value, each) -> {
            if (!values.contains(value)) {
              report.at(StatementMessage.FOREIGN_CASE, each.low().location(), value, written);
            }
          });
    }
    if (written.plain() instanceof EnumType type
        && report.wants(otherwise == null ? Warning.SWITCH : Warning.SWITCH_ENUM)
        && !report.hasErrors()) {
      List<String> missing =
          type.enumerators().stream()
              .filter(
                  each ->
                      overlapping(each.value(), each.value()) == null
                          && !scopes.entity(each).mayBeUnused)
              .map(each -> "'" + each + "'")
              .toList();
      if (!missing.isEmpty()) {
        String names =
            String.join(", ", missing.subList(0, Math.min(MOST_NAMED, missing.size())))
                + (missing.size() > MOST_NAMED
                    ? " and " + (missing.size() - MOST_NAMED) + " more"
                    : "");
        report.at(
            otherwise == null
                ? StatementMessage.UNHANDLED_ENUMERATOR
                : StatementMessage.UNLISTED_ENUMERATOR,
            location,
            names);
      }
    }
  }
}
