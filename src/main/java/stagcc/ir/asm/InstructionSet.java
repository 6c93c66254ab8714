package stagcc.ir.asm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import stagcc.target.Target;

/**
 * A CPU's table of instructions, read from the {@code .table} file beside this class.
 *
 * <p>A row is {@code names operands encoding}. Names are separated by commas, and {@code name=1f}
 * gives one a hexadecimal parameter. A line {@code set cc o=0,no=1} defines a set, after which
 * {@code j{cc}} stands for {@code jo=0,jno=1}; the parameters of several sets add up.
 */
public final class InstructionSet {
  private static final String SUFFIXES = "bwlq";
  private static final int HEXADECIMAL = 16;

  /** Holds the table so that it is read on first use. */
  private static final class X86 {
    static final InstructionSet TABLE = new InstructionSet("x86_64.table", true);
  }

  /** Holds the table so that it is read on first use. */
  private static final class Arm {
    static final InstructionSet TABLE = new InstructionSet("aarch64.table", false);
  }

  /** A name in a set, with its parameter. */
  public record Member(String name, long parameter) {}

  private final Map<String, Mnemonic> mnemonics = new LinkedHashMap<>();
  private final Map<String, List<Member>> sets = new HashMap<>();
  private final boolean takesSuffixes;

  private InstructionSet(String resource, boolean takesSuffixes) {
    this.takesSuffixes = takesSuffixes;
    try (InputStream in = requireNonNull(InstructionSet.class.getResourceAsStream(resource))) {
      for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
        if (!line.isBlank() && line.charAt(0) != '#') {
          read(line);
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static InstructionSet of(Target.Cpu cpu) {
    return switch (cpu) {
      case X86_64 -> X86.TABLE;
      case AARCH64 -> Arm.TABLE;
    };
  }

  /**
   * The mnemonic as GNU as spells it: {@code addq}, {@code movzbl}, {@code b.eq}. An x86 prefix
   * such as {@code lock} is an instruction of its own. The assembler refuses one that is not {@link
   * Mnemonic#isKnown known}.
   */
  public Mnemonic mnemonic(String name) {
    Mnemonic exact = mnemonics.get(name);
    if (exact != null) {
      return exact;
    }
    int suffix =
        takesSuffixes && !name.isEmpty() ? SUFFIXES.indexOf(name.charAt(name.length() - 1)) : -1;
    Mnemonic stem = suffix < 0 ? null : mnemonics.get(name.substring(0, name.length() - 1));
    return stem == null
        ? new Mnemonic(name, -1, 0, List.of())
        : new Mnemonic(name, stem.id(), 1 << suffix, stem.rows());
  }

  /** Every mnemonic without a size suffix, in the order of their ids. */
  public Collection<Mnemonic> mnemonics() {
    return Collections.unmodifiableCollection(mnemonics.values());
  }

  /** The members of a list of names, in which sets may stand as in a row. */
  public List<Member> expand(String list) {
    return members(list);
  }

  private void read(String line) {
    int gap = line.indexOf(' ');
    String names = line.substring(0, gap);
    String rest = line.substring(gap).strip();
    gap = rest.indexOf(' ');
    String operands = rest.substring(0, gap);
    String encoding = rest.substring(gap).strip();
    if (names.equals("set")) {
      sets.computeIfAbsent(operands, _ -> new ArrayList<>()).addAll(members(encoding));
      return;
    }
    for (Member member : members(names)) {
      Mnemonic mnemonic = mnemonics.get(member.name);
      if (mnemonic == null) {
        mnemonic = new Mnemonic(member.name, mnemonics.size(), 0, new ArrayList<>());
        mnemonics.put(member.name, mnemonic);
      }
      mnemonic.rows().add(new Mnemonic.Row(operands, encoding, member.parameter));
    }
  }

  private List<Member> members(String list) {
    List<Member> members = new ArrayList<>();
    for (String entry : list.split(",", -1)) {
      int equals = entry.indexOf('=');
      long parameter = equals < 0 ? 0 : Long.parseLong(entry.substring(equals + 1), HEXADECIMAL);
      expand(equals < 0 ? entry : entry.substring(0, equals), parameter, members);
    }
    return members;
  }

  private void expand(String name, long parameter, List<Member> members) {
    int open = name.indexOf('{');
    if (open < 0) {
      members.add(new Member(name, parameter));
      return;
    }
    int close = name.indexOf('}');
    for (Member member : requireNonNull(sets.get(name.substring(open + 1, close)), name)) {
      expand(
          name.substring(0, open) + member.name + name.substring(close + 1),
          parameter + member.parameter,
          members);
    }
  }
}
