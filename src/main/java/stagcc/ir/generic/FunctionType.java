package stagcc.ir.generic;

import java.util.List;

/** The type of a function. */
public final class FunctionType extends Type {
  private final Type result;
  private final List<Type> parameters;
  private final boolean prototype;
  private final boolean variadic;

  public FunctionType(Type result, List<Type> parameters, boolean prototype, boolean variadic) {
    this.result = result;
    this.parameters = parameters;
    this.prototype = prototype;
    this.variadic = variadic;
  }

  public Type result() {
    return result;
  }

  public List<Type> parameters() {
    return parameters;
  }

  /** Without a prototype there are no parameter types: a call passes its arguments as they are. */
  public boolean hasPrototype() {
    return prototype;
  }

  public boolean isVariadic() {
    return variadic;
  }

  @Override
  public long size() {
    return 0;
  }

  @Override
  public int alignment() {
    return 1;
  }

  @Override
  public boolean isComplete() {
    return false;
  }
}
