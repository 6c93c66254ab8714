package stagcc.middle.loop;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import stagcc.ir.gimple.Builder;
import stagcc.ir.gimple.Constant;
import stagcc.ir.gimple.Opcode;
import stagcc.ir.gimple.Value;
import stagcc.target.Mode;

/** A sum of multiples of values that a loop does not change, and a constant, modulo 2^64. */
public record Linear(List<Term> terms, long constant) {
  /** A multiple of an I64, or of an I32 that is extended with its sign or without. */
  public record Term(Value value, boolean signed, long factor) {}

  public static Linear of(long constant) {
    return new Linear(List.of(), constant);
  }

  static Linear of(Value value, boolean signed) {
    if (value instanceof Constant constant) {
      return of(signed ? constant.value() : constant.unsigned());
    }
    return new Linear(List.of(new Term(value, signed || value.mode() == Mode.I64, 1)), 0);
  }

  public boolean isConstant() {
    return terms.isEmpty();
  }

  public boolean is(long number) {
    return isConstant() && constant == number;
  }

  public Linear plus(long amount) {
    return new Linear(terms, constant + amount);
  }

  /** {@code this + factor * other}. */
  public Linear plus(Linear other, long factor) {
    List<Term> sum = new ArrayList<>(terms);
    for (Term term : other.terms) {
      int index = 0;
      while (index < sum.size()
          && !(sum.get(index).value == term.value && sum.get(index).signed == term.signed)) {
        index++;
      }
      long total = term.factor * factor + (index < sum.size() ? sum.remove(index).factor : 0);
      if (total != 0) {
        sum.add(index, new Term(term.value, term.signed, total));
      }
    }
    return new Linear(sum, constant + other.constant * factor);
  }

  public Linear minus(Linear other) {
    return plus(other, -1);
  }

  public Linear times(long factor) {
    return of(0).plus(this, factor);
  }

  /** Computes it as an I64. */
  public Value emit(Builder builder) {
    Value sum = null;
    // Multiples first, so that an address comes last and is seen to be their origin.
    for (Term term :
        terms.stream()
            .sorted(Comparator.comparing(term -> term.factor == 1 && term.value.mode() == Mode.I64))
            .toList()) {
      Value value = term.value.current();
      Value part = builder.extend(value, value.mode(), Mode.I64, term.signed);
      part = term.factor == 1 ? part : builder.binary(Opcode.MULTIPLY, part, term.factor);
      sum = sum == null ? part : builder.binary(Opcode.ADD, part, sum);
    }
    return sum == null ? Constant.i64(constant) : builder.offset(sum, constant);
  }
}
