package stagcc.front.sema;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.grammar.CParser.PostfixOperatorContext;
import stagcc.ir.generic.Builtin;
import stagcc.ir.generic.ComplexType;
import stagcc.ir.generic.EnumType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Operator;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.ir.generic.VoidType;
import stagcc.target.Target;

/** GNU C's builtin functions. This class has those that belong to no family, and finds the rest. */
final class Builtins extends Topic {
  private static final String PREFIX = "__builtin_";

  private static final int MOST_LOCALITY = 3;

  private static final Set<String> NAMES =
      Set.of(
          "clear_padding",
          "alloca_with_align_and_max",
          "setjmp",
          "longjmp",
          "alloca_with_align",
          "frame_address",
          "return_address",
          "extract_return_addr",
          "frob_return_addr",
          "expect",
          "expect_with_probability",
          "unreachable",
          "trap",
          "prefetch",
          "constant_p",
          "object_size",
          "dynamic_object_size",
          "assume_aligned",
          "choose_expr",
          "classify_type",
          "shuffle",
          "shufflevector",
          "convertvector",
          "offsetof",
          "types_compatible_p",
          "LINE",
          "FILE",
          "FUNCTION");

  private final IntegerBuiltins integers;
  private final FloatBuiltins floats;
  private final AtomicBuiltins atomics;
  private final InstructionBuiltins instructions;
  private final CpuBuiltins cpu;
  private @Nullable Expr latest;

  Builtins(Analyzer sema) {
    super(sema);
    integers = new IntegerBuiltins(sema);
    floats = new FloatBuiltins(sema);
    atomics = new AtomicBuiltins(sema);
    instructions = new InstructionBuiltins(sema);
    cpu = new CpuBuiltins(sema);
  }

  static boolean exists(String name, Target target) {
    if (!name.startsWith(PREFIX)) {
      return AtomicBuiltins.exists(name) || Library.exists(name);
    }
    String bare = name.substring(PREFIX.length());
    return NAMES.contains(bare)
        || VariadicBuiltins.exists(bare)
        || IntegerBuiltins.exists(bare)
        || FloatBuiltins.exists(bare)
        || CpuBuiltins.exists(bare, target)
        || InstructionBuiltins.exists(bare, target)
        || Library.exists(bare);
  }

  /**
   * Whether an expression is what a builtin just became, which may be too simple to have an effect.
   */
  boolean wasJustUsed(Expr expr) {
    return expr == latest;
  }

  /** The call of a builtin that is no library function; null if this is not the name of one. */
  @Nullable Expr call(PpToken token, PostfixOperatorContext tree) {
    String name = token.getText();
    String bare = name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : "";
    Expr instruction = instructions.call(bare, tree);
    if (instruction != null) {
      return instruction;
    }
    Family family = family(name, bare);
    if (family == null) {
      return null;
    }
    boolean lazy = bare.equals("choose_expr") || bare.equals("constant_p");
    BuiltinUse use =
        new BuiltinUse(
            sema,
            bare.isEmpty() ? AtomicBuiltins.unsized(name) : name,
            report.skipping(lazy, () -> sema.calls.arguments(tree)),
            token.location());
    try {
      latest = family.call(bare, use);
      return latest;
    } catch (BuiltinUse.Refused _) {
      return nodes.invalid(token.location());
    }
  }

  private interface Family {
    Expr call(String name, BuiltinUse use);
  }

  private @Nullable Family family(String name, String bare) {
    if (NAMES.contains(bare)) {
      return this::general;
    } else if (VariadicBuiltins.exists(bare)) {
      return sema.variadics::call;
    } else if (IntegerBuiltins.exists(bare)) {
      return integers::call;
    } else if (FloatBuiltins.exists(bare)) {
      return floats::call;
    } else if (CpuBuiltins.exists(bare, sema.settings.target())) {
      return cpu::call;
    }
    return AtomicBuiltins.exists(name) ? (_, use) -> atomics.call(use) : null;
  }

