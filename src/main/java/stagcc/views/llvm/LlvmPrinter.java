package stagcc.views.llvm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import stagcc.ir.gimple.Data;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Label;
import stagcc.ir.gimple.Signature;
import stagcc.ir.gimple.Symbol;
import stagcc.settings.Visibility;
import stagcc.source.CompilationStopped;
import stagcc.source.Diagnostics;
import stagcc.source.SourceMap;
import stagcc.target.Mode;
import stagcc.target.Target;

/** Writes a unit, as the optimizer leaves it at any level, as a module for LLVM 19 or later. */
public final class LlvmPrinter {
  /** A function with more is giving back registers that it has to preserve. */
  private static final int MOST_RESULTS = 4;

  private final GimpleUnit unit;
  private final Diagnostics diagnostics;
  private final StringBuilder text = new StringBuilder();
  private final Set<String> intrinsics = new TreeSet<>();
  private final Map<Symbol, Signature> calledAs = new HashMap<>();

  private LlvmPrinter(GimpleUnit unit, Diagnostics diagnostics) {
    this.unit = unit;
    this.diagnostics = diagnostics;
  }

  /** Reports what cannot be expressed, and throws {@link CompilationStopped}. */
  public static String print(GimpleUnit unit, Diagnostics diagnostics) {
    return new LlvmPrinter(unit, diagnostics).module();
  }

  Target target() {
    return unit.target();
  }

  CompilationStopped inexpressible(int location, String what) {
    return diagnostics.stop(LlvmMessage.INEXPRESSIBLE, location, what);
  }

  void declareIntrinsic(String declaration) {
    intrinsics.add(declaration);
  }

  void noteCall(Symbol callee, Signature signature) {
    calledAs.putIfAbsent(callee, signature);
  }

  private String module() {
    if (!unit.fixedRegisters().isEmpty()) {
      throw inexpressible(SourceMap.NOWHERE, "a global register variable");
    }
    text.append("source_filename = ")
        .append(Syntax.quote(unit.name()))
        .append("\ntarget triple = ")
        .append(
            Syntax.quote(
                target()
                    .triple()
                    .replace("-linux", "-unknown-linux")
                    .replace("x86_64-unknown", "x86_64-pc")
                    .replace("macos", "macosx12.0.0")))
        .append("\n\n");
    unit.assembly()
        .forEach(
            assembly -> text.append("module asm ").append(Syntax.quote(assembly)).append('\n'));
    for (Symbol symbol : unit.symbols()) {
      Symbol aliased = symbol.aliased();
      if (aliased != null) {
        alias(symbol, aliased);
      } else if (!symbol.isFunction()) {
        variable(symbol);
      }
    }
    table("llvm.global_ctors", Symbol::constructorPriority);
    table("llvm.global_dtors", Symbol::destructorPriority);
    List<String> used =
        unit.symbols().stream()
            .filter(symbol -> symbol.isDefined() && symbol.has(Symbol.Attribute.USED))
            .map(symbol -> "ptr " + Syntax.name(symbol))
            .toList();
    array("llvm.used", "ptr", used, ", section \"llvm.metadata\"");
    unit.functions().forEach(this::define);
    text.append('\n');
    unit.symbols().stream()
        .filter(symbol -> symbol.isFunction() && !symbol.isDefined())
        .forEach(this::declare);
    intrinsics.forEach(declaration -> text.append(declaration).append('\n'));
    return text.toString();
  }

  private static String linkage(Symbol symbol) {
    String linkage =
        switch (symbol.linkage()) {
          case INTERNAL ->
              !symbol.isDefined()
                  ? ""
                  : symbol.has(Symbol.Attribute.ANONYMOUS) ? "private " : "internal ";
          case EXTERNAL -> "";
          case WEAK -> symbol.isDefined() ? "weak " : "extern_weak ";
          case COMMON -> "common ";
        };
    boolean plain =
        symbol.linkage() == Symbol.Linkage.INTERNAL || symbol.visibility() == Visibility.DEFAULT;
    return linkage
        + (plain ? "" : symbol.visibility() == Visibility.PROTECTED ? "protected " : "hidden ");
  }

  private static String placement(Symbol symbol, String separator) {
    return (symbol.section() == null ? "" : separator + "section " + Syntax.quote(symbol.section()))
        + (symbol.alignment() == 1 && symbol.isFunction()
            ? ""
            : separator + "align " + symbol.alignment());
  }

  private void alias(Symbol symbol, Symbol aliased) {
    if (!aliased.isDefined()) {
      throw inexpressible(symbol.location(), "an alias of an undefined symbol");
    }
    String kind =
        symbol.has(Symbol.Attribute.IFUNC)
            ? "ifunc void ()"
            : aliased.isFunction()
                ? "alias void ()"
                : (symbol.isThreadLocal() ? "thread_local " : "") + "alias i8";
    text.append(
        Syntax.name(symbol)
            + " = "
            + linkage(symbol)
            + kind
            + ", ptr "
            + Syntax.name(aliased)
            + "\n");
  }

  private void variable(Symbol symbol) {
    Data data = symbol.data();
    text.append(Syntax.name(symbol))
        .append(" = ")
        .append(data == null && symbol.linkage() != Symbol.Linkage.WEAK ? "external " : "")
        .append(linkage(symbol))
        .append(symbol.isThreadLocal() ? "thread_local " : "")
        .append(symbol.has(Symbol.Attribute.STRING) ? "unnamed_addr " : "")
        .append(
            symbol.has(Symbol.Attribute.READ_ONLY) && symbol.linkage() != Symbol.Linkage.COMMON
                ? "constant "
                : "global ")
        .append(data == null ? "[0 x i8]" : contents(data))
        .append(placement(symbol, ", "))
        .append('\n');
  }

