package stagcc.front.sema;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Spellings;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.grammar.CParser.AttributeArgumentContext;
import stagcc.grammar.CParser.AttributeContext;
import stagcc.grammar.CParser.AttributeSpecifierContext;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.PointerType;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Variable;
import stagcc.ir.generic.Variant;
import stagcc.ir.generic.VectorType;
import stagcc.settings.Standard;
import stagcc.settings.Visibility;
import stagcc.target.FloatFormat;
import stagcc.target.Target;

/** GNU and C23 attributes: reads them, and applies them to types and declarations. */
final class Attributes extends Topic {
  /** What a bare {@code aligned} asks for. */
  private static final int BIGGEST_ALIGNMENT = 16;

  private static final int MOST_ALIGNMENT_BITS = 28;
  private static final int MOST_VECTOR_BYTES = 1 << 12;

  /** A known attribute, as it stands in the source. */
  record Written(AttributeKind kind, AttributeContext tree) {
    int location() {
      return at(tree);
    }

    boolean isStandard() {
      return tree.getParent().start.getType() == CParser.AttributeOpen
          && tree.attributeName().size() == 1;
    }

    boolean needsFunction() {
      return kind == AttributeKind.NORETURN || kind == AttributeKind.WARN_UNUSED_RESULT;
    }

    String name() {
      return AttributeKind.bare(tree.attributeName().getLast().start.getText());
    }
  }

  Attributes(Analyzer sema) {
    super(sema);
  }

  /** The attributes that are children of a node. */
  List<Written> among(ParserRuleContext parent) {
    List<Written> all = List.of();
    for (ParseTree child : parent.children) {
      if (child instanceof AttributeSpecifierContext specifier) {
        all = Declared.joined(all, read(specifier));
      }
    }
    return all;
  }

  List<Written> read(AttributeSpecifierContext specifier) {
    List<Written> known = new ArrayList<>(2);
    if (specifier.start.getType() == CParser.AttributeOpen) {
      report.requires(Standard.C23, at(specifier), "'[[...]]' attributes");
    }
    for (ParseTree child : specifier.children) {
      if (!(child instanceof AttributeContext tree)) {
        continue;
      }
      boolean prefixed = tree.getChildCount() > 1 && token(tree, 1).getType() == CParser.Colon;
      String name = (prefixed ? tree.attributeName(1) : tree).start.getText();
      boolean ours =
          prefixed
              ? AttributeKind.bare(tree.start.getText()).equals("gnu")
              : specifier.start.getType() == CParser.GnuAttribute || AttributeKind.isStandard(name);
      AttributeKind kind = ours ? AttributeKind.named(name) : null;
      if (kind == null) {
        report.at(DeclarationMessage.UNKNOWN_ATTRIBUTE, at(tree), name);
      } else if (kind == AttributeKind.UNSUPPORTED && !tree.getText().contains("little-endian")) {
        report.unsupported(at(tree), "the attribute '" + name + "' is");
      } else if (kind != AttributeKind.ADVICE) {
        known.add(new Written(kind, tree));
        checkStandardArguments(known.getLast());
      }
    }
    return known;
  }

  /** C23 6.7.13: two take a reason, and the others nothing. */
  private void checkStandardArguments(Written attribute) {
    boolean takesReason =
        attribute.kind == AttributeKind.DEPRECATED
            || attribute.kind == AttributeKind.WARN_UNUSED_RESULT;
    AttributeContext tree = attribute.tree;
    if (tree.getChildCount() > 1
        && attribute.isStandard()
        && !(takesReason
            && tree.attributeArgument().size() == 1
            && tree.attributeArgument(0).start.getType() == CParser.StringLiteral)) {
      badArgument(attribute);
    }
  }

  static boolean has(List<Written> attributes, AttributeKind kind) {
    return find(attributes, kind) != null;
  }

  static @Nullable Written find(List<Written> attributes, AttributeKind kind) {
    for (Written attribute : attributes) {
      if (attribute.kind == kind) {
        return attribute;
      }
    }
    return null;
  }

