package stagcc.ir.gimple.text;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.InlineAssembly;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.MemoryOrder;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;
import stagcc.target.Target;

/** Reads what the attributes of an instruction or of a function's header say. */
final class Details {
  private static final int MOST_STACK_BYTES = 1 << 30;
  private static final int MOST_RESULT_REGISTERS = 4;
  private static final int X86_VECTORS = 16;

  private final Words words;
  private final Target target;
  private final List<Words.Attribute> attributes;
  private final int location;

  Details(Words words, Target target, List<Words.Attribute> attributes, int location) {
    this.words = words;
    this.target = target;
    this.attributes = attributes;
    this.location = location;
  }

  /** Sets everything that the instruction's opcode needs, once it has its operands. */
  void applyTo(Instruction at) {
    Opcode opcode = at.opcode();
    boolean assembly = opcode == Opcode.ASM || opcode == Opcode.ASM_GOTO;
    for (Words.Attribute attribute : attributes) {
      int bit = Spelling.FLAGS.indexOf(attribute.word());
      boolean known =
          switch (attribute.word()) {
            case "immediate" -> Spelling.hasImmediate(opcode);
            case "tag" -> opcode == Opcode.LOAD || opcode == Opcode.STORE;
            case "probability" -> opcode == Opcode.BRANCH;
            case "order" -> opcode.isAtomic();
            case "lanes" -> opcode == Opcode.SHUFFLE;
            case "variadic", "parameter", "result", "stack" -> opcode == Opcode.CALL;
            case "template", "output", "input", "clobber", "kept", "basic" -> assembly;
            default -> bit >= 0 && (allowedFlags(opcode) & 1 << bit) != 0;
          };
      if (!known) {
        throw attribute.unknown();
      }
      at.addFlags(bit < 0 ? 0 : 1 << bit);
    }
    all("immediate")
        .forEach(
            attribute ->
                at.setImmediate(words.number(attribute.argument(0), 0, Integer.MAX_VALUE)));
    all("tag")
        .forEach(
            tag ->
                at.setTag(
                    new AliasTag(
                        words.integer(tag.argument(0)),
                        words.integer(tag.argument(1)),
                        words.integer(tag.argument(2)))));
    all("probability").forEach(attribute -> at.setProbability(probability(attribute)));
    if (opcode.isAtomic()) {
      at.setOrder(words.choice(MemoryOrder.values(), one("order").argument(0)));
    }
    if (opcode == Opcode.SHUFFLE) {
      at.setLanes(
          IntStream.range(0, one("lanes").argumentCount())
              .map(i -> words.integer(one("lanes").argument(i)))
              .toArray());
    }
    if (opcode == Opcode.CALL) {
      at.setSignature(
          signature(
              at.mode(),
              Arrays.stream(at.operands()).skip(1).map(Value::mode).toArray(Mode[]::new)));
    }
    if (assembly) {
      at.setAssembly(assembly());
    }
  }

  private static int allowedFlags(Opcode opcode) {
    return switch (opcode) {
      case ADD, SUBTRACT, MULTIPLY, NEGATE, SHIFT_LEFT, ABS -> Instruction.NO_OVERFLOW;
      case LOAD, STORE, MEMORY_COPY, MEMORY_SET ->
          Instruction.VOLATILE
              | Instruction.ALIGNED
              | (opcode == Opcode.LOAD ? Instruction.SIGNED : 0);
      case WIDEN_LOW, WIDEN_HIGH -> Instruction.SIGNED;
      case PARAMETER -> Instruction.NO_ALIAS;
      case PREFETCH -> Instruction.FOR_WRITING;
      case CALL ->
          Instruction.TAIL
              | Instruction.NO_RETURN
              | Instruction.RETURNS_TWICE
              | Instruction.FORWARDS_ARGUMENTS;
      default -> 0;
    };
  }

  private float probability(Words.Attribute attribute) {
    String text = attribute.argument(0).getText();
    if (!text.matches("0\\.[0-9]+|1\\.0|[0-9]\\.[0-9]+E-[0-9]+")) {
      throw words.stop(GimpleMessage.BAD_NUMBER, attribute.argument(0));
    }
    return Float.parseFloat(text);
  }

