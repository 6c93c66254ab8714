// C23 with the GNU extensions. Section numbers are those of ISO/IEC 9899:2024.
//
// The grammar is left-factored so that one token decides nearly everything; the exceptions are
// marked. It accepts a little more than C, and semantic analysis refuses the rest with better words.
//
// It holds no Java. Typedef names are told from other identifiers by watching the rules that are
// marked "Hook" start and end (see TypedefTracker.java), so keep those names if you edit a copy.
parser grammar CParser;

options { tokenVocab = CKeywords; }

// ---- 6.9 External definitions

// The compiler parses one externalDeclaration at a time, and drops its tree before the next.
translationUnit : externalDeclaration* EOF ;

externalDeclaration
  : attributeSpecifier* (declaration | implicitDeclaration | ';')
  | 'asm' '(' stringLiteral ')' ';'
  ;

// Old C's `main() { ... }`, where the type is int.
implicitDeclaration : declarator (functionBody | declarationRest) ;  // Hook

functionBody : oldStyleDeclaration* compoundStatement ;  // Hook

oldStyleDeclaration : specifiers declarator (',' declarator)* ';' ;  // Hook

// ---- 6.7 Declarations

declaration  // Hook
  : specifiers (declarator (functionBody | declarationRest) | ';')
  | staticAssertion
  ;

// What follows the first declarator, once it is clear that no function is being defined.
declarationRest : ('=' initializer)? (',' initDeclarator)* ';' ;

initDeclarator : attributeSpecifier* declarator ('=' initializer)? ;  // Hook

staticAssertion : '_Static_assert' '(' assignmentExpression (',' stringLiteral)? ')' ';' ;

// Attributes before the first specifier belong to the enclosing rule.
specifiers : specifier (specifier | attributeSpecifier)* ;

specifier  // Hook
  : storageClass
  | typeSpecifier
  | typeQualifier
  | functionSpecifier
  | alignmentSpecifier
  ;

// 6.7.2
storageClass
  : 'auto' | 'constexpr' | 'extern' | 'register' | 'static' | '_Thread_local' | 'typedef'
  ;

// 6.7.3
typeSpecifier  // Hook
  : ( 'void' | 'char' | 'short' | 'int' | 'long' | 'float' | 'double' | 'signed' | 'unsigned'
    | '_Bool' | '_Complex' | '__int128' | '__auto_type'
    | '_Float16' | '_Float32' | '_Float64' | '_Float128' | '_Float32x' | '_Float64x'
    )                                                                      # BasicSpecifier
  | TypedefName                                                            # TypedefSpecifier
  | ('struct' | 'union') attributeSpecifier* (name members? | members)     # RecordSpecifier
  // It takes two tokens to tell `enum e : long` from the bit-field `enum e : 3`.
  | 'enum' attributeSpecifier*
    (name underlyingType? enumerators? | underlyingType? enumerators)      # EnumSpecifier
  | ('typeof' | 'typeof_unqual') '(' (typeName | expression) ')'           # TypeofSpecifier
  | AtomicType '(' typeName ')'                                            # AtomicSpecifier
  | '_BitInt' '(' assignmentExpression ')'                                 # BitIntSpecifier
  ;

// 6.7.3.2
members : '{' memberDeclaration* '}' ;

memberDeclaration  // Hook
  : attributeSpecifier* specifiers (memberDeclarator (',' memberDeclarator)*)? ';'
  | staticAssertion
  | ';'
  ;

memberDeclarator : declarator bitFieldWidth? | bitFieldWidth ;  // Hook

bitFieldWidth : ':' assignmentExpression attributeSpecifier* ;

// 6.7.3.3
// Its loop looks further ahead only because the specifiers around an enumeration may go on.
underlyingType
  : ':' typeQualifier*
    ( TypedefName
    | ('char' | 'short' | 'int' | 'long' | 'signed' | 'unsigned' | '_Bool' | '__int128')+
    | ('typeof' | 'typeof_unqual') '(' (typeName | expression) ')'
    )
  ;

enumerators : '{' enumerator (',' enumerator?)* '}' ;

enumerator : name attributeSpecifier* ('=' assignmentExpression)? ;  // Hook

// 6.7.4 to 6.7.6
typeQualifier : 'const' | 'restrict' | 'volatile' | '_Atomic' ;

functionSpecifier : 'inline' | '_Noreturn' ;

alignmentSpecifier : '_Alignas' '(' (typeName | assignmentExpression) ')' ;

// 6.7.7
declarator  // Hook
  : pointer declarator
  | (declaredName | '(' attributeSpecifier* declarator ')') declaratorSuffix*
  ;

// A declarator whose name may be left out, as in a parameter, or must be, as in a type name.
abstractDeclarator  // Hook
  : pointer abstractDeclarator?
  | ( declaredName
    | arraySuffix
    | '(' attributeSpecifier* (abstractDeclarator | parameters)? ')'
    ) declaratorSuffix*
  ;

declaredName : Identifier ;  // Hook

pointer : '*' (typeQualifier | attributeSpecifier)* ;  // Hook

declaratorSuffix : arraySuffix | functionSuffix | attributeSpecifier | asmLabel ;

arraySuffix : '[' (typeQualifier | 'static')* (assignmentExpression | AnyLength)? ']' ;

functionSuffix : '(' attributeSpecifier* (parameters | identifierList)? ')' ;

parameters : parameter (',' attributeSpecifier* parameter)* ;  // Hook

parameter : specifiers abstractDeclarator? | '...' ;  // Hook

identifierList : Identifier (',' Identifier)* ;  // Hook

asmLabel : 'asm' '(' stringLiteral ')' ;

// 6.7.8
typeName : attributeSpecifier* specifiers abstractDeclarator? ;  // Hook