  /** The greatest alignment that {@code aligned} asks for, or 0. */
  int requestedAlignment(List<Written> attributes) {
    int requested = 0;
    for (Written attribute : attributes) {
      if (attribute.kind == AttributeKind.ALIGNED) {
        AssignmentExpressionContext argument = argument(attribute, 0);
        requested = Math.max(requested, argument == null ? BIGGEST_ALIGNMENT : alignment(argument));
      }
    }
    return requested;
  }

  int alignment(AssignmentExpressionContext tree) {
    BigInteger value = sema.constants.integer(tree, "an alignment");
    if (value != null
        && (value.signum() < 0
            || value.bitCount() > 1
            || value.bitLength() > MOST_ALIGNMENT_BITS + 1)) {
      report.at(DeclarationMessage.INVALID_ALIGNMENT, at(tree), value, tree);
      return 0;
    }
    return value == null ? 0 : value.intValue();
  }

  /** Applies {@code mode} and {@code vector_size}, which make another type of a basic one. */
  Type modify(Type type, List<Written> attributes) {
    for (Written attribute : attributes) {
      if (attribute.kind == AttributeKind.MODE) {
        type = withMode(type, attribute).qualified(type.qualifiers());
      } else if (attribute.kind == AttributeKind.VECTOR_SIZE) {
        type = vectorOf(type, number(attribute, 0), attribute);
      }
    }
    return type;
  }

  /** Applies {@code ms_abi} to a function, or to the one that a pointer points to. */
  Type withConvention(Type type, List<Written> attributes) {
    Written attribute = find(attributes, AttributeKind.MS_ABI);
    if (attribute == null || type.isError()) {
      return type;
    }
    Type subject = type.isPointer() ? type.pointee() : type;
    if (sema.settings.target().cpu() != Target.Cpu.X86_64
        || !(subject.plain() instanceof FunctionType function)) {
      ignore(attribute);
      return type;
    }
    Type changed = function.withMicrosoftConvention();
    return type.isPointer() ? changed.pointer().qualified(type.qualifiers()) : changed;
  }

  private Type withMode(Type type, Written attribute) {
    String mode = AttributeKind.bare(word(attribute, 0));
    int letters = mode.startsWith("V") ? Math.max(0, mode.length() - 2) : 0;
    Type result =
        switch (mode.substring(letters)) {
          case "QI", "byte" -> types.integer(1, type.isSigned());
          case "HI" -> types.integer(2, type.isSigned());
          case "SI" -> types.integer(4, type.isSigned());
          case "DI", "word", "pointer", "unwind_word" ->
              type.isPointer() ? type : types.integer(8, type.isSigned());
          case "TI" -> types.integer(16, type.isSigned());
          case "HF", "HC" -> types.float16;
          case "SF", "SC" -> types.floatType;
          case "DF", "DC" -> types.doubleType;
          case "XF", "XC" -> types.longDouble;
          case "TF", "TC" ->
              types.longDouble.format() == FloatFormat.BINARY128
                  ? types.longDouble
                  : types.float128;
          default -> types.error;
        };
    result = mode.endsWith("C") && result.isFloat() ? types.complex(result) : result;
    if (result.isError()
        || result.isInteger() != type.isInteger()
        || !type.isScalar()
        || (letters > 0 && !mode.matches("V\\d{1,3}.."))) {
      return invalidType(DeclarationMessage.INVALID_MODE, attribute.location(), mode, type);
    }
    return letters == 0
        ? result
        : vectorOf(result, result.size() * Integer.parseInt(mode.substring(1, letters)), attribute);
  }