  private List<Words.Attribute> all(String word) {
    return attributes.stream().filter(attribute -> attribute.word().equals(word)).toList();
  }

  private Words.Attribute one(String word) {
    return all(word).stream()
        .findFirst()
        .orElseThrow(() -> words.stop(GimpleMessage.BAD_ATTRIBUTE, location, word));
  }

  /** That of a plain function of scalars, unless places are spelled out. */
  Signature signature(Mode result, Mode[] parameters) {
    Signature plain = Signature.of(target, result, parameters);
    boolean placed = !all("stack").isEmpty();
    int stack =
        placed
            ? (int) words.number(one("stack").argument(0), 0, MOST_STACK_BYTES)
            : plain.stackBytes();
    List<Place> results =
        all("result").isEmpty()
            ? plain.results()
            : all("result").stream().map(place -> place(place, 0, true)).toList();
    Signature signature =
        new Signature(
            placed
                ? all("parameter").stream().map(place -> place(place, stack, false)).toList()
                : plain.parameters(),
            results,
            !all("variadic").isEmpty(),
            stack);
    boolean fits =
        signature.resultMode() == result
            && signature.parameters().stream().map(Place::mode).toList().equals(List.of(parameters))
            && Stream.concat(signature.parameters().stream(), results.stream())
                .allMatch(
                    place -> place.mode() != Mode.VOID && place.mode() == place.mode().promoted());
    if (!fits) {
      throw words.stop(
          GimpleMessage.INVALID, location, "the places do not fit the parameters and the result");
    }
    return signature;
  }

  private Place place(Words.Attribute attribute, int stackBytes, boolean result) {
    Mode mode = words.choice(Mode.values(), attribute.argument(0));
    Place.Kind kind = words.choice(Place.Kind.values(), attribute.argument(1));
    int size = (int) words.number(attribute.argument(3), 0, stackBytes);
    // On x86-64, an ms_abi function takes in and gives back the registers that it must preserve.
    boolean x86 = target.cpu() == Target.Cpu.X86_64;
    int limit =
        switch (kind) {
          case INTEGER ->
              !mode.isInteger()
                  ? 0
                  : result ? (x86 ? MOST_RESULT_REGISTERS : 2) : Signature.integerRegisters(target);
          case VECTOR ->
              mode.isInteger() || mode == Mode.F80
                  ? 0
                  : x86 ? X86_VECTORS : result ? MOST_RESULT_REGISTERS : Signature.VECTOR_REGISTERS;
          case X87 -> result && mode == Mode.F80 ? 2 : 0;
          case RESULT_ADDRESS -> !result && mode == Mode.I64 && !x86 ? 1 : 0;
          case STACK ->
              result || Integer.bitCount(size) != 1 || size > mode.size()
                  ? 0
                  : stackBytes - size + 1;
          case STATIC_CHAIN -> !result && mode == Mode.I64 ? 1 : 0;
          case STACK_COPY -> result || mode != Mode.I64 ? 0 : stackBytes - size + 1;
        };
    return new Place(kind, mode, (int) words.number(attribute.argument(2), 0, limit - 1L), size);
  }

  private InlineAssembly assembly() {
    return new InlineAssembly(
        words.text(one("template").argument(0)),
        all("output").stream().map(this::operand).toList(),
        all("input").stream().map(this::operand).toList(),
        all("clobber").stream().map(clobber -> words.text(clobber.argument(0))).toList(),
        !all("kept").isEmpty(),
        !all("basic").isEmpty());
  }

  private InlineAssembly.Operand operand(Words.Attribute attribute) {
    int register = 3;
    return new InlineAssembly.Operand(
        words.text(attribute.argument(0)),
        words.choice(Mode.values(), attribute.argument(1)),
        attribute.argument(2).getText().equals("memory"),
        attribute.argumentCount() > register ? words.text(attribute.argument(register)) : null);
  }
}
