package stagcc.front.sema;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.SyntaxMessage;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.grammar.CParser.BracedInitializerContext;
import stagcc.grammar.CParser.DesignatorContext;
import stagcc.grammar.CParser.InitializerContext;
import stagcc.grammar.CParser.InitializerItemContext;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.Initializer;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.ir.generic.VectorType;
import stagcc.settings.Standard;

/**
 * Turns a list in braces into stores. A stack of cursors says which subobject comes next: one for
 * the object that the braces enclose, and one for each aggregate inside it whose braces were left
 * out or that a designator went into. A later store replaces the earlier ones that it overlaps.
 */
final class BraceWalk extends Topic {
  /** A position in an aggregate, or in a scalar that has braces around it. */
  private static final class Cursor {
    final Type type;
    final long offset;
    final @Nullable Field scalarBitField;
    long index;

    Cursor(Type type, long offset, @Nullable Field scalarBitField) {
      this.type = type;
      this.offset = offset;
      this.scalarBitField = scalarBitField;
    }

    /** Moves past unnamed bit-fields, and tells whether anything is left. */
    boolean hasNext() {
      return switch (type.plain()) {
        case RecordType record -> {
          while (index < record.fields().size()
              && field(record).isBitField()
              && field(record).name() == null) {
            index++;
          }
          yield index < record.fields().size();
        }
        case ArrayType array -> !array.isComplete() || index < array.length();
        case VectorType vector -> index < vector.lanes();
        default -> index == 0 || type.isError();
      };
    }

    void advance() {
      index =
          type.plain() instanceof RecordType record && record.isUnion()
              ? record.fields().size()
              : index + 1;
    }

    Field field(RecordType record) {
      return record.fields().get((int) index);
    }

    Type nextType() {
      return switch (type.plain()) {
        case RecordType record -> field(record).type();
        case ArrayType array -> array.element();
        case VectorType vector -> vector.lane();
        default -> type;
      };
    }

    long nextOffset() {
      return offset
          + (type.plain() instanceof RecordType record
              ? field(record).offset()
              : index * nextType().size());
    }

    @Nullable Field nextBitField() {
      return type.plain() instanceof RecordType record
          ? (field(record).isBitField() ? field(record) : null)
          : scalarBitField;
    }
  }

  private record UnionAt(Type type, long offset) {}

  /** So that a range over a huge array is refused rather than left to exhaust memory. */
  private static final long MOST_REPEATS = 1 << 24;

  private final boolean exact;
  private final Stores stores;
  private final Map<UnionAt, Long> activeMembers = new HashMap<>();

  /** Under a range designator, each expression is analyzed and evaluated once. */
  private final Map<InitializerContext, Expr> repeated = new IdentityHashMap<>(0);

  private final List<Expr> prelude = new ArrayList<>(0);
  private int rangeDepth;

  /**
   * How far an array of unknown length has been filled: in elements, and in bytes from the object's
   * start.
   */
  private long openLength;

  private long openEnd;

  /** Where the first and the last such array start. */
  private long firstOpenOffset = Long.MAX_VALUE;

  private long lastOpenOffset = -1;

  BraceWalk(Analyzer sema, boolean exact) {
    super(sema);
    this.exact = exact;
    stores = new Stores(sema.constants);
  }

  Initializers.Result finish(Type type, int location) {
    if (lastOpenOffset > 0
        && type.isRecord()
        && firstOpenOffset == lastOpenOffset
        && isTail(type, lastOpenOffset)) {
      report.extension(location, "initializing a flexible array member");
    } else if (lastOpenOffset > 0) {
      report.at(DeclarationMessage.NESTED_FLEXIBLE_ARRAY, location);
    } else if (!type.isComplete() && openLength == 0 && since(Standard.C23)) {
      report.extension(location, "zero-size arrays");
    }
    Type completed =
        type.plain() instanceof ArrayType array && !array.isComplete()
            ? new ArrayType(array.element(), openLength)
            : type;
    long size = Math.max(completed.size(), openEnd);
    List<Initializer.Element> elements = stores.elements();
    if (!prelude.isEmpty() && !elements.isEmpty()) {
      Initializer.Element first = elements.getFirst();
      elements.set(
          0,
          new Initializer.Element(
              first.offset(), first.bitField(), nodes.after(prelude, first.value())));
    }
    return new Initializers.Result(completed, new Initializer(elements, !stores.cover(size)), size);
  }

