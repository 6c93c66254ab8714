package stagcc.front.sema;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.grammar.CParser.BitFieldWidthContext;
import stagcc.grammar.CParser.MemberDeclarationContext;
import stagcc.grammar.CParser.MemberDeclaratorContext;
import stagcc.grammar.CParser.MembersContext;
import stagcc.grammar.CParser.RecordSpecifierContext;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Field;
import stagcc.ir.generic.RecordType;
import stagcc.ir.generic.Type;
import stagcc.settings.Flag;
import stagcc.settings.Standard;
import stagcc.source.Suggestions;
import stagcc.source.Warning;

/** Structure and union specifiers, and the tags of all kinds (C23 6.7.3.2 and 6.7.3.4). */
final class Records extends Topic {
  /** The members so far. They have one layout, unless {@link VariableRecords} needs more. */
  private static final class Members {
    final Supplier<RecordLayout> fresh;
    final List<RecordLayout> segments = new ArrayList<>(1);
    final List<Expr> effects = new ArrayList<>();
    boolean isVariable;

    Members(Supplier<RecordLayout> fresh) {
      this.fresh = fresh;
      segments.add(fresh.get());
    }

    RecordLayout layoutFor(Type type, boolean bitField) {
      if (isVariable && !(bitField && segments.getLast().fields().getLast().isBitField())) {
        segments.add(fresh.get());
      }
      isVariable |= type.sizeVariable() != null;
      return segments.getLast();
    }

    List<Field> fields() {
      return isVariable
          ? segments.stream().flatMap(segment -> segment.fields().stream()).toList()
          : segments.getFirst().fields();
    }
  }

  private final Set<Type> beingDefined = new HashSet<>();
  private final Map<RecordType, Map<String, List<Field>>> pathsByRecord = new HashMap<>();

  Records(Analyzer sema) {
    super(sema);
  }

  Type specifier(
      RecordSpecifierContext tree,
      List<Attributes.Written> trailing,
      boolean alone,
      Specified specified) {
    boolean union = tree.start.getType() == CParser.Union;
    PpToken tag = tree.name() == null ? null : first(tree.name());
    MembersContext members = tree.members();
    int location = tag == null ? at(tree) : tag.location();
    Supplier<Type> fresh =
        () -> new RecordType(tag == null ? null : tag.getText(), union, location);
    Type type =
        tag == null ? fresh.get() : tagged(first(tree), tag, members != null || alone, fresh);
    if (members == null || !(type instanceof RecordType declared)) {
      return type;
    }
    boolean again = declared.isComplete() || beingDefined.contains(declared);
    RecordType record = again ? (RecordType) fresh.get() : declared;
    beingDefined.add(record);
    specified.effects =
        define(record, members, Declared.joined(sema.attributes.among(tree), trailing), location);
    beingDefined.remove(record);
    if (again && !(since(Standard.C23) && sema.compatibility.sameMembers(declared, record))) {
      report.at(DeclarationMessage.REDEFINITION, location, declared.toString());
      report.at(DeclarationMessage.PREVIOUS_DEFINITION, declared.location());
      return record;
    }
    return declared;
  }

  /**
   * The type that a tag names; a new one if none is visible, or if it {@code declares} one here.
   */
  Type tagged(PpToken keyword, PpToken tag, boolean declares, Supplier<Type> fresh) {
    Scopes.Binding<Type> binding = scopes.tags.find(tag.name());
    if (binding == null || (declares && !scopes.isInnermost(binding))) {
      Type type = fresh.get();
      scopes.bindTag(tag.name(), type, tag.location());
      if (sema.declarators.inPrototype()) {
        report.at(TypeMessage.TAG_IN_PROTOTYPE, tag.location(), keyword, tag);
      }
      return type;
    }
    int kind =
        binding.meaning() instanceof RecordType record
            ? (record.isUnion() ? CParser.Union : CParser.Struct)
            : CParser.Enum;
    if (kind != keyword.getType()) {
      report.at(TypeMessage.WRONG_TAG_KIND, tag.location(), keyword, tag, binding.meaning());
      report.at(DeclarationMessage.PREVIOUS_DECLARATION, binding.location());
      return types.error;
    }
    return binding.meaning();
  }

