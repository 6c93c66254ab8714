package stagcc.middle;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import stagcc.middle.analysis.Context;
import stagcc.middle.ipa.AlwaysInline;
import stagcc.middle.ipa.Arguments;
import stagcc.middle.ipa.IdenticalFunctions;
import stagcc.middle.ipa.Inliner;
import stagcc.middle.ipa.StaticVariables;
import stagcc.middle.ipa.Summaries;
import stagcc.middle.ipa.UnusedSymbols;
import stagcc.middle.loop.Increments;
import stagcc.middle.loop.InductionVariables;
import stagcc.middle.loop.InvariantMotion;
import stagcc.middle.loop.LoopForm;
import stagcc.middle.loop.LoopRemoval;
import stagcc.middle.loop.Peeling;
import stagcc.middle.loop.PredictiveCommoning;
import stagcc.middle.loop.Reassociation;
import stagcc.middle.loop.Unrolling;
import stagcc.middle.loop.Unswitching;
import stagcc.middle.lower.Divisions;
import stagcc.middle.lower.Extensions;
import stagcc.middle.lower.Lowering;
import stagcc.middle.lower.Queries;
import stagcc.middle.lower.SquareRoots;
import stagcc.middle.memory.AggregateSplitting;
import stagcc.middle.memory.ByteOrderIdioms;
import stagcc.middle.memory.DeadStores;
import stagcc.middle.memory.Promotion;
import stagcc.middle.memory.ReturnedCopies;
import stagcc.middle.memory.SlotSharing;
import stagcc.middle.memory.StoreMerging;
import stagcc.middle.memory.Unpacking;
import stagcc.middle.memory.VariableArguments;
import stagcc.middle.scalar.CfgCleanup;
import stagcc.middle.scalar.CommonStores;
import stagcc.middle.scalar.ConditionMerging;
import stagcc.middle.scalar.ConstantPropagation;
import stagcc.middle.scalar.DeadCode;
import stagcc.middle.scalar.IfConversion;
import stagcc.middle.scalar.JumpThreading;
import stagcc.middle.scalar.Sinking;
import stagcc.middle.scalar.StateMachines;
import stagcc.middle.scalar.SwitchConversion;
import stagcc.middle.scalar.TailCalls;
import stagcc.middle.scalar.TailMerging;
import stagcc.middle.scalar.ValueNumbering;
import stagcc.middle.scalar.ValueRanges;
import stagcc.middle.vector.LoopVectorizer;
import stagcc.middle.vector.StraightLineVectorizer;
import stagcc.settings.Level;

/** The table of passes. Nothing else names their order. */
public final class Passes {
  /** The dumps {@code original} and {@code gimple} come before. */
  private static final int FIRST_NUMBER = 6;

  private static final Set<Level> ALWAYS = EnumSet.allOf(Level.class);
  private static final Set<Level> FROM_OG = EnumSet.range(Level.OG, Level.O3);

  private static final Set<Level> FROM_O1 = EnumSet.range(Level.O1, Level.O3);
  private static final Set<Level> FROM_OS = EnumSet.range(Level.OS, Level.O3);
  private static final Set<Level> FROM_O2 = EnumSet.range(Level.O2, Level.O3);

  private static final String REMOVE_SYMBOLS =
      "Removes the functions and the data that nothing uses.";
  private static final String CP =
      "Puts in the arguments that are the same constant in every call.";
  private static final String PHIOPT =
      "Replaces short branches with selections, minima and maxima.";
  private static final String CH =
      "Copies the test of a loop in front of it, so that the loop tests at its bottom.";
  private static final String CUNROLL =
      "Replaces a loop that runs a few times with that many copies of its body.";
  private static final String SRA = "Splits structs and small arrays into scalar variables.";
  private static final String VRP =
      "Works out the range of each integer, and drops the tests and masks that it makes idle.";

  /** Every pass, in the order in which they run. */
  public static final List<Pass> ALL = new Passes().fill();

  private final List<Pass> rows = new ArrayList<>();
  private boolean inLoops;

  private Passes() {}

  private List<Pass> fill() {
    required("cfg", CfgCleanup::first, "Removes the blocks that can never run.");
    requiredOnUnit(
        "always_inline", AlwaysInline::run, "Inlines the functions that are marked always_inline.");
    onUnit("visibility", FROM_OG, UnusedSymbols::run, REMOVE_SYMBOLS);
    early();
    bottomUp();
    late();
    required("lower", Lowering::run, "Expands the operations that the CPU lacks.");
    onUnit(
        "icf",
        FROM_OS,
        IdenticalFunctions::run,
        "Keeps one of several static functions that have the same body.");
    required("optimized", Lowering::finish, "Sorts and numbers the blocks for the back end.");

    requiredOnUnit("cgraph", UnusedSymbols::last, "Settles which symbols the object file has.");
    return numbered();
  }

  /** The first pass that an option's {@code tree-fre} or {@code tree-fre2} means. */
  public static Optional<Pass> named(String option) {
    return ALL.stream().filter(pass -> pass.isNamed(option)).findFirst();
  }

