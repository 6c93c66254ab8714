package stagcc.assembler.unit;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import stagcc.object.Field;

/** Gives fields their values once a unit has its layout, or leaves them to the linker. */
public final class Fixups {
  private final Assembly assembly;

  public Fixups(Assembly assembly) {
    this.assembly = assembly;
  }

  /**
   * Patches a section's fixups that need no relocation, and hands the others to a format's writer.
   */
  public void resolve(Contents section, BiConsumer<Fixup, Evaluator.Value> relocate) {
    for (Fixup fixup : section.fixups) {
      try {
        resolve(fixup, relocate);
      } catch (Rejection rejection) {
        rejection.report(assembly.diagnostics(), fixup.location());
      }
    }
  }

  private void resolve(Fixup fixup, BiConsumer<Fixup, Evaluator.Value> relocate) {
    Evaluator.Value value = assembly.evaluator().evaluate(fixup.value());
    Definition symbol = value.plus();
    if (value.isConstant() && (!fixup.use().isRelative() || fixup.bias() == 0)) {
      patch(fixup, part(value, fixup.use().field()));
    } else if (symbol != null
        && value.minus() == null
        && fixup.use().isRelative()
        && fixup.use() != Use.ADRP
        && symbol.isIn(fixup.place().section())
        && assembly.format().bindsLocally(symbol, value.modifier(), false)) {
      patch(fixup, symbol.address() + value.constant() - fixup.place().address() - fixup.bias());
    } else {
      requireDefinedIfTemporary(symbol);
      requireDefinedIfTemporary(value.minus());
      relocate.accept(fixup, value);
    }
  }

  /**
   * The part of a number that its modifier asks for; without one, the field must hold all of it.
   */
  private static long part(Evaluator.Value value, Field field) {
    long number = value.constant();
    return switch (value.modifier()) {
      case PAGE_OFFSET -> number & Field.PAGE - 1;
      case ABSOLUTE_0, ABSOLUTE_1, ABSOLUTE_2, ABSOLUTE_3 ->
          number >>> Short.SIZE * value.modifier().halfword();
      case NONE -> {
        if (!field.holdsWhole(number)) {
          throw AssemblerMessage.VALUE_OUT_OF_RANGE.reject(number);
        }
        yield number;
      }
      default -> throw AssemblerMessage.NOT_RELOCATABLE.reject();
    };
  }

  /** Stores a value in a fixup's field, which must hold it. */
  public static void patch(Fixup fixup, long value) {
    Field field = fixup.use().field();
    if (!field.fits(value)) {
      throw AssemblerMessage.VALUE_OUT_OF_RANGE.reject(value);
    }
    field.patch(fixup.place().section().image(), (int) fixup.place().address(), value);
  }

  private void requireDefinedIfTemporary(@Nullable Definition symbol) {
    if (symbol != null && symbol.isTemporary() && !symbol.isDefined()) {
      throw AssemblerMessage.UNDEFINED_LOCAL_LABEL.reject(assembly.symbols().name(symbol.symbol()));
    }
  }
}
