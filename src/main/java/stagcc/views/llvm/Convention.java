package stagcc.views.llvm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import stagcc.ir.gimple.Place;
import stagcc.ir.gimple.Signature;
import stagcc.target.Mode;
import stagcc.target.Target;

/**
 * A GIMPLE signature as an LLVM function type. Scalars in their natural places are plain
 * parameters. In any other signature the registers are listed in order, with fillers for gaps, and
 * all that is on the stack is one block passed {@code byval}; LLVM then puts each where GIMPLE has
 * it.
 */
final class Convention {
  /**
   * An LLVM parameter: the GIMPLE one of this {@code index}, or {@link #FILLER} or {@link #STACK}.
   */
  record Parameter(String type, String attributes, int index) {}

  static final int FILLER = -1;
  static final int STACK = -2;

  private final Signature signature;
  private final List<Parameter> parameters = new ArrayList<>();
  private final boolean plain;

  Convention(Signature signature, Target target) {
    this.signature = signature;
    List<Place> places = signature.parameters();
    plain =
        Signature.of(target, Mode.VOID, places.stream().map(Place::mode).toArray(Mode[]::new))
                .parameters()
                .equals(places)
            && (signature.stackBytes() == 0 || target != Target.ARM64_MACOS);
    if (plain) {
      IntStream.range(0, places.size())
          .forEach(i -> parameters.add(new Parameter(Syntax.type(places.get(i).mode()), "", i)));
      return;
    }
    addRegisters(Place.Kind.RESULT_ADDRESS, "ptr");
    addRegisters(Place.Kind.STATIC_CHAIN, "ptr");
    addRegisters(Place.Kind.INTEGER, "i64");
    addRegisters(Place.Kind.VECTOR, "double");
    if (signature.stackBytes() > 0) {
      parameters.add(
          new Parameter(
              "ptr",
              " byval(["
                  + signature.stackBytes()
                  + " x i8]) align "
                  + (signature.stackBytes() % Mode.V2I64.size() == 0
                      ? Mode.V2I64.size()
                      : Long.BYTES),
              STACK));
    }
  }

  private void addRegisters(Place.Kind kind, String filler) {
    List<Place> places = signature.parameters();
    for (int register = 0; register < signature.registers(kind); register++) {
      int wanted = register;
      int index =
          IntStream.range(0, places.size())
              .filter(i -> places.get(i).kind() == kind && places.get(i).index() == wanted)
              .findFirst()
              .orElse(FILLER);
      parameters.add(
          filler.equals("ptr")
              ? new Parameter(
                  filler, kind == Place.Kind.STATIC_CHAIN ? " nest" : " sret(i8)", index)
              : new Parameter(
                  index == FILLER ? filler : Syntax.type(places.get(index).mode()), "", index));
    }
  }

  /** Whether a GIMPLE parameter is in the block that is passed {@code byval}. */
  boolean isInBlock(Place place) {
    return !plain && place.isOnStack();
  }

  String resultType() {
    return signature.results().size() <= 1
        ? Syntax.type(signature.resultMode())
        : signature.results().stream()
            .map(place -> Syntax.type(place.mode()))
            .collect(Collectors.joining(", ", "{ ", " }"));
  }

  /** The parameters in parentheses, each as {@code spell} gives it. */
  String list(Function<Parameter, String> spell, boolean withEllipsis) {
    return Stream.concat(
            parameters.stream().map(spell),
            withEllipsis && signature.variadic() ? Stream.of("...") : Stream.empty())
        .collect(Collectors.joining(", ", "(", ")"));
  }
}
