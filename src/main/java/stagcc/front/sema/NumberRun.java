package stagcc.front.sema;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.StaticData;
import stagcc.ir.generic.Type;

/** The values of a stretch of numbers in an initializer, which the parser gave no trees. */
final class NumberRun extends Topic {
  /** Fewer numbers than this are not worth an image. */
  private static final int SHORTEST_IMAGE = 32;

  /** To fold a read from an image, all of it is taken apart again; this bounds that work. */
  private static final int LONGEST_IMAGE = 2048;

  private final List<PpToken> tokens;
  private int next;

  NumberRun(Analyzer sema, PpToken run) {
    super(sema);
    tokens = sema.tokens.numbersOf(run);
  }

  boolean hasNext() {
    return next < tokens.size();
  }

  int location() {
    return tokens.get(next).location();
  }

  Expr next() {
    PpToken token = tokens.get(next++);
    return token.getType() == CParser.Minus
        ? sema.operators.unary(token, next())
        : sema.numbers.value(token);
  }

  /**
   * The next numbers as one constant array of at most {@code room} elements, like a string literal.
   * Null if the element type or the count does not suit that.
   */
  Expr.@Nullable Reference nextImage(Type element, long room, boolean exact) {
    int most = (int) Math.min(Math.min(room, LONGEST_IMAGE), tokens.size() - next);
    if (most < SHORTEST_IMAGE || !element.isInteger() || element.size() > Long.BYTES) {
      return null;
    }
    int location = location();
    int size = (int) element.size();
    byte[] bytes = new byte[most * size];
    int count = 0;
    for (; count < most && hasNext(); count++) {
      // Anything else has been reported.
      if (sema.initializers.convert(next(), element, exact)
          instanceof Expr.IntegerConstant constant) {
        for (int i = 0; i < size; i++) {
          bytes[count * size + i] = (byte) (constant.value() >> (i * Byte.SIZE));
        }
      }
    }
    Type type = new ArrayType(element.unqualified(), count);
    StaticData data = StaticData.of(Arrays.copyOf(bytes, count * size));
    return new Expr.Reference(type, StringLiterals.constantObject(type, data, location), location);
  }
}
