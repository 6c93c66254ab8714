package stagcc.front.sema;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Spellings;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.AssignmentExpressionContext;
import stagcc.grammar.CParser.AttributeArgumentContext;
import stagcc.grammar.CParser.AttributeContext;
import stagcc.grammar.CParser.AttributeSpecifierContext;
import stagcc.settings.Standard;

/**
 * GNU and C23 attributes: reads them and their arguments. {@link TypeAttributes} and {@link
 * DeclarationAttributes} apply them.
 */
final class Attributes extends Topic {
  /** What a bare {@code aligned} asks for. */
  static final int BIGGEST_ALIGNMENT = 16;

  private static final int MOST_ALIGNMENT_BITS = 28;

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
      } else if (kind != AttributeKind.ADVICE && checkStandardArguments(new Written(kind, tree))) {
        known.add(new Written(kind, tree));
      }
    }
    return known;
  }

  /** C23 6.7.13: two take a reason, and the others nothing. */
  private boolean checkStandardArguments(Written attribute) {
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
      return false;
    }
    return true;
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

  static @Nullable AssignmentExpressionContext argument(Written attribute, int index) {
    AttributeArgumentContext argument = attribute.tree.attributeArgument(index);
    return argument == null ? null : argument.assignmentExpression();
  }

  static String word(Written attribute, int index) {
    AttributeArgumentContext argument = attribute.tree.attributeArgument(index);
    return argument == null ? "" : argument.getText();
  }

  long number(Written attribute, int index) {
    AssignmentExpressionContext argument = argument(attribute, index);
    if (argument == null) {
      badArgument(attribute);
      return 0;
    }
    BigInteger value = sema.constants.integer(argument, "the argument of an attribute");
    return value == null ? 0 : value.longValue();
  }

  String string(Written attribute) {
    AssignmentExpressionContext argument = argument(attribute, 0);
    String text = argument == null ? null : Trees.stringAt(sema.expressions.value(argument));
    if (text == null) {
      badArgument(attribute);
    }
    return text == null ? "" : Spellings.decode(text);
  }

  <E extends Enum<E>> E choice(Written attribute, E[] choices) {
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
