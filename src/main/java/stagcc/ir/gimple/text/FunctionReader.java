package stagcc.ir.gimple.text;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.GimpleParser;
import stagcc.grammar.GimpleParser.OperandContext;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Condition;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Dominators;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Slot;
import stagcc.ir.gimple.Symbol;
import stagcc.ir.gimple.Value;
import stagcc.ir.gimple.Verifier;
import stagcc.source.SourceMap;
import stagcc.target.Mode;

/** Reads one function. A value may be named before it is defined, so each starts as a stand-in. */
final class FunctionReader {
  private final GimpleReader reader;
  private final Words words;
  private final GimpleParser.FunctionContext tree;
  private final GimpleFunction function;
  private final Builder builder;
  private final Map<String, Instruction> values = new HashMap<>();
  private final Map<String, Slot> slots = new HashMap<>();
  private final Map<Long, Block> blocks = new HashMap<>();
  private final Map<Instruction, GimpleParser.PhiContext> phis = new LinkedHashMap<>();
  private final Block standIns;

  /** Reads the header, so that other functions and data can name this one and its labels. */
  FunctionReader(GimpleReader reader, Words words, GimpleParser.FunctionContext tree) {
    this.reader = reader;
    this.words = words;
    this.tree = tree;
    Symbol symbol = reader.symbol(tree.name());
    if (symbol.body() != null) {
      throw words.stop(GimpleMessage.REDEFINED, tree.name().getStart());
    }
    symbol.setLocation(words.location(tree.name().getStart()));
    Mode[] modes =
        tree.parameter().stream()
            .map(parameter -> words.mode(parameter.Mode()))
            .toArray(Mode[]::new);
    function =
        new GimpleFunction(
            symbol, details(tree.attributes(), tree).signature(words.mode(tree.Mode()), modes));
    function.setEndLocation(words.location(tree.getStop()));
    builder = new Builder(function);
    standIns = function.newBlock();
    function.blocks().remove(standIns);
  }

  private Details details(
      GimpleParser.@Nullable AttributesContext attributes, ParserRuleContext owner) {
    return new Details(
        words,
        reader.unit().target(),
        words.attributes(attributes),
        words.location(owner.getStart()));
  }

  void readBody() {
    tree.slot().forEach(this::declare);
    for (int i = 0; i < tree.parameter().size(); i++) {
      GimpleParser.ParameterContext parameter = tree.parameter(i);
      if (parameter.SsaName() != null) {
        declare(parameter.Mode(), parameter.SsaName());
        Instruction value = builder.parameter(i);
        details(parameter.attributes(), parameter).applyTo(value);
        define(parameter.SsaName(), value);
      }
    }
    tree.block().forEach(this::declare);
    for (GimpleParser.BlockContext block : tree.block()) {
      builder.moveTo(block(block.BlockName()));
      block.statement().forEach(this::statement);
    }
    phis.forEach(this::fill);
    try {
      Verifier.verify(function);
    } catch (Verifier.Failure failure) {
      throw words.stop(
          GimpleMessage.INVALID, failure.location(), Objects.requireNonNull(failure.getMessage()));
    }
    // The verifier does not look into blocks that never run, so nothing may rely on them.
    Dominators dominators = new Dominators(function);
    function.blocks().stream()
        .filter(block -> !dominators.isReachable(block))
        .toList()
        .forEach(this::drop);
  }

  private void drop(Block block) {
    while (block.successorCount() > 0) {
      block.successor(0).setLabel(null);
      block.removeSuccessor(0);
    }
    function.blocks().remove(block);
  }

  private void declare(GimpleParser.SlotContext slot) {
    long size = 0;
    int alignment = 1;
    boolean array = false;
    for (Words.Attribute attribute : words.attributes(slot.attributes())) {
      switch (attribute.word()) {
        case "size" -> size = words.number(attribute.argument(0), 0, Words.LARGEST_SIZE);
        case "align" -> alignment = words.alignment(attribute.argument(0));
        case "array" -> array = true;
        default -> throw attribute.unknown();
      }
    }
    String name = words.name(slot.name());
    Slot made =
        function.newSlot(name.startsWith("D.") ? "" : name, size, alignment, function.scope());
    made.setHoldsArray(array);
    if (slots.put(name, made) != null) {
      throw words.stop(GimpleMessage.REDEFINED, slot.name().getStart());
    }
  }

  private void declare(GimpleParser.BlockContext block) {
    Block made = blocks.isEmpty() ? function.entry() : function.newBlock();
    if (blocks.put(words.number(block.BlockName().getSymbol()), made) != null) {
      throw words.stop(GimpleMessage.REDEFINED, block.BlockName().getSymbol());
    }
    if (block.LabelName() != null) {
      Label label = reader.label(function.symbol(), block.LabelName().getSymbol());
      if (label.block() != null) {
        throw words.stop(GimpleMessage.REDEFINED, block.LabelName().getSymbol());
      }
      made.setLabel(label);
    }
    for (GimpleParser.StatementContext statement : block.statement()) {
      TerminalNode name = statement.getToken(GimpleParser.SsaName, 0);
      if (name != null) {
        declare(statement.getToken(GimpleParser.Mode, 0), name);
      }
    }
  }

