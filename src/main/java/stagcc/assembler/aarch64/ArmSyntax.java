package stagcc.assembler.aarch64;

import static stagcc.source.SourceMap.NOWHERE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.text.Operands;
import stagcc.assembler.text.Statement;
import stagcc.assembler.text.Syntax;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Contents;
import stagcc.grammar.AssemblyLexer;
import stagcc.grammar.AssemblyParser;
import stagcc.grammar.AssemblyParser.ArmFractionContext;
import stagcc.grammar.AssemblyParser.ArmListContext;
import stagcc.grammar.AssemblyParser.ArmLiteralContext;
import stagcc.grammar.AssemblyParser.ArmMemoryContext;
import stagcc.grammar.AssemblyParser.ArmOperandContext;
import stagcc.grammar.AssemblyParser.ArmShiftContext;
import stagcc.grammar.AssemblyParser.ArmValueContext;
import stagcc.grammar.AssemblyParser.ExpressionContext;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Mnemonic;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Register;
import stagcc.target.Target;

/**
 * Reads arm64 instructions, in GNU's syntax or Apple's, and keeps the pools of {@code ldr x0,
 * =value}.
 */
public final class ArmSyntax implements Syntax {
  private static final int VECTOR_REGISTERS = 32;
  private static final int DWARF_V0 = 64;
  private static final int FRAME_POINTER = 29;
  private static final int LINK_REGISTER = 30;
  private static final int SCRATCH = 16;
  private static final Map<String, Register> REGISTERS = registersByName();

  private record Literal(Label label, int size, Expression value, int location) {}

  private final InstructionSet instructions = InstructionSet.of(Target.Cpu.AARCH64);
  private final Map<String, String> aliases = new HashMap<>();
  private final Map<Contents, List<Literal>> pools = new LinkedHashMap<>();

  @Override
  public void instruction(Statement statement, Operands operands, Assembly assembly) {
    if (statement.rest().startsWith(".req")) {
      String register = Statement.of(statement.rest(), NOWHERE).rest().toLowerCase(Locale.ROOT);
      aliases.put(statement.name(), aliases.getOrDefault(register, register));
      return;
    }
    String name = statement.name();
    // Apple writes the arrangement once, as in add.4s v0, v1, v2.
    int dot = instructions.mnemonic(name).isKnown() ? -1 : name.indexOf('.');
    Mnemonic mnemonic =
        instructions.mnemonic(dot < 0 || name.startsWith("b.") ? name : name.substring(0, dot));
    if (!mnemonic.isKnown()) {
      throw AssemblerMessage.UNKNOWN_INSTRUCTION.reject(statement.word());
    }
    List<ArmOperandContext> contexts =
        statement.rest().isEmpty()
            ? List.of()
            : operands.parse(statement.rest(), AssemblyParser::armOperands).armOperand();
    boolean endsInLabel = false;
    for (ArmEncoder.Form form : ArmEncoder.INSTANCE.forms(mnemonic)) {
      endsInLabel |=
          form.slots().length > 0 && form.slots()[form.slots().length - 1].kind().isLabel();
    }
    Reader reader =
        new Reader(operands, assembly, dot < 0 ? "" : name.substring(dot), statement.location());
    for (int i = 0; i < contexts.size(); i++) {
      reader.add(contexts.get(i), endsInLabel && i == contexts.size() - 1);
    }
    assembly.apply(
        new Item.Instruction(mnemonic, reader.finish(mnemonic), statement.location()),
        statement.location());
  }

