package stagcc.assembler.unit;

import static stagcc.object.Dwarf.DW_CFA_AARCH64_NEGATE_RA_STATE;
import static stagcc.object.Dwarf.DW_CFA_ADVANCE_LOC;
import static stagcc.object.Dwarf.DW_CFA_ADVANCE_LOC1;
import static stagcc.object.Dwarf.DW_CFA_ADVANCE_LOC2;
import static stagcc.object.Dwarf.DW_CFA_ADVANCE_LOC4;
import static stagcc.object.Dwarf.DW_CFA_DEF_CFA;
import static stagcc.object.Dwarf.DW_CFA_DEF_CFA_OFFSET;
import static stagcc.object.Dwarf.DW_CFA_DEF_CFA_OFFSET_SF;
import static stagcc.object.Dwarf.DW_CFA_DEF_CFA_REGISTER;
import static stagcc.object.Dwarf.DW_CFA_DEF_CFA_SF;
import static stagcc.object.Dwarf.DW_CFA_OFFSET;
import static stagcc.object.Dwarf.DW_CFA_OFFSET_EXTENDED;
import static stagcc.object.Dwarf.DW_CFA_OFFSET_EXTENDED_SF;
import static stagcc.object.Dwarf.DW_CFA_REGISTER;
import static stagcc.object.Dwarf.DW_CFA_REMEMBER_STATE;
import static stagcc.object.Dwarf.DW_CFA_RESTORE;
import static stagcc.object.Dwarf.DW_CFA_RESTORE_EXTENDED;
import static stagcc.object.Dwarf.DW_CFA_RESTORE_STATE;
import static stagcc.object.Dwarf.DW_CFA_SAME_VALUE;
import static stagcc.object.Dwarf.DW_CFA_UNDEFINED;
import static stagcc.object.Dwarf.DW_CFA_VAL_OFFSET_SF;
import static stagcc.object.Dwarf.DW_EH_PE_ABSPTR;
import static stagcc.object.Dwarf.DW_EH_PE_INDIRECT;
import static stagcc.object.Dwarf.DW_EH_PE_OMIT;
import static stagcc.object.Dwarf.DW_EH_PE_PCREL;
import static stagcc.object.Dwarf.DW_EH_PE_SDATA4;
import static stagcc.source.SourceMap.NOWHERE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Expression;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Modifier;
import stagcc.object.ByteWriter;
import stagcc.object.Dwarf;

/**
 * Collects the {@code .cfi} directives, and writes them as {@code .eh_frame} once code has its
 * layout.
 */
public final class FrameTable {
  private static final int DATA_ALIGNMENT = -8;
  private static final int SHORT_OPERAND_LIMIT = 0x40;

  /** A personality routine or a table of handlers, with its {@code DW_EH_PE} encoding. */
  public record Pointer(int encoding, Expression target) {}

  private record Step(Item.Frame frame, Place place) {}

  /** What procedures must agree on to share a common information entry. */
  private record Common(
      @Nullable Pointer personality,
      int handlerEncoding,
      int returnColumn,
      boolean signal,
      boolean simple) {}

  private static final class Procedure {
    final Place start;
    final int location;
    final List<Step> steps = new ArrayList<>();
    Place end;
    @Nullable Pointer personality;
    @Nullable Pointer handlers;
    int returnColumn = -1;
    boolean signal;
    boolean simple;

    Procedure(Place start, int location) {
      this.start = start;
      this.end = start;
      this.location = location;
    }

    boolean isUsual() {
      return personality == null && handlers == null && returnColumn < 0 && !signal && !simple;
    }

    Common common(Encoder.FrameConventions cpu) {
      return new Common(
          personality,
          handlers == null ? DW_EH_PE_OMIT : handlers.encoding,
          returnColumn < 0 ? cpu.returnAddress() : returnColumn,
          signal,
          simple);
    }
  }

  private final List<Procedure> procedures = new ArrayList<>();

  /**
   * Each section may have one procedure open, since compilers nest a function's cold part in it.
   */
  private final Map<Contents, Procedure> open = new HashMap<>();

  FrameTable() {}

  void add(Item.Frame frame, Place place, int location) {
    if (frame.operation() == Item.FrameOperation.STARTPROC) {
      Procedure procedure = new Procedure(place, location);
      procedures.add(procedure);
      if (open.put(place.section(), procedure) != null) {
        throw AssemblerMessage.UNBALANCED_DIRECTIVE.reject(".cfi_startproc", ".cfi_endproc");
      }
      return;
    }
    Procedure procedure = current(place.section(), frame.operation());
    switch (frame.operation()) {
      case ENDPROC -> {
        procedure.end = place;
        open.remove(place.section());
      }
      case SIGNAL_FRAME -> procedure.signal = true;
      case RETURN_COLUMN -> procedure.returnColumn = frame.register();
      default -> procedure.steps.add(new Step(frame, place));
    }
  }

