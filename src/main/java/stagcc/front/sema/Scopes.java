package stagcc.front.sema;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Name;
import stagcc.ir.generic.Declaration;
import stagcc.ir.generic.Type;

/**
 * What each identifier and each tag means (C23 6.2.1). A name's innermost binding is found by its
 * number, and points to the one that it hides.
 */
final class Scopes {
  /** A meaning of a name, given at some depth. */
  record Binding<T>(Name name, T meaning, int depth, int location, @Nullable Binding<T> hidden) {}

  /** One name space. */
  static final class Table<T> {
    private final List<@Nullable Binding<T>> innermost = new ArrayList<>();
    private final List<Binding<T>> inOrder = new ArrayList<>();

    @Nullable Binding<T> find(Name name) {
      return name.id() < innermost.size() ? innermost.get(name.id()) : null;
    }

    private void bind(Name name, T meaning, int depth, int location) {
      while (innermost.size() <= name.id()) {
        innermost.add(null);
      }
      Binding<T> binding = new Binding<>(name, meaning, depth, location, find(name));
      innermost.set(name.id(), binding);
      inOrder.add(binding);
    }

    private boolean hasAny(int depth) {
      return !inOrder.isEmpty() && inOrder.getLast().depth == depth;
    }

    /** Unbinds the names of the innermost scope, and returns their bindings in order. */
    private List<Binding<T>> close(int depth) {
      int start = inOrder.size();
      while (start > 0 && inOrder.get(start - 1).depth == depth) {
        Binding<T> binding = inOrder.get(--start);
        innermost.set(binding.name.id(), binding.hidden);
      }
      if (start == inOrder.size()) {
        return List.of();
      }
      List<Binding<T>> closed = new ArrayList<>(inOrder.subList(start, inOrder.size()));
      inOrder.subList(start, inOrder.size()).clear();
      return closed;
    }
  }

  /**
   * The bindings of a scope that has ended. Those of a prototype return for the function's body.
   */
  record Closed(List<Binding<Entity>> ordinary, List<Binding<Type>> tags) {
    static final Closed EMPTY = new Closed(List.of(), List.of());
  }

  final Table<Entity> ordinary = new Table<>();
  final Table<Type> tags = new Table<>();
  private final Reporter report;
  private final List<Entity> entities = new ArrayList<>();
  private int depth;

  /** How many nested functions are open. */
  int functionDepth;

  Scopes(Reporter report) {
    this.report = report;
  }

  boolean atFileScope() {
    return depth == 0;
  }

  boolean isInnermost(Binding<?> binding) {
    return binding.depth == depth;
  }

  void open() {
    depth++;
  }

  Closed close() {
    Closed closed =
        ordinary.hasAny(depth) || tags.hasAny(depth)
            ? new Closed(ordinary.close(depth), tags.close(depth))
            : Closed.EMPTY;
    depth--;
    return closed;
  }

  void reopen(Closed closed) {
    open();
    closed.ordinary.forEach(binding -> bind(binding.name, binding.meaning, binding.location));
    closed.tags.forEach(binding -> bindTag(binding.name, binding.meaning, binding.location));
  }

  /** What is known of a declaration. */
  Entity entity(Declaration declaration) {
    if (declaration.number() == 0) {
      entities.add(new Entity(declaration));
      declaration.setNumber(entities.size());
    }
    return entities.get(declaration.number() - 1);
  }

  void bind(Name name, Entity entity, int location) {
    entity.functionDepth = functionDepth;
    ordinary.bind(name, entity, depth, location);
  }

  void bindTag(Name name, Type type, int location) {
    tags.bind(name, type, depth, location);
  }

  /** Binds a name that has no linkage, and so may not be declared twice in a scope (C23 6.7.1). */
  Entity declare(Name name, Declaration declaration) {
    Binding<Entity> previous = ordinary.find(name);
    if (previous != null && isInnermost(previous) && !declaration.type().isError()) {
      reportRedefinition(declaration, previous);
    }
    Entity entity = entity(declaration);
    bind(name, entity, declaration.location());
    return entity;
  }

  void reportRedefinition(Declaration declaration, Binding<Entity> previous) {
    boolean sameKind = previous.meaning.declaration.getClass() == declaration.getClass();
    report.at(
        sameKind ? DeclarationMessage.REDEFINITION : DeclarationMessage.DIFFERENT_KIND,
        declaration.location(),
        declaration);
    report.at(DeclarationMessage.PREVIOUS_DEFINITION, previous.location);
  }

  /** The visible names whose declarations pass a test, for spelling suggestions. */
  List<String> visible(Predicate<Declaration> test) {
    return ordinary.inOrder.stream()
        .filter(binding -> test.test(binding.meaning.declaration))
        .map(binding -> binding.name.text())
        .toList();
  }
}