  @Override
  public boolean directive(Statement statement, Operands operands, Assembly assembly) {
    switch (statement.name()) {
      case ".tlsdesccall" -> instruction(statement, operands, assembly);
      case ".inst" ->
          statement
              .fields()
              .forEach(
                  field ->
                      Assembly.value(
                          assembly,
                          Integer.BYTES,
                          operands.expression(field),
                          statement.location()));
      case ".ltorg", ".pool" -> flush(assembly.current(), assembly);
      case ".unreq" -> aliases.remove(statement.rest().toLowerCase(Locale.ROOT));
      case ".variant_pcs" -> {}
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public int dwarfRegister(String name) {
    Register register = find(name);
    if (register == null) {
      return -1;
    }
    return register.bank().compareTo(Register.Bank.X) <= 0
        ? Math.min(register.number(), Register.ZERO)
        : DWARF_V0 + register.number();
  }

  @Override
  public int wordSize() {
    return Integer.BYTES;
  }

  @Override
  public boolean alignsByExponent() {
    return true;
  }

  @Override
  public void finish(Assembly assembly) {
    List.copyOf(pools.keySet()).forEach(section -> flush(section, assembly));
  }

  private void flush(Contents section, Assembly assembly) {
    for (Literal literal : Objects.requireNonNullElse(pools.remove(section), List.<Literal>of())) {
      if (assembly.current() != section) {
        assembly.enter(section);
      }
      assembly.align(literal.size, 0, 0);
      assembly.define(literal.label);
      Assembly.value(assembly, literal.size, literal.value, literal.location);
    }
  }

  private @Nullable Register find(String text) {
    String name = text.toLowerCase(Locale.ROOT);
    if (!aliases.isEmpty()) {
      int dot = name.indexOf('.') < 0 ? name.length() : name.indexOf('.');
      name =
          aliases.getOrDefault(name.substring(0, dot), name.substring(0, dot))
              + name.substring(dot);
    }
    return REGISTERS.get(name);
  }

  private static Map<String, Register> registersByName() {
    Map<String, Register> registers = new HashMap<>();
    for (Register.Bank bank : Register.Bank.values()) {
      for (int number = 0; bank.cpu() == Target.Cpu.AARCH64 && number < bank.count(); number++) {
        registers.put(Register.of(bank, number).toString(), Register.of(bank, number));
      }
    }
    for (int number = 0; number < VECTOR_REGISTERS; number++) {
      for (String lane : List.of("b", "h", "s", "d")) {
        registers.put("v" + number + "." + lane, Register.of(Slot.bankNamed(lane), number));
      }
    }
    Map.of("fp", FRAME_POINTER, "lr", LINK_REGISTER, "ip0", SCRATCH, "ip1", SCRATCH + 1)
        .forEach((name, number) -> registers.put(name, Register.of(Register.Bank.X, number)));
    return Map.copyOf(registers);
  }

  /** Gathers one instruction's operands. */
  private final class Reader {
    private final Operands operands;
    private final Assembly assembly;
    private final String arrangement;
    private final int location;
    private final List<Operand> read = new ArrayList<>();

    Reader(Operands operands, Assembly assembly, String arrangement, int location) {
      this.operands = operands;
      this.assembly = assembly;
      this.arrangement = arrangement;
      this.location = location;
    }

    /** Where a label is due, a name such as {@code s1} is a symbol. */
    void add(ArmOperandContext context, boolean isLabel) {
      Operand operand =
          context instanceof ArmValueContext value && isLabel
              ? expression(value)
              : operand(context);
      if (operand instanceof Expression step
          && !read.isEmpty()
          && read.getLast() instanceof Operand.Offset address
          && address.writeback() == Operand.Writeback.NONE
          && address.offset().equals(Expression.ZERO)) {
        read.set(
            read.size() - 1,
            new Operand.Offset(address.base(), step, Operand.Writeback.POST_INDEX));
      } else {
        read.add(operand);
      }
    }

    /**
     * Apple's suffix tells the arrangement of the result; in a widening or narrowing instruction,
     * the others have another.
     */
    Operand[] finish(Mnemonic mnemonic) {
      Operand[] all = read.toArray(new Operand[0]);
      for (ArmEncoder.Form form :
          arrangement.isEmpty() ? new ArmEncoder.Form[0] : ArmEncoder.INSTANCE.forms(mnemonic)) {
        Operand[] adapted = all.clone();
        boolean anchored = false;

        for (int i = 0; i < Math.min(all.length, form.slots().length); i++) {
          Register.Bank bank = form.slots()[i].bank();
          if (all[i] instanceof Register register && isVector(register.bank()) && isVector(bank)) {
            anchored |= register.bank() == bank && i == 0;
            adapted[i] = Register.of(bank, register.number());
          } else if (all[i] instanceof Operand.RegisterList list
              && form.slots()[i].kind() == Slot.Kind.TABLE) {
            adapted[i] =
                new Operand.RegisterList(
                    Register.of(Register.Bank.V16B, list.first().number()),
                    list.count(),
                    list.lane());
          }
        }
        if (anchored && ArmEncoder.fits(form, adapted)) {
          return adapted;
        }
      }
      return all;
    }

    private static boolean isVector(Register.Bank bank) {
      return bank.compareTo(Register.Bank.V8B) >= 0;
    }

    private Operand operand(ArmOperandContext context) {
      return switch (context) {
        case ArmValueContext value -> value(value);
        case ArmMemoryContext memory -> memory(memory);
        case ArmShiftContext shift ->
            new Operand.Shift(
                shiftKind(shift.NAME().getText())
                    .orElseThrow(
                        () ->
                            AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject(
                                "shift", shift.NAME().getText())),
                number(
                    shift.expression() != null
                        ? operands.expression(shift.expression())
                        : operands.expression(shift.INTEGER().getText())));
        case ArmFractionContext fraction ->
            new Operand.Fraction(
                Double.parseDouble(
                    (fraction.sign == null ? "" : fraction.sign.getText())
                        + fraction.FRACTION().getText()));
        case ArmListContext list -> list(list);
        default -> literal(operands.expression(((ArmLiteralContext) context).expression()));
      };
    }

    private Operand value(ArmValueContext context) {
      ExpressionContext expression = context.expression();
      if (context.start == expression.start
          && expression.start == expression.stop
          && expression.start.getType() == AssemblyLexer.NAME) {
        String name = expression.start.getText();
        Register register = register(name);
        if (register == null
            && context.lane() != null
            && !read.isEmpty()
            && read.getFirst() instanceof Register first) {
          register = find(name + "." + first.bank().name()); // Apple's mov d0, v1[1]
        }
        if (register != null && context.lane() != null) {
          return new Operand.Lane(
              element(register), number(operands.expression(context.lane().expression())));
        }
        if (register != null) {
          return register;
        }
        Optional<Operand.ShiftKind> extension =
            name.length() == "uxtw".length() ? shiftKind(name) : Optional.empty();
        if (extension.isPresent()) {
          return new Operand.Shift(extension.get(), 0);
        }
      }
      return expression(context);
    }

    private Expression expression(ArmValueContext context) {
      if (context.lane() != null) {
        throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("a vector register before '['");
      }
      Expression value = operands.expression(context.expression());
      return context.NAME() == null
          ? value
          : operands.modified(value, ":" + context.NAME().getText() + ":");
    }

    private @Nullable Register register(String name) {
      Register register = find(name);
      return register != null || arrangement.isEmpty() ? register : find(name + arrangement);
    }

    private Register element(Register register) {
      return Register.of(Slot.laneOf(register.bank()), register.number());
    }

    private int number(Expression value) {
      return operands.bounded(value, Short.MAX_VALUE);
    }

    private Operand memory(ArmMemoryContext context) {
      List<Operand> parts = new ArrayList<>();
      context.armOperand().forEach(part -> parts.add(operand(part)));
      Operand second = parts.size() > 1 ? parts.get(1) : Expression.ZERO;
      if (parts.getFirst() instanceof Register base) {
        if (second instanceof Expression offset && parts.size() <= 2) {
          return new Operand.Offset(
              base,
              offset,
              context.update == null ? Operand.Writeback.NONE : Operand.Writeback.PRE_INDEX);
        }
        if (second instanceof Register index && context.update == null) {
          if (parts.size() == 2) {
            return new Operand.Indexed(base, index, null);
          }
          if (parts.size() == 3 && parts.getLast() instanceof Operand.Shift shift) {
            return new Operand.Indexed(base, index, shift);
          }
        }
      }
      throw AssemblerMessage.INVALID_ADDRESS.reject(context.getText());
    }

    private Operand list(ArmListContext context) {
      List<Register> members = new ArrayList<>();
      for (TerminalNode name : context.NAME()) {
        Register member = register(name.getText());
        if (member == null || member.bank().compareTo(Register.Bank.B) < 0) {
          throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("vector register", name.getText());
        }
        members.add(context.lane() == null ? member : element(member));
      }
      Register first = members.getFirst();
      for (int i = 0; i < members.size(); i++) {
        if (members.get(i).bank() != first.bank()
            || (context.range == null
                && members.get(i).number() != (first.number() + i) % VECTOR_REGISTERS)) {
          throw AssemblerMessage.ASSEMBLY_EXPECTED.reject(
              "consecutive registers of one arrangement");
        }
      }
      int count = Math.floorMod(members.getLast().number() - first.number(), VECTOR_REGISTERS) + 1;
      return new Operand.RegisterList(
          first,
          count,
          context.lane() == null ? -1 : number(operands.expression(context.lane().expression())));
    }

    private Operand literal(Expression value) {
      if (read.isEmpty()
          || !(read.getFirst() instanceof Register register)
          || register.bank().size() > Long.BYTES) {
        throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("a register of up to 64 bits before '='");
      }
      Literal literal =
          new Literal(assembly.symbols().newLabel(), register.bank().size(), value, location);
      pools.computeIfAbsent(assembly.current(), _ -> new ArrayList<>()).add(literal);
      return literal.label.reference();
    }

    private static Optional<Operand.ShiftKind> shiftKind(String name) {
      return Arrays.stream(Operand.ShiftKind.values())
          .filter(kind -> kind.name().equalsIgnoreCase(name))
          .findFirst();
    }
  }
}