  /** Leaves out the open procedure's initial rules. */
  public void makeSimple(Contents section) {
    current(section, ".cfi_startproc").simple = true;
  }

  public void setPersonality(Contents section, Pointer pointer) {
    current(section, ".cfi_personality").personality = pointer;
  }

  public void setHandlers(Contents section, Pointer pointer) {
    current(section, ".cfi_lsda").handlers = pointer;
  }

  private Procedure current(Contents section, Object directive) {
    Procedure procedure = open.get(section);
    if (procedure == null) {
      throw AssemblerMessage.UNBALANCED_DIRECTIVE.reject(
          directive instanceof Item.FrameOperation operation ? operation.directive() : directive,
          ".cfi_startproc");
    }
    return procedure;
  }

  void write(Assembly assembly) {
    if (procedures.isEmpty()) {
      return;
    }
    assembly.enter(assembly.section(assembly.format().frameSection()));
    assembly.align(Long.BYTES, 0, 0);
    Encoder.FrameConventions cpu = assembly.encoder().frameConventions();
    int addressEncoding =
        DW_EH_PE_PCREL | (assembly.target().isApple() ? DW_EH_PE_ABSPTR : DW_EH_PE_SDATA4);
    Map<Common, Integer> written = new HashMap<>();
    int usual = -1;
    for (Procedure procedure : procedures) {
      try {
        if (open.get(procedure.start.section()) == procedure) {
          throw AssemblerMessage.UNBALANCED_DIRECTIVE.reject(".cfi_startproc", ".cfi_endproc");
        }
        int entry =
            usual >= 0 && procedure.isUsual()
                ? usual
                : written.computeIfAbsent(
                    procedure.common(cpu), key -> writeCommon(assembly, key, cpu, addressEncoding));
        usual = procedure.isUsual() ? entry : usual;
        Label start = assembly.labelAt(procedure.start);
        writeProcedure(assembly, procedure, start, entry, addressEncoding);
        assembly
            .format()
            .indexFrame(assembly, start, procedure.end.address() - procedure.start.address());
      } catch (Rejection rejection) {
        rejection.report(assembly.diagnostics(), procedure.location);
      }
    }
  }

  private static int writeCommon(
      Assembly assembly, Common common, Encoder.FrameConventions cpu, int addressEncoding) {
    ByteWriter out = assembly.bytes();
    int start = out.size();
    Pointer personality = common.personality;
    boolean handlers = common.handlerEncoding != DW_EH_PE_OMIT;
    out.u32(0)
        .u32(0)
        .u8(1)
        .string(
            "z"
                + (personality != null ? "P" : "")
                + (handlers ? "L" : "")
                + "R"
                + (common.signal ? "S" : ""));
    out.uleb128(cpu.codeAlignment()).sleb128(DATA_ALIGNMENT).u8(common.returnColumn);
    out.u8(
        1
            + (handlers ? 1 : 0)
            + (personality != null ? 1 + Dwarf.pointerSize(personality.encoding) : 0));
    if (personality != null) {
      out.u8(personality.encoding);
      writePointer(assembly, personality, NOWHERE);
    }
    if (handlers) {
      out.u8(common.handlerEncoding);
    }
    out.u8(addressEncoding);
    if (!common.simple) {
      out.u8(DW_CFA_DEF_CFA).uleb128(cpu.stackPointer()).uleb128(cpu.pushedBytes());
      if (cpu.pushedBytes() > 0) {
        out.u8(DW_CFA_OFFSET | cpu.returnAddress()).uleb128(1);
      }
    }
    out.align(Dwarf.pointerSize(addressEncoding)).patchLength(start);
    return start;
  }

  private static void writeProcedure(
      Assembly assembly,
      Procedure procedure,
      Label function,
      int commonEntry,
      int addressEncoding) {
    Encoder.FrameConventions cpu = assembly.encoder().frameConventions();
    ByteWriter out = assembly.bytes();
    int start = out.size();
    out.u32(0).u32(out.size() - commonEntry);
    writePointer(assembly, new Pointer(addressEncoding, function.reference()), procedure.location);
    out.integer(
        Dwarf.pointerSize(addressEncoding), procedure.end.address() - procedure.start.address());
    out.u8(procedure.handlers == null ? 0 : Dwarf.pointerSize(procedure.handlers.encoding));
    if (procedure.handlers != null) {
      writePointer(assembly, procedure.handlers, procedure.location);
    }
    Program program = new Program(out, procedure.simple ? 0 : cpu.pushedBytes());
    long address = procedure.start.address();
    for (Step step : procedure.steps) {
      program.advance((step.place.address() - address) / cpu.codeAlignment());
      address = step.place.address();
      program.write(step.frame);
    }
    out.align(Dwarf.pointerSize(addressEncoding)).patchLength(start);
  }