  private Type vectorOf(Type type, long size, Written attribute) {
    Type vector =
        switch (type.plain()) {
          case PointerType pointer -> vectorOf(pointer.target(), size, attribute).pointer();
          case ArrayType array when array.extent() == null ->
              array.withElement(vectorOf(array.element(), size, attribute));
          case FunctionType function ->
              function.with(vectorOf(function.result(), size, attribute), function.parameters());
          default -> {
            boolean whole =
                type.isFloat()
                    || (type.isInteger()
                        && type.asInteger().precision() == type.size() * Byte.SIZE);
            if (!whole
                || size < type.size()
                || size > MOST_VECTOR_BYTES
                || Long.bitCount(size) != 1) {
              yield invalidType(
                  DeclarationMessage.INVALID_VECTOR, attribute.location(), size, type);
            }
            yield new VectorType(type.plain(), (int) (size / type.size()));
          }
        };
    return vector.qualified(type.qualifiers());
  }

  /** The attributes that a typedef or a type name gives its type. */
  Type applyToTypedef(Type type, List<Written> attributes) {
    if (attributes.isEmpty() || type.isError()) {
      return type;
    }
    int alignment = requestedAlignment(attributes);
    Written transparent = find(attributes, AttributeKind.TRANSPARENT_UNION);
    if (transparent != null && type.plain() instanceof RecordType record) {
      applyToRecord(record, List.of(transparent));
    }
    Type aliasing = has(attributes, AttributeKind.MAY_ALIAS) ? Variant.aliasing(type) : type;
    return alignment == 0 ? aliasing : Variant.aligned(aliasing, alignment);
  }

  void applyToRecord(RecordType record, List<Written> attributes) {
    if (has(attributes, AttributeKind.MAY_ALIAS)) {
      record.attributes().add(Attribute.MAY_ALIAS);
    }
    Written attribute = find(attributes, AttributeKind.TRANSPARENT_UNION);
    if (attribute != null) {
      if (record.isUnion()
          && !record.fields().isEmpty()
          && record.fields().getFirst().type().size() == record.size()) {
        record.attributes().add(Attribute.TRANSPARENT_UNION);
      } else {
        ignore(attribute);
      }
    }
  }

  void apply(Entity entity, List<Written> attributes) {
    for (Written attribute : attributes) {
      if (attribute.isStandard()
          && attribute.needsFunction()
          && !entity.declaration.type().isFunction()) {
        report.at(
            DeclarationMessage.MISPLACED_STANDARD_ATTRIBUTE,
            attribute.location(),
            attribute.name());
      }
      switch (attribute.kind) {
        case UNUSED -> entity.mayBeUnused = true;
        case DEPRECATED, UNAVAILABLE -> {
          entity.deprecation = argument(attribute, 0) == null ? "" : ": " + string(attribute);
          entity.unavailable |= attribute.kind == AttributeKind.UNAVAILABLE;
        }
        case WARN_UNUSED_RESULT -> entity.resultMustBeUsed = true;
        case FORMAT -> format(entity, attribute);
        case NONNULL -> {
          int count = attribute.tree.attributeArgument().size();
          entity.nonNull |= count == 0 ? -1L : 0;
          for (int i = 0; i < count; i++) {
            entity.nonNull |= 1L << (number(attribute, i) - 1);
          }
        }
        case GNU_INLINE -> entity.gnuInline = true;
        case NOCOMMON -> entity.noCommon = true;
        case MODE, MS_ABI, VECTOR_SIZE, MAY_ALIAS, TRANSPARENT_UNION, PACKED, MS_STRUCT -> {}
        case CLEANUP -> {
          if (!(entity.declaration instanceof Variable variable
              && variable.storage() == Variable.Storage.AUTOMATIC)) {
            ignore(attribute);
          }
        }
        default -> {
          if (entity.declaration instanceof Symbol symbol) {
            applyToSymbol(entity, symbol, attribute);
          }
        }
      }
    }
  }

