package stagcc.front.sema;

import stagcc.front.parse.DeclarationParser;
import stagcc.front.parse.ParserTokens;
import stagcc.front.parse.PragmaState;
import stagcc.front.parse.Prototypes;
import stagcc.front.preprocess.Names;
import stagcc.grammar.CParser.ExternalDeclarationContext;
import stagcc.ir.generic.TranslationUnit;
import stagcc.ir.generic.Types;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.Diagnostics;

/**
 * Analyzes one translation unit. C's constructs nest in each other, so its topics call each other.
 */
public final class Analyzer {
  final Settings settings;
  final Names names;
  final ParserTokens tokens;
  final PragmaState pragmas;
  final Prototypes prototypes;
  final Types types;
  final Reporter report;
  final Scopes scopes;
  final Nodes nodes;
  final Compatibility compatibility;

  final Specifiers specifiers;
  final TypeSpecifiers typeSpecifiers;
  final Declarators declarators;
  final Records records;
  final VariableRecords variableRecords;
  final Enums enums;
  final Attributes attributes;
  final DeclarationAttributes declarationAttributes;
  final TypeAttributes typeAttributes;
  final Declarations declarations;
  final Symbols symbols;
  final Functions functions;
  final Initializers initializers;
  final Constants constants;
  final Statements statements;
  final NestedFunctions nested;
  final LongJumps longJumps;
  final InlineAssembly assembly;
  final Expressions expressions;
  final Primaries primaries;
  final Accesses accesses;
  final Conversions conversions;
  final Operators operators;
  final Assignments assignments;
  final Calls calls;
  final Builtins builtins;
  final VariadicBuiltins variadics;
  final Library library;
  final Atomics atomics;
  final Suspicions suspicions;
  final NumberLiterals numbers;
  final StringLiterals strings;

  /** That of the innermost function. */
  Jumps jumps;

  // Each topic keeps the reference, and uses it only once all of them exist.
  @SuppressWarnings("NullAway")
  public Analyzer(
      Settings settings,
      Diagnostics diagnostics,
      Names names,
      ParserTokens tokens,
      DeclarationParser<?> parser,
      PragmaState pragmas,
      Prototypes prototypes) {
    this.settings = settings;
    this.names = names;
    this.tokens = tokens;
    this.pragmas = pragmas;
    this.prototypes = prototypes;
    types = new Types(settings);
    report = new Reporter(diagnostics, parser, settings.standard());
    scopes = new Scopes(report);
    nodes =
        new Nodes(
            types,
            report,
            () ->
                settings.has(Flag.ROUNDING_MATH)
                    || pragmas.demands().flags().containsKey(Flag.ROUNDING_MATH));
    compatibility = new Compatibility(types, settings.standard());
    numbers = new NumberLiterals(types, report, settings);
    strings = new StringLiterals(types, diagnostics, settings);

    specifiers = new Specifiers(this);
    typeSpecifiers = new TypeSpecifiers(this);
    declarators = new Declarators(this);
    records = new Records(this);
    variableRecords = new VariableRecords(this);
    enums = new Enums(this);
    attributes = new Attributes(this);
    declarationAttributes = new DeclarationAttributes(this);
    typeAttributes = new TypeAttributes(this);
    declarations = new Declarations(this);
    symbols = new Symbols(this);
    functions = new Functions(this);
    initializers = new Initializers(this);
    constants = new Constants(this);
    statements = new Statements(this);
    jumps = new Jumps(this, null);
    longJumps = new LongJumps(this);
    nested = new NestedFunctions(this);
    assembly = new InlineAssembly(this);
    expressions = new Expressions(this);
    primaries = new Primaries(this);
    accesses = new Accesses(this);
    conversions = new Conversions(this);
    operators = new Operators(this);
    assignments = new Assignments(this);
    calls = new Calls(this);
    builtins = new Builtins(this);
    variadics = new VariadicBuiltins(this);
    library = new Library(this);
    atomics = new Atomics(this);
    suspicions = new Suspicions(this);
    declarations.declareBuiltinTypes();
  }

  public void analyze(ExternalDeclarationContext tree) {
    report.startDeclaration(pragmas.takeExtension());
    declarations.external(tree);
    report.flushSyntaxErrors();
  }

  public TranslationUnit finish() {
    report.flushSyntaxErrors();
    return new TranslationUnit(
        types,
        symbols.finish(),
        assembly.fileScopeText(),
        pragmas.demands().flags(),
        assembly.fixedRegisters());
  }
}
