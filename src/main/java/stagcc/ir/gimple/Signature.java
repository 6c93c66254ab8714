package stagcc.ir.gimple;

import java.util.ArrayList;
import java.util.List;
import stagcc.target.Mode;
import stagcc.target.Target;

/**
 * The places of a function's or a call's parameters and results, with the calling convention
 * applied.
 *
 * @param variadic whether the callee may take variable arguments; a call lists all that it passes
 * @param stackBytes the size of the arguments on the stack, a multiple of 8
 */
public record Signature(
    List<Place> parameters, List<Place> results, boolean variadic, int stackBytes) {
  /** Both CPUs pass eight values in vector registers. */
  public static final int VECTOR_REGISTERS = 8;

  private static final int X86_REGISTERS = 6;
  private static final int AARCH64_REGISTERS = 8;
  private static final int WORD = 8;

  /** How many arguments travel in integer registers. */
  public static int integerRegisters(Target target) {
    return target.cpu() == Target.Cpu.X86_64 ? X86_REGISTERS : AARCH64_REGISTERS;
  }

  /** The signature of a function of scalars, such as the library's; {@code result} may be VOID. */
  public static Signature of(Target target, Mode result, Mode... parameters) {
    List<Place> results =
        switch (result) {
          case VOID -> List.of();
          case F80 -> List.of(Place.x87(0));
          default ->
              List.of(result.isInteger() ? Place.integer(result, 0) : Place.vector(result, 0));
        };
    Signature signature = new Signature(List.of(), results, false, 0);
    for (Mode parameter : parameters) {
      signature = signature.with(target, parameter);
    }
    return signature;
  }

  /** This signature with one more scalar, passed as a variable argument if it is variadic. */
  public Signature with(Target target, Mode mode) {
    boolean inRegister = mode != Mode.F80 && !(variadic && target == Target.ARM64_MACOS);
    Place.Kind kind = mode.isInteger() ? Place.Kind.INTEGER : Place.Kind.VECTOR;
    int next = registers(kind);
    List<Place> places = new ArrayList<>(parameters);
    if (inRegister && next < (mode.isInteger() ? integerRegisters(target) : VECTOR_REGISTERS)) {
      places.add(new Place(kind, mode, next, 0));
      return new Signature(places, results, variadic, stackBytes);
    }
    int room = Math.max(WORD, mode.size());
    int offset = Math.ceilDiv(stackBytes, room) * room;
    places.add(Place.stack(mode, offset, mode.size()));
    return new Signature(places, results, variadic, offset + room);
  }

  /** How many argument registers of a kind are taken. */
  public int registers(Place.Kind kind) {
    int count = 0;
    for (Place place : parameters) {
      if (place.kind() == kind) {
        count = Math.max(count, place.index() + 1);
      }
    }
    return count;
  }

  /** The mode of a call: its first result's. */
  public Mode resultMode() {
    return results.isEmpty() ? Mode.VOID : results.getFirst().mode();
  }
}