  /** Whether no member of a record starts after this offset. */
  private static boolean isTail(Type type, long offset) {
    return ((RecordType) type.plain()).fields().getLast().offset() <= offset;
  }

  void list(BracedInitializerContext tree, Type type, long offset, @Nullable Field bitField) {
    List<Cursor> stack = new ArrayList<>(List.of(new Cursor(type, offset, bitField)));
    boolean designated = false;
    int count = 0;
    for (int i = 1; i < tree.getChildCount() - 1; i++) {
      if (!(tree.getChild(i) instanceof InitializerItemContext written)) {
        if (tree.getChild(i - 1) instanceof TerminalNode) {
          report.at(
              SyntaxMessage.EXPECTED, token(tree, i).location(), "an expression", "before ','");
        }
        continue;
      }
      InitializerItemContext item = sema.tokens.whole(written);
      if (item.start.getType() == CParser.NumberRun) {
        count += 2;
        numbers(new NumberRun(sema, first(item)), stack);
      } else if (item.getChildCount() > 1) {
        designated = true;
        stack.subList(1, stack.size()).clear();
        designate(item, 0, stack);
      } else if (count++ == 0 && !designated && item.initializer().assignmentExpression() != null) {
        Expr value = expression(item.initializer());
        if (isString(value) && storeWholeArray(value, type, offset)) {
          stack.set(0, new Cursor(new ArrayType(type, 0), offset, null));
        } else {
          positional(value, stack);
        }
      } else if (findNext(stack, at(item))) {
        place(item.initializer(), stack);
      }
    }
    if (tree.getChildCount() == 2) {
      report.requires(Standard.C23, at(tree), "empty initializer braces");
    }
    boolean universalZero =
        count <= 1 && (stores.elements().isEmpty() || isZero(stores.elements().getLast().value()));
    Cursor outermost = stack.getFirst();
    if (!designated
        && !universalZero
        && stack.size() == 1
        && outermost.type.plain() instanceof RecordType record
        && outermost.hasNext()
        && outermost.nextType().size() > 0
        && outermost.field(record).name() != null) {
      report.at(
          DeclarationMessage.MISSING_FIELD,
          at(tree.stop),
          requireNonNull(outermost.field(record).name()),
          type);
    }
  }

  private static boolean isZero(Expr value) {
    return switch (value) {
      case Expr.IntegerConstant integer -> integer.isZero();
      case Expr.RealConstant real -> real.value().isZero();
      default -> value instanceof Expr.Compose;
    };
  }

  private void numbers(NumberRun run, List<Cursor> stack) {
    while (run.hasNext() && findNext(stack, run.location())) {
      Cursor cursor = stack.getLast();
      Expr image =
          cursor.type.plain() instanceof ArrayType array
              ? run.nextImage(
                  array.element(),
                  array.isComplete() ? array.length() - cursor.index : Long.MAX_VALUE,
                  exact)
              : null;
      if (image == null) {
        place(run.next(), stack);
      } else {
        store(new Initializer.Element(cursor.nextOffset(), null, image));
        cursor.index += image.type().size() / cursor.nextType().size() - 1;
        touch(cursor);
        cursor.advance();
      }
    }
  }

  private void store(Initializer.Element element) {
    if (stores.add(element)) {
      report.at(DeclarationMessage.OVERRIDDEN_INITIALIZER, element.value().location());
    }
  }

  private void positional(Expr value, List<Cursor> stack) {
    if (findNext(stack, value.location())) {
      place(value, stack);
    }
  }

  /** Leaves the aggregates that are full. False if even the outermost is. */
  private boolean findNext(List<Cursor> stack, int location) {
    while (!stack.getLast().hasNext()) {
      if (stack.size() == 1) {
        report.at(DeclarationMessage.EXCESS_ELEMENTS, location);
        return false;
      }
      stack.removeLast();
      stack.getLast().advance();
    }
    return true;
  }