  private void declare(TerminalNode mode, TerminalNode name) {
    Instruction standIn =
        function.newInstruction(
            Opcode.PHI, words.mode(mode), new Value[0], SourceMap.NOWHERE, function.scope());
    standIns.insert(standIn, null);
    String variable = name.getText().substring(0, name.getText().lastIndexOf('_'));
    standIn.setVariable(variable.isEmpty() ? null : Slot.named(variable, function.scope()));
    if (values.put(name.getText(), standIn) != null) {
      throw words.stop(GimpleMessage.REDEFINED, name.getSymbol());
    }
  }

  private void define(TerminalNode name, Value value) {
    Instruction standIn = Objects.requireNonNull(values.get(name.getText()));
    if (value == standIn || value.mode() != standIn.mode()) {
      throw words.stop(
          GimpleMessage.INVALID,
          words.location(name.getSymbol()),
          name.getText() + " is given a value of another mode, or itself");
    }
    standIn.replaceWith(value);
  }

  private Block block(TerminalNode name) {
    Block block = blocks.get(words.number(name.getSymbol()));
    if (block == null) {
      throw words.stop(GimpleMessage.UNDEFINED, name.getSymbol());
    }
    return block;
  }

  private void statement(GimpleParser.StatementContext statement) {
    words.require(!builder.block().isTerminated(), statement, "the block has already ended");
    builder.setLocation(words.location(statement.getStart()));
    Instruction made =
        switch (statement) {
          case GimpleParser.PhiContext phi -> {
            Instruction value = builder.emit(Opcode.PHI, words.mode(phi.Mode()));
            phis.put(value, phi);
            define(phi.SsaName(), value);
            yield value;
          }
          case GimpleParser.StoreContext store ->
              access(
                  builder.emit(
                      Opcode.STORE, Mode.VOID, address(store.memory()), operand(store.operand())),
                  store.memory(),
                  operand(store.operand()).mode());
          case GimpleParser.ComputeContext compute -> compute(compute);
          case GimpleParser.JumpContext jump -> builder.jump(block(jump.BlockName()));
          case GimpleParser.BranchContext branch ->
              builder.branch(
                  condition(branch.operator()),
                  operand(branch.operand(0)),
                  operand(branch.operand(1)),
                  block(branch.BlockName(0)),
                  block(branch.BlockName(1)));
          case GimpleParser.ChooseContext choice ->
              builder.switchOn(
                  operand(choice.operand()),
                  choice.arm().stream().map(this::arm).toList(),
                  block(choice.BlockName()));
          default ->
              builder.returnValues(operands(((GimpleParser.LeaveContext) statement).operands()));
        };
    if (made != null) {
      details(statement.getRuleContext(GimpleParser.AttributesContext.class, 0), statement)
          .applyTo(made);
    }
  }

  private Builder.Arm arm(GimpleParser.ArmContext arm) {
    long low = words.number(arm.Integer(0).getSymbol());
    return new Builder.Arm(
        low,
        words.number(arm.Integer().getLast().getSymbol(), low, Long.MAX_VALUE),
        block(arm.BlockName()));
  }

  /** Null for a plain copy, which is no instruction. */
  private @Nullable Instruction compute(GimpleParser.ComputeContext statement) {
    Mode mode = statement.Mode() == null ? Mode.VOID : words.mode(statement.Mode());
    Instruction made =
        switch (statement.expression()) {
          case GimpleParser.InfixContext infix ->
              infix.operator() == null ? null : infix(infix, mode);
          case GimpleParser.LoadContext load ->
              access(builder.emit(Opcode.LOAD, mode, address(load.memory())), load.memory(), mode);
          default -> apply((GimpleParser.ApplyContext) statement.expression(), mode);
        };
    words.require(
        statement.BlockName().isEmpty() || (made != null && made.opcode().isTerminator()),
        statement,
        "only a jump has targets");
    statement.BlockName().forEach(target -> builder.block().addSuccessor(block(target)));
    if (statement.SsaName() != null) {
      define(
          statement.SsaName(),
          made != null
              ? made
              : operand(((GimpleParser.InfixContext) statement.expression()).operand(0)));
    }
    return made;
  }

