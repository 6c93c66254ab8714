package stagcc.assembler.x86_64;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.text.Operands;
import stagcc.assembler.text.Statement;
import stagcc.assembler.text.Syntax;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Use;
import stagcc.grammar.AssemblyLexer;
import stagcc.grammar.AssemblyParser;
import stagcc.grammar.AssemblyParser.X86AddressContext;
import stagcc.grammar.AssemblyParser.X86ImmediateContext;
import stagcc.grammar.AssemblyParser.X86IndexContext;
import stagcc.grammar.AssemblyParser.X86MemoryContext;
import stagcc.grammar.AssemblyParser.X86OperandContext;
import stagcc.grammar.AssemblyParser.X86RegisterContext;
import stagcc.grammar.AssemblyParser.X86RegistersContext;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.InstructionSet;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Mnemonic;
import stagcc.ir.asm.Modifier;
import stagcc.ir.asm.Operand;
import stagcc.ir.asm.Register;
import stagcc.target.Target;

/** Reads x86-64 instructions in AT&amp;T syntax. */
public final class X86Syntax implements Syntax {
  private static final Set<String> PREFIXES =
      Set.of(
          "lock",
          "rep",
          "repe",
          "repz",
          "repne",
          "repnz",
          "xacquire",
          "xrelease",
          "notrack",
          "bnd",
          "data16",
          "addr32",
          "rex64",
          "rex",
          "cs",
          "ds",
          "fs",
          "gs");

  /** String instructions, whose operands say nothing but their size. */
  private static final Pattern STRING_INSTRUCTION =
      Pattern.compile("(movs|cmps|stos|lods|scas)([bwlq]?)");

  private static final List<String> DWARF_ORDER =
      List.of(
          "rax", "rdx", "rcx", "rbx", "rsi", "rdi", "rbp", "rsp", "r8", "r9", "r10", "r11", "r12",
          "r13", "r14", "r15", "rip");
  private static final int X87_REGISTERS = 8;
  private static final Map<String, Register> REGISTERS = registersByName();

  private final InstructionSet instructions = InstructionSet.of(Target.Cpu.X86_64);

  /** Operands without symbols, by their text. A compiler writes the same ones again and again. */
  private final Map<String, Operand> remembered = new HashMap<>(REGISTERS);

  @Override
  public void instruction(Statement statement, Operands operands, Assembly assembly) {
    String name = statement.name();
    Mnemonic mnemonic = instructions.mnemonic(name);
    if (!mnemonic.isKnown()) {
      throw AssemblerMessage.UNKNOWN_INSTRUCTION.reject(statement.word());
    }
    boolean prefix = PREFIXES.contains(name);
    Operand[] parsed =
        prefix || statement.rest().isEmpty()
            ? new Operand[0]
            : recall(statement.rest(), mnemonic.isBranch(), operands);
    if (parsed.length == 2
        && isStringOperand(parsed[0])
        && isStringOperand(parsed[1])
        && STRING_INSTRUCTION.matcher(name).matches()
        && !(name.startsWith("movs") && parsed[1] instanceof Register)) {
      for (Operand operand : parsed) {
        if (operand instanceof Register register && name.length() == "stos".length()) {
          mnemonic =
              instructions.mnemonic(
                  name + "bwlq".charAt(Integer.numberOfTrailingZeros(register.bank().size())));
        }
      }
      parsed = new Operand[0];
    }
    if (parsed.length == 1
        && parsed[0] instanceof Operand.Memory memory
        && memory.displacement() instanceof Expression.Reference reference
        && reference.modifier() == Modifier.TLS_DESCRIPTOR_CALL) {
      // This one only marks the call, and takes no room in it.
      assembly.fixup(Use.TLS_DESCRIPTOR_CALL, reference, 0, statement.location());
      parsed[0] =
          new Operand.Memory(
              Expression.ZERO, memory.base(), memory.index(), memory.scale(), memory.segment());
    }
    assembly.apply(
        new Item.Instruction(mnemonic, parsed, statement.location()), statement.location());
    if (prefix && !statement.rest().isEmpty()) {
      instruction(Statement.of(statement.rest(), statement.location()), operands, assembly);
    }
  }

  @Override
  public boolean directive(Statement statement, Operands operands, Assembly assembly) {
    return statement.name().equals(".code64")
        || (statement.name().equals(".att_syntax") && !statement.rest().equals("noprefix"));
  }

  @Override
  public int dwarfRegister(String name) {
    String bare = name.startsWith("%") ? name.substring(1) : name;
    Register register = REGISTERS.get("%" + bare);
    return register != null && register.bank() == Register.Bank.XMM
        ? DWARF_ORDER.size() + register.number()
        : DWARF_ORDER.indexOf(bare);
  }

  @Override
  public int wordSize() {
    return Short.BYTES;
  }

  @Override
  public boolean alignsByExponent() {
    return false;
  }