  /** Cheap passes that show the interprocedural ones what each function is really like. */
  private void early() {
    add(
        "ssa",
        FROM_OG,
        Promotion::run,
        "Turns variables whose address is never taken into SSA values.");
    cleanup(FROM_OG);
    forwprop(FROM_OG);
    dce(FROM_OG);
    add(
        "stdarg",
        FROM_O1,
        VariableArguments::run,
        "Finds variadic functions that need not save their vector registers.");
    onUnit("cp", FROM_OS, Arguments::propagate, CP);
    onUnit(
        "reference",
        FROM_O1,
        StaticVariables::run,
        "Finds the static variables that no pointer reaches, and those never written.");
  }

  /** Each function is optimized before its callers, which then judge it by its true size. */
  private void bottomUp() {
    rows.add(
        new Pass(
            "inline",
            0,
            0,
            "Replaces calls with the bodies of their callees, where that pays.",
            FROM_OG,
            false,
            new Pass.BottomUp(Inliner::run)));
    cleanup(FROM_OG);
    sra();
    fre(FROM_OG);
    sra();
    add(
        "ccp",
        FROM_O1,
        ConstantPropagation::run,
        "Propagates constants, assuming that a branch is not taken until shown otherwise.");
    dce(FROM_OG);
    cleanup(FROM_OG);
    add("tailr", FROM_OS, TailCalls::removeRecursion, "Turns tail recursion into a loop.");
    add(
        "switchconv",
        FROM_OS,
        SwitchConversion::run,
        "Replaces a switch that only chooses constants with a table.");
    thread();
    add("phiopt", FROM_O1, IfConversion::early, PHIOPT);
    add(
        "ifcombine",
        FROM_O1,
        ConditionMerging::run,
        "Joins tests in a row into one range check, mask or switch.");
    add("ch", FROM_O1, LoopForm::rotate, CH);
    add("vrp", FROM_O1, ValueRanges::run, VRP);
    add("cunrolli", FROM_O2, Peeling::early, CUNROLL);
    sra();
    unpack();
    fre(FROM_O1);
    dse();
    dce(FROM_O1);
    cleanup(FROM_O1);
    add(
        "modref",
        FROM_OG,
        Summaries::run,
        "Records the function's size, and what memory it reads and writes, for its callers.");
    requiredOnUnit("remove_symbols", UnusedSymbols::afterInlining, REMOVE_SYMBOLS);
    onUnit("cp", FROM_OS, Arguments::propagate, CP);
    onUnit(
        "isra",
        FROM_OS,
        Arguments::dropUnused,
        "Stops passing the arguments that a static function does not use.");
  }

  private void late() {
    add(
        "objsz",
        FROM_OG,
        Queries::run,
        "Answers __builtin_constant_p and __builtin_object_size for good.");
    add(
        "rinline",
        FROM_O2,
        Inliner::unfoldRecursion,
        "Inlines a small recursive function into itself.");
    add(
        "retcopy",
        FROM_O2,
        ReturnedCopies::run,
        "Copies a struct that was just returned in the pieces in which it was written.");
    add("sra", FROM_O1, AggregateSplitting::withArguments, SRA);
    unpack();
    add("ch", FROM_O1, LoopForm::rotate, CH);
    lim();
    add(
        "pre",
        FROM_OS,
        ValueNumbering::partial,
        "Removes computations and loads that are redundant on some paths.");
    dce(FROM_OG);
    cleanup(FROM_OG);
    thread();
    add(
        "threadfull",
        FROM_O2,
        StateMachines::run,
        "Lets each state of a switch in a loop jump straight to the next.");
    add(
        "cselim",
        FROM_O1,
        CommonStores::run,
        "Stores once after a join, where both paths stored to the same place.");
    add("phiopt", FROM_O1, IfConversion::run, PHIOPT);
    cleanup(FROM_O1);
    add(
        "bswap",
        FROM_OS,
        ByteOrderIdioms::run,
        "Turns bytes that are put together one by one into a load or a byte swap.");
    inLoops = true;
    loops();

    inLoops = false;
    dce(FROM_O2);
    add(
        "slp",
        FROM_O1,
        StraightLineVectorizer::run,
        "Computes adjacent stores together, in a vector register.");
    add(
        "store-merging",
        FROM_OS,
        StoreMerging::run,
        "Joins adjacent narrow stores into a wide one.");
    add(
        "cdce",
        FROM_O1,
        SquareRoots::run,
        "Uses the square root instruction, and calls sqrt only to set errno.");
    add("vrp", FROM_OS, ValueRanges::last, VRP);
    add("divisions", FROM_O1, Divisions::run, "Divides by constants with multiplications.");
    forwprop(FROM_OG);
    dse();
    dce(FROM_OG);
    add("sink", FROM_O1, Sinking::run, "Moves computations down to the paths that need them.");

    cleanup(FROM_OG);
    add("tail-merge", FROM_OS, TailMerging::run, "Keeps one of several blocks that do the same.");
    add(
        "increments",
        FROM_O1,
        Increments::run,
        "Places increments so that a variable's old and new values can share a register.");
    add(
        "extensions",
        FROM_O1,
        Extensions::run,
        "Folds extensions into loads and into one another.");
    add("tailc", FROM_OS, TailCalls::mark, "Marks the calls that can be jumps.");
    add(
        "slots",
        FROM_O1,
        SlotSharing::run,
        "Lets variables that are never alive together share stack space.");
  }

