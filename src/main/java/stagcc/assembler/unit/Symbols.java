package stagcc.assembler.unit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import stagcc.ir.asm.Label;
import stagcc.ir.asm.Symbol;
import stagcc.target.Target;

/** The symbols of a unit, by their names in the object. */
public final class Symbols {
  private static final int DENSE_SCOPES = 1 << 22;

  /** The scope of the labels that the assembler makes for itself. */
  private static final int ANONYMOUS = Integer.MIN_VALUE;

  /**
   * Labels that were defined together. Few are ever asked for, so each gets its entry only then.
   */
  record Run(Place start, @Nullable Definition atom, int[] offsets) {
    void place(int number, Definition label) {
      if (number < offsets.length && offsets[number] >= 0) {
        label.place = new Place(start.section(), start.offset() + offsets[number], start.gaps());
        label.atom = atom;
      }
    }
  }

  private final boolean apple;
  private final String temporaryPrefix;
  private final Map<String, Definition> named = new LinkedHashMap<>();
  private final NumberedNames numbered;
  private final Map<Label, Definition> sparse = new HashMap<>();
  private final List<Definition> assigned = new ArrayList<>();
  private @Nullable Definition[][] labels = new Definition[0][];
  private @Nullable Run[] runs = new Run[0];
  private Definition[] anonymous = new Definition[16];
  private int anonymousCount;

  Symbols(Target target) {
    apple = target.isApple();
    temporaryPrefix = apple ? "L" : ".L";
    numbered = new NumberedNames(temporaryPrefix);
  }

  /** The symbols that are not temporary, in the order of their first mention. */
  public List<Definition> visible() {
    List<Definition> visible = new ArrayList<>(named.size());
    for (Collection<Definition> group : List.of(named.values(), numbered.all())) {
      for (Definition definition : group) {
        if (!definition.isTemporary()) {
          visible.add(definition);
        }
      }
    }
    return visible;
  }

  /** A label that nothing else can name. */
  public Label newLabel() {
    return number(new Definition(new Label(ANONYMOUS, anonymousCount), true));
  }

  /** A symbol that means the same but is quicker to look up, if it is a temporary name. */
  public Symbol shortcut(Symbol symbol) {
    if (!(symbol instanceof Symbol.Named) || !name(symbol).startsWith(temporaryPrefix)) {
      return symbol;
    }
    return pin(get(symbol));
  }

  /** The entry of a name such as {@code .L12} in a part of a text; null for other names. */
  public @Nullable Definition numbered(String text, int from, int to) {
    return numbered.get(text, from, to, false);
  }

  /** A symbol that keeps meaning this entry, even if its name is given another. */
  public Label pin(Definition definition) {
    if (definition.shortcut == null) {
      definition.shortcut = number(definition);
    }
    return definition.shortcut;
  }

  private Label number(Definition definition) {
    if (anonymousCount == anonymous.length) {
      anonymous = Arrays.copyOf(anonymous, anonymousCount * 2);
    }
    anonymous[anonymousCount] = definition;
    return new Label(ANONYMOUS, anonymousCount++);
  }

  public String name(Symbol symbol) {
    Symbol own = symbol instanceof Label label ? label(label).symbol() : symbol;
    if (own instanceof Symbol.Named plain) {
      return apple && !plain.verbatim() ? "_" + plain.name() : plain.name();
    }
    Label label = (Label) own;
    return temporaryPrefix
        + (label.scope() == ANONYMOUS ? "tmp" : label.scope() + "_")
        + label.number();
  }

  /** The symbol's entry, made on first mention. */
  public Definition get(Symbol symbol) {
    if (symbol instanceof Label label) {
      return label(label);
    }
    String name = name(symbol);
    Definition definition = find(name);
    if (definition == null) {
      definition = new Definition(symbol, name.startsWith(temporaryPrefix));
      named.put(name, definition);
    }
    return definition;
  }

  /** The symbol's entry, without mentioning a name that is new. */
  public @Nullable Definition find(Symbol symbol) {
    return symbol instanceof Label label ? label(label) : find(name(symbol));
  }

  private @Nullable Definition find(String name) {
    Definition definition = numbered(name, 0, name.length());
    return definition != null ? definition : named.get(name);
  }

  /** Gives a name a new entry. What was pinned to the old one keeps its value. */
  Definition renew(Symbol symbol) {
    String name = name(symbol);
    named.remove(name);
    numbered.get(name, 0, name.length(), true);
    return get(symbol);
  }

  List<Definition> assigned() {
    return assigned;
  }

  void defineAll(int scope, Run run) {
    boolean dense = scope >= 0 && scope < DENSE_SCOPES && run.offsets.length <= DENSE_SCOPES;
    if (dense && (scope >= labels.length || labels[scope] == null)) {
      runs = scope < runs.length ? runs : Arrays.copyOf(runs, scope * 2 + 1);
      runs[scope] = run;
      return;
    }
    for (int number = 0; number < run.offsets.length; number++) {
      run.place(number, label(new Label(scope, number)));
    }
  }

  private Definition label(Label label) {
    int scope = label.scope();
    int number = label.number();
    if (scope == ANONYMOUS) {
      return anonymous[number];
    }
    if (scope < 0 || scope >= DENSE_SCOPES || number < 0 || number >= DENSE_SCOPES) {
      return sparse.computeIfAbsent(label, key -> new Definition(key, true));
    }
    if (scope >= labels.length) {
      labels = Arrays.copyOf(labels, scope * 2 + 1);
    }
    @Nullable Definition[] row = labels[scope];
    if (row == null || number >= row.length) {
      row =
          labels[scope] =
              row == null ? new Definition[number + 16] : Arrays.copyOf(row, number * 2);
    }
    Definition definition = row[number];
    if (definition == null) {
      definition = row[number] = new Definition(label, true);
      Run run = scope < runs.length ? runs[scope] : null;
      if (run != null) {
        run.place(number, definition);
      }
    }
    return definition;
  }
}
