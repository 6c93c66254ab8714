package stagcc.middle;

import java.util.Locale;
import stagcc.middle.ipa.AlwaysInline;
import stagcc.middle.ipa.Arguments;
import stagcc.middle.ipa.IdenticalFunctions;
import stagcc.middle.ipa.Inliner;
import stagcc.middle.ipa.StaticVariables;
import stagcc.middle.ipa.Summaries;
import stagcc.middle.ipa.UnusedSymbols;
import stagcc.middle.loop.BitLoops;
import stagcc.middle.loop.Increments;
import stagcc.middle.loop.InductionVariables;
import stagcc.middle.loop.InvariantMotion;
import stagcc.middle.loop.LoopForm;
import stagcc.middle.loop.LoopRemoval;
import stagcc.middle.loop.Mismatches;
import stagcc.middle.loop.Peeling;
import stagcc.middle.loop.PredictiveCommoning;
import stagcc.middle.loop.Reassociation;
import stagcc.middle.loop.Unrolling;
import stagcc.middle.loop.Unswitching;
import stagcc.middle.loop.Versioning;
import stagcc.middle.lower.Divisions;
import stagcc.middle.lower.Extensions;
import stagcc.middle.lower.FastPaths;
import stagcc.middle.lower.Lowering;
import stagcc.middle.lower.Queries;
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
import stagcc.middle.scalar.DemandedBits;
import stagcc.middle.scalar.Hoisting;
import stagcc.middle.scalar.IfConversion;
import stagcc.middle.scalar.JumpThreading;
import stagcc.middle.scalar.MirroredArms;
import stagcc.middle.scalar.Sinking;
import stagcc.middle.scalar.StateMachines;
import stagcc.middle.scalar.SwitchConversion;
import stagcc.middle.scalar.TailCalls;
import stagcc.middle.scalar.TailMerging;
import stagcc.middle.scalar.ValueNumbering;
import stagcc.middle.scalar.ValueRanges;
import stagcc.middle.vector.LoopVectorizer;
import stagcc.middle.vector.OuterLoopVectorizer;
import stagcc.middle.vector.StraightLineVectorizer;

/**
 * Everything that a pass can do, each with a sentence that says what. {@link Passes} gives the
 * order.
 */
enum Transformation {
  // The graph.
  CFG(CfgCleanup::first, "Removes the blocks that can never run."),
  CLEANUP_CFG(CfgCleanup::run, "Removes empty blocks, and joins blocks that always run together."),
  THREAD(JumpThreading::run, "Skips a test on the paths where its outcome is known."),
  THREADFULL(
      StateMachines::run, "Lets each state of a switch in a loop jump straight to the next."),
  IFCOMBINE(ConditionMerging::run, "Joins tests in a row into one range check, mask or switch."),
  PHIOPT(IfConversion::run, "Replaces short branches with selections, minima and maxima."),
  EARLY_PHIOPT(PHIOPT, IfConversion::early),
  SWITCHCONV(SwitchConversion::run, "Replaces a switch that only chooses constants with a table."),
  TAIL_MERGE("tail-merge", TailMerging::run, "Keeps one of several blocks that do the same."),
  TAILR(TailCalls::removeRecursion, "Turns tail recursion into a loop."),
  TAILC(TailCalls::mark, "Marks the calls that can be jumps."),

  // Values.
  FORWPROP(
      ValueNumbering::scalars,
      "Folds constants, applies algebraic identities, and reuses equal expressions."),
  FRE(ValueNumbering::full, "Removes computations and loads whose values are already known."),
  PRE(ValueNumbering::partial, "Removes computations and loads that are redundant on some paths."),
  CCP(
      ConstantPropagation::run,
      "Propagates constants, assuming that a branch is not taken until shown otherwise."),
  VRP(
      ValueRanges::run,
      "Works out the range of each integer, and drops the tests and masks that it makes idle."),
  LAST_VRP(VRP, ValueRanges::last),
  DCE(DeadCode::run, "Removes statements whose results are never used."),
  HOIST(Hoisting::run, "Computes before a branch what both of its sides begin with."),
  MIRROR(MirroredArms::run, "Joins two arms that do the same to different members of a struct."),
  BACKPROP(DemandedBits::run, "Drops masks and extensions of bits that nothing reads."),
  SINK(Sinking::run, "Moves computations down to the paths that need them."),

  // Memory.
  SSA(Promotion::run, "Turns variables whose address is never taken into SSA values."),
  SRA(AggregateSplitting::run, "Splits structs and small arrays into scalar variables."),
  LATE_SRA(SRA, AggregateSplitting::withArguments),
  UNPACK(
      Unpacking::run,
      "Separates fields that travel packed in one register, and keeps floats in their own."),
  RETCOPY(
      ReturnedCopies::run,
      "Copies a struct that was just returned in the pieces in which it was written."),
  DSE(DeadStores::run, "Removes stores that nothing reads."),
  CSELIM(CommonStores::run, "Stores once after a join, where both paths stored to the same place."),
  BSWAP(
      ByteOrderIdioms::run,
      "Turns bytes that are put together one by one into a load or a byte swap."),
  STORE_MERGING(
      "store-merging", StoreMerging::run, "Joins adjacent narrow stores into a wide one."),
  BYTE_MERGING(STORE_MERGING, StoreMerging::bytes),
  STDARG(
      VariableArguments::run,
      "Finds variadic functions that need not save their vector registers."),
  SLOTS(SlotSharing::run, "Lets variables that are never alive together share stack space."),

