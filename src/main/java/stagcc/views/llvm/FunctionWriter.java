package stagcc.views.llvm;

import static stagcc.views.llvm.Body.typed;
import static stagcc.views.llvm.Body.value;
import static stagcc.views.llvm.Syntax.type;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.Case;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.MemoryOrder;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Symbol;
import stagcc.target.Mode;
import stagcc.target.Target;

/** Translates one function: its control flow, its memory accesses, its calls and its frame. */
final class FunctionWriter {
  private static final int MOST_CASES_PER_RANGE = 64;

  // Offsets in the va_list of x86-64, and of AArch64 Linux.
  private static final int OVERFLOW_ARG_AREA = 8;
  private static final int REG_SAVE_AREA = 16;
  private static final int GR_TOP = 8;
  private static final int VR_TOP = 16;
  private static final int VA_LIST_BYTES = 32;

  private final LlvmPrinter module;
  private final GimpleFunction function;
  private final Convention convention;
  private final Body body;
  private final Operations operations;
  private final AssemblyWriter assembly;
  private final Map<Integer, Instruction> parameters = new HashMap<>();
  private boolean inspectsFrame;
  private int unused;

  FunctionWriter(LlvmPrinter module, GimpleFunction function, Convention convention) {
    this.module = module;
    this.function = function;
    this.convention = convention;
    body = new Body(module);
    operations = new Operations(body);
    assembly = new AssemblyWriter(module, body);
  }

  boolean inspectsFrame() {
    return inspectsFrame;
  }

  /** A parameter in the function's header, once the body has been written. */
  String parameter(Convention.Parameter parameter) {
    Instruction used = parameters.get(parameter.index());
    String name =
        parameter.index() == Convention.STACK
            ? "%stack"
            : parameter.type().equals("ptr")
                ? "%pointer" + parameter.index()
                : used != null ? Body.name(used) : "%unused" + unused++;
    return parameter.type() + parameter.attributes() + " " + name;
  }

  String write() {
    function.slots().forEach(body::allocate);
    for (Block block : function.blocks()) {
      if (block != function.entry()) {
        body.label(Syntax.block(block));
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        String last =
            at.opcode().isPure()
                ? operations.translate(at)
                : at.opcode().isAtomic() ? atomic(at) : translate(at);
        if (last != null) {
          body.line(at.mode() == Mode.VOID ? last : Body.name(at) + " = " + last);
        }
      }
    }
    return Syntax.block(function.entry()) + ":\n" + body.text();
  }

  /** The last instruction of the translation; null if all is emitted. */
  private @Nullable String translate(Instruction at) {
    Block block = at.block();
    String volatility = at.has(Instruction.VOLATILE) ? "volatile " : "";
    return switch (at.opcode()) {
      case PARAMETER -> receive(at);
      case PHI ->
          "phi "
              + type(at.mode())
              + " "
              + IntStream.range(0, at.operandCount())
                  .mapToObj(
                      i ->
                          "[ "
                              + value(at.operand(i))
                              + ", %"
                              + edge(block.predecessor(i), block.indexInPredecessor(i))
                              + " ]")
                  .collect(Collectors.joining(", "));
      case RESULT -> {
        Instruction source = (Instruction) at.operand(0);
        yield source.opcode() == Opcode.CALL
            ? resultOf(source, at.immediate())
            : assembly.result(at, source);
      }
      case LOAD ->
          body.extended(
              "load "
                  + volatility
                  + type(at.width())
                  + ", ptr "
                  + body.pointer(at.operand(0), at.immediate())
                  + ", align 1",
              at.width(),
              at.mode(),
              at.has(Instruction.SIGNED));
      case STORE ->
          "store "
              + volatility
              + body.narrowed(at.operand(1), at.width())
              + ", ptr "
              + body.pointer(at.operand(0), at.immediate())
              + ", align 1";
      case PREFETCH ->
          body.intrinsic(
              "void",
              "prefetch.p0",
              "ptr " + body.pointer(at.operand(0), 0),
              at.has(Instruction.FOR_WRITING) ? "i32 1" : "i32 0",
              "i32 " + at.immediate(),
              "i32 1");
      case ALLOCA ->
          asInteger(
              body.temporary(
                  "alloca i8, "
                      + typed(at.operand(0))
                      + ", align "
                      + Math.max(at.immediate(), Mode.V2I64.size())));
      case STACK_SAVE -> asInteger(body.temporary(body.intrinsic("ptr", "stacksave.p0")));
      case STACK_RESTORE ->
          body.intrinsic("void", "stackrestore.p0", "ptr " + body.pointer(at.operand(0), 0));
      case FRAME_ADDRESS, RETURN_ADDRESS -> {
        inspectsFrame = true;
        yield asInteger(
            body.temporary(
                body.intrinsic(
                    "ptr",
                    at.opcode() == Opcode.FRAME_ADDRESS ? "frameaddress.p0" : "returnaddress",
                    "i32 0")));
      }
      case REGISTER_SAVE_AREA -> asInteger(registerSaveArea());
      case INCOMING_ARGUMENTS ->
          asInteger(
              body.displaced(
                  field(startArguments(), isX86() ? OVERFLOW_ARG_AREA : 0),
                  -function.signature().stackBytes()));
      case CALL -> call(at);
      case ASM -> {
        assembly.write(at);
        yield null;
      }
      case JUMP -> "br " + target(block, 0);
      case BRANCH ->
          "br "
              + operations.test(at.condition(), at)
              + ", "
              + target(block, 0)
              + ", "
              + target(block, 1);
      case SWITCH -> {
        choose(at);
        yield null;
      }
      case INDIRECT_JUMP ->
          "indirectbr ptr "
              + body.pointer(at.operand(0), 0)
              + IntStream.range(0, block.successorCount())
                  .mapToObj(i -> target(block, i))
                  .collect(Collectors.joining(", ", ", [", "]"));
      case RETURN -> leave(at);
      case TRAP -> {
        body.line(body.intrinsic("void", "trap"));
        yield "unreachable";
      }
      case UNREACHABLE -> "unreachable";
      default -> throw module.inexpressible(at.location(), "'asm goto'");
    };
  }

