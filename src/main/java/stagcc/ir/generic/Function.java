package stagcc.ir.generic;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.gimple.Symbol.Linkage;

/** A function. */
public final class Function extends Symbol {
  /** What to say of a call that the optimizer cannot remove. */
  public record Complaint(boolean isError, String text) {}

  public static final int NO_PRIORITY = -1;

  /** The priority of a constructor or a destructor that states none. */
  public static final int DEFAULT_PRIORITY = 65535;

  private List<Variable> parameters = List.of();
  private Stmt.@Nullable Block body;
  private List<Label> addressedLabels = List.of();
  private @Nullable Complaint complaint;
  private @Nullable Function enclosing;
  private @Nullable Frame frame;
  private int constructorPriority = NO_PRIORITY;
  private int destructorPriority = NO_PRIORITY;

  public Function(String name, Type type, Linkage linkage, int location) {
    super(name, type, linkage, location);
  }

  public void define(List<Variable> parameters, Stmt.Block body, List<Label> addressedLabels) {
    this.parameters = parameters;
    this.body = body;
    this.addressedLabels = addressedLabels;
  }

  public FunctionType signature() {
    return (FunctionType) type().plain();
  }

  /** The parameters of the definition, with the types that they are passed in. */
  public List<Variable> parameters() {
    return parameters;
  }

  /** Control may run off its end; the result is then unspecified. */
  public Stmt.@Nullable Block body() {
    return body;
  }

  /** The labels whose address is taken: where a computed goto may go. */
  public List<Label> addressedLabels() {
    return addressedLabels;
  }

  public @Nullable Complaint complaint() {
    return complaint;
  }

  public void setComplaint(Complaint complaint) {
    this.complaint = complaint;
  }

  /** The function that this one is nested in. */
  public @Nullable Function enclosing() {
    return enclosing;
  }

  public void setEnclosing(Function enclosing) {
    this.enclosing = enclosing;
  }

  /** Null unless functions are nested in this one. */
  public @Nullable Frame frame() {
    return frame;
  }

  public void setFrame(Frame frame) {
    this.frame = frame;
  }

  public int constructorPriority() {
    return constructorPriority;
  }

  public void setConstructorPriority(int priority) {
    constructorPriority = priority;
  }

  public int destructorPriority() {
    return destructorPriority;
  }

  public void setDestructorPriority(int priority) {
    destructorPriority = priority;
  }

  @Override
  public boolean isDefined() {
    return body != null || aliasTarget() != null;
  }
}
