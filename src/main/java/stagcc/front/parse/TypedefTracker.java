package stagcc.front.parse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.Name;
import stagcc.front.preprocess.PpToken;
import stagcc.grammar.CParser;

/**
 * Follows a parser into and out of rules, and keeps just enough of C's scopes to classify the next
 * token. It knows rules by name, so it serves an edited grammar as it does the built-in one.
 *
 * <p>A name comes into scope at the end of its declarator (C23 6.2.1). Where only a new name can
 * stand (after a type specifier, a comma or a star) a typedef name is an ordinary identifier.
 */
public final class TypedefTracker {
  /** How deep rules may nest. A parenthesis costs four levels, and an {@code else if} two. */
  static final int MAXIMUM_DEPTH = 200_000;

  private enum Role {
    NONE,
    DECLARATION,
    OTHER_NAME_SPACE,
    SPECIFIER,
    TYPE_SPECIFIER,
    NEXT_DECLARATOR,
    DECLARATOR,
    ABSTRACT_DECLARATOR,
    DECLARED_NAME,
    POINTER,
    PARAMETERS,
    IDENTIFIER_LIST,
    FUNCTION_BODY,
    ENUMERATOR,
    SCOPE,
    STATEMENT_START,
    STATEMENT_PREFIX,
    INITIALIZER_ITEM
  }

  /** What is known of a declaration that is under way. */
  private static final class Declaring {
    boolean ordinary;
    boolean isTypedef;
    boolean hasType;
    boolean oldStyle;
    @Nullable Name name;
    int @Nullable [] parameters;
  }

  private final ParserTokens tokens;
  private final TypedefNames typedefs;
  private final Role[] rolesByRule;
  private final List<Declaring> declarations = new ArrayList<>();
  private Role[] roles = new Role[64];
  private int[] marks = new int[64];
  private int depth;
  private int items;
  private boolean stopped;

  public TypedefTracker(ParserTokens tokens, String[] ruleNames) {
    this.tokens = tokens;
    typedefs = tokens.typedefs();
    rolesByRule = new Role[ruleNames.length];
    Arrays.setAll(rolesByRule, rule -> roleOf(ruleNames[rule]));
    reset();
  }

  private static Role roleOf(String rule) {
    return switch (rule) {
      case "declaration", "implicitDeclaration", "oldStyleDeclaration", "parameter" ->
          Role.DECLARATION;
      case "memberDeclaration", "typeName" -> Role.OTHER_NAME_SPACE;
      case "specifier" -> Role.SPECIFIER;
      case "typeSpecifier" -> Role.TYPE_SPECIFIER;
      case "declarator" -> Role.DECLARATOR;
      case "abstractDeclarator" -> Role.ABSTRACT_DECLARATOR;
      case "declaredName" -> Role.DECLARED_NAME;
      case "memberDeclarator", "initDeclarator" -> Role.NEXT_DECLARATOR;
      case "pointer" -> Role.POINTER;
      case "parameters" -> Role.PARAMETERS;
      case "identifierList" -> Role.IDENTIFIER_LIST;
      case "functionBody" -> Role.FUNCTION_BODY;
      case "enumerator" -> Role.ENUMERATOR;
      case "compoundStatement", "statement" -> Role.SCOPE;
      case "blockItem", "secondaryBlock" -> Role.STATEMENT_START;
      case "label", "attributeSpecifier" -> Role.STATEMENT_PREFIX;
      case "initializerItem" -> Role.INITIALIZER_ITEM;
      default -> Role.NONE;
    };
  }

  void reset() {
    depth = 0;
    items = 0;
    stopped = false;
    roles[0] = Role.NONE;
    declarations.clear();
    declarations.add(new Declaring());
  }

  /** Ignores the exits of the rules that a syntax error unwinds. */
  void stop() {
    stopped = true;
  }