  private record Piece(String type, String value) {
    @Override
    public String toString() {
      return type + " " + value;
    }
  }

  private static String contents(Data data) {
    if (data.isZero()) {
      return zeros(data.size()).toString();
    }
    List<Piece> pieces = new ArrayList<>();
    ArrayDeque<Data.Chunk> chunks = new ArrayDeque<>(data.chunks());
    long done = 0;
    for (Data.Relocation relocation : data.relocations()) {
      addBytes(pieces, chunks, done, relocation.offset());
      pieces.add(relocation(relocation));
      done = relocation.offset() + relocation.size();
    }
    addBytes(pieces, chunks, done, data.size());
    return pieces.size() == 1
        ? pieces.getFirst().toString()
        : pieces.stream().map(Piece::type).collect(Collectors.joining(", ", "<{ ", " }> "))
            + pieces.stream().map(Piece::toString).collect(Collectors.joining(", ", "<{ ", " }>"));
  }

  private static Piece zeros(long size) {
    return new Piece("[" + size + " x i8]", "zeroinitializer");
  }

  /** Covers a stretch between relocations, and uses up the chunks that end within it. */
  private static void addBytes(
      List<Piece> pieces, ArrayDeque<Data.Chunk> chunks, long start, long end) {
    for (long at = start; at < end; ) {
      Data.Chunk chunk = chunks.peekFirst();
      long stop =
          Math.min(
              end,
              chunk == null
                  ? end
                  : chunk.offset() > at ? chunk.offset() : chunk.offset() + chunk.bytes().length);
      if (chunk != null && stop <= at) {
        chunks.removeFirst();
        continue;
      }
      boolean empty = chunk == null || chunk.offset() > at;
      pieces.add(
          chunk == null || empty
              ? zeros(stop - at)
              : new Piece(
                  "[" + (stop - at) + " x i8]",
                  "c"
                      + Syntax.quote(
                          Arrays.copyOfRange(
                              chunk.bytes(),
                              (int) (at - chunk.offset()),
                              (int) (stop - chunk.offset())))));
      at = stop;
    }
  }

  private static Piece relocation(Data.Relocation relocation) {
    String pointer = Syntax.pointer(relocation.target());
    pointer =
        relocation.addend() == 0
            ? pointer
            : "getelementptr (i8, ptr " + pointer + ", i64 " + relocation.addend() + ")";
    Label base = relocation.base();
    if (base == null) {
      return new Piece("ptr", pointer);
    }
    String type = "i" + relocation.size() * Byte.SIZE;
    String difference =
        "sub (i64 ptrtoint (ptr " + pointer + " to i64), i64 " + Syntax.address(base) + ")";
    return new Piece(
        type,
        relocation.size() == Long.BYTES
            ? difference
            : "trunc (i64 " + difference + " to " + type + ")");
  }

  private void table(String name, ToIntFunction<Symbol> priority) {
    String type = "{ i32, ptr, ptr }";
    array(
        name,
        type,
        unit.symbols().stream()
            .filter(
                symbol -> symbol.isDefined() && priority.applyAsInt(symbol) != Symbol.NO_PRIORITY)
            .map(
                symbol ->
                    type
                        + " { i32 "
                        + priority.applyAsInt(symbol)
                        + ", ptr "
                        + Syntax.name(symbol)
                        + ", ptr null }")
            .toList(),
        "");
  }

  private void array(String name, String type, List<String> items, String placement) {
    if (!items.isEmpty()) {
      text.append(
          "@"
              + name
              + " = appending global ["
              + items.size()
              + " x "
              + type
              + "] ["
              + String.join(", ", items)
              + "]"
              + placement
              + "\n");
    }
  }

  private static String attributes(Symbol symbol) {
    return (symbol.has(Symbol.Attribute.NO_INLINE) ? " noinline" : "")
        + (symbol.has(Symbol.Attribute.RETURNS_TWICE) ? " returns_twice" : "")
        + " nounwind uwtable";
  }

  private void define(GimpleFunction function) {
    Symbol symbol = function.symbol();
    if (function.signature().results().size() > MOST_RESULTS) {
      throw inexpressible(symbol.location(), "the registers that an 'ms_abi' function preserves");
    }
    Convention convention = new Convention(function.signature(), target());
    FunctionWriter writer = new FunctionWriter(this, function, convention);
    String body = writer.write();
    text.append(
            "\ndefine "
                + linkage(symbol)
                + convention.resultType()
                + " "
                + Syntax.name(symbol)
                + convention.list(writer::parameter, true)
                + attributes(symbol)
                + (writer.inspectsFrame() ? " noinline \"frame-pointer\"=\"all\"" : "")
                + placement(symbol, " ")
                + " {\n")
        .append(body)
        .append("}\n");
  }

  private void declare(Symbol symbol) {
    Convention convention =
        new Convention(calledAs.getOrDefault(symbol, Signature.of(target(), Mode.VOID)), target());
    text.append(
        "declare "
            + linkage(symbol)
            + convention.resultType()
            + " "
            + Syntax.name(symbol)
            + convention.list(parameter -> parameter.type() + parameter.attributes(), true)
            + attributes(symbol)
            + "\n");
  }
}
