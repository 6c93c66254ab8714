// The parser's vocabulary: the preprocessor's tokens, and the keywords. No lexer runs from this
// file: a keyword is an identifier that is found in this list. Other spellings of a keyword, such as
// `__const__` and `bool`, and the dialects that have each one, are in Keywords.java.
lexer grammar CKeywords;

options { tokenVocab = PreprocessorLexer; }

// Tokens that get their type from what is around them.
tokens {
  TypedefName,    // an identifier that names a type in the current scope
  LabelName,      // an identifier before `:`, where a statement or an initializer starts
  AtomicType,     // `_Atomic` before `(`
  AnyLength,      // the star of `[*]`
  AttributeOpen,  // the first bracket of `[[`
  NumberRun       // a stretch of `1, -2, 3` in an initializer, packed to save time and memory
}

// C23 6.4.1
Auto               : 'auto' ;
Break              : 'break' ;
Case               : 'case' ;
Char               : 'char' ;
Const              : 'const' ;
Continue           : 'continue' ;
Default            : 'default' ;
Do                 : 'do' ;
Double             : 'double' ;
Else               : 'else' ;
Enum               : 'enum' ;
Extern             : 'extern' ;
Float              : 'float' ;
For                : 'for' ;
Goto               : 'goto' ;
If                 : 'if' ;
Inline             : 'inline' ;
Int                : 'int' ;
Long               : 'long' ;
Register           : 'register' ;
Restrict           : 'restrict' ;
Return             : 'return' ;
Short              : 'short' ;
Signed             : 'signed' ;
Sizeof             : 'sizeof' ;
Static             : 'static' ;
Struct             : 'struct' ;
Switch             : 'switch' ;
Typedef            : 'typedef' ;
Union              : 'union' ;
Unsigned           : 'unsigned' ;
Void               : 'void' ;
Volatile           : 'volatile' ;
While              : 'while' ;
Alignas            : '_Alignas' ;
Alignof            : '_Alignof' ;
Atomic             : '_Atomic' ;
BitInt             : '_BitInt' ;
Bool               : '_Bool' ;
Complex            : '_Complex' ;
Generic            : '_Generic' ;
Noreturn           : '_Noreturn' ;
StaticAssert       : '_Static_assert' ;
ThreadLocal        : '_Thread_local' ;
Constexpr          : 'constexpr' ;
False              : 'false' ;
Nullptr            : 'nullptr' ;
True               : 'true' ;
Typeof             : 'typeof' ;
TypeofUnqual       : 'typeof_unqual' ;

// C23 annex H
Float16            : '_Float16' ;
Float32            : '_Float32' ;
Float64            : '_Float64' ;
Float128           : '_Float128' ;
Float32x           : '_Float32x' ;
Float64x           : '_Float64x' ;

// GNU C
Asm                : 'asm' ;
GnuAttribute       : '__attribute__' ;
AutoType           : '__auto_type' ;
Extension          : '__extension__' ;
ImaginaryPart      : '__imag__' ;
Int128             : '__int128' ;
LocalLabel         : '__label__' ;
RealPart           : '__real__' ;
ConvertVector      : '__builtin_convertvector' ;
Offsetof           : '__builtin_offsetof' ;
TypesCompatible    : '__builtin_types_compatible_p' ;
VaArg              : '__builtin_va_arg' ;
