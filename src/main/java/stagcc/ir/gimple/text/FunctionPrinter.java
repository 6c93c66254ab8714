package stagcc.ir.gimple.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Case;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.InlineAssembly;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.ir.gimple.text.GimplePrinter.Line;
import stagcc.source.SourceMap;
import stagcc.target.Mode;
import stagcc.target.Target;

/** Prints one function, and notes the symbols that it names. */
final class FunctionPrinter {
  private final GimpleFunction function;
  private final Target target;
  private final GimplePrinter.Options options;
  private final String[] slotNames;
  private final List<Line> lines = new ArrayList<>();

  FunctionPrinter(
      GimpleFunction function, Target target, GimplePrinter.Options options, Set<Symbol> named) {
    this.function = function;
    this.target = target;
    this.options = options;
    Set<String> taken = new HashSet<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (Value operand : at.operands()) {
          if (operand instanceof Symbol symbol) {
            named.add(symbol);
            taken.add(symbol.name());
          }
        }
      }
    }
    slotNames = new String[function.slotLimit()];
    for (Slot slot : function.slots()) {
      String name = slot.name().isEmpty() ? "D." + slot.id() : slot.name();
      while (!taken.add(name)) {
        name += "." + slot.id();
      }
      slotNames[slot.id()] = Spelling.name(name);
    }
  }

  List<Line> print() {
    int start = function.symbol().location();
    lines.add(new Line(header(), start));
    lines.add(new Line("{", start));
    for (Slot slot : function.slots()) {
      String array = slot.holdsArray() ? ", array" : "";
      lines.add(
          new Line(
              "  slot "
                  + slotNames[slot.id()]
                  + " [size "
                  + slot.size()
                  + ", align "
                  + slot.alignment()
                  + array
                  + "];",
              SourceMap.NOWHERE));
    }
    for (Block block : function.blocks()) {
      if (block != function.entry() || !function.slots().isEmpty()) {
        lines.add(new Line("", SourceMap.NOWHERE));
      }
      print(block);
    }
    lines.add(new Line("}", function.endLocation()));
    return lines;
  }

  List<Line> print(Block block) {
    Label label = block.label();
    lines.add(
        new Line(
            "  " + name(block) + (label == null ? "" : " <L" + label.number() + ">") + " :",
            SourceMap.NOWHERE));
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.opcode() != Opcode.PARAMETER) {
        SourceMap sources = options.lines();
        String place =
            sources == null || at.location() == SourceMap.NOWHERE
                ? ""
                : "[" + sources.position(at.location()) + "] ";
        for (String line : (place + statement(at)).split("\n", -1)) {
          lines.add(new Line("  " + line, at.location()));
        }
      }
    }
    return lines;
  }

  private String header() {
    Signature signature = function.signature();
    String[] parameters =
        signature.parameters().stream()
            .map(place -> Spelling.word(place.mode()))
            .toArray(String[]::new);
    for (Instruction at = function.entry().first();
        at != null && at.opcode() == Opcode.PARAMETER;
        at = at.next()) {
      parameters[(int) at.immediate()] += " " + operand(at) + attributes(at);
    }
    StringJoiner words = newAttributes();
    describe(signature, words);
    return Spelling.word(signature.resultMode())
        + " "
        + Spelling.name(function.name())
        + " ("
        + String.join(", ", parameters)
        + ")"
        + words;
  }

  private String statement(Instruction at) {
    Block block = at.block();
    String attributes = attributes(at);
    return switch (at.opcode()) {
      case PHI -> {
        StringJoiner arguments = new StringJoiner(", ", "# " + definition(at) + "PHI <", ">");
        for (int i = 0; i < at.operandCount(); i++) {
          arguments.add(operand(at.operand(i)) + "(" + block.predecessor(i).id() + ")");
        }
        yield arguments.toString();
      }
      case STORE ->
          memory(at, at.operand(1).mode()) + " = " + operand(at.operand(1)) + attributes + ";";
      case JUMP -> "goto " + name(block.successor(0)) + ";";
      case BRANCH ->
          "if ("
              + comparison(at)
              + ")"
              + attributes
              + "\n  goto "
              + name(block.successor(0))
              + ";\nelse\n  goto "
              + name(block.successor(1))
              + ";";
      case SWITCH -> {
        StringJoiner arms =
            new StringJoiner(", ", "switch (" + operand(at.operand(0)) + ") {", "}");
        arms.add("default: " + name(block.successor(0)));
        for (Case arm : at.cases()) {
          arms.add(
              "case "
                  + arm.low()
                  + (arm.high() == arm.low() ? "" : " ... " + arm.high())
                  + ": "
                  + name(block.successor(arm.successor())));
        }
        yield arms.toString();
      }
      case RETURN -> "return" + (at.operandCount() == 0 ? "" : " ") + operands(at, 0) + ";";
      default -> {
        StringJoiner targets = new StringJoiner(", ", " goto ", "").setEmptyValue("");
        for (int i = 0; at.opcode().isTerminator() && i < block.successorCount(); i++) {
          targets.add(name(block.successor(i)));
        }
        boolean named =
            at.mode() != Mode.VOID || at.opcode() == Opcode.ASM || at.opcode() == Opcode.ASM_GOTO;
        yield (named ? definition(at) : "") + expression(at) + attributes + targets + ";";
      }
    };
  }

  private String definition(Instruction at) {
    return Spelling.word(at.mode()) + " " + operand(at) + " = ";
  }

  private String expression(Instruction at) {
    String infix = Spelling.INFIX.get(at.opcode());
    if (infix != null) {
      return operand(at.operand(0)) + " " + infix + " " + operand(at.operand(1));
    }
    return switch (at.opcode()) {
      case COMPARE -> comparison(at);
      case SELECT ->
          comparison(at) + " ? " + operand(at.operand(2)) + " : " + operand(at.operand(3));
      case LOAD -> memory(at, at.mode());
      case CALL ->
          (at.operand(0) instanceof Symbol callee
                  ? Spelling.name(callee.name())
                  : "*" + operand(at.operand(0)))
              + " ("
              + operands(at, 1)
              + ")";
      default ->
          at.opcode().name()
              + (at.width() == Mode.VOID || !Spelling.hasWidth(at.opcode())
                  ? ""
                  : " <" + Spelling.word(at.width()) + ">")
              + " ("
              + operands(at, 0)
              + ")";
    };
  }

  private String comparison(Instruction at) {
    return operand(at.operand(0)) + " " + at.condition().spelling() + " " + operand(at.operand(1));
  }

  /** An access to the start of a slot or a symbol, in the mode of the value, is just its name. */
  private String memory(Instruction at, Mode mode) {
    String address = operand(at.operand(0));
    boolean whole =
        at.operand(0) instanceof Slot slot
            ? slot.size() == mode.size()
            : at.operand(0) instanceof Symbol symbol && symbol.size() == mode.size();
    if (whole && at.immediate() == 0 && at.width() == mode) {
      return address.substring(1);
    }
    return "MEM <"
        + Spelling.word(at.width())
        + "> ["
        + address
        + (at.immediate() == 0 ? "" : " + " + at.immediate())
        + "]";
  }

  private static StringJoiner newAttributes() {
    return new StringJoiner(", ", " [", "]").setEmptyValue("");
  }

  private String attributes(Instruction at) {
    StringJoiner words = newAttributes();
    for (int bit = 0; bit < Spelling.FLAGS.size(); bit++) {
      if (at.has(1 << bit)) {
        words.add(Spelling.FLAGS.get(bit));
      }
    }
    if (at.opcode().isAtomic()) {
      words.add("order " + Spelling.word(at.order()));
    }
    if (Spelling.hasImmediate(at.opcode())) {
      words.add("immediate " + at.immediate());
    }
    switch (at.opcode()) {
      case SHUFFLE ->
          words.add(
              "lanes "
                  + Arrays.stream(at.lanes())
                      .mapToObj(Integer::toString)
                      .collect(Collectors.joining(" ")));
      case CALL -> describe(at.signature(), words);
      case ASM, ASM_GOTO -> describe(at.assembly(), words);
      case LOAD, STORE -> {
        AliasTag tag = at.tag();
        if (options.details() && !tag.equals(AliasTag.ANY)) {
          words.add("tag " + tag.scalar() + " " + tag.owner() + " " + tag.offset());
        }
      }
      case BRANCH -> {
        if (options.details() && at.probability() != Instruction.UNKNOWN_PROBABILITY) {
          words.add("probability " + at.probability());
        }
      }
      default -> {}
    }
    return words.toString();
  }

  /** Places are spelled out only if they are not those of a plain function of scalars. */
  private void describe(Signature signature, StringJoiner words) {
    if (signature.variadic()) {
      words.add("variadic");
    }
    Signature plain =
        Signature.of(
            target,
            signature.resultMode(),
            signature.parameters().stream().map(Place::mode).toArray(Mode[]::new));
    if (!plain.parameters().equals(signature.parameters())
        || plain.stackBytes() != signature.stackBytes()) {
      signature.parameters().forEach(place -> words.add("parameter " + describe(place)));
      words.add("stack " + signature.stackBytes());
    }
    if (!plain.results().equals(signature.results())) {
      signature.results().forEach(place -> words.add("result " + describe(place)));
    }
  }

  private static String describe(Place place) {
    return Spelling.word(place.mode())
        + " "
        + Spelling.word(place.kind())
        + " "
        + place.index()
        + " "
        + place.size();
  }

  private static void describe(InlineAssembly assembly, StringJoiner words) {
    words.add("template " + Spelling.quote(assembly.template()));
    assembly.outputs().forEach(operand -> words.add("output " + describe(operand)));
    assembly.inputs().forEach(operand -> words.add("input " + describe(operand)));
    assembly.clobbers().forEach(clobber -> words.add("clobber " + Spelling.quote(clobber)));
    if (assembly.isVolatile()) {
      words.add("kept");
    }
    if (assembly.basic()) {
      words.add("basic");
    }
  }

  private static String describe(InlineAssembly.Operand operand) {
    return Spelling.quote(operand.constraint())
        + " "
        + Spelling.word(operand.mode())
        + (operand.inMemory() ? " memory" : " value")
        + (operand.register() != null ? " " + Spelling.quote(operand.register()) : "");
  }

  private String operands(Instruction at, int from) {
    StringJoiner list = new StringJoiner(", ");
    for (int i = from; i < at.operandCount(); i++) {
      list.add(operand(at.operand(i)));
    }
    return list.toString();
  }

  private String operand(Value value) {
    return switch (value) {
      case Instruction at ->
          (Spelling.isPlain(at.variableName()) ? at.variableName() : "") + "_" + at.id();
      case Constant constant -> Spelling.constant(constant);
      case Symbol symbol -> "&" + Spelling.name(symbol.name());
      case Slot slot -> "&" + slotNames[slot.id()];
      case Label label ->
          "&&" + Spelling.name(label.function().name()) + " <L" + label.number() + ">";
    };
  }

  private static String name(Block block) {
    return "<bb " + block.id() + ">";
  }
}
