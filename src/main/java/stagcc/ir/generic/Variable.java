package stagcc.ir.generic;

import org.jspecify.annotations.Nullable;

/**
 * An object. An automatic one that no block and no function lists is a temporary of its function.
 */
public final class Variable extends Symbol {
  /** How long an object lives. Thread-local objects are static, with an attribute. */
  public enum Storage {
    AUTOMATIC,
    PARAMETER,
    STATIC
  }

  /** How a thread-local variable is reached, from the most general way to the cheapest. */
  public enum TlsModel {
    GLOBAL_DYNAMIC,
    LOCAL_DYNAMIC,
    INITIAL_EXEC,
    LOCAL_EXEC
  }

  private final Storage storage;
  private @Nullable StaticData data;
  private @Nullable TlsModel tlsModel;

  public Variable(String name, Type type, Storage storage, Linkage linkage, int location) {
    super(name, type, linkage, location);
    this.storage = storage;
  }

  public static Variable temporary(Type type, int location) {
    Variable variable = new Variable("", type, Storage.AUTOMATIC, Linkage.NONE, location);
    variable.add(Attribute.ARTIFICIAL);
    return variable;
  }

  public Storage storage() {
    return storage;
  }

  public boolean isStatic() {
    return storage == Storage.STATIC;
  }

  /** Whether nothing may change it once it is initialized. */
  public boolean isReadOnly() {
    Type element = type().innermost();
    return has(Attribute.MERGEABLE) || (element.has(Type.CONST) && !element.isVolatile());
  }

  /** The initial value of a static variable that this unit defines. */
  public @Nullable StaticData data() {
    return data;
  }

  public void setData(StaticData data) {
    this.data = data;
  }

  /** The model that an attribute asked for. */
  public @Nullable TlsModel tlsModel() {
    return tlsModel;
  }

  public void setTlsModel(TlsModel model) {
    tlsModel = model;
  }

  @Override
  public boolean isDefined() {
    return !isStatic() || data != null || aliasTarget() != null;
  }
}
