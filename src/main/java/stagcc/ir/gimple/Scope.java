package stagcc.ir.gimple;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Declaration;
import stagcc.source.SourceMap;

/** A lexical block, or the body of an inlined call. Every instruction and slot is in one. */
public final class Scope {
  private final @Nullable Scope parent;
  private final int depth;
  private final @Nullable Symbol inlined;
  private final int location;
  private List<Declaration> declarations = List.of();

  /** The scope of a whole function. */
  Scope() {
    this(null, null, SourceMap.NOWHERE);
  }

  private Scope(@Nullable Scope parent, @Nullable Symbol inlined, int location) {
    this.parent = parent;
    this.depth = parent == null ? 0 : parent.depth + 1;
    this.inlined = inlined;
    this.location = location;
  }

  /** A new block inside this one. */
  public Scope nested() {
    return new Scope(this, null, SourceMap.NOWHERE);
  }

  /** A new scope for the body of {@code callee}, called at {@code location} in this one. */
  public Scope nestedCall(Symbol callee, int location) {
    return new Scope(this, callee, location);
  }

  /** A scope like this one, inside another parent. */
  public Scope copyIn(Scope newParent) {
    Scope copy = new Scope(newParent, inlined, location);
    copy.declarations = declarations;
    return copy;
  }

  /** What the source declares here, for debug information; also variables that have no slot. */
  public List<Declaration> declarations() {
    return declarations;
  }

  public void setDeclarations(List<Declaration> declarations) {
    this.declarations = declarations;
  }

  public @Nullable Scope parent() {
    return parent;
  }

  /** The function whose inlined body this is, if it is one. */
  public @Nullable Symbol inlined() {
    return inlined;
  }

  /** Where {@link #inlined} was called. */
  public int callLocation() {
    return location;
  }

  /** How an enclosing scope sees a location in this one: as the call that was inlined, if any. */
  public int seenFrom(Scope outer, int inner) {
    return this == outer
        ? inner
        : Objects.requireNonNull(parent).seenFrom(outer, inlined != null ? location : inner);
  }

  /** The innermost scope that contains both. */
  public Scope commonAncestor(Scope other) {
    Scope a = this;
    Scope b = other;
    while (a != b) {
      if (a.depth >= b.depth) {
        a = Objects.requireNonNull(a.parent);
      } else {
        b = Objects.requireNonNull(b.parent);
      }
    }
    return a;
  }
}