  /** To be called when the parser has entered a rule. */
  public void enter(int rule, ParserRuleContext context) {
    if (++depth == roles.length) {
      roles = Arrays.copyOf(roles, 2 * depth);
      marks = Arrays.copyOf(marks, 2 * depth);
    }
    if (depth > MAXIMUM_DEPTH) {
      throw fault(context, IntervalSet.EMPTY_SET);
    }
    Role role = rolesByRule[rule];
    roles[depth] = role;
    if (role != Role.NONE) {
      enter(role, context);
    }
  }

  private void enter(Role role, ParserRuleContext context) {
    marks[depth] = typedefs.mark();
    Declaring declaring = declarations.getLast();
    switch (role) {
      case DECLARATION, OTHER_NAME_SPACE -> {
        declarations.add(new Declaring());
        declarations.getLast().ordinary = role == Role.DECLARATION;
      }
      case SPECIFIER -> declaring.isTypedef |= tokens.LA(1) == CParser.Typedef;
      case DECLARATOR, NEXT_DECLARATOR -> expectNewName();
      case DECLARED_NAME -> {
        declaring.name = tokens.LT(1).hasName() ? tokens.LT(1).name() : null;
        declaring.parameters = null;
      }
      case IDENTIFIER_LIST -> declaring.oldStyle = true;
      case FUNCTION_BODY -> {
        if (!declaring.oldStyle && tokens.LA(1) != CParser.LeftBrace) {
          throw fault(context, IntervalSet.of(CParser.Semicolon));
        }
        for (int parameter : declaring.parameters == null ? new int[0] : declaring.parameters) {
          typedefs.declare(parameter, false);
        }
      }
      case STATEMENT_START -> findLabel();
      case INITIALIZER_ITEM -> {
        findLabel();
        tokens.packNumbers(items++);
        context.start = tokens.LT(1);
      }
      default -> {}
    }
  }

  /** To be called before the parser leaves a rule. */
  public void exit(ParserRuleContext context) {
    if (!stopped) {
      Role role = roles[depth--];
      if (role != Role.NONE) {
        exit(role, roles[depth], marks[depth + 1], context);
      }
    }
  }

  private void exit(Role role, Role parent, int mark, ParserRuleContext context) {
    Declaring declaring = declarations.getLast();
    switch (role) {
      case DECLARATION, OTHER_NAME_SPACE -> declarations.removeLast();
      case TYPE_SPECIFIER -> declaring.hasType = true;
      case SPECIFIER -> expectNewNameIf(declaring.hasType);
      case POINTER -> expectNewName();
      case DECLARATOR, ABSTRACT_DECLARATOR -> {
        if (parent != role && declaring.ordinary && declaring.name != null) {
          typedefs.declare(declaring.name.id(), declaring.isTypedef);
          tokens.reclassify();
        }
      }
      case ENUMERATOR -> {
        if (context.start instanceof PpToken token && token.hasName()) {
          typedefs.declare(token.name().id(), false);
        }
      }
      case PARAMETERS -> {
        if (declaring.parameters == null) {
          declaring.parameters = typedefs.changedSince(mark);
        }
        typedefs.undo(mark);
      }
      case SCOPE, FUNCTION_BODY -> {
        typedefs.undo(mark);
        tokens.reclassify();
      }
      case STATEMENT_PREFIX -> {
        if (parent == Role.STATEMENT_START) {
          findLabel();
        } else {
          expectNewNameIf(
              declaring.hasType
                  && declaring.name == null
                  && depth > 1
                  && roles[depth - 1] == Role.DECLARATION);
        }
      }
      default -> {}
    }
  }

  private void expectNewNameIf(boolean condition) {
    if (condition) {
      expectNewName();
    }
  }

  private void expectNewName() {
    if (tokens.LA(1) == CParser.TypedefName) {
      tokens.pin(CParser.Identifier);
    }
  }

  private void findLabel() {
    int next = tokens.LA(1);
    if ((next == CParser.Identifier || next == CParser.TypedefName)
        && tokens.get(tokens.index() + 1).getType() == CParser.Colon) {
      tokens.pin(CParser.LabelName);
    }
  }

  private SyntaxFault fault(ParserRuleContext context, IntervalSet expected) {
    stop();
    return new SyntaxFault(context, tokens.index(), expected);
  }
}
