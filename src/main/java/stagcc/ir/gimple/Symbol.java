package stagcc.ir.gimple;

import java.util.EnumSet;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Declaration;
import stagcc.settings.Visibility;
import stagcc.target.Mode;

/** A function or a static object; as an operand, its address. {@link GimpleUnit} makes them. */
public final class Symbol extends Value {
  /** Who can name a symbol. */
  public enum Linkage {
    INTERNAL,
    EXTERNAL,
    WEAK,
    COMMON
  }

  /** How a thread-local object is found, from the most general way to the cheapest. */
  public enum TlsModel {
    NONE,
    GLOBAL_DYNAMIC,
    LOCAL_DYNAMIC,
    INITIAL_EXEC,
    LOCAL_EXEC
  }

  /** A fact about a symbol. */
  public enum Attribute {
    FUNCTION,
    /** The name is an asm label, and takes no underscore on any target. */
    VERBATIM,
    /** Made up by the compiler: it needs no entry in the object's symbol table. */
    ANONYMOUS,
    /** It is in the image being linked, and cannot be preempted: no GOT or PLT is needed. */
    BINDS_LOCALLY,
    /** Kept as it is, even if nothing seems to use it. */
    USED,
    /** The {@code aliased} symbol is a resolver that returns the function. */
    IFUNC,
    READ_ONLY,
    /** Data ending in its only zero element, whose size is the alignment; equal ones may merge. */
    STRING,
    /** The body is for inlining; it is never emitted, and the definition is elsewhere. */
    INLINE_ONLY,
    NO_RETURN,
    RETURNS_TWICE,
    /** Writes no memory that the caller can see, and returns. */
    PURE,
    /** As {@link #PURE}, and reads none that changes. */
    CONST,
    /** Returns a pointer that aliases no other. */
    MALLOC,
    COLD,
    NO_INLINE,
    ALWAYS_INLINE,
    /** Declared {@code inline}. */
    INLINE_HINT,
    /** Neither its callers nor its body are optimized with knowledge of the other. */
    NO_IPA,
    NO_STACK_PROTECTOR,
    /** Found by the optimizer: its address is only ever used to reach it directly. */
    PRIVATE,
    /** The C library's function of this name, with its standard meaning. */
    BUILTIN
  }

  /** The priority of a function that is no constructor, or no destructor. */
  public static final int NO_PRIORITY = -1;

  /** The priority of a constructor or destructor that states none. */
  public static final int DEFAULT_PRIORITY = 65535;

  private final EnumSet<Attribute> attributes = EnumSet.noneOf(Attribute.class);
  private String name;
  private Linkage linkage = Linkage.EXTERNAL;
  private Visibility visibility = Visibility.DEFAULT;
  private TlsModel tlsModel = TlsModel.NONE;
  private int alignment = 1;
  private int constructorPriority = NO_PRIORITY;
  private int destructorPriority = NO_PRIORITY;
  private int location;
  private @Nullable String section;
  private @Nullable Symbol aliased;
  private @Nullable Data data;
  private @Nullable GimpleFunction body;
  private @Nullable Declaration declaration;

  Symbol(String name) {
    super(Opcode.SYMBOL, Mode.I64);
    this.name = name;
  }

  /** An internal symbol that is in no unit until one {@linkplain GimpleUnit#adopt adopts} it. */
  public static Symbol detached(String stem) {
    Symbol symbol = new Symbol(stem);
    symbol.linkage = Linkage.INTERNAL;
    return symbol;
  }

  void rename(String newName) {
    name = newName;
  }

  /** The name in the object file, without the target's underscore. */
  public String name() {
    return name;
  }

  public boolean has(Attribute attribute) {
    return attributes.contains(attribute);
  }

  public void set(Attribute attribute, boolean present) {
    if (present) {
      attributes.add(attribute);
    } else {
      attributes.remove(attribute);
    }
  }

  public void add(Attribute attribute) {
    attributes.add(attribute);
  }

  public boolean isFunction() {
    return has(Attribute.FUNCTION);
  }

  public boolean bindsLocally() {
    return linkage == Linkage.INTERNAL || has(Attribute.BINDS_LOCALLY);
  }

  public boolean isThreadLocal() {
    return tlsModel != TlsModel.NONE;
  }

  /** Whether this unit has a body, data or an alias for it. */
  public boolean isDefined() {
    return body != null || data != null || aliased != null;
  }

  public Linkage linkage() {
    return linkage;
  }

  public void setLinkage(Linkage linkage) {
    this.linkage = linkage;
  }

  public Visibility visibility() {
    return visibility;
  }

  public void setVisibility(Visibility visibility) {
    this.visibility = visibility;
  }

  public TlsModel tlsModel() {
    return tlsModel;
  }

  public void setTlsModel(TlsModel tlsModel) {
    this.tlsModel = tlsModel;
  }

  /** In bytes. A function's is 1 unless the user asked for more. */
  public int alignment() {
    return alignment;
  }

  public void setAlignment(int alignment) {
    this.alignment = alignment;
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

  public int location() {
    return location;
  }

  public void setLocation(int location) {
    this.location = location;
  }

  public @Nullable String section() {
    return section;
  }

  public void setSection(@Nullable String section) {
    this.section = section;
  }

  /** The symbol that this is another name for. */
  public @Nullable Symbol aliased() {
    return aliased;
  }

  public void setAliased(@Nullable Symbol aliased) {
    this.aliased = aliased;
  }

  /** The function or the variable in the source, for debug information. */
  public @Nullable Declaration declaration() {
    return declaration;
  }

  public void setDeclaration(@Nullable Declaration declaration) {
    this.declaration = declaration;
  }

  /** The size of the object, or -1 if this unit does not settle it. */
  public long size() {
    return data == null || linkage == Linkage.WEAK || linkage == Linkage.COMMON ? -1 : data.size();
  }

  public @Nullable Data data() {
    return data;
  }

  public void setData(@Nullable Data data) {
    this.data = data;
  }

  public @Nullable GimpleFunction body() {
    return body;
  }

  public void setBody(@Nullable GimpleFunction body) {
    this.body = body;
  }

  @Override
  public String toString() {
    return name;
  }
}
