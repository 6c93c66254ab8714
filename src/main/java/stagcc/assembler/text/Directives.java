package stagcc.assembler.text;

import static stagcc.source.SourceMap.NOWHERE;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Definition;
import stagcc.grammar.AssemblyParser;
import stagcc.grammar.AssemblyParser.ExpressionContext;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.object.macho.MachO;

/**
 * Carries out the directives that define data and symbols, and passes on those for sections and
 * debugging.
 */
final class Directives {
  private static final int OCTA_BYTES = 16;
  private static final int LARGEST_EXPONENT = 30;

  // In place of the size of an integer.
  private static final int UNSIGNED_LEB = 0;
  private static final int SIGNED_LEB = -1;

  private final Assembly assembly;
  private final Operands operands;
  private final Syntax syntax;
  private final Function<String, byte[]> files;
  private final SectionDirectives sections;
  private final DebugDirectives debugging;
  private final boolean apple;
  private final boolean fatalWarnings;

  Directives(
      Assembly assembly,
      Operands operands,
      Syntax syntax,
      Function<String, byte[]> files,
      boolean fatalWarnings) {
    this.fatalWarnings = fatalWarnings;
    this.assembly = assembly;
    this.operands = operands;
    this.syntax = syntax;
    this.files = files;
    sections = new SectionDirectives(assembly, operands);
    debugging = new DebugDirectives(assembly, operands, syntax);
    apple = assembly.target().isApple();
  }

  /** Carries out a directive, and says whether it is one of these. */
  boolean perform(String name, Statement statement) {
    return data(name, statement)
        || debugging.perform(name, statement)
        || symbols(name, statement)
        || sections.perform(name, statement)
        || remark(name, statement);
  }

  void assign(String name, String value, int location) {
    if (name.equals(".")) {
      assembly.space(operands.expression(value), true, 0, location);
    } else {
      assembly.assign(operands.symbol(name), operands.expression(value), location);
    }
  }

  private boolean data(String name, Statement statement) {
    switch (name) {
      case ".byte", ".1byte", ".dc.b" -> integers(Byte.BYTES, statement);
      case ".short", ".value", ".hword", ".2byte", ".dc.w" -> integers(Short.BYTES, statement);
      case ".word" -> integers(syntax.wordSize(), statement);
      case ".long", ".int", ".4byte", ".dc.l" -> integers(Integer.BYTES, statement);
      case ".quad", ".xword", ".dword", ".8byte", ".dc.a" -> integers(Long.BYTES, statement);
      case ".octa" -> statement.fields().forEach(this::octa);
      case ".uleb128" -> integers(UNSIGNED_LEB, statement);
      case ".sleb128" -> integers(SIGNED_LEB, statement);
      case ".float", ".single", ".double" ->
          statement.fields().forEach(field -> fraction(field, name.equals(".double")));
      case ".ascii" -> strings(statement, false);
      case ".asciz", ".string", ".string8" -> strings(statement, true);
      case ".zero", ".skip", ".space", ".org" -> space(name.equals(".org"), statement);
      case ".fill" -> fill(statement.fields());
      case ".incbin" -> includeBytes(statement.fields());
      case ".p2align" -> align(true, statement.fields());
      case ".balign" -> align(false, statement.fields());
      case ".align" -> align(apple || syntax.alignsByExponent(), statement.fields());
      default -> {
        return false;
      }
    }
    return true;
  }

  private void integers(int size, Statement statement) {
    String text = statement.rest();
    if (text.indexOf('\'') >= 0 || text.indexOf('"') >= 0) {
      for (ExpressionContext value : operands.parse(text, AssemblyParser::values).expression()) {
        integer(size, operands.expression(value), statement.location());
      }
      return;
    }
    for (int start = 0; !text.isEmpty() && start <= text.length(); ) {
      int comma = text.indexOf(',', start);
      int end = comma < 0 ? text.length() : comma;
      while (start < end && text.charAt(start) <= ' ') {
        start++;
      }
      integer(size, operands.expression(text, start, end), statement.location());
      start = end + 1;
    }
  }

  private void integer(int size, Expression value, int location) {
    if (size > 0) {
      Assembly.value(assembly, size, value, location);
    } else {
      assembly.leb128(size == SIGNED_LEB, value, location);
    }
  }

  private void octa(String field) {
    BigInteger value =
        Statement.wordEnd(field) == field.length()
            ? Literals.wideInteger(field)
            : BigInteger.valueOf(operands.constant(field));
    for (int i = 0; i < OCTA_BYTES; i++) {
      assembly.bytes().u8(value.shiftRight(i * Byte.SIZE).intValue());
    }
  }