  private Expr general(String name, BuiltinUse use) {
    int at = use.location;
    return switch (name) {
      case "alloca_with_align", "alloca_with_align_and_max" -> {
        long bits =
            use.takes(name.endsWith("max") ? 3 : 2).constant(1, Byte.SIZE, Integer.MAX_VALUE);
        if (Long.bitCount(bits) != 1) {
          throw use.refuse(1, "a power of two");
        }
        yield allocate(
            use.as(0, types.unsignedLong),
            Math.max(Attributes.BIGGEST_ALIGNMENT, bits / Byte.SIZE),
            at);
      }
      case "clear_padding" -> new Padding(sema).clear(use.takes(1));
      case "setjmp" -> sema.longJumps.setjmp(use);
      case "longjmp" -> sema.longJumps.longjmp(use);
      case "frame_address", "return_address" ->
          nodes.builtin(
              types.voidPointer,
              name.startsWith("frame") ? Builtin.FRAME_ADDRESS : Builtin.RETURN_ADDRESS,
              at,
              nodes.integer(use.takes(1).constant(0, 0, Short.MAX_VALUE), at));
      case "extract_return_addr", "frob_return_addr" ->
          nodes.read(use.takes(1).as(0, types.voidPointer));
      case "expect", "expect_with_probability" -> expect(use.takes(name.equals("expect") ? 2 : 3));
      case "unreachable", "trap" ->
          nodes.builtin(
              types.voidType,
              name.equals("trap") ? Builtin.TRAP : Builtin.UNREACHABLE,
              use.takes(0).location);
      case "prefetch" -> {
        Expr address = use.takes(1, 3).matching(0, Type::isPointer, "a pointer");
        yield nodes.builtin(
            types.voidType,
            Builtin.PREFETCH,
            at,
            address,
            nodes.integer(use.count() > 1 ? use.constant(1, 0, 1) : 0, at),
            nodes.integer(use.count() > 2 ? use.constant(2, 0, MOST_LOCALITY) : MOST_LOCALITY, at));
      }
      case "constant_p" -> isConstant(use.takes(1).value(0), at);
      case "object_size", "dynamic_object_size" ->
          objectSize(
              use.takes(2).matching(0, Type::isPointer, "a pointer"),
              (int) use.constant(1, 0, 3),
              at);
      case "assume_aligned" -> {
        Expr pointer =
            nodes.read(
                nodes.convert(
                    use.takes(2, 3).matching(0, Type::isPointer, "a pointer"), types.voidPointer));
        yield use.count() == 2 ? pointer : nodes.sequence(use.value(2), pointer);
      }
      case "choose_expr" ->
          use.raw(use.takes(3).constant(0, Long.MIN_VALUE, Long.MAX_VALUE) != 0 ? 1 : 2);
      case "classify_type" -> nodes.integer(TypeClass.of(use.takes(1).value(0).type()).code, at);
      case "shuffle" -> new Shuffles(sema).shuffle(use.takes(2, 3));
      case "shufflevector" -> new Shuffles(sema).shuffleVector(use.takes(3, Integer.MAX_VALUE));
      case "LINE" -> nodes.integer(report.sources().position(use.takes(0).location).line(), at);
      case "FILE" ->
          sema.conversions.value(
              sema.strings.array(
                  types.plainChar.qualified(Type.CONST),
                  Spellings.encode(report.sources().position(use.takes(0).location).file()),
                  at));
      case "FUNCTION" -> sema.conversions.value(sema.functions.ownName(use.takes(0).location));
      default -> throw new IllegalArgumentException("the parser handles " + name);
    };
  }

  /** What {@code __builtin_classify_type} answers. */
  private enum TypeClass {
    VOID(0),
    INTEGER(1),
    POINTER(5),
    REAL(8),
    COMPLEX(9),
    RECORD(12),
    UNION(13),
    OTHER(-1);

    final int code;

    TypeClass(int code) {
      this.code = code;
    }

    static TypeClass of(Type type) {
      return switch (type.plain()) {
        case VoidType _ -> VOID;
        case IntegerType _, EnumType _ -> INTEGER;
        case PointerType _ -> POINTER;
        case FloatType _ -> REAL;
        case ComplexType _ -> COMPLEX;
        case RecordType record -> record.isUnion() ? UNION : RECORD;
        default -> OTHER;
      };
    }
  }

  /** A library call that is better said in GENERIC, or needs no library. */
  Expr expandLibraryCall(Function function, Expr.Call call) {
    Expr argument = call.arguments().isEmpty() ? call : call.arguments().getFirst();
    if (call.arguments().stream().anyMatch(each -> each.type().isError())) {
      return call;
    }
    int at = call.location();
    latest =
        switch (Objects.requireNonNullElse(
            Library.mathematicalName(function.name()), function.name())) {
          case "alloca" -> allocate(argument, Attributes.BIGGEST_ALIGNMENT, at);
          case "abs", "labs", "llabs", "imaxabs" ->
              nodes.let(
                  argument,
                  value ->
                      nodes.conditional(
                          nodes.binary(Operator.LESS, value, 0),
                          nodes.unary(Expr.Unary.Kind.NEGATE, value, at),
                          value,
                          at));
          case "ffs", "ffsl", "ffsll" -> integers.firstSet(argument);
          case "fabs" -> floats.absolute(argument);
          case "copysign" -> floats.copySign(argument, call.arguments().get(1));
          case "creal", "cimag" ->
              nodes.read(nodes.part(argument, function.name().startsWith("cimag"), at));
          case "conj" -> nodes.unary(Expr.Unary.Kind.CONJUGATE, argument, at);
          case "strlen", "strcmp", "strncmp", "memcmp", "strchr", "strrchr" ->
              onLiterals(function.name(), call);
          default -> floats.simplify(function, call);
        };
    return latest;
  }

