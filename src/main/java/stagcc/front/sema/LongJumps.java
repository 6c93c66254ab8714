package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Label;
import stagcc.ir.generic.Stmt;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.source.SourceMap;

/**
 * The jumps that leave a function: {@code __builtin_longjmp}, and a nested function's {@code goto}
 * to a {@code __label__} outside it. Both are the C library's {@code _setjmp} and {@code _longjmp},
 * on a buffer in the frame that is jumped to.
 */
final class LongJumps extends Topic {
  /** What the block of a {@code __label__} does first, for the nested functions that name it. */
  static final class Landing {
    private final Label label;
    private final Stmt.Block preparation;
    private @Nullable Variable buffer;
    private @Nullable Variable address;

    /** Where the block is entered past its start or calls alloca, which would defeat that. */
    int obstacle;

    private Landing(Label label, Stmt.Block preparation) {
      this.label = label;
      this.preparation = preparation;
    }
  }

  /** The largest {@code jmp_buf} of our targets, AArch64 Linux's, has 39. */
  private static final int BUFFER_WORDS = 40;

  LongJumps(Analyzer sema) {
    super(sema);
  }

  Landing prepare(Label label, int location) {
    Stmt.Block preparation = new Stmt.Block(new ArrayList<>(), List.of(), location, location);
    sema.statements.emit(preparation);
    return new Landing(label, preparation);
  }

  Stmt jump(Landing landing, int at) {
    if (landing.buffer == null) {
      int start = landing.preparation.location();
      landing.buffer = newBuffer(start);
      landing
          .preparation
          .statements()
          .add(
              new Stmt.If(
                  save(nodes.reference(landing.buffer, start)),
                  new Stmt.Goto(landing.label, start),
                  null,
                  start));
    }
    return new Stmt.Evaluate(
        restore(addressOf(sema.nested.use(landing.label.function(), landing.buffer, at))), at);
  }

  Expr address(Landing landing, int at) {
    if (landing.address == null) {
      int start = landing.preparation.location();
      landing.address = Variable.temporary(types.voidPointer, start);
      Expr address = new Expr.LabelAddress(types.voidPointer, landing.label, start);
      landing
          .preparation
          .statements()
          .addFirst(
              new Stmt.Evaluate(
                  nodes.assign(nodes.reference(landing.address, start), address), start));
    }
    return nodes.read(sema.nested.use(landing.label.function(), landing.address, at));
  }

  void check(Landing landing) {
    if (landing.obstacle != SourceMap.NOWHERE && !landing.preparation.statements().isEmpty()) {
      report.unsupported(
          landing.obstacle,
          "'alloca' in, or a jump into, a block whose label a nested function names is");
    }
  }

  /** The program's buffer has only five words, so its first points to the real one. */
  Expr setjmp(BuiltinUse use) {
    Expr buffer = nodes.reference(newBuffer(use.location), use.location);
    return nodes.sequence(nodes.assign(firstWord(use.takes(1)), addressOf(buffer)), save(buffer));
  }

  Expr longjmp(BuiltinUse use) {
    use.takes(2).constant(1, 1, 1);
    return restore(firstWord(use));
  }

  private Expr firstWord(BuiltinUse use) {
    return nodes.objectAt(use.matching(0, Type::isPointer, "a pointer"), types.voidPointer);
  }

  private Variable newBuffer(int location) {
    return Variable.temporary(new ArrayType(types.signedLong, BUFFER_WORDS), location);
  }

  private Expr addressOf(Expr buffer) {
    return nodes.addressOf(buffer, types.voidPointer, buffer.location());
  }

  private Expr save(Expr buffer) {
    return sema.library.call("_setjmp", types.signedInt, buffer.location(), addressOf(buffer));
  }

  private Expr restore(Expr address) {
    int at = address.location();
    if (!sema.assembly.fixedRegisters().isEmpty()) {
      report.unsupported(at, "jumping out of a function beside a global register variable is");
    }
    return sema.library.call("_longjmp", types.voidType, at, address, nodes.integer(1, at));
  }
}
