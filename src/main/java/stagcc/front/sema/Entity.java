package stagcc.front.sema;

import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Declaration;
import stagcc.ir.generic.Initializer;

/** What C needs to remember of a declaration, beyond what GENERIC says. */
final class Entity {
  /** {@code __attribute__((format))}: positions count from 1, and 0 means a {@code va_list}. */
  record Format(boolean scans, int string, int firstArgument) {}

  final Declaration declaration;

  /** How often it is named, and how many of those times only to be assigned. */
  int uses;

  int assignments;
  boolean evaluated;
  boolean mayBeUnused;
  boolean register;
  boolean constexpr;

  /** How many nested functions are around its declaration. */
  int functionDepth;

  /** For a parameter, whether it was written as an array. */
  boolean adjustedArray;

  /** A constant object's value, if its initializer is constant. */
  @Nullable Initializer constantValue;

  /** The reason, perhaps empty, why it should not be used. */
  @Nullable String deprecation;

  boolean unavailable;

  // Symbols of static storage.
  boolean initialized;
  boolean tentative;
  boolean listed;
  boolean noCommon;
  boolean weakReference;
  @Nullable String aliasName;

  /** What the attribute {@code symver} gave: names with their versions. */
  List<String> versions = List.of();

  // Functions.
  boolean implicit;
  boolean naked;
  NestedFunctions.@Nullable Lifted lifted;
  boolean gnuInline;

  /** Whether some declaration at file scope lacks {@code inline}, or has {@code extern}. */
  boolean forcesDefinition;

  /** Whether some declaration has {@code inline} without {@code extern}. */
  boolean plainInline;

  boolean externInlineBody;
  boolean prototyped;
  boolean resultMustBeUsed;
  @Nullable Format format;

  /** One bit for each parameter that must not be null. */
  long nonNull;

  Entity(Declaration declaration) {
    this.declaration = declaration;
  }
}