  private Instruction infix(GimpleParser.InfixContext infix, Mode mode) {
    Value[] operands = infix.operand().stream().map(this::operand).toArray(Value[]::new);
    for (Map.Entry<Opcode, String> entry : Spelling.INFIX.entrySet()) {
      if (entry.getValue().equals(infix.operator().getText())) {
        return builder.emit(entry.getKey(), mode, operands);
      }
    }
    Instruction test =
        builder.emit(operands.length == 2 ? Opcode.COMPARE : Opcode.SELECT, mode, operands);
    test.setCondition(condition(infix.operator()));
    return test;
  }

  private Condition condition(GimpleParser.OperatorContext operator) {
    return Arrays.stream(Condition.values())
        .filter(condition -> condition.spelling().equals(operator.getText()))
        .findFirst()
        .orElseThrow(() -> words.stop(GimpleMessage.BAD_WORD, operator.getStart()));
  }

  private Instruction apply(GimpleParser.ApplyContext apply, Mode mode) {
    Value[] operands = operands(apply.operands());
    String name = apply.name() == null ? "" : apply.name().getText();
    Opcode opcode =
        Arrays.stream(Opcode.values())
            .filter(candidate -> candidate.name().equals(name))
            .findFirst()
            .orElse(null);
    if (opcode != null) {
      boolean hasOwnForm =
          switch (opcode) {
            case CALL, SWITCH, BRANCH, PHI, PARAMETER, LOAD, STORE, COMPARE, SELECT -> true;
            default -> false;
          };
      words.require(!hasOwnForm, apply, name + " is written in another way");
      Instruction made = builder.emit(opcode, mode, operands);
      made.setWidth(
          apply.Width() == null || !Spelling.hasWidth(opcode)
              ? Mode.VOID
              : words.mode(apply.Width()));
      return made;
    }
    Value callee = apply.name() == null ? operand(apply.operand()) : reader.symbol(apply.name());
    if (callee instanceof Symbol symbol && !reader.isDeclared(symbol)) {
      symbol.add(Symbol.Attribute.FUNCTION);
    }
    return builder.emit(
        Opcode.CALL,
        mode,
        Stream.concat(Stream.of(callee), Arrays.stream(operands)).toArray(Value[]::new));
  }

  private Value address(GimpleParser.MemoryContext memory) {
    return memory.name() != null ? named(memory.name()) : operand(memory.operand());
  }

  private Instruction access(Instruction access, GimpleParser.MemoryContext memory, Mode mode) {
    access.setWidth(memory.Width() == null ? mode : words.mode(memory.Width()));
    access.setImmediate(
        memory.Integer() == null
            ? 0
            : words.number(memory.Integer().getSymbol(), -Words.LARGEST_SIZE, Words.LARGEST_SIZE));
    return access;
  }

  private void fill(Instruction phi, GimpleParser.PhiContext source) {
    Map<Block, Value> incoming = new HashMap<>();
    source.incoming().forEach(edge -> incoming.put(block(edge.Integer()), operand(edge.operand())));
    for (int i = 0; i < phi.block().predecessorCount(); i++) {
      Value value = incoming.get(phi.block().predecessor(i));
      words.require(
          value != null && incoming.size() == phi.block().predecessorCount(),
          source,
          "a PHI needs one value for each predecessor");
      phi.addOperand(Objects.requireNonNull(value));
    }
  }

  private Value[] operands(GimpleParser.OperandsContext list) {
    return list.operand().stream().map(this::operand).toArray(Value[]::new);
  }

  private Value named(GimpleParser.NameContext name) {
    Slot slot = slots.get(words.name(name));
    return slot != null ? slot : reader.symbol(name);
  }

  private Value operand(OperandContext operand) {
    Token token = operand.getStart();
    String text = token.getText();
    if (operand.address() != null) {
      return operand.address().LabelName() == null
          ? named(operand.address().name())
          : reader.address(operand.address());
    }
    return switch (token.getType()) {
      case GimpleParser.SsaName -> {
        Instruction value = values.get(text);
        if (value == null) {
          throw words.stop(GimpleMessage.UNDEFINED, token);
        }
        yield value.current();
      }
      case GimpleParser.Integer -> Constant.i32(words.integer(token));
      case GimpleParser.Long -> Constant.i64(words.number(token));
      case GimpleParser.Real ->
          text.endsWith("f")
              ? Constant.real(Mode.F32, Float.parseFloat(text))
              : Constant.real(Mode.F64, Double.parseDouble(text));
      case GimpleParser.Mode ->
          Constant.of(
              words.mode(operand.Mode()),
              bits(operand.Hex(0).getSymbol()),
              bits(operand.Hex(1).getSymbol()));
      default -> Constant.undefined(words.mode(operand.Mode()));
    };
  }

  private long bits(Token hex) {
    String digits = hex.getText().substring("0x".length());
    if (digits.length() > 2 * Long.BYTES) {
      throw words.stop(GimpleMessage.BAD_NUMBER, hex);
    }
    return HexFormat.fromHexDigitsToLong(digits);
  }
}