  private static void writePointer(Assembly assembly, Pointer pointer, int location) {
    Expression value = pointer.target;
    if (assembly.target().isApple()
        && (pointer.encoding & DW_EH_PE_INDIRECT) != 0
        && value instanceof Expression.Reference reference) {
      value =
          reference.symbol().reference(0, Modifier.GOT); // Apple's linker makes the indirect word.
    }
    if ((pointer.encoding & DW_EH_PE_PCREL) != 0) {
      value =
          new Expression.Binary(
              Expression.Operator.SUBTRACT, value, assembly.labelHere().reference());
    }
    Assembly.value(assembly, Dwarf.pointerSize(pointer.encoding), value, location);
  }

  /**
   * Writes one procedure's instructions, following the frame's size for the directives relative to
   * it.
   */
  private static final class Program {
    private final ByteWriter out;
    private final Deque<Long> remembered = new ArrayDeque<>(0);
    private long frameSize;

    Program(ByteWriter out, long frameSize) {
      this.out = out;
      this.frameSize = frameSize;
    }

    void advance(long delta) {
      if (delta >= 1 << Short.SIZE) {
        out.u8(DW_CFA_ADVANCE_LOC4).u32(delta);
      } else if (delta >= 1 << Byte.SIZE) {
        out.u8(DW_CFA_ADVANCE_LOC2).u16((int) delta);
      } else if (delta >= SHORT_OPERAND_LIMIT) {
        out.u8(DW_CFA_ADVANCE_LOC1).u8((int) delta);
      } else if (delta > 0) {
        out.u8(DW_CFA_ADVANCE_LOC | (int) delta);
      }
    }

    void write(Item.Frame frame) {
      int register = frame.register();
      long offset = frame.offset();
      switch (frame.operation()) {
        case DEF_CFA -> {
          out.u8(offset < 0 ? DW_CFA_DEF_CFA_SF : DW_CFA_DEF_CFA).uleb128(register);
          writeFrameSize(offset);
        }
        case DEF_CFA_OFFSET, ADJUST_CFA_OFFSET -> {
          long size =
              frame.operation() == Item.FrameOperation.DEF_CFA_OFFSET ? offset : frameSize + offset;
          out.u8(size < 0 ? DW_CFA_DEF_CFA_OFFSET_SF : DW_CFA_DEF_CFA_OFFSET);
          writeFrameSize(size);
        }
        case DEF_CFA_REGISTER -> out.u8(DW_CFA_DEF_CFA_REGISTER).uleb128(register);
        case OFFSET -> saved(register, factored(offset));
        case REL_OFFSET -> saved(register, factored(offset - frameSize));
        case VAL_OFFSET -> out.u8(DW_CFA_VAL_OFFSET_SF).uleb128(register).sleb128(factored(offset));
        case REGISTER -> out.u8(DW_CFA_REGISTER).uleb128(register).uleb128(offset);
        case RESTORE -> {
          if (register < SHORT_OPERAND_LIMIT) {
            out.u8(DW_CFA_RESTORE | register);
          } else {
            out.u8(DW_CFA_RESTORE_EXTENDED).uleb128(register);
          }
        }
        case UNDEFINED -> out.u8(DW_CFA_UNDEFINED).uleb128(register);
        case SAME_VALUE -> out.u8(DW_CFA_SAME_VALUE).uleb128(register);
        case REMEMBER_STATE -> {
          remembered.push(frameSize);
          out.u8(DW_CFA_REMEMBER_STATE);
        }
        case RESTORE_STATE -> {
          if (remembered.isEmpty()) {
            throw AssemblerMessage.UNBALANCED_DIRECTIVE.reject(
                ".cfi_restore_state", ".cfi_remember_state");
          }
          frameSize = remembered.pop();
          out.u8(DW_CFA_RESTORE_STATE);
        }
        case NEGATE_RA_STATE -> out.u8(DW_CFA_AARCH64_NEGATE_RA_STATE);
        case ESCAPE -> out.u8((int) offset);
        case STARTPROC, ENDPROC, SIGNAL_FRAME, RETURN_COLUMN ->
            throw new IllegalArgumentException(frame.toString());
      }
    }

    private void writeFrameSize(long size) {
      frameSize = size;
      out.leb128(size < 0 ? factored(size) : size, size < 0, 0);
    }

    private void saved(int register, long slot) {
      if (slot < 0) {
        out.u8(DW_CFA_OFFSET_EXTENDED_SF).uleb128(register).sleb128(slot);
      } else if (register < SHORT_OPERAND_LIMIT) {
        out.u8(DW_CFA_OFFSET | register).uleb128(slot);
      } else {
        out.u8(DW_CFA_OFFSET_EXTENDED).uleb128(register).uleb128(slot);
      }
    }

    private static long factored(long offset) {
      if (offset % DATA_ALIGNMENT != 0) {
        throw AssemblerMessage.VALUE_OUT_OF_RANGE.reject(offset);
      }
      return offset / DATA_ALIGNMENT;
    }
  }
}
