package stagcc.middle;

import static stagcc.middle.Transformation.ALWAYS_INLINE;
import static stagcc.middle.Transformation.BACKPROP;
import static stagcc.middle.Transformation.BITLOOPS;
import static stagcc.middle.Transformation.BSWAP;
import static stagcc.middle.Transformation.BYTE_MERGING;
import static stagcc.middle.Transformation.CCP;
import static stagcc.middle.Transformation.CDCE;
import static stagcc.middle.Transformation.CFG;
import static stagcc.middle.Transformation.CGRAPH;
import static stagcc.middle.Transformation.CH;
import static stagcc.middle.Transformation.CLEANUP_CFG;
import static stagcc.middle.Transformation.CP;
import static stagcc.middle.Transformation.CSELIM;
import static stagcc.middle.Transformation.CUNROLL;
import static stagcc.middle.Transformation.CUNROLLI;
import static stagcc.middle.Transformation.DCE;
import static stagcc.middle.Transformation.DIVISIONS;
import static stagcc.middle.Transformation.DSE;
import static stagcc.middle.Transformation.EARLY_PHIOPT;
import static stagcc.middle.Transformation.EXTENSIONS;
import static stagcc.middle.Transformation.FORWPROP;
import static stagcc.middle.Transformation.FRE;
import static stagcc.middle.Transformation.HOIST;
import static stagcc.middle.Transformation.ICF;
import static stagcc.middle.Transformation.IFCOMBINE;
import static stagcc.middle.Transformation.INCREMENTS;
import static stagcc.middle.Transformation.INLINE;
import static stagcc.middle.Transformation.ISRA;
import static stagcc.middle.Transformation.IVOPTS;
import static stagcc.middle.Transformation.LAST_VRP;
import static stagcc.middle.Transformation.LATE_SRA;
import static stagcc.middle.Transformation.LDIST;
import static stagcc.middle.Transformation.LIM;
import static stagcc.middle.Transformation.LOWER;
import static stagcc.middle.Transformation.MIRROR;
import static stagcc.middle.Transformation.MISMATCH;
import static stagcc.middle.Transformation.MODREF;
import static stagcc.middle.Transformation.OBJSZ;
import static stagcc.middle.Transformation.OPTIMIZED;
import static stagcc.middle.Transformation.OUTERVECT;
import static stagcc.middle.Transformation.PCOM;
import static stagcc.middle.Transformation.PHIOPT;
import static stagcc.middle.Transformation.PRE;
import static stagcc.middle.Transformation.REASSOC;
import static stagcc.middle.Transformation.REFERENCE;
import static stagcc.middle.Transformation.REMOVE_SYMBOLS;
import static stagcc.middle.Transformation.RETCOPY;
import static stagcc.middle.Transformation.RINLINE;
import static stagcc.middle.Transformation.SINK;
import static stagcc.middle.Transformation.SLOTS;
import static stagcc.middle.Transformation.SLP;
import static stagcc.middle.Transformation.SRA;
import static stagcc.middle.Transformation.SSA;
import static stagcc.middle.Transformation.STDARG;
import static stagcc.middle.Transformation.STORE_MERGING;
import static stagcc.middle.Transformation.STRCMP;
import static stagcc.middle.Transformation.SWITCHCONV;
import static stagcc.middle.Transformation.TAILC;
import static stagcc.middle.Transformation.TAILR;
import static stagcc.middle.Transformation.TAIL_MERGE;
import static stagcc.middle.Transformation.THREAD;
import static stagcc.middle.Transformation.THREADFULL;
import static stagcc.middle.Transformation.UNPACK;
import static stagcc.middle.Transformation.UNROLL;
import static stagcc.middle.Transformation.UNSWITCH;
import static stagcc.middle.Transformation.VECT;
import static stagcc.middle.Transformation.VERSIONING;
import static stagcc.middle.Transformation.VISIBILITY;
import static stagcc.middle.Transformation.VRP;
import static stagcc.settings.Level.O0;
import static stagcc.settings.Level.O1;
import static stagcc.settings.Level.O2;
import static stagcc.settings.Level.OG;
import static stagcc.settings.Level.OS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import stagcc.middle.analysis.Context;
import stagcc.settings.Level;

/**
 * The table of passes. Nothing else names their order. A row gives the lowest level at which its
 * {@link Transformation}s run, where the levels ascend as O0, Og, O1, Os, O2, O3. Those of O0
 * cannot be disabled.
 */
public final class Passes {
  /** The dumps {@code original} and {@code gimple} come before. */
  private static final int FIRST_NUMBER = 6;