  private void applyToSymbol(Entity entity, Symbol symbol, Written attribute) {
    boolean automatic = symbol instanceof Variable variable && !variable.isStatic();
    switch (attribute.kind) {
      case ALIGNED -> symbol.requestAlignment(requestedAlignment(List.of(attribute)));
      case SECTION, ALIAS, IFUNC, WEAKREF, WEAK -> {
        if (automatic
            || (attribute.kind == AttributeKind.WEAK
                && symbol.linkage() != Symbol.Linkage.EXTERNAL)) {
          report.at(
              DeclarationMessage.MISPLACED_ATTRIBUTE,
              attribute.location(),
              attribute.name(),
              symbol);
        } else {
          place(entity, symbol, attribute);
        }
      }
      case VISIBILITY -> symbol.setVisibility(choice(attribute, Visibility.values()));
      case TLS_MODEL -> {
        if (symbol instanceof Variable variable) {
          variable.setTlsModel(choice(attribute, Variable.TlsModel.values()));
        }
      }
      case CONSTRUCTOR, DESTRUCTOR -> {
        long priority =
            argument(attribute, 0) == null ? Function.DEFAULT_PRIORITY : number(attribute, 0);
        if (!(symbol instanceof Function function)
            || priority < 0
            || priority > Function.DEFAULT_PRIORITY) {
          badArgument(attribute);
        } else if (attribute.kind == AttributeKind.CONSTRUCTOR) {
          function.setConstructorPriority((int) priority);
        } else {
          function.setDestructorPriority((int) priority);
        }
        entity.mayBeUnused = true;
      }
      case OPTIMIZE -> optimize(symbol, attribute.tree.getText(), attribute.location());
      case TARGET -> target(symbol, attribute);
      case ERROR, WARNING, NAKED -> {
        if (!(symbol instanceof Function function)) {
          ignore(attribute);
        } else if (attribute.kind == AttributeKind.NAKED) {
          entity.naked = true;
        } else {
          function.setComplaint(
              new Function.Complaint(attribute.kind == AttributeKind.ERROR, string(attribute)));
        }
      }
      case SYMVER -> {
        entity.versions = Declared.joined(entity.versions, List.of(string(attribute)));
        symbol.add(Attribute.USED);
        if (automatic
            || sema.settings.target().isApple()
            || !entity.versions.getLast().contains("@")) {
          badArgument(attribute);
        }
      }
      case COPY -> copy(entity, symbol, attribute);
      case FALLTHROUGH -> misplaced(attribute);
      default -> {
        // With an argument, `malloc` only names a deallocator.
        Attribute flag = attribute.kind.flag();
        if (flag != null && (flag != Attribute.MALLOC || argument(attribute, 0) == null)) {
          symbol.add(flag);
          entity.mayBeUnused |= flag == Attribute.USED;
        }
      }
    }
  }

  /**
   * Of the options that {@code optimize} may give, these change what a function means; the rest
   * advise.
   */
  void optimize(Symbol function, String written, int location) {
    for (String option : sema.pragmas.demands().add(written, location)) {
      switch (option) {
        case "wrapv", "no-strict-overflow" -> function.add(Attribute.WRAPS);
        case "no-strict-aliasing", "0", "1", "O", "O0", "O1", "Og" ->
            function.add(Attribute.ALIASES_FREELY);
        default -> {}
      }
    }
  }

  /**
   * The code keeps to the base instruction set, but AVX would also move wide vectors to registers.
   */
  private void target(Symbol symbol, Written attribute) {
    boolean avx =
        sema.pragmas.demands().add(attribute.tree.getText(), attribute.location()).stream()
            .anyMatch(option -> option.startsWith("avx"));
    if (avx
        && symbol instanceof Function function
        && function.linkage() == Symbol.Linkage.EXTERNAL
        && !function.has(Attribute.INLINE)
        && Declared.joined(
                function.signature().parameters(), List.of(function.signature().result()))
            .stream()
            .anyMatch(type -> type.isVector() && type.size() > BIGGEST_ALIGNMENT)) {
      report.unsupported(
          attribute.location(), "passing vectors to other files in AVX registers is");
    }
  }

