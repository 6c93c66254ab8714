package stagcc.front.sema;

import java.util.List;
import java.util.stream.Stream;
import stagcc.front.sema.Attributes.Written;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Variable;
import stagcc.settings.Visibility;

/** Applies the attributes of a function, an object or another declared name. */
final class DeclarationAttributes extends Topic {

  DeclarationAttributes(Analyzer sema) {
    super(sema);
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
      switch (attribute.kind()) {
        case UNUSED -> entity.mayBeUnused = true;
        case DEPRECATED, UNAVAILABLE -> {
          entity.deprecation =
              Attributes.argument(attribute, 0) == null
                  ? ""
                  : ": " + sema.attributes.string(attribute);
          entity.unavailable |= attribute.kind() == AttributeKind.UNAVAILABLE;
        }
        case WARN_UNUSED_RESULT -> entity.resultMustBeUsed = true;
        case FORMAT -> format(entity, attribute);
        case NONNULL -> {
          int count = attribute.tree().attributeArgument().size();
          entity.nonNull |= count == 0 ? -1L : 0;
          for (int i = 0; i < count; i++) {
            entity.nonNull |= 1L << (sema.attributes.number(attribute, i) - 1);
          }
        }
        case GNU_INLINE -> entity.gnuInline = true;
        case NOCOMMON -> entity.noCommon = true;
        case MODE, MS_ABI, VECTOR_SIZE, MAY_ALIAS, TRANSPARENT_UNION, PACKED, MS_STRUCT -> {}
        case CLEANUP -> {
          if (!(entity.declaration instanceof Variable variable
              && variable.storage() == Variable.Storage.AUTOMATIC)) {
            sema.attributes.ignore(attribute);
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
    switch (attribute.kind()) {
      case ALIGNED ->
          symbol.requestAlignment(sema.attributes.requestedAlignment(List.of(attribute)));
      case SECTION, ALIAS, IFUNC, WEAKREF, WEAK -> {
        if (automatic
            || (attribute.kind() == AttributeKind.WEAK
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
      case VISIBILITY ->
          symbol.setVisibility(sema.attributes.choice(attribute, Visibility.values()));
      case TLS_MODEL -> {
        if (symbol instanceof Variable variable) {
          variable.setTlsModel(sema.attributes.choice(attribute, Variable.TlsModel.values()));
        }
      }
      case CONSTRUCTOR, DESTRUCTOR -> {
        long priority =
            Attributes.argument(attribute, 0) == null
                ? Function.DEFAULT_PRIORITY
                : sema.attributes.number(attribute, 0);
        if (!(symbol instanceof Function function)
            || priority < 0
            || priority > Function.DEFAULT_PRIORITY) {
          sema.attributes.badArgument(attribute);
        } else if (attribute.kind() == AttributeKind.CONSTRUCTOR) {
          function.setConstructorPriority((int) priority);
        } else {
          function.setDestructorPriority((int) priority);
        }
        entity.mayBeUnused = true;
      }
      case OPTIMIZE -> optimize(symbol, attribute.tree().getText(), attribute.location());
      case TARGET -> target(symbol, attribute);
      case ERROR, WARNING, NAKED -> {
        if (!(symbol instanceof Function function)) {
          sema.attributes.ignore(attribute);
        } else if (attribute.kind() == AttributeKind.NAKED) {
          entity.naked = true;
        } else {
          function.setComplaint(
              new Function.Complaint(
                  attribute.kind() == AttributeKind.ERROR, sema.attributes.string(attribute)));
        }
      }
      case SYMVER -> {
        entity.versions =
            Declared.joined(entity.versions, List.of(sema.attributes.string(attribute)));
        symbol.add(Attribute.USED);
        if (automatic
            || sema.settings.target().isApple()
            || !entity.versions.getLast().contains("@")) {
          sema.attributes.badArgument(attribute);
        }
      }
      case COPY -> copy(entity, symbol, attribute);
      case FALLTHROUGH -> sema.attributes.misplaced(attribute);
      default -> {
        // With an argument, `malloc` only names a deallocator.
        Attribute flag = attribute.kind().flag();
        if (flag != null
            && (flag != Attribute.MALLOC || Attributes.argument(attribute, 0) == null)) {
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
        sema.pragmas.demands().add(attribute.tree().getText(), attribute.location()).stream()
            .anyMatch(option -> option.startsWith("avx"));
    if (avx
        && symbol instanceof Function function
        && function.linkage() == Symbol.Linkage.EXTERNAL
        && !function.has(Attribute.INLINE)
        && Declared.joined(
                function.signature().parameters(), List.of(function.signature().result()))
            .stream()
            .anyMatch(type -> type.isVector() && type.size() > Attributes.BIGGEST_ALIGNMENT)) {
      report.unsupported(
          attribute.location(), "passing vectors to other files in AVX registers is");
    }
  }

  /** Takes another symbol's attributes, except those of its linkage and its inlining. */
  private void copy(Entity entity, Symbol symbol, Written attribute) {
    AssignmentExpressionContext argument = Attributes.argument(attribute, 0);
    Expr named = argument == null ? null : sema.expressions.assignment(argument);
    Symbol source =
        named == null
            ? null
            : Trees.symbol(named instanceof Expr.AddressOf address ? address.operand() : named);
    if (source == null || source.getClass() != symbol.getClass()) {
      sema.attributes.badArgument(attribute);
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
    switch (attribute.kind()) {
      case SECTION -> symbol.setSection(sema.attributes.string(attribute));
      case WEAK -> symbol.add(Attribute.WEAK);
      case WEAKREF -> {
        entity.weakReference = true;
        entity.aliasName =
            Attributes.argument(attribute, 0) == null
                ? entity.aliasName
                : sema.attributes.string(attribute);
      }
      default -> entity.aliasName = sema.attributes.string(attribute);
    }
    if (attribute.kind() == AttributeKind.IFUNC) {
      symbol.add(Attribute.IFUNC);
    }
  }

  private void format(Entity entity, Written attribute) {
    String style = AttributeKind.bare(Attributes.word(attribute, 0)).replace("gnu_", "");
    long string = sema.attributes.number(attribute, 1);
    long first = sema.attributes.number(attribute, 2);
    if (entity.declaration.type().plain() instanceof FunctionType function
        && string > 0
        && string <= function.parameters().size()
        && !function.parameters().get((int) string - 1).isPointer()) {
      sema.attributes.badArgument(attribute);
    } else if ((style.equals("printf") || style.equals("scanf"))
        && string > 0
        && (first == 0 || first > string)) {
      entity.format = new Entity.Format(style.equals("scanf"), (int) string, (int) first);
    }
  }
}