  private boolean isX86() {
    return module.target().cpu() == Target.Cpu.X86_64;
  }

  private static String asInteger(String pointer) {
    return "ptrtoint ptr " + pointer + " to i64";
  }

  private static String target(Block block, int index) {
    return "label %" + Syntax.block(block.successor(index));
  }

  /**
   * The block from which an edge arrives. Those of a switch have blocks of their own, since LLVM
   * counts each case as an edge.
   */
  private static String edge(Block source, int index) {
    return Syntax.block(source)
        + (source.terminator().opcode() == Opcode.SWITCH ? ".to" + index : "");
  }

  private void choose(Instruction at) {
    Block block = at.block();
    String type = type(at.operand(0).mode());
    StringBuilder cases = new StringBuilder();
    for (Case arm : at.cases()) {
      String target = "label %" + edge(block, arm.successor());
      long span = arm.high() - arm.low();
      if (span >= 0 && span < MOST_CASES_PER_RANGE) {
        for (long i = 0; i <= span; i++) {
          cases.append("\n    " + type + " " + (arm.low() + i) + ", " + target);
        }
      } else {
        String onward = Syntax.block(block) + ".above" + arm.low();
        String distance = body.temporary("sub " + typed(at.operand(0)) + ", " + arm.low());
        body.line(
            "br i1 "
                + body.temporary("icmp ule " + type + " " + distance + ", " + span)
                + ", "
                + target
                + ", label %"
                + onward);
        body.label(onward);
      }
    }
    body.line(
        "switch " + typed(at.operand(0)) + ", label %" + edge(block, 0) + " [" + cases + "\n  ]");
    for (int i = 0; i < block.successorCount(); i++) {
      body.label(edge(block, i));
      body.line("br " + target(block, i));
    }
  }

  private String atomic(Instruction at) {
    MemoryOrder order = at.order();
    if (at.opcode() == Opcode.FENCE) {
      return order == MemoryOrder.RELAXED
          ? "fence syncscope(\"singlethread\") seq_cst"
          : "fence " + ordering(order);
    }
    Mode width = at.width();
    String address = "ptr " + body.pointer(at.operand(0), 0);
    boolean relaxed = order == MemoryOrder.RELAXED;
    String alignment = ", align " + width.size();
    String instruction =
        switch (at.opcode()) {
          case ATOMIC_LOAD ->
              "load atomic "
                  + type(width)
                  + ", "
                  + address
                  + (relaxed
                      ? " monotonic"
                      : order == MemoryOrder.ACQUIRE ? " acquire" : " seq_cst")
                  + alignment;
          case ATOMIC_STORE ->
              "store atomic "
                  + body.narrowed(at.operand(1), width)
                  + ", "
                  + address
                  + (relaxed
                      ? " monotonic"
                      : order == MemoryOrder.RELEASE ? " release" : " seq_cst")
                  + alignment;
          case ATOMIC_COMPARE_EXCHANGE ->
              "extractvalue { "
                  + type(width)
                  + ", i1 } "
                  + body.temporary(
                      "cmpxchg "
                          + address
                          + ", "
                          + body.narrowed(at.operand(1), width)
                          + ", "
                          + body.narrowed(at.operand(2), width)
                          + " "
                          + ordering(order)
                          + (relaxed ? " monotonic" : " seq_cst"))
                  + ", 0";
          default ->
              "atomicrmw "
                  + at.opcode()
                      .name()
                      .replace("ATOMIC_", "")
                      .replace("EXCHANGE", "XCHG")
                      .toLowerCase(Locale.ROOT)
                  + " "
                  + address
                  + ", "
                  + body.narrowed(at.operand(1), width)
                  + " "
                  + ordering(order);
        };
    return at.mode() == Mode.VOID
        ? instruction
        : body.extended(instruction, width, at.mode(), false);
  }

