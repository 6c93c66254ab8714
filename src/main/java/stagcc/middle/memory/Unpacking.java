package stagcc.middle.memory;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.middle.analysis.Context;
import stagcc.middle.analysis.Uses;
import stagcc.target.Mode;

/**
 * Undoes the packing that calling conventions and unions leave behind. Two fields that travel as
 * one 8-byte value through a load or through phis are split where only the halves are used, and
 * bits that are only used as a float stay in a float register.
 */
public final class Unpacking {
  private static final int LARGEST_WEB = 32;

  private final Context context;
  private final Uses uses;
  private final BitSet seen = new BitSet();

  private Unpacking(Context context) {
    this.context = context;
    uses = new Uses(context.function());
  }

  public static void run(Context context) {
    List<Instruction> seeds = new ArrayList<>();
    for (Block block : context.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        boolean unpacks = at.opcode() == Opcode.BIT_CAST || isHighHalf(at);
        if (unpacks
            && at.operand(0) instanceof Instruction source
            && source.mode().size() <= Long.BYTES
            && (source.opcode() == Opcode.PHI || isPlainLoad(source))) {
          seeds.add(source);
        }
      }
    }
    if (seeds.isEmpty()) {
      return;
    }
    Unpacking pass = new Unpacking(context);
    for (Instruction seed : seeds) {
      List<Instruction> web =
          seed.isPlaced() && !pass.seen.get(seed.id()) ? pass.web(seed) : List.of();
      if (!web.isEmpty() && !pass.split(web)) {
        pass.retype(web);
      }
    }
  }

  private static boolean isPlainLoad(Instruction at) {
    return at.opcode() == Opcode.LOAD && at.width() == at.mode() && !at.has(Instruction.VOLATILE);
  }

  private static boolean isHighHalf(Instruction at) {
    return at.mode() == Mode.I64
        && (at.opcode() == Opcode.SHIFT_RIGHT_UNSIGNED || at.opcode() == Opcode.SHIFT_RIGHT)
        && at.operand(1).is(Integer.SIZE);
  }

  /** The phis and loads that pass values to one another; none if there are too many. */
  private List<Instruction> web(Instruction seed) {
    List<Instruction> web = new ArrayList<>(List.of(seed));
    seen.set(seed.id());
    for (int i = 0; i < web.size(); i++) {
      Instruction member = web.get(i);
      List<Value> neighbours =
          new ArrayList<>(member.opcode() == Opcode.PHI ? List.of(member.operands()) : List.of());
      users(member).stream().filter(user -> user.opcode() == Opcode.PHI).forEach(neighbours::add);
      for (Value neighbour : neighbours) {
        if (neighbour instanceof Instruction at
            && (at.opcode() == Opcode.PHI || isPlainLoad(at))
            && uses.count(at) > 0
            && !seen.get(at.id())) {
          seen.set(at.id());
          web.add(at);
        }
      }
    }
    return web.size() <= LARGEST_WEB ? web : List.of();
  }

  private List<Instruction> users(Instruction value) {
    return IntStream.range(0, uses.count(value))
        .mapToObj(i -> uses.user(value, i))
        .filter(Instruction::isPlaced)
        .distinct()
        .toList();
  }

  private boolean split(List<Instruction> web) {
    Map<Instruction, List<List<Instruction>>> readers = new LinkedHashMap<>();
    for (Instruction member : web) {
      readers.put(member, List.of(new ArrayList<>(), new ArrayList<>()));
      if (member.mode().size() != Long.BYTES
          || !findReaders(member, member, Objects.requireNonNull(readers.get(member)))) {
        return false;
      }
    }
    for (int half = 0; half < 2; half++) {
      int index = half;
      Map<Value, Value> twins =
          mirror(
              web,
              Mode.I32,
              half * Integer.BYTES,
              (builder, value) -> {
                Value bits =
                    builder.binary(
                        Opcode.SHIFT_RIGHT_UNSIGNED,
                        builder.bitCast(value, Mode.I64),
                        (long) index * Integer.SIZE);
                return builder.emit(Opcode.TRUNCATE, Mode.I32, bits);
              });
      readers.forEach(
          (member, lists) ->
              lists
                  .get(index)
                  .forEach(
                      reader ->
                          reader.replaceWith(
                              context
                                  .before(reader)
                                  .extend(
                                      Objects.requireNonNull(twins.get(member)),
                                      Mode.I32,
                                      reader.mode(),
                                      reader.opcode() == Opcode.SHIFT_RIGHT))));
    }
    return true;
  }

  /** Whether all that is read of a value, apart from the web's phis, is one half or the other. */
  private boolean findReaders(
      Instruction value, Instruction member, List<List<Instruction>> readers) {
    for (Instruction user : users(value)) {
      if (user.opcode() == Opcode.TRUNCATE || isHighHalf(user)) {
        readers.get(user.opcode() == Opcode.TRUNCATE ? 0 : 1).add(user);
      } else if (!(user.opcode() == Opcode.PHI
          ? value == member
          : user.opcode() == Opcode.BIT_CAST && findReaders(user, member, readers))) {
        return false;
      }
    }
    return true;
  }

  /** Changes between integer and float, if that removes more casts than it adds. */
  private void retype(List<Instruction> web) {
    Mode mode = web.getFirst().mode();
    int gain = 0;
    for (Instruction member : web) {
      boolean needsCast = false;
      for (Instruction user : users(member)) {
        gain += user.opcode() == Opcode.BIT_CAST ? 1 : 0;
        needsCast |=
            user.opcode() != Opcode.BIT_CAST
                && user.opcode() != Opcode.PHI
                && !(user.opcode() == Opcode.STORE
                    && user.operand(0) != member
                    && user.width() == mode);
      }
      gain -= needsCast ? 1 : 0;
      for (int i = 0; member.opcode() == Opcode.PHI && i < member.operandCount(); i++) {
        Value operand = member.operand(i);
        gain +=
            operand.opcode() == Opcode.BIT_CAST
                ? 1
                : operand instanceof Constant || web.contains(operand) ? 0 : -1;
      }
    }
    if (gain <= 0) {
      return;
    }
    Mode other =
        mode.isFloat() ? Mode.integer(mode.size()) : mode == Mode.I32 ? Mode.F32 : Mode.F64;
    Map<Value, Value> twins =
        mirror(web, other, 0, (builder, value) -> builder.bitCast(value, other));
    for (Instruction member : web) {
      member.replaceWith(
          context
              .before(member.nextOrdinary())
              .bitCast(Objects.requireNonNull(twins.get(member)), mode));
    }
  }

  /** A web of the same shape in another mode; {@code convert} gives what enters it. */
  private Map<Value, Value> mirror(
      List<Instruction> web, Mode mode, int offset, BiFunction<Builder, Value, Value> convert) {
    Map<Value, Value> twins = new HashMap<>();
    for (Instruction member : web) {
      Builder builder = context.before(member);
      AliasTag tag = mode.size() == member.mode().size() ? member.tag() : AliasTag.ANY;
      twins.put(
          member,
          member.opcode() == Opcode.PHI
              ? builder.emit(Opcode.PHI, mode)
              : builder.load(mode, member.operand(0), member.immediate() + offset, tag, 0));
    }
    for (Instruction member : web) {
      for (int i = 0; member.opcode() == Opcode.PHI && i < member.operandCount(); i++) {
        Value twin = twins.get(member.operand(i));
        ((Instruction) Objects.requireNonNull(twins.get(member)))
            .addOperand(
                twin != null
                    ? twin
                    : convert.apply(
                        context.before(member.block().predecessor(i).terminator()),
                        member.operand(i)));
      }
    }
    return twins;
  }
}