  /** Follows an item's designators from the given child on, then stores its initializer. */
  private void designate(InitializerItemContext item, int child, List<Cursor> stack) {
    boolean oldStyle = child == 0 && item.start.getType() == CParser.LabelName;
    if (!oldStyle && !(item.getChild(child) instanceof DesignatorContext)) {
      place(item.initializer(), stack);
      return;
    }
    if (oldStyle || (item.Assign() == null && child == 0)) {
      report.extension(at(item), "a designator without '='");
    }
    if (child > 0) {
      descend(stack);
    }
    DesignatorContext designator = oldStyle ? null : (DesignatorContext) item.getChild(child);
    report.requires(Standard.C99, at(item), "designated initializers");
    if (designator != null && designator.name() == null) {
      designateElements(item, child, designator, stack);
      return;
    }
    PpToken name = designator == null ? first(item) : first(designator.name());
    Type type = stack.getLast().type;
    if (!(type.plain() instanceof RecordType record)) {
      report.at(DeclarationMessage.FIELD_DESIGNATOR, name.location(), type);
      return;
    }
    List<Field> path = sema.records.pathTo(record, name.getText());
    if (path.isEmpty()) {
      sema.records.reportNoMember(type, name);
      return;
    }
    for (Field field : path) {
      if (field != path.getFirst()) {
        descend(stack);
      }
      Cursor cursor = stack.getLast();
      // Designators usually come in order, so the search starts where the last one ended.
      RecordType inner = (RecordType) cursor.type.plain();
      for (cursor.index %= inner.fields().size(); cursor.field(inner) != field; ) {
        cursor.index = (cursor.index + 1) % inner.fields().size();
      }
    }
    designate(item, child + 1, stack);
  }

  private void designateElements(
      InitializerItemContext item, int child, DesignatorContext designator, List<Cursor> stack) {
    Cursor cursor = stack.getLast();
    if (!(cursor.type.plain() instanceof ArrayType array)) {
      report.at(DeclarationMessage.ARRAY_DESIGNATOR, at(designator), cursor.type);
      return;
    }
    List<AssignmentExpressionContext> bounds = designator.assignmentExpression();
    BigInteger low = sema.constants.integer(bounds.getFirst(), "an array designator");
    BigInteger high =
        bounds.size() == 1 ? low : sema.constants.integer(bounds.getLast(), "an array designator");
    if (low == null || high == null) {
      return;
    }
    long limit =
        Math.min(
            array.isComplete() ? array.length() : Long.MAX_VALUE,
            Initializers.MOST_INITIALIZED_BYTES / Math.max(1, array.element().size()));
    if (low.signum() < 0
        || low.compareTo(high) > 0
        || high.compareTo(BigInteger.valueOf(limit)) >= 0) {
      report.at(
          DeclarationMessage.DESIGNATOR_RANGE, at(bounds.getFirst()), cursor.type, designator);
      return;
    }
    if (high.longValue() - low.longValue() > MOST_REPEATS) {
      report.unsupported(at(designator), "a range of more than " + MOST_REPEATS + " elements is");
      return;
    }
    if (bounds.size() > 1) {
      report.extension(at(designator), "ranges in designators");
    }
    int depth = stack.size();
    rangeDepth += bounds.size() - 1;
    for (long index = low.longValue();
        index <= high.longValue() && (index == low.longValue() || !report.hasErrors());
        index++) {
      stack.subList(depth, stack.size()).clear();
      cursor.index = index;
      designate(item, child + 1, stack);
    }
    rangeDepth -= bounds.size() - 1;
  }

  private void descend(List<Cursor> stack) {
    Cursor cursor = stack.getLast();
    touch(cursor);
    stack.add(new Cursor(cursor.nextType(), cursor.nextOffset(), cursor.nextBitField()));
  }

  /** Notes that the next subobject is being initialized. */
  private void touch(Cursor cursor) {
    if (cursor.type.plain() instanceof RecordType record && record.isUnion()) {
      Long previous = activeMembers.put(new UnionAt(record, cursor.offset), cursor.index);
      if (previous != null && previous != cursor.index) {
        stores.clear(cursor.offset, record.size());
      }
    } else if (!cursor.type.isComplete()) {
      noteOpenArray(cursor.offset);
      openLength = Math.max(openLength, cursor.index + 1);
      openEnd = Math.max(openEnd, cursor.nextOffset() + cursor.nextType().size());
    }
  }

