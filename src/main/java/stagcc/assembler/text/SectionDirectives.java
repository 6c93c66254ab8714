package stagcc.assembler.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayDeque;
import java.util.Deque;
import stagcc.assembler.format.ElfSections;
import stagcc.assembler.format.MachOSections;
import stagcc.assembler.unit.AssemblerMessage;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Contents;
import stagcc.ir.asm.Section;
import stagcc.ir.asm.Symbol;

/** Carries out the directives that switch sections, in ELF's syntax or Apple's. */
final class SectionDirectives {
  /** Subsections become sections of the same name, which a linker joins in order. */
  private static final long FIRST_SUBSECTION = 1L << 32;

  private final Assembly assembly;
  private final Operands operands;
  private final Deque<Contents> pushed = new ArrayDeque<>();

  SectionDirectives(Assembly assembly, Operands operands) {
    this.assembly = assembly;
    this.operands = operands;
  }

  boolean perform(String name, Statement statement) {
    switch (name) {
      case ".text" -> enter(Section.Kind.TEXT, statement);
      case ".data" -> enter(Section.Kind.DATA, statement);
      case ".bss" -> enter(Section.Kind.ZERO, statement);
      case ".section" -> assembly.enter(named(statement));
      case ".pushsection" -> {
        Contents section = named(statement);
        pushed.push(assembly.current());
        pushed.push(assembly.previous());
        assembly.enter(section);
      }
      case ".popsection" -> {
        if (pushed.isEmpty()) {
          throw AssemblerMessage.UNBALANCED_DIRECTIVE.reject(name, ".pushsection");
        }
        assembly.enter(pushed.pop());
        assembly.enter(pushed.pop());
      }
      case ".previous" -> assembly.enter(assembly.previous());
      default -> {
        return assembly.target().isApple()
            ? performApple(name, statement)
            : performElf(name, statement);
      }
    }
    return true;
  }

  private boolean performElf(String name, Statement statement) {
    switch (name) {
      case ".subsection" -> assembly.enter(subsection(assembly.current(), statement.rest()));
      case ".ident" -> {
        byte[] text = Literals.string(statement.rest());
        Contents previous = assembly.previous();
        Contents current = assembly.current();
        assembly.enter(assembly.section(ElfSections.header(".comment", "MS", "", 1)));
        assembly.bytes().zeros(assembly.bytes().size() == 0 ? 1 : 0).bytes(text).u8(0);
        assembly.enter(previous);
        assembly.enter(current);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean performApple(String name, Statement statement) {
    switch (name) {
      case ".const" -> enter(Section.Kind.READ_ONLY, statement);
      case ".const_data" -> enter(Section.Kind.RELOCATED_READ_ONLY, statement);
      case ".cstring" -> enter(Section.Kind.STRINGS, statement);
      case ".literal4" -> enter(Section.Kind.LITERALS_4, statement);
      case ".literal8" -> enter(Section.Kind.LITERALS_8, statement);
      case ".literal16" -> enter(Section.Kind.LITERALS_16, statement);
      case ".mod_init_func" -> enter(Section.Kind.CONSTRUCTORS, statement);
      case ".mod_term_func" -> enter(Section.Kind.DESTRUCTORS, statement);
      case ".tdata" -> enter(Section.Kind.THREAD_DATA, statement);
      case ".tlv" -> enter(Section.Kind.THREAD_DESCRIPTORS, statement);
      case ".tbss" ->
          reserve(
              assembly.section(Section.of(Section.Kind.THREAD_ZERO)),
              new ArrayDeque<>(statement.fields()));
      case ".zerofill" -> {
        Deque<String> fields = new ArrayDeque<>(statement.fields());
        Contents section =
            assembly.section(
                MachOSections.header(
                    fields.remove() + "," + required(fields, "a section") + ",zerofill"));
        if (!fields.isEmpty()) {
          reserve(section, fields);
        }
      }
      case ".subsections_via_symbols" -> assembly.splitAtSymbols();
      // Our objects run on every macOS that our linker's output does.
      case ".build_version", ".macosx_version_min", ".ident" -> {}
      default -> {
        return false;
      }
    }
    return true;
  }

  /** {@code symbol, size, exponent of the alignment} */
  private void reserve(Contents section, Deque<String> fields) {
    Symbol symbol = operands.symbol(fields.remove());
    long size = operands.constant(required(fields, "a size"));
    assembly.reserve(
        section,
        symbol,
        size,
        fields.isEmpty()
            ? 1
            : 1L << operands.bounded(operands.expression(fields.remove()), Short.SIZE));
  }

  private void enter(Section.Kind kind, Statement statement) {
    Contents section = assembly.section(Section.of(kind));
    assembly.enter(statement.rest().isEmpty() ? section : subsection(section, statement.rest()));
  }

  private Contents subsection(Contents section, String number) {
    int index = operands.bounded(operands.expression(number), Integer.MAX_VALUE);
    return assembly.section(section.header().withUnique(index == 0 ? 0 : FIRST_SUBSECTION + index));
  }

  private Contents named(Statement statement) {
    return assembly.section(
        assembly.target().isApple()
            ? MachOSections.header(Literals.name(statement.rest()))
            : elfHeader(new ArrayDeque<>(statement.fields())));
  }

  /** {@code name, "flags", @type, entry size, linked symbol, group, comdat, unique, number} */
  private Contents.Header elfHeader(Deque<String> fields) {
    String name = Literals.name(fields.remove());
    if (name.isEmpty()) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject("a section name");
    }
    String letters =
        fields.isEmpty() ? "" : new String(Literals.string(fields.remove()), ISO_8859_1);
    String type =
        !fields.isEmpty()
                && !fields.element().isEmpty()
                && "@%\"".indexOf(fields.element().charAt(0)) >= 0
            ? fields.remove().substring(1).replace("\"", "")
            : "";
    long entrySize =
        letters.contains("M")
            ? operands.bounded(
                operands.expression(required(fields, "an entry size")), Integer.MAX_VALUE)
            : 0;
    String linkedTo = letters.contains("o") ? Literals.name(required(fields, "a symbol")) : "";
    Contents.Header current = assembly.current().header();
    boolean inherits = letters.contains("?") && !current.group().isEmpty();
    String group =
        letters.contains("G")
            ? Literals.name(required(fields, "a group name"))
            : inherits ? current.group() : "";
    boolean comdat = fields.remove("comdat") || (inherits && current.comdat());
    long unique =
        fields.remove("unique")
            ? 1L
                + operands.bounded(
                    operands.expression(required(fields, "a number")), Integer.MAX_VALUE)
            : 0;
    if (!fields.isEmpty()) {
      throw AssemblerMessage.UNKNOWN_ASSEMBLY_WORD.reject(
          "operand of '.section'", fields.element());
    }
    Contents.Header plain =
        ElfSections.header(name, letters.replace("?", inherits ? "G" : ""), type, entrySize);
    return new Contents.Header(
        name,
        plain.type(),
        plain.flags(),
        plain.entrySize(),
        group,
        comdat,
        linkedTo,
        unique,
        plain.role());
  }

  private static String required(Deque<String> fields, String what) {
    if (fields.isEmpty()) {
      throw AssemblerMessage.ASSEMBLY_EXPECTED.reject(what);
    }
    return fields.remove();
  }
}
