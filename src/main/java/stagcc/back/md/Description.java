package stagcc.back.md;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.rtl.Form;
import stagcc.target.Mode;

/** A CPU's machine description, compiled. It never changes, so all compilations share one. */
public final class Description {
  /** The most instructions that a peephole matches. */
  public static final int PEEPHOLE_WINDOW = 3;

  /**
   * Instructions and expansions that set a register, by their source, whose mode picks the tree.
   */
  final DecisionNode[] registerSets = trees(Mode.values().length);

  final DecisionNode others = new DecisionNode();

  /** By the number of instructions, less one. */
  final DecisionNode[] peepholes = trees(PEEPHOLE_WINDOW);

  final List<Pattern> patterns = new ArrayList<>();
  final Map<String, Predicate> constraints = new HashMap<>();
  final Map<String, Long> registerConstraints = new HashMap<>();

  /** As {@link #peepholes}: the operators of the sources with which they begin. */
  final BitSet[] peepholeStarts = new BitSet[PEEPHOLE_WINDOW];

  Description() {
    Arrays.setAll(peepholeStarts, _ -> new BitSet());
  }

  /** Reads the description that is stored beside a class. */
  public static Description load(
      Class<?> owner, String file, List<String> registerNames, InstructionSet instructions) {
    return read(file, name -> resource(owner, name), registerNames, instructions);
  }

  private static String resource(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads a file, and those that it includes, whose texts {@code files} gives. Throws {@link
   * IllegalArgumentException}, with the line, if there is a mistake.
   */
  public static Description read(
      String file,
      UnaryOperator<String> files,
      List<String> registerNames,
      InstructionSet instructions) {
    return new DescriptionReader(files, registerNames, instructions).read(file);
  }

  /** A quick test that spares most instructions the matcher. */
  public boolean mayBeginPeephole(Form form, int length) {
    return peepholeStarts[length - 1].get(form.code.ordinal());
  }

  public List<Pattern> patterns() {
    return Collections.unmodifiableList(patterns);
  }

  /** The constants or memory that a constraint allows; null if it is no such constraint. */
  public @Nullable Predicate constraint(String letters) {
    return constraints.get(letters);
  }

  /** The mask of the registers that a constraint allows; 0 if it is no register constraint. */
  public long registerConstraint(String letters) {
    return registerConstraints.getOrDefault(letters, 0L);
  }

  private static DecisionNode[] trees(int count) {
    DecisionNode[] trees = new DecisionNode[count];
    for (int i = 0; i < count; i++) {
      trees[i] = new DecisionNode();
    }
    return trees;
  }
}