  /** Returns what must be evaluated for the sizes of the members. */
  private List<Expr> define(
      RecordType record, MembersContext tree, List<Attributes.Written> attributes, int location) {
    Members layout =
        new Members(
            () ->
                new RecordLayout(
                    record.isUnion(),
                    Attributes.has(attributes, AttributeKind.PACKED),
                    sema.pragmas.packingAt(tree.stop),
                    Attributes.has(attributes, AttributeKind.MS_STRUCT),
                    sema.settings.target()));
    for (MemberDeclarationContext declaration : tree.memberDeclaration()) {
      if (declaration.specifiers() != null) {
        members(declaration, layout);
      } else if (declaration.staticAssertion() != null) {
        sema.declarations.staticAssertion(declaration.staticAssertion());
      } else {
        report.extension(at(declaration), "an extra ';' among members");
      }
    }
    List<Field> fields = layout.fields();
    checkNames(fields, new HashMap<>());
    checkFlexibleArrays(fields, record);
    if (fields.stream().allMatch(field -> field.name() == null && field.isBitField())) {
      report.extension(location, "a struct or union with no named members");
    }
    int requested = sema.attributes.requestedAlignment(attributes);
    if (layout.isVariable) {
      layout.effects.addAll(
          sema.variableRecords.complete(record, layout.segments, requested, location));
      pathsByRecord.put(record, paths(fields));
    } else {
      RecordLayout whole = layout.segments.getFirst();
      int alignment = Math.max(whole.alignment(), requested);
      if (whole.hasOverflowed() || whole.size(alignment) < 0) {
        report.at(TypeMessage.TOO_LARGE, location, record);
      }
      record.complete(fields, whole.size(alignment), alignment, location);
    }
    sema.typeAttributes.applyToRecord(record, attributes);
    return layout.effects;
  }

  private void members(MemberDeclarationContext tree, Members layout) {
    List<MemberDeclaratorContext> declarators = tree.memberDeclarator();
    Specified specified =
        sema.specifiers.read(
            sema.attributes.among(tree),
            tree.specifiers(),
            Specified.Place.MEMBER,
            false,
            at(tree));
    layout.effects.addAll(specified.effects);
    if (declarators.isEmpty()) {
      boolean anonymous =
          specified.type.unqualified() instanceof RecordType record && record.tag() == null;
      if (anonymous || (specified.type.isRecord() && sema.settings.has(Flag.MS_EXTENSIONS))) {
        report.requires(Standard.C11, at(tree), "anonymous structs and unions");
        member(new Declared(specified), null, layout);
      } else if (!specified.type.isError()) {
        report.at(DeclarationMessage.DECLARES_NOTHING, at(tree));
      }
    }
    for (MemberDeclaratorContext declarator : declarators) {
      member(
          sema.declarators.read(specified, declarator.declarator()),
          declarator.bitFieldWidth(),
          layout);
    }
  }

  private void member(Declared declared, @Nullable BitFieldWidthContext widthTree, Members layout) {
    Type type = declared.type;
    if (!type.isComplete() && !type.isArray()) {
      type =
          invalidType(
              TypeMessage.INVALID_MEMBER_TYPE,
              declared.location,
              declared.quoted(),
              type.isFunction() ? "function" : "incomplete",
              type);
    } else if (Compatibility.isVariablyModified(type)) {
      report.extension(declared.location, "members of variably modified type");
      layout.effects.addAll(declared.effects);
      if (sema.functions.current() != null) {
        sema.jumps.forbidEntry(
            declared.quoted() + ", which has a variably modified type", declared.location);
      }
    }
    List<Attributes.Written> attributes = declared.attributes;
    int width = Field.WHOLE;
    if (widthTree != null) {
      attributes = Declared.joined(attributes, sema.attributes.among(widthTree));
      width = width(declared, type, widthTree.assignmentExpression());
    }
    sema.declarations.checkAlignas(declared);
    int requested =
        Math.max(declared.specified.alignment, sema.attributes.requestedAlignment(attributes));
    layout
        .layoutFor(type, width != Field.WHOLE)
        .add(
            declared.name == null ? null : declared.name.text(),
            type,
            width,
            Attributes.has(attributes, AttributeKind.PACKED),
            requested,
            declared.location);
  }