  /** Reads the operands one by one, so that few of them need the parser. */
  private Operand[] recall(String text, boolean branch, Operands operands) {
    if (branch && Operands.isName(text)) {
      return new Operand[] {operands.expression(text)};
    } else if (branch || text.indexOf('\'') >= 0 || text.indexOf('"') >= 0) {
      return parse(text, branch, operands);
    }
    List<Operand> read = new ArrayList<>(2);
    for (int start = 0, end = 0, depth = 0; end <= text.length(); end++) {
      char c = end < text.length() ? text.charAt(end) : ',';
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (c == ',' && (depth == 0 || end == text.length())) {
        read.add(recall(text.substring(start, end).trim(), operands));
        start = end + 1;
      }
    }
    return read.toArray(Operand[]::new);
  }

  private Operand recall(String text, Operands operands) {
    Operand operand = remembered.get(text);
    if (operand == null) {
      int symbols = operands.symbolsRead();
      operand =
          text.startsWith("$") ? operands.expression(text.substring(1)) : parseOne(text, operands);
      if (operands.symbolsRead() == symbols) {
        remembered.put(text, operand);
      }
    }
    return operand;
  }

  private static Operand parseOne(String text, Operands operands) {
    Operand[] parsed = parse(text, false, operands);
    if (parsed.length != 1) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("an operand");
    }
    return parsed[0];
  }

  /** The port of {@code in} and {@code out} may be written as if it were an address. */
  private static String withoutPortBrackets(String operands) {
    return operands.replace("(%dx)", "%dx");
  }

  private static boolean isStringOperand(Operand operand) {
    if (operand instanceof Operand.Memory memory) {
      String base = String.valueOf(memory.base());
      return (base.equals("rsi") || base.equals("rdi"))
          && memory.index() == null
          && memory.segment() != Register.FS
          && memory.segment() != Register.GS
          && memory.displacement().equals(Expression.ZERO);
    }
    return operand instanceof Register register
        && register.number() == 0
        && register.bank().compareTo(Register.Bank.QUAD) <= 0;
  }

  private static Operand[] parse(String text, boolean branch, Operands operands) {
    List<X86OperandContext> contexts =
        operands.parse(withoutPortBrackets(text), AssemblyParser::x86Operands).x86Operand();
    Operand[] parsed = new Operand[contexts.size()];
    for (int i = 0; i < parsed.length; i++) {
      parsed[i] =
          switch (contexts.get(i)) {
            case X86RegisterContext register -> registerOperand(register, operands);
            case X86MemoryContext memory -> {
              X86AddressContext address = memory.x86Address();
              yield branch && memory.star == null && address.x86Registers() == null
                  ? operands.expression(address.expression())
                  : memory(address, null, operands);
            }
            case X86ImmediateContext immediate when !branch ->
                operands.expression(immediate.expression());
            default -> throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("the target of a branch");
          };
    }
    return parsed;
  }

  private static Operand registerOperand(X86RegisterContext context, Operands operands) {
    Register register = register(context.REGISTER().getText());
    if (context.stop.getType() == AssemblyLexer.REGISTER) {
      return register;
    }
    if (context.x86Address() != null && register.bank() == Register.Bank.SEGMENT) {
      return memory(context.x86Address(), register, operands);
    }
    if (context.x86Address() == null && register.bank() == Register.Bank.X87) {
      return Register.of(
          Register.Bank.X87,
          operands.bounded(operands.expression(context.INTEGER().getText()), X87_REGISTERS - 1));
    }
    throw AssemblerMessage.INVALID_ADDRESS.reject(context.getText());
  }

  private static Operand memory(
      X86AddressContext context, @Nullable Register segment, Operands operands) {
    Expression displacement =
        context.expression() == null ? Expression.ZERO : operands.expression(context.expression());
    X86RegistersContext registers = context.x86Registers();
    if (registers == null) {
      return new Operand.Memory(displacement, null, null, 1, segment);
    }
    Register base = registers.base == null ? null : register(registers.base.getText());
    X86IndexContext index = registers.x86Index();
    if (index == null || index.REGISTER() == null) {
      return new Operand.Memory(displacement, base, null, 1, segment);
    }
    int scale =
        index.expression() == null
            ? 1
            : operands.bounded(operands.expression(index.expression()), Integer.MAX_VALUE);
    return new Operand.Memory(
        displacement, base, register(index.REGISTER().getText()), scale, segment);
  }

  private static Register register(String text) {
    Register register = REGISTERS.get(text.toLowerCase(Locale.ROOT));
    if (register == null) {
      throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("register", text);
    }
    return register;
  }

  private static Map<String, Register> registersByName() {
    Map<String, Register> registers = new HashMap<>();
    for (Register.Bank bank : Register.Bank.values()) {
      for (int number = 0; bank.cpu() == Target.Cpu.X86_64 && number < bank.count(); number++) {
        registers.put("%" + Register.of(bank, number), Register.of(bank, number));
      }
    }
    registers.put("%st", Register.of(Register.Bank.X87, 0));
    return Map.copyOf(registers);
  }
}
