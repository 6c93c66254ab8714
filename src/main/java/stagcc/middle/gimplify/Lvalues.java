package stagcc.middle.gimplify;

import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.Initializer;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.ir.gimple.AliasTag;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Instruction;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** Finds the objects that expressions designate. */
final class Lvalues {
  private final Builder builder;
  private final Memory memory;
  private final Expressions expressions;
  private final Symbols symbols;
  private final AliasTags tags;
  private final GlobalRegisters registers;

  Lvalues(Builder builder, Memory memory, Expressions expressions, Gimplifier.Context context) {
    this.builder = builder;
    this.memory = memory;
    this.expressions = expressions;
    symbols = context.symbols();
    tags = context.tags();
    registers = new GlobalRegisters(builder, memory, context);
  }

  GlobalRegisters registers() {
    return registers;
  }

  static boolean isLvalue(Expr expression) {
    return switch (expression) {
      case Expr.Reference _, Expr.Dereference _, Expr.CompoundLiteral _ -> true;
      case Expr.Member member -> isLvalue(member.record());
      case Expr.Index index -> isLvalue(index.array());
      case Expr.Part part -> isLvalue(part.complex());
      default -> false;
    };
  }

  /** The object; a temporary one if the expression is no lvalue. */
  Lvalue of(Expr expression) {
    Type type = expression.type();
    return switch (expression) {
      case Expr.Reference reference ->
          reference.symbol() instanceof Variable variable && !variable.isStatic()
              ? local(variable, type)
              : GlobalRegisters.isNamedBy(reference)
                  ? registers.copyOf(reference)
                  : typed(type, builder.address(symbols.of(reference.symbol())));
      case Expr.Dereference dereference -> typed(type, expressions.scalar(dereference.pointer()));
      case Expr.Member member -> member(of(member.record()), member.field(), type);
      case Expr.Index index -> element(of(index.array()), index.index(), type);
      case Expr.Part part -> of(part.complex()).part(type, part.imaginary() ? type.size() : 0);
      case Expr.CompoundLiteral literal -> {
        Lvalue object = local(literal.variable(), type);
        initialize(object, literal.initializer());
        yield object;
      }
      default -> memory.spill(type, expressions.evaluate(expression));
    };
  }

  Lvalue local(Variable variable, Type type) {
    Value home = memory.home(variable);
    return typed(
        type, variable.type().sizeVariable() == null ? home : builder.load(Mode.I64, home, 0));
  }

  void initialize(Lvalue object, Initializer initializer) {
    if (initializer.clearFirst()) {
      builder.setMemory(memory.address(object), Constant.FALSE, memory.size(object.type()));
    }
    for (Initializer.Element element : initializer.elements()) {
      Type type = element.value().type();
      type = object.flags() == 0 ? type.plain() : type.qualified(Type.VOLATILE);
      Field field = element.bitField();
      AliasTag tag = Shape.isAggregate(object.type()) ? AliasTag.ANY : object.tag();
      expressions.evaluateInto(
          element.value(),
          field != null
              ? BitFields.exact(object, element.offset(), field, type, tag)
              : new Lvalue(
                  type, object.base(), object.offset() + element.offset(), tag, true, null));
    }
  }

  private Lvalue typed(Type type, Value address) {
    return new Lvalue(
        type, address, 0, tags.of(type.innermost()), type.mayAlias() && type.isRecord(), null);
  }

  private Lvalue member(Lvalue object, Field field, Type type) {
    RecordType record = (RecordType) object.type().plain();
    boolean punned = object.punned() || record.isUnion() || object.type().mayAlias();
    AliasTag tag = punned ? AliasTag.ANY : tags.of(record, field);
    return field.isBitField()
        ? BitFields.locate(object, field, type, tag)
        : new Lvalue(type, object.base(), object.offset() + field.offset(), tag, punned, null);
  }

  private Lvalue element(Lvalue array, Expr index, Type type) {
    if (index instanceof Expr.IntegerConstant constant) {
      return array.part(type, constant.value() * type.size());
    }
    Value bytes = expressions.scalar(index);
    if (type.size() != 1) {
      bytes =
          builder.binary(
              Opcode.MULTIPLY, bytes, Constant.i64(type.size()), Instruction.NO_OVERFLOW);
    }
    Value base = builder.binary(Opcode.ADD, array.base(), bytes, Instruction.NO_OVERFLOW);
    return new Lvalue(type, base, array.offset(), array.tag(), array.punned(), null);
  }
}