  private static String ordering(MemoryOrder order) {
    return switch (order) {
      case RELAXED -> "monotonic";
      case CONSUME, ACQUIRE -> "acquire";
      case RELEASE -> "release";
      case ACQUIRE_RELEASE -> "acq_rel";
      case SEQUENTIAL -> "seq_cst";
    };
  }

  private @Nullable String receive(Instruction at) {
    Place place = function.signature().parameters().get((int) at.immediate());
    if (place.kind() == Place.Kind.RESULT_ADDRESS || place.kind() == Place.Kind.STATIC_CHAIN) {
      return asInteger("%pointer" + at.immediate());
    }
    if (!convention.isInBlock(place)) {
      parameters.put((int) at.immediate(), at);
      return null;
    }
    String pointer = body.displaced("%stack", place.index());
    return place.kind() == Place.Kind.STACK_COPY
        ? asInteger(pointer)
        : body.extended(
            "load " + type(width(place)) + ", ptr " + pointer + ", align 1",
            width(place),
            at.mode(),
            false);
  }

  private static Mode width(Place place) {
    return place.mode().isInteger()
        ? Mode.integer(Math.min(place.size(), place.mode().size()))
        : place.mode();
  }

  private @Nullable String call(Instruction at) {
    Signature signature = at.signature();
    Convention callee = new Convention(signature, module.target());
    if (at.operand(0) instanceof Symbol symbol) {
      module.noteCall(symbol, signature);
    }
    String arguments =
        callee.list(
            parameter ->
                parameter.type() + parameter.attributes() + " " + argument(at, parameter, callee),
            false);
    String call =
        "call "
            + callee.resultType()
            + (signature.variadic() ? " " + callee.list(Convention.Parameter::type, true) : "")
            + " "
            + body.pointer(at.operand(0), 0)
            + arguments
            + (at.has(Instruction.RETURNS_TWICE) ? " returns_twice" : "");
    if (signature.results().size() <= 1) {
      return call;
    }
    body.line(Body.name(at) + ".all = " + call);
    return resultOf(at, 0);
  }

  private String resultOf(Instruction call, long index) {
    return "extractvalue "
        + new Convention(call.signature(), module.target()).resultType()
        + " "
        + Body.name(call)
        + ".all, "
        + index;
  }

  private String argument(Instruction call, Convention.Parameter parameter, Convention callee) {
    if (parameter.index() == Convention.FILLER) {
      return "zeroinitializer";
    }
    if (parameter.index() != Convention.STACK) {
      return parameter.type().equals("ptr")
          ? body.pointer(call.operand(parameter.index() + 1), 0)
          : value(call.operand(parameter.index() + 1));
    }
    String block = body.allocate(call.signature().stackBytes());
    for (int i = 1; i < call.operandCount(); i++) {
      Place place = call.signature().parameters().get(i - 1);
      if (place.kind() == Place.Kind.STACK_COPY) {
        body.copy(
            body.displaced(block, place.index()), body.pointer(call.operand(i), 0), place.size());
      } else if (callee.isInBlock(place)) {
        body.line(
            "store "
                + body.narrowed(call.operand(i), width(place))
                + ", ptr "
                + body.displaced(block, place.index())
                + ", align 1");
      }
    }
    return block;
  }

  private String leave(Instruction at) {
    if (at.operandCount() <= 1) {
      return "ret " + (at.operandCount() == 0 ? "void" : typed(at.operand(0)));
    }
    String all = "poison";
    for (int i = 0; i < at.operandCount(); i++) {
      all =
          body.temporary(
              "insertvalue "
                  + convention.resultType()
                  + " "
                  + all
                  + ", "
                  + typed(at.operand(i))
                  + ", "
                  + i);
    }
    return "ret " + convention.resultType() + " " + all;
  }

  /** LLVM tells where the variable arguments are only through a {@code va_list}. */
  private String startArguments() {
    String list = body.allocate(VA_LIST_BYTES);
    body.line(body.intrinsic("void", "va_start.p0", "ptr " + list));
    return list;
  }

  private String field(String list, int offset) {
    return body.temporary("load ptr, ptr " + body.displaced(list, offset));
  }

  private String registerSaveArea() {
    String list = startArguments();
    if (isX86()) {
      return field(list, REG_SAVE_AREA);
    }
    int integers = Signature.integerRegisters(module.target()) * Long.BYTES;
    int vectors = Signature.VECTOR_REGISTERS * Mode.V2I64.size();
    String area = body.allocate((long) integers + vectors);
    int savedIntegers = integers - function.signature().registers(Place.Kind.INTEGER) * Long.BYTES;
    int savedVectors =
        vectors - function.signature().registers(Place.Kind.VECTOR) * Mode.V2I64.size();
    body.copy(
        body.displaced(area, integers - savedIntegers),
        body.displaced(field(list, GR_TOP), -savedIntegers),
        savedIntegers);
    body.copy(
        body.displaced(area, integers + vectors - savedVectors),
        body.displaced(field(list, VR_TOP), -savedVectors),
        savedVectors);
    return area;
  }
}