  /** Every pass, in the order in which they run. */
  public static final List<Pass> ALL =
      numbered(
          List.of(
              from(O0, CFG, ALWAYS_INLINE),

              // Cheap passes that show the interprocedural ones what each function is really like.
              from(OG, VISIBILITY, SSA, CLEANUP_CFG, FORWPROP, DCE),
              from(O1, STDARG),
              from(OS, CP),
              from(O1, REFERENCE),

              // Up the call graph: each function before its callers, which then judge it by its
              // true size.
              from(OG, INLINE, CLEANUP_CFG),
              from(O1, SRA),
              from(OG, FRE),
              from(O1, SRA, CCP),
              from(OG, DCE, CLEANUP_CFG),
              from(OS, TAILR, SWITCHCONV),
              from(O2, MIRROR),
              from(O1, IFCOMBINE, THREAD, EARLY_PHIOPT, IFCOMBINE, VRP, CH),
              from(O2, CUNROLLI),
              from(O1, SRA, UNPACK, FRE, DSE, DCE, CLEANUP_CFG),
              from(OG, MODREF),
              from(O0, REMOVE_SYMBOLS),
              from(OS, CP, ISRA),

              // The functions that remain.
              from(OG, OBJSZ),
              from(O2, RINLINE, RETCOPY),
              from(O1, LATE_SRA, UNPACK, CH, LIM),
              from(OS, PRE),
              from(O2, STRCMP),
              from(OG, DCE, CLEANUP_CFG),
              from(O1, THREAD),
              from(O2, THREADFULL),
              from(O1, CSELIM, HOIST, PHIOPT, CLEANUP_CFG),
              from(OS, BSWAP),

              // Those that have loops.
              withLoops(O2, UNPACK, VRP),
              withLoops(O1, LIM),
              withLoops(O2, BYTE_MERGING, VERSIONING, UNSWITCH, BITLOOPS),
              withLoops(O1, DCE, CLEANUP_CFG, LDIST, OUTERVECT, VECT),
              withLoops(O2, MISMATCH, PCOM),
              withLoops(O1, CUNROLL, UNROLL, SRA, FRE, DCE, CLEANUP_CFG, IVOPTS, DCE),
              from(O2, REASSOC),
              withLoops(O2, BACKPROP),
              withLoops(O1, LIM),

              // Towards the back end.
              from(O2, DCE),
              from(O1, SLP),
              from(OS, STORE_MERGING),
              from(O1, CDCE),
              from(OS, LAST_VRP),
              from(O1, DIVISIONS),
              from(OG, FORWPROP),
              from(O1, DSE),
              from(OG, DCE),
              from(O1, SINK),
              from(OG, CLEANUP_CFG),
              from(OS, TAIL_MERGE),
              from(O1, INCREMENTS, EXTENSIONS),
              from(OS, TAILC),
              from(O1, SLOTS),
              from(O0, LOWER),
              from(OS, ICF),
              from(O0, OPTIMIZED, CGRAPH)));

  private Passes() {}

  private record Row(Level level, boolean needsLoops, List<Transformation> steps) {}

  /**
   * Spares a function without loops the passes that prepare for the loop passes, and clean up after
   * them.
   */
  private record OnlyWithLoops(Pass.OnFunction work) implements Pass.OnFunction {
    @Override
    public void run(Context context) {
      if (context.hadLoops()) {
        work.run(context);
      }
    }
  }

  /** The first pass that an option's {@code tree-fre} or {@code tree-fre2} means. */
  public static Optional<Pass> named(String option) {
    return ALL.stream().filter(pass -> pass.isNamed(option)).findFirst();
  }

  private static Row from(Level level, Transformation... steps) {
    return new Row(level, false, List.of(steps));
  }

  private static Row withLoops(Level level, Transformation... steps) {
    return new Row(level, true, List.of(steps));
  }

  private static List<Pass> numbered(List<Row> rows) {
    List<String> names = new ArrayList<>();
    for (Row row : rows) {
      for (Transformation step : row.steps) {
        names.add(step.passName);
      }
    }
    List<Pass> passes = new ArrayList<>();
    for (Row row : rows) {
      for (Transformation step : row.steps) {
        int instance =
            Collections.frequency(names, step.passName) == 1
                ? 0
                : Collections.frequency(names.subList(0, passes.size() + 1), step.passName);
        Pass.Work work =
            row.needsLoops ? new OnlyWithLoops((Pass.OnFunction) step.work) : step.work;
        passes.add(
            new Pass(
                step.passName,
                instance,
                FIRST_NUMBER + passes.size(),
                step.description,
                EnumSet.range(row.level, Level.O3),
                row.level == O0,
                work));
      }
    }
    return List.copyOf(passes);
  }
}