  /** Works out a function of {@code <string.h>}, if its arguments are literals and constants. */
  private Expr onLiterals(String name, Expr.Call call) {
    List<Expr> arguments = call.arguments();
    int at = call.location();
    String a = Trees.stringAt(arguments.getFirst());
    if (a == null || name.equals("strlen")) {
      return a == null ? call : nodes.size(a.length(), at);
    }
    if (name.endsWith("chr") && arguments.get(1) instanceof Expr.IntegerConstant wanted) {
      int octet = Byte.toUnsignedInt((byte) wanted.value());
      int index = name.equals("strchr") ? (a + '\0').indexOf(octet) : (a + '\0').lastIndexOf(octet);
      return index < 0
          ? nodes.constant(call.type(), 0, at)
          : sema.operators.offset(
              nodes.convert(arguments.getFirst(), call.type()),
              nodes.integer(index, at),
              false,
              at);
    }
    String b = Trees.stringAt(arguments.get(1));
    long count =
        arguments.size() == 2
            ? Long.MAX_VALUE
            : arguments.get(2) instanceof Expr.IntegerConstant limit ? limit.value() : -1;
    if (b == null
        || count < 0
        || (name.equals("memcmp") && count > Math.min(a.length(), b.length()) + 1)) {
      return call;
    }
    return nodes.integer(
        Integer.signum(
            a.substring(0, (int) Math.min(count, a.length()))
                .compareTo(b.substring(0, (int) Math.min(count, b.length())))),
        at);
  }

  private Expr allocate(Expr size, long alignment, int location) {
    sema.jumps.noteAlloca(location);
    return nodes.builtin(
        types.voidPointer, Builtin.ALLOCA, location, size, nodes.size(alignment, location));
  }

  private Expr expect(BuiltinUse use) {
    Expr value = use.as(0, types.signedLong);
    Expr likely = use.as(1, types.signedLong);
    if (!(likely instanceof Expr.IntegerConstant)) {
      return nodes.sequence(likely, value);
    }
    return value instanceof Expr.IntegerConstant || use.count() > 2
        ? nodes.read(value)
        : nodes.builtin(types.signedLong, Builtin.EXPECT, use.location, value, likely);
  }

  private Expr isConstant(Expr value, int location) {
    if (Nodes.isConstant(sema.constants.foldAddresses(value)) || Trees.stringAt(value) != null) {
      return nodes.integer(1, location);
    }
    boolean mayBecome =
        sema.settings.level().optimizes()
            && sema.functions.current() != null
            && (value.type().isInteger() || value.type().isFloat())
            && !Trees.hasSideEffects(value);
    return mayBecome
        ? nodes.builtin(types.signedInt, Builtin.CONSTANT_P, location, value)
        : nodes.integer(0, location);
  }

  private Expr objectSize(Expr pointer, int kind, int location) {
    boolean innermost = (kind & 1) != 0;
    if (Trees.withoutConversions(pointer) instanceof Expr.AddressOf address
        && Trees.symbol(Trees.whole(address.operand())) instanceof Variable variable
        && variable.type().isComplete()
        && variable.type().sizeVariable() == null
        && Nodes.offsetInWhole(address.operand()) != null) {
      long offset = requireNonNull(Nodes.offsetInWhole(address.operand()));
      Expr object = address.operand();
      while (object instanceof Expr.Index element) {
        object = element.array();
      }
      long end =
          innermost && object.type().isComplete()
              ? requireNonNull(Nodes.offsetInWhole(object)) + object.type().size()
              : variable.data() == null ? variable.type().size() : variable.data().size();
      return nodes.size(offset < 0 ? 0 : Math.max(0, end - offset), location);
    }
    if (Trees.hasSideEffects(pointer) || sema.functions.current() == null) {
      return nodes.size(kind < 2 ? -1 : 0, location);
    }
    return nodes.builtin(
        types.unsignedLong, Builtin.OBJECT_SIZE, location, pointer, nodes.integer(kind, location));
  }
}