  private void noteOpenArray(long offset) {
    firstOpenOffset = Math.min(firstOpenOffset, offset);
    lastOpenOffset = Math.max(lastOpenOffset, offset);
  }

  private void place(InitializerContext tree, List<Cursor> stack) {
    if (!(tree.getChild(0) instanceof BracedInitializerContext braces)) {
      place(expression(tree), stack);
      return;
    }
    Cursor cursor = stack.getLast();
    touch(cursor);
    if (cursor.nextBitField() == null) {
      stores.clear(cursor.nextOffset(), cursor.nextType().size());
    }
    list(braces, cursor.nextType(), cursor.nextOffset(), cursor.nextBitField());
    cursor.advance();
  }

  /** Stores a value in the first subobject from here on that takes it whole. */
  private void place(Expr value, List<Cursor> stack) {
    Cursor cursor = stack.getLast();
    Type type = cursor.nextType();
    touch(cursor);
    if (type.isArray() && storeWholeArray(value, type, cursor.nextOffset())) {
      cursor.advance();
    } else if (type.isArray()
        || ((type.isRecord() || type.isVector())
            && !sema.compatibility.compatibleUnqualified(type, value.type())
            && !(type.isVector() && value.type().isVector()))) {
      descend(stack);
      if (stack.getLast().hasNext()) {
        place(value, stack);
      } else {
        report.at(DeclarationMessage.EXCESS_ELEMENTS, value.location());
      }
    } else {
      Expr converted = sema.initializers.convert(value, type, exact);
      store(new Initializer.Element(cursor.nextOffset(), cursor.nextBitField(), converted));
      cursor.advance();
    }
  }

  private Expr expression(InitializerContext tree) {
    if (rangeDepth == 0) {
      return sema.expressions.assignment(tree.assignmentExpression());
    }
    Expr value = repeated.get(tree);
    if (value == null) {
      value = sema.expressions.assignment(tree.assignmentExpression());
      if (Trees.hasSideEffects(value)
          && !(value instanceof Expr.CompoundLiteral literal
              && literal.operands().stream().allMatch(Nodes::isConstant))) {
        Expr once = sema.conversions.value(value);
        value = nodes.temporary(once.type(), once.location());
        prelude.add(nodes.assign(value, once));
      }
      repeated.put(tree, value);
    }
    return value;
  }

  private static boolean isString(Expr value) {
    return Trees.symbol(value) instanceof Variable variable && variable.has(Attribute.MERGEABLE);
  }

  /** Stores a string literal, or a compound literal as GNU C allows, if it suits the array. */
  boolean storeWholeArray(Expr value, Type type, long offset) {
    if (!(type.plain() instanceof ArrayType array)
        || !(value.type().plain() instanceof ArrayType source)) {
      return false;
    }
    Type element = array.element();
    boolean characters =
        isString(value)
            && element.plain() instanceof IntegerType integer
            && integer.rank() == IntegerType.Rank.CHAR
            && source.element().size() == 1;
    boolean literal =
        value instanceof Expr.CompoundLiteral
            || (Trees.symbol(value) instanceof Variable variable
                && variable.has(Attribute.ANONYMOUS));
    if (!characters
        && !(literal
            && sema.compatibility.compatibleIgnoringQualifiers(element, source.element())
            && (isString(value) || !array.isComplete() || array.length() == source.length()))) {
      return false;
    }
    long length = array.isComplete() ? Math.min(array.length(), source.length()) : source.length();
    if (!isString(value)) {
      report.extension(value.location(), "initializing an array from a compound literal");
    }
    if (length < source.length() - 1) {
      report.at(DeclarationMessage.STRING_TOO_LONG, value.location(), type, value);
    }
    if (!array.isComplete()) {
      noteOpenArray(offset);
      openLength = length;
      openEnd = offset + value.type().size();
    }
    stores.clear(offset, array.size());
    if (length > 0) {
      stores.add(
          new Initializer.Element(
              offset,
              null,
              value instanceof Expr.Reference string
                  ? new Expr.Reference(
                      new ArrayType(source.element(), length), string.symbol(), value.location())
                  : value));
    }
    return true;
  }
}