// 6.7.11
initializer : assignmentExpression | bracedInitializer ;

bracedInitializer : '{' (initializerItem (',' initializerItem?)*)? '}' ;

initializerItem  // Hook
  : (designator+ '='? | LabelName ':')? initializer
  | NumberRun
  ;

designator
  : '[' assignmentExpression ('...' assignmentExpression)? ']'
  | '.' name
  ;

// 6.7.13
attributeSpecifier  // Hook
  : '__attribute__' '(' '(' attribute? (',' attribute?)* ')' ')'
  | AttributeOpen '[' attribute? (',' attribute?)* ']' ']'
  ;

attribute
  : attributeName (':' ':' attributeName)?
    ('(' (attributeArgument (',' attributeArgument)*)? ')')?
  ;

attributeName : Identifier | TypedefName | 'const' | '_Noreturn' ;

attributeArgument : assignmentExpression | TypedefName ;

// A tag, a member or a label, which a typedef of the same spelling does not disturb.
name : Identifier | TypedefName ;

// ---- 6.8 Statements

compoundStatement : '{' blockItem* '}' ;  // Hook

blockItem  // Hook
  : attributeSpecifier* (declaration | label | statement)
  | '__label__' name (',' name)* ';'
  ;

// The body of an `if`, a `switch` or a loop.
secondaryBlock : (attributeSpecifier | label)* statement ;  // Hook

label  // Hook
  : LabelName ':'
  | 'case' assignmentExpression ('...' assignmentExpression)? ':'
  | 'default' ':'
  ;

statement  // Hook
  : expression? ';'                                                   # ExpressionStatement
  | compoundStatement                                                 # BlockStatement
  // An `else` could belong to an outer `if` too; the nearest one takes it.
  | 'if' '(' expression ')' secondaryBlock ('else' secondaryBlock)?   # IfStatement
  | 'switch' '(' expression ')' secondaryBlock                        # SwitchStatement
  | 'while' '(' expression ')' secondaryBlock                         # WhileStatement
  | 'do' secondaryBlock 'while' '(' expression ')' ';'                # DoStatement
  | 'for' '(' (attributeSpecifier* declaration | first=expression? ';')
    condition=expression? ';' step=expression? ')' secondaryBlock     # ForStatement
  | 'goto' (name | '*' expression) ';'                                # GotoStatement
  | 'continue' ';'                                                    # ContinueStatement
  | 'break' ';'                                                       # BreakStatement
  | 'return' expression? ';'                                          # ReturnStatement
  | 'asm' ('volatile' | 'inline' | 'goto')*
    '(' stringLiteral asmArguments? ')' ';'                           # AsmStatement
  ;

asmArguments
  : ':' outputs=asmOperands?
    ( ':' inputs=asmOperands?
      (':' (stringLiteral (',' stringLiteral)*)? (':' (name (',' name)*)?)?)?
    )?
  ;

asmOperands : asmOperand (',' asmOperand)* ;

asmOperand : ('[' name ']')? stringLiteral '(' expression ')' ;

// ---- 6.5 Expressions

expression : assignmentExpression (',' assignmentExpression)* ;

// 6.5.6 to 6.5.17, flat: Precedence.java groups the operands.
assignmentExpression : castExpression (infixOperator castExpression)* ;

infixOperator
  : '*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '<' | '>' | '<=' | '>=' | '==' | '!='
  | '&' | '^' | '|' | '&&' | '||'
  | '?' expression? ':'
  | '=' | '*=' | '/=' | '%=' | '+=' | '-=' | '<<=' | '>>=' | '&=' | '^=' | '|='
  ;

// 6.5.5. Everything that starts with a parenthesis is here, since the next token tells which it is.
castExpression
  : unaryExpression
  | '(' (typeName ')' (castExpression | compoundLiteral) | parenthesized)
  ;

// The rest of `(expression)`, or of the GNU statement expression `({ ... })`.
parenthesized : (expression | compoundStatement) ')' postfixOperator* ;

// 6.5.3.6, after the type.
compoundLiteral : bracedInitializer postfixOperator* ;

// 6.5.4. Every operand passes through here, and labels on the alternatives would cost it a node.
unaryExpression
  : primaryExpression postfixOperator*
  | ('++' | '--' | '&' | '*' | '+' | '-' | '~' | '!' | '__real__' | '__imag__') castExpression
  | ('sizeof' | '_Alignof')
    (unaryExpression | '(' (typeName ')' compoundLiteral? | parenthesized))
  | '&&' name
  ;

// 6.5.3
postfixOperator
  : '[' expression ']'
  | '(' (assignmentExpression (',' assignmentExpression)*)? ')'
  | ('.' | '->') name
  | '++'
  | '--'
  ;

// 6.5.2
primaryExpression
  : Identifier
  | Number
  | CharacterConstant
  | stringLiteral
  | 'true' | 'false' | 'nullptr'
  | genericSelection
  | typeBuiltin
  ;

stringLiteral : StringLiteral+ ;

// 6.5.2.1
genericSelection : '_Generic' '(' assignmentExpression (',' genericAssociation)+ ')' ;

genericAssociation : (typeName | 'default') ':' assignmentExpression ;

// The builtins that take a type, and so cannot be parsed as calls.
typeBuiltin
  : '__builtin_va_arg' '(' assignmentExpression ',' typeName ')'            # VaArg
  | '__builtin_convertvector' '(' assignmentExpression ',' typeName ')'     # ConvertVector
  | '__builtin_offsetof' '(' typeName ',' name postfixOperator* ')'         # Offsetof
  | '__builtin_types_compatible_p' '(' typeName ',' typeName ')'            # TypesCompatible
  ;
