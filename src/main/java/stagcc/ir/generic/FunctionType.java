package stagcc.ir.generic;

import java.util.List;

/** The type of a function. */
public final class FunctionType extends Type {
  private final Type result;
  private final List<Type> parameters;
  private final boolean prototype;
  private final boolean variadic;
  private final boolean microsoft;

  public FunctionType(Type result, List<Type> parameters, boolean prototype, boolean variadic) {
    this(result, parameters, prototype, variadic, false);
  }

  private FunctionType(
      Type result, List<Type> parameters, boolean prototype, boolean variadic, boolean microsoft) {
    this.result = result;
    this.parameters = parameters;
    this.prototype = prototype;
    this.variadic = variadic;
    this.microsoft = microsoft;
  }

  /** A function that is called in the same way, with these types. */
  public FunctionType with(Type otherResult, List<Type> otherParameters) {
    return new FunctionType(otherResult, otherParameters, prototype, variadic, microsoft);
  }

  public FunctionType withMicrosoftConvention() {
    return new FunctionType(result, parameters, prototype, variadic, true);
  }

  /** Whether it is called as on 64-bit Windows, as the attribute {@code ms_abi} asks. */
  public boolean hasMicrosoftConvention() {
    return microsoft;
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