  private void fraction(String field, boolean isDouble) {
    String text =
        field
            .replaceFirst("^0[dDfFrR](?=.)", "")
            .replaceFirst("(?i)inf(inity)?$", "Infinity")
            .replaceFirst("(?i)nan$", "NaN");
    try {
      if (isDouble) {
        assembly.bytes().u64(Double.doubleToRawLongBits(Double.parseDouble(text)));
      } else {
        assembly.bytes().u32(Float.floatToRawIntBits(Float.parseFloat(text)));
      }
    } catch (NumberFormatException _) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject(
          "a floating-point number, not '" + field + "'");
    }
  }

  /** Strings that no comma parts are one string. */
  private void strings(Statement statement, boolean terminated) {
    for (String field : statement.fields()) {
      while (!field.isEmpty()) {
        int end = Statement.quoteEnd(field, 0);
        assembly.bytes().bytes(Literals.string(field.substring(0, end)));
        field = field.substring(end).trim();
        assembly.bytes().zeros(terminated && field.isEmpty() ? 1 : 0);
      }
    }
  }

  private long optional(List<String> fields, int index, long otherwise) {
    return index < fields.size() && !fields.get(index).isEmpty()
        ? operands.constant(fields.get(index))
        : otherwise;
  }

  private void space(boolean toAddress, Statement statement) {
    List<String> fields = statement.fields();
    Expression size = operands.expression(fields.getFirst());
    int fill = Byte.toUnsignedInt((byte) optional(fields, 1, 0));
    if (!toAddress && size instanceof Expression.Constant count) {
      assembly.fill(count.value(), fill);
    } else {
      assembly.space(size, toAddress, fill, statement.location());
    }
  }

  private void fill(List<String> fields) {
    int size = Math.clamp(optional(fields, 1, 1), 0, Long.BYTES);
    long value = Integer.toUnsignedLong((int) optional(fields, 2, 0));
    long count = operands.bounded(operands.expression(fields.getFirst()), 1 << LARGEST_EXPONENT);
    if (value == 0 || count * size > 1 << LARGEST_EXPONENT) {
      assembly.fill(count * size, 0);
      return;
    }
    for (long i = 0; i < count; i++) {
      assembly.bytes().integer(size, value);
    }
  }

  private void includeBytes(List<String> fields) {
    byte[] bytes = files.apply(Literals.name(fields.getFirst()));
    int skip = operands.bounded(Expression.of(optional(fields, 1, 0)), bytes.length);
    assembly
        .bytes()
        .bytes(
            bytes,
            skip,
            operands.bounded(
                Expression.of(optional(fields, 2, bytes.length - skip)), bytes.length - skip));
  }

  private long alignment(long operand, boolean exponent) {
    return exponent
        ? 1L << operands.bounded(Expression.of(operand), LARGEST_EXPONENT)
        : Math.max(1, operand);
  }

  private void align(boolean exponent, List<String> fields) {
    boolean filled = fields.size() > 1 && !fields.get(1).isEmpty();
    int fill = filled ? Byte.toUnsignedInt((byte) optional(fields, 1, 0)) : -1;
    assembly.align(alignment(optional(fields, 0, 0), exponent), optional(fields, 2, 0), fill);
  }

  private boolean symbols(String name, Statement statement) {
    switch (name) {
      case ".globl", ".global" -> mark(statement, Item.Attribute.GLOBAL);
      case ".weak", ".weak_definition", ".weak_def_can_be_hidden" ->
          mark(statement, Item.Attribute.WEAK_DEFINITION);
      case ".weak_reference" -> mark(statement, Item.Attribute.WEAK_REFERENCE);
      case ".hidden", ".private_extern" -> mark(statement, Item.Attribute.HIDDEN);
      case ".protected" -> mark(statement, Item.Attribute.PROTECTED);
      case ".internal" -> mark(statement, Item.Attribute.INTERNAL);
      case ".no_dead_strip" -> mark(statement, Item.Attribute.USED);
      case ".symbol_resolver" -> mark(statement, Item.Attribute.INDIRECT_FUNCTION);
      case ".alt_entry" -> definition(statement.rest()).description |= MachO.N_ALT_ENTRY;
      case ".local" ->
          statement.fields().forEach(field -> definition(field).binding = Definition.Binding.LOCAL);
      case ".type" -> type(Statement.of(statement.rest(), statement.location()));
      case ".size" -> {
        Definition definition = definition(statement.fields().getFirst());
        definition.size = operands.expression(second(statement));
        definition.location = statement.location();
      }
      case ".set", ".equ", ".equiv", ".eqv" -> {
        String symbol = statement.fields().getFirst();
        if (name.length() > ".equ".length()
            && !name.equals(".set")
            && definition(symbol).isDefined()) {
          throw AssemblerMessage.SYMBOL_ALREADY_DEFINED.reject(symbol);
        }
        assign(symbol, second(statement), statement.location());
      }
      case ".weakref" -> {
        String alias = statement.fields().getFirst();
        assembly.assign(
            operands.symbol(alias),
            operands.symbol(second(statement)).reference(),
            statement.location());
        definition(alias).weakAlias = true;
      }
      case ".comm", ".common", ".lcomm" -> common(name.equals(".lcomm"), statement);
      case ".symver" -> version(statement.fields());
      default -> {
        return false;
      }
    }
    return true;
  }

  private static String second(Statement statement) {
    String first = statement.fields().getFirst();
    int comma = statement.rest().indexOf(',', first.length());
    if (comma < 0) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("a comma");
    }
    return statement.rest().substring(comma + 1).trim();
  }

  private Definition definition(String name) {
    return assembly.symbols().get(operands.symbol(name));
  }

  private void mark(Statement statement, Item.Attribute attribute) {
    for (String field : statement.fields()) {
      assembly.mark(operands.symbol(field), attribute);
    }
  }

  private void type(Statement operand) {
    Definition definition = definition(operand.word());
    String rest = operand.rest();
    int start = 0;
    while (start < rest.length() && !Character.isLetter(rest.charAt(start))) {
      start++;
    }
    String type = Statement.of(rest.substring(start), NOWHERE).word();
    switch (type) {
      case "function", "STT_FUNC" -> assembly.mark(definition.symbol(), Item.Attribute.FUNCTION);
      case "object", "STT_OBJECT", "common", "STT_COMMON" ->
          definition.kind = Definition.Kind.OBJECT;
      case "gnu_indirect_function", "STT_GNU_IFUNC" ->
          definition.kind = Definition.Kind.INDIRECT_FUNCTION;
      case "tls_object", "STT_TLS" -> definition.kind = Definition.Kind.THREAD_LOCAL;
      case "notype", "STT_NOTYPE" -> definition.kind = Definition.Kind.UNKNOWN;
      case "gnu_unique_object" -> {
        definition.kind = Definition.Kind.OBJECT;
        definition.binding = Definition.Binding.UNIQUE;
      }
      default -> throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject("symbol type", type);
    }
  }

  private void common(boolean local, Statement statement) {
    List<String> fields = statement.fields();
    Definition definition = definition(fields.getFirst());
    long size = optional(fields, 1, -1);
    if (size < 0) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("a size");
    }
    if (local && !definition.isExternal()) {
      definition.binding = Definition.Binding.LOCAL;
    }
    long natural = Math.clamp(Long.highestOneBit(size), 1, OCTA_BYTES);
    assembly.common(
        definition.symbol(),
        size,
        fields.size() > 2 ? alignment(optional(fields, 2, 0), apple) : natural);
  }

  private void version(List<String> fields) {
    if (fields.size() < 2 || !fields.get(1).contains("@")) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("'name, name@VERSION'");
    }
    assembly.versions().put(Literals.name(fields.get(1)), definition(fields.getFirst()));
  }

  private boolean remark(String name, Statement statement) {
    switch (name) {
      case ".error", ".err", ".abort" ->
          throw AssemblerMessage.ASSEMBLY_ERROR_DIRECTIVE.reject(
              statement.rest().isEmpty() ? name : Literals.name(statement.rest()));
      case ".warning" ->
          assembly
              .diagnostics()
              .report(
                  fatalWarnings
                      ? AssemblerMessage.ASSEMBLY_ERROR_DIRECTIVE
                      : AssemblerMessage.ASSEMBLY_WARNING_DIRECTIVE,
                  statement.location(),
                  Literals.name(statement.rest()));
      // Hints for listings and for optimizations that we do not make. Every instruction is always
      // allowed.
      case ".extern",
          ".addrsig",
          ".addrsig_sym",
          ".loh",
          ".data_region",
          ".end_data_region",
          ".cg_profile",
          ".arch",
          ".arch_extension",
          ".cpu",
          ".list",
          ".nolist",
          ".title",
          ".sbttl",
          ".psize",
          ".eject",
          ".noaltmacro",
          ".func",
          ".endfunc",
          ".cold" -> {}
      default -> {
        return false;
      }
    }
    return true;
  }
}