  private int width(Declared declared, Type type, AssignmentExpressionContext tree) {
    BigInteger width = sema.constants.integer(tree, "the width of a bit-field");
    if (!type.isInteger() || type.has(Type.ATOMIC)) {
      report.at(TypeMessage.BIT_FIELD_TYPE, declared.location, type);
    } else if (type.isHuge()) {
      report.unsupported(declared.location, "a bit-field of a type with more than 128 bits is");
    } else if (declared.specified.hasAlignas) {
      report.at(DeclarationMessage.MISPLACED_ALIGNAS, declared.location);
    } else if (width != null) {
      if (type.plain() != types.signedInt && type.plain() != types.unsignedInt) {
        report.requires(Standard.C99, declared.location, "bit-fields of this type");
      }
      int least = declared.name == null ? 0 : 1;
      int most = type.asInteger().precision();
      if (width.bitLength() < Integer.SIZE
          && width.intValue() >= least
          && width.intValue() <= most) {
        return width.intValue();
      }
      report.at(TypeMessage.BIT_FIELD_WIDTH, at(tree), least, most, width, tree);
    }
    return Field.WHOLE;
  }

  private void checkNames(List<Field> fields, Map<String, Field> seen) {
    for (Field field : fields) {
      Field previous = field.name() == null ? null : seen.putIfAbsent(field.name(), field);
      if (previous != null) {
        report.at(TypeMessage.DUPLICATE_MEMBER, field.location(), requireNonNull(field.name()));
        report.at(DeclarationMessage.PREVIOUS_DECLARATION, previous.location());
      } else if (field.name() == null && field.type().plain() instanceof RecordType inner) {
        checkNames(inner.fields(), seen);
      }
    }
  }

  private void checkFlexibleArrays(List<Field> fields, RecordType record) {
    for (Field field : fields) {
      if (!record.isUnion() && report.wants(Warning.PEDANTIC) && endsFlexibly(field.type())) {
        report.extension(field.location(), "nesting a struct that has a flexible array member");
      }
      if (!field.type().isComplete()) {
        report.requires(Standard.C99, field.location(), "flexible array members");
      }
      if (!field.type().isComplete()
          && (record.isUnion()
              || field != fields.getLast()
              || fields.stream()
                      .filter(other -> other.name() != null || !other.isBitField())
                      .count()
                  == 1)) {
        report.at(TypeMessage.MISPLACED_FLEXIBLE_ARRAY, field.location());
      }
    }
  }

  /** Whether a type, or any element or member of it, has one of these qualifiers. */
  static boolean hasQualifier(Type type, int qualifiers) {
    Type element = type.innermost();
    return element.has(qualifiers)
        || (element.plain() instanceof RecordType record
            && record.fields().stream().anyMatch(field -> hasQualifier(field.type(), qualifiers)));
  }

  static boolean endsFlexibly(Type type) {
    if (!(type.plain() instanceof RecordType record) || record.fields().isEmpty()) {
      return false;
    }
    return record.isUnion()
        ? record.fields().stream().anyMatch(field -> endsFlexibly(field.type()))
        : !record.fields().getLast().type().isComplete();
  }

  /** The members that lead to a name: the anonymous ones around it, then its own. Empty if none. */
  List<Field> pathTo(RecordType record, String name) {
    return paths(record).getOrDefault(name, List.of());
  }

  private Map<String, List<Field>> paths(RecordType record) {
    Map<String, List<Field>> known = pathsByRecord.get(record);
    if (known != null) {
      return known;
    }
    Map<String, List<Field>> paths = paths(record.fields());
    if (record.isComplete()) {
      pathsByRecord.put(record, paths);
    }
    return paths;
  }

  private Map<String, List<Field>> paths(List<Field> fields) {
    Map<String, List<Field>> paths = HashMap.newHashMap(fields.size());
    for (Field field : fields) {
      if (field.name() != null) {
        paths.putIfAbsent(field.name(), List.of(field));
      } else if (field.type().plain() instanceof RecordType inner) {
        paths(inner)
            .forEach(
                (name, rest) -> paths.putIfAbsent(name, Declared.joined(List.of(field), rest)));
      }
    }
    return paths;
  }

  void reportNoMember(Type type, PpToken name) {
    List<String> names = paths((RecordType) type.plain()).keySet().stream().sorted().toList();
    if (!report.isForgiven(name.name())) {
      report.at(
          ExpressionMessage.NO_SUCH_MEMBER,
          name.location(),
          name,
          type,
          Suggestions.didYouMean(name.getText(), names));
    }
  }
}