  /** Takes another symbol's attributes, except those of its linkage and its inlining. */
  private void copy(Entity entity, Symbol symbol, Written attribute) {
    AssignmentExpressionContext argument = argument(attribute, 0);
    Expr named = argument == null ? null : sema.expressions.assignment(argument);
    Symbol source =
        named == null
            ? null
            : Trees.symbol(named instanceof Expr.AddressOf address ? address.operand() : named);
    if (source == null || source.getClass() != symbol.getClass()) {
      badArgument(attribute);
      return;
    }
    Stream.of(
            Attribute.COLD,
            Attribute.CONST,
            Attribute.HOT,
            Attribute.MALLOC,
            Attribute.NORETURN,
            Attribute.NO_STACK_PROTECTOR,
            Attribute.PURE,
            Attribute.RETURNS_TWICE,
            Attribute.WRAPS,
            Attribute.ALIASES_FREELY)
        .filter(source::has)
        .forEach(symbol::add);
    if (source.alignment() != source.type().alignment()) {
      symbol.requestAlignment(source.alignment());
    }
    if (source.section() != null) {
      symbol.setSection(source.section());
    }
    Entity original = scopes.entity(source);
    entity.nonNull |= original.nonNull;
    entity.resultMustBeUsed |= original.resultMustBeUsed;
    entity.format = entity.format == null ? original.format : entity.format;
  }

  private void place(Entity entity, Symbol symbol, Written attribute) {
    switch (attribute.kind) {
      case SECTION -> symbol.setSection(string(attribute));
      case WEAK -> symbol.add(Attribute.WEAK);
      case WEAKREF -> {
        entity.weakReference = true;
        entity.aliasName = argument(attribute, 0) == null ? entity.aliasName : string(attribute);
      }
      default -> entity.aliasName = string(attribute);
    }
    if (attribute.kind == AttributeKind.IFUNC) {
      symbol.add(Attribute.IFUNC);
    }
  }

  private void format(Entity entity, Written attribute) {
    String style = AttributeKind.bare(word(attribute, 0)).replace("gnu_", "");
    long string = number(attribute, 1);
    long first = number(attribute, 2);
    if ((style.equals("printf") || style.equals("scanf"))
        && string > 0
        && (first == 0 || first > string)) {
      entity.format = new Entity.Format(style.equals("scanf"), (int) string, (int) first);
    }
  }

  static @Nullable AssignmentExpressionContext argument(Written attribute, int index) {
    AttributeArgumentContext argument = attribute.tree.attributeArgument(index);
    return argument == null ? null : argument.assignmentExpression();
  }

  private static String word(Written attribute, int index) {
    AttributeArgumentContext argument = attribute.tree.attributeArgument(index);
    return argument == null ? "" : argument.getText();
  }

  private long number(Written attribute, int index) {
    AssignmentExpressionContext argument = argument(attribute, index);
    if (argument == null) {
      badArgument(attribute);
      return 0;
    }
    BigInteger value = sema.constants.integer(argument, "the argument of an attribute");
    return value == null ? 0 : value.longValue();
  }

  private String string(Written attribute) {
    AssignmentExpressionContext argument = argument(attribute, 0);
    String text = argument == null ? null : Trees.stringAt(sema.expressions.value(argument));
    if (text == null) {
      badArgument(attribute);
    }
    return text == null ? "" : Spellings.decode(text);
  }

  private <E extends Enum<E>> E choice(Written attribute, E[] choices) {
    String text = string(attribute);
    for (E choice : choices) {
      if (choice.name().toLowerCase(Locale.ROOT).replace('_', '-').equals(text)) {
        return choice;
      }
    }
    badArgument(attribute);
    return choices[0];
  }

  void badArgument(Written attribute) {
    report.at(
        DeclarationMessage.INVALID_ATTRIBUTE_ARGUMENT, attribute.location(), attribute.name());
  }

  void ignore(Written attribute) {
    report.at(DeclarationMessage.IGNORED_ATTRIBUTE, attribute.location(), attribute.name());
  }

  /** An attribute that does not belong where it stands; C23 forbids that of its own. */
  void misplaced(Written attribute) {
    if (attribute.isStandard()) {
      report.at(
          DeclarationMessage.MISPLACED_STANDARD_ATTRIBUTE, attribute.location(), attribute.name());
    } else {
      ignore(attribute);
    }
  }
}