  // Loops and vectors.
  CH(
      LoopForm::rotate,
      "Copies the test of a loop in front of it, so that the loop tests at its bottom."),
  LIM(
      InvariantMotion::run,
      "Moves what does not change out of loops, and keeps memory in registers across them."),
  UNSWITCH(Unswitching::run, "Moves a test that never changes out of its loop, which it doubles."),
  VERSIONING(
      Versioning::run,
      "Makes a faster copy of a loop, for when its stores leave alone what it reloads."),
  LDIST(LoopRemoval::run, "Replaces loops that fill, copy or only count with direct computations."),
  BITLOOPS(BitLoops::run, "Counts bits at once, where a loop takes them one by one."),
  MISMATCH(Mismatches::run, "Finds where two runs of bytes first differ a word at a time."),
  VECT(LoopVectorizer::run, "Runs several iterations of a loop at once, in vector registers."),
  OUTERVECT(
      OuterLoopVectorizer::run, "Computes several sums of floats side by side, one in each lane."),
  SLP(StraightLineVectorizer::run, "Computes adjacent stores together, in a vector register."),
  PCOM(
      PredictiveCommoning::run,
      "Passes in a register what one iteration stores and the next loads."),
  CUNROLLI(
      Peeling::early,
      "Unrolls the shortest loops early, so that the arrays they index can be split."),
  CUNROLL(Peeling::run, "Replaces a loop that runs a few times with that many copies of its body."),
  UNROLL(Unrolling::run, "Repeats the body of a small loop, so that its test runs less often."),
  IVOPTS(
      InductionVariables::run,
      "Chooses the counters and pointers with which a loop walks its arrays."),
  REASSOC(
      Reassociation::run,
      "Regroups sums in loops and in long blocks, so that their terms wait less for one another."),
  INCREMENTS(
      Increments::run,
      "Places increments so that a variable's old and new values can share a register."),

  // Across functions.
  ALWAYS_INLINE(onUnit(AlwaysInline::run), "Inlines the functions that are marked always_inline."),
  INLINE(
      new Pass.BottomUp(Inliner::run),
      "Replaces calls with the bodies of their callees, where that pays."),
  RINLINE(Inliner::unfoldRecursion, "Inlines a small recursive function into itself."),
  MODREF(
      Summaries::run,
      "Records the function's size, and what memory it reads and writes, for its callers."),
  CP(
      onUnit(Arguments::propagate),
      "Puts in the arguments that are the same constant in every call."),
  ISRA(
      onUnit(Arguments::dropUnused),
      "Stops passing the arguments that a static function does not use."),
  REFERENCE(
      onUnit(StaticVariables::run),
      "Finds the static variables that no pointer reaches, and those never written."),
  ICF(
      onUnit(IdenticalFunctions::run),
      "Keeps one of several static functions that have the same body."),
  VISIBILITY(onUnit(UnusedSymbols::run), "Removes the functions and the data that nothing uses."),
  REMOVE_SYMBOLS(
      onUnit(UnusedSymbols::afterInlining), "Removes the functions that inlining has left unused."),
  CGRAPH(onUnit(UnusedSymbols::last), "Settles which symbols the object file has."),

  // Towards the back end.
  OBJSZ(Queries::run, "Answers __builtin_constant_p and __builtin_object_size for good."),
  CDCE(
      FastPaths::mathematics,
      "Computes roots and squares in line, and calls the library only to set errno."),
  STRCMP(
      FastPaths::strings,
      "Compares the first character of a constant string before calling the library."),
  DIVISIONS(Divisions::run, "Divides by constants with multiplications."),
  EXTENSIONS(Extensions::run, "Folds extensions into loads and into one another."),
  LOWER(Lowering::run, "Expands the operations that the CPU lacks."),
  OPTIMIZED(Lowering::finish, "Sorts and numbers the blocks for the back end.");

  final String passName;
  final String description;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a reference to a static method.
  final Pass.Work work;

  Transformation(Pass.OnFunction work, String description) {
    this((Pass.Work) work, description);
  }

  Transformation(Pass.Work work, String description) {
    this.passName = name().toLowerCase(Locale.ROOT);
    this.work = work;
    this.description = description;
  }

  Transformation(String passName, Pass.OnFunction work, String description) {
    this.passName = passName;
    this.work = work;
    this.description = description;
  }

  /** Another form of {@code kin}, under its name. */
  Transformation(Transformation kin, Pass.OnFunction work) {
    this(kin.passName, work, kin.description);
  }

  private static Pass.Work onUnit(Pass.OnUnit work) {
    return work;
  }
}