  private void loops() {
    add("vrp", FROM_O2, ValueRanges::run, VRP);
    lim();
    add(
        "unswitch",
        FROM_O2,
        Unswitching::run,
        "Moves a test that never changes out of its loop, which it doubles.");
    dce(FROM_OS);
    cleanup(FROM_OS);
    add(
        "ldist",
        FROM_O1,
        LoopRemoval::run,
        "Replaces loops that fill, copy or only count with direct computations.");
    add(
        "vect",
        FROM_O1,
        LoopVectorizer::run,
        "Runs several iterations of a loop at once, in vector registers.");
    add(
        "pcom",
        FROM_O2,
        PredictiveCommoning::run,
        "Passes in a register what one iteration stores and the next loads.");
    add("cunroll", FROM_O1, Peeling::run, CUNROLL);
    add(
        "unroll",
        FROM_O1,
        Unrolling::run,
        "Repeats the body of a small loop, so that its test runs less often.");
    sra();
    fre(FROM_O1);
    dce(FROM_O1);
    cleanup(FROM_O1);
    add(
        "ivopts",
        FROM_O1,
        InductionVariables::run,
        "Chooses the counters and pointers with which a loop walks its arrays.");
    dce(FROM_O1);
    add(
        "reassoc",
        FROM_O2,
        Reassociation::run,
        "Regroups sums in loops, so that iterations wait less for one another.");
    lim();
  }

  private void lim() {
    add(
        "lim",
        FROM_O1,
        InvariantMotion::run,
        "Moves what does not change out of loops, and keeps memory in registers across them.");
  }

  private void cleanup(Set<Level> levels) {
    add(
        "cleanup_cfg",
        levels,
        CfgCleanup::run,
        "Removes empty blocks, and joins blocks that always run together.");
  }

  private void dce(Set<Level> levels) {
    add("dce", levels, DeadCode::run, "Removes statements whose results are never used.");
  }

  private void dse() {
    add("dse", FROM_O1, DeadStores::run, "Removes stores that nothing reads.");
  }

  private void forwprop(Set<Level> levels) {
    add(
        "forwprop",
        levels,
        ValueNumbering::scalars,
        "Folds constants, applies algebraic identities, and reuses equal expressions.");
  }

  private void fre(Set<Level> levels) {
    add(
        "fre",
        levels,
        ValueNumbering::full,
        "Removes computations and loads whose values are already known.");
  }

  private void sra() {
    add("sra", FROM_O1, AggregateSplitting::run, SRA);
  }

  private void unpack() {
    add(
        "unpack",
        FROM_O1,
        Unpacking::run,
        "Separates fields that travel packed in one register, and keeps floats in their own.");
  }

  private void thread() {
    add(
        "thread",
        FROM_O1,
        JumpThreading::run,
        "Skips a test on the paths where its outcome is known.");
  }

  private void onUnit(String name, Set<Level> levels, Pass.OnUnit work, String description) {
    rows.add(new Pass(name, 0, 0, description, levels, false, work));
  }

  private void add(String name, Set<Level> levels, Pass.OnFunction work, String description) {
    rows.add(
        new Pass(name, 0, 0, description, levels, false, inLoops ? new OnlyWithLoops(work) : work));
  }

  /** Spares a function that has no loops the passes that clean up after the loop passes. */
  private record OnlyWithLoops(Pass.OnFunction work) implements Pass.OnFunction {
    @Override
    public void run(Context context) {
      if (context.hadLoops()) {
        work.run(context);
      }
    }
  }

  private void required(String name, Pass.OnFunction work, String description) {
    rows.add(new Pass(name, 0, 0, description, ALWAYS, true, work));
  }

  private void requiredOnUnit(String name, Pass.OnUnit work, String description) {
    rows.add(new Pass(name, 0, 0, description, ALWAYS, true, work));
  }

  private List<Pass> numbered() {
    Map<String, Integer> totals = new HashMap<>();
    rows.forEach(row -> totals.merge(row.name(), 1, Integer::sum));
    Map<String, Integer> seen = new HashMap<>();
    List<Pass> passes = new ArrayList<>();
    for (Pass row : rows) {
      int instance =
          totals.getOrDefault(row.name(), 1) == 1 ? 0 : seen.merge(row.name(), 1, Integer::sum);
      passes.add(
          new Pass(
              row.name(),
              instance,
              FIRST_NUMBER + passes.size(),
              row.description(),
              row.levels(),
              row.required(),
              row.work()));
    }
    return List.copyOf(passes);
  }
}
