package stagcc.front.sema;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.settings.Flag;
import stagcc.source.SourceMap;

/**
 * The functions of the C library that the compiler knows: {@code __builtin_NAME} calls one without
 * a declaration, and the optimizer may rely on its meaning. A signature is the result's letter,
 * then one for each parameter; see {@link #type}. In a mathematical one, R is the type that the
 * suffix picks.
 */
final class Library extends Topic {
  private static final String PREFIX = "__builtin_";

  private static final Map<String, String> SIGNATURES =
      table(
          """
          v abort|vi exit _exit _Exit|vp free|pz malloc alloca|pzz calloc aligned_alloc|ppz realloc
          ii abs ffs putchar toascii tolower toupper isalnum isalpha isascii isblank iscntrl isdigit
          ii isgraph islower isprint ispunct isspace isupper isxdigit|ll labs imaxabs|LL llabs
          il ffsl|iL ffsll|ppPz memcpy memmove mempcpy|ppiz memset|iPPz memcmp bcmp|pPiz memchr
          vpz bzero|vPpz bcopy|zS strlen|zSz strnlen|ssS strcpy strcat stpcpy|ssSz strncpy strncat stpncpy
          iSS strcmp strcasecmp|iSSz strncmp strncasecmp|sSi strchr strrchr index rindex
          sSS strstr strpbrk|zSS strspn strcspn|sS strdup|sSz strndup|iS puts|iSp fputs|iip fputc putc
          zPzzp fwrite fwrite_unlocked|iSp fputs_unlocked|iip fputc_unlocked putc_unlocked|ii putchar_unlocked
          iS. printf scanf|ipS. fprintf fscanf|isS. sprintf|iszS. snprintf|iSS. sscanf
          iSa vprintf vscanf|ipSa vfprintf vfscanf|isSa vsprintf|iszSa vsnprintf|iSSa vsscanf
          ppPzz __memcpy_chk __memmove_chk __mempcpy_chk|ppizz __memset_chk
          ssSz __strcpy_chk __strcat_chk __stpcpy_chk|ssSzz __strncpy_chk __strncat_chk __stpncpy_chk
          zsSzz __strlcpy_chk __strlcat_chk|ppPizz __memccpy_chk
          isizS. __sprintf_chk|iszizS. __snprintf_chk|isizSa __vsprintf_chk|iszizSa __vsnprintf_chk
          iiS. __printf_chk|ipiS. __fprintf_chk|iiSa __vprintf_chk|ipiSa __vfprintf_chk|vpp __clear_cache
          ipzz posix_memalign|ppPiz memccpy|uu towlower towupper|iu iswalnum iswalpha iswblank iswcntrl
          iu iswdigit iswgraph iswlower iswprint iswpunct iswspace iswupper iswxdigit\
          """);

  private static final Map<String, String> MATHEMATICS =
      table(
          """
          RR acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs floor
          RR lgamma log log10 log1p log2 logb nearbyint rint round roundeven sin sinh sqrt tan tanh tgamma
          RR trunc j0 j1 y0 y1 gamma significand|RiR jn yn|RRD nexttoward|RRR drem scalb
          RRR atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder|RRRR fma
          RRi ldexp scalbn|RRl scalbln|RRI frexp|RRr modf|RRRI remquo|vRrr sincos|iR ilogb|lR lrint lround
          LR llrint llround|RC cabs carg cimag creal|CCC cpow|CC conj cproj csqrt cexp clog
          CC csin ccos ctan csinh ccosh ctanh casin cacos catan casinh cacosh catanh\
          """);

  private static final Set<String> NEVER_RETURN = Set.of("abort", "exit", "_exit", "_Exit");
  private static final Set<String> ALLOCATE =
      Set.of("malloc", "calloc", "aligned_alloc", "strdup", "strndup");

  private final Map<String, Function> undeclared = new HashMap<>();

  Library(Analyzer sema) {
    super(sema);
  }

  private static Map<String, String> table(String text) {
    Map<String, String> table = new HashMap<>();
    for (String row : text.replace('\n', '|').split("\\|", -1)) {
      String[] words = row.split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        table.put(words[i], words[0]);
      }
    }
    return Map.copyOf(table);
  }

  static boolean exists(String name) {
    return SIGNATURES.containsKey(name) || mathematicalName(name) != null;
  }

  /** For {@code sinf} or {@code sinl}, {@code sin}; null if it is no mathematical function. */
  static @Nullable String mathematicalName(String name) {
    if (MATHEMATICS.containsKey(name)) {
      return name;
    }
    String base =
        name.endsWith("f") || name.endsWith("l") ? name.substring(0, name.length() - 1) : "";
    return MATHEMATICS.containsKey(base) ? base : null;
  }

  /** Whether the plain name is to be taken for the library's function. */
  boolean isEnabled(String name) {
    return sema.settings.has(Flag.BUILTIN)
        && sema.settings.has(Flag.HOSTED)
        && !sema.settings.disabledBuiltins().contains(name);
  }

  @Nullable FunctionType signature(String name) {
    String base = mathematicalName(name);
    String letters = base == null ? SIGNATURES.get(name) : MATHEMATICS.get(base);
    if (letters == null) {
      return null;
    }
    Type real =
        name.equals(base)
            ? types.doubleType
            : name.endsWith("f") ? types.floatType : types.longDouble;
    List<Type> parameters = new ArrayList<>();
    for (int i = 1; i < letters.length() && letters.charAt(i) != '.'; i++) {
      parameters.add(type(letters.charAt(i), real));
    }
    return new FunctionType(type(letters.charAt(0), real), parameters, true, letters.endsWith("."));
  }

  private Type type(char letter, Type real) {
    return switch (letter) {
      case 'v' -> types.voidType;
      case 'i' -> types.signedInt;
      case 'u' -> types.unsignedInt;
      case 'I' -> types.signedInt.pointer();
      case 'l' -> types.signedLong;
      case 'L' -> types.signedLongLong;
      case 'z' -> types.unsignedLong;
      case 'p' -> types.voidPointer;
      case 'P' -> types.voidType.qualified(Type.CONST).pointer();
      case 's' -> types.plainChar.pointer();
      case 'S' -> types.plainChar.qualified(Type.CONST).pointer();
      case 'a' ->
          types.vaList instanceof ArrayType array ? array.element().pointer() : types.vaList;
      case 'D' -> types.longDouble;
      case 'R' -> real;
      case 'r' -> real.pointer();
      case 'C' -> types.complex(real);
      default -> throw new IllegalArgumentException("no type has the letter " + letter);
    };
  }

  /** Marks a declaration as the library's function, if it has that function's name and shape. */
  void recognize(Entity entity, Function function) {
    FunctionType known =
        isEnabled(function.name()) || function.name().equals("alloca")
            ? signature(function.name())
            : null;
    if (known != null && hasShape(function.signature(), known)) {
      describe(entity, function, known);
    } else if (known != null && NEVER_RETURN.contains(function.name())) {
      function.add(Attribute.NORETURN);
    }
  }

  private boolean hasShape(FunctionType declared, FunctionType known) {
    boolean same =
        declared.hasPrototype()
            && declared.isVariadic() == known.isVariadic()
            && declared.parameters().size() == known.parameters().size()
            && isAlike(declared.result(), known.result());
    for (int i = 0; same && i < known.parameters().size(); i++) {
      same = isAlike(declared.parameters().get(i), known.parameters().get(i));
    }
    return same;
  }

  private boolean isAlike(Type a, Type b) {
    return (a.isPointer() && b.isPointer()) || sema.compatibility.compatibleUnqualified(a, b);
  }

  private static void describe(Entity entity, Function function, FunctionType type) {
    String name = function.name();
    function.add(Attribute.BUILTIN);
    if (NEVER_RETURN.contains(name)) {
      function.add(Attribute.NORETURN);
    } else if (ALLOCATE.contains(name)) {
      function.add(Attribute.MALLOC);
    } else if (type.isVariadic()) {
      entity.format =
          new Entity.Format(
              name.endsWith("scanf"), type.parameters().size(), type.parameters().size() + 1);
    }
  }

  /** The function that {@code __builtin_NAME} calls; null if this is no such name. */
  @Nullable Function prefixed(String builtin) {
    String name = builtin.startsWith(PREFIX) ? builtin.substring(PREFIX.length()) : "";
    FunctionType type = signature(name);
    return type != null ? function(name, type) : null;
  }

  /** The program's own declaration of a library function, if it will serve; else one of ours. */
  Function function(String name, FunctionType type) {
    Entity entity = sema.symbols.find(sema.names.intern(name));
    if (entity != null
        && entity.declaration instanceof Function own
        && own.has(Attribute.BUILTIN)
        && !own.has(Attribute.INLINE)
        && sema.compatibility.compatible(own.type(), type)) {
      return own;
    }
    return undeclared.computeIfAbsent(
        name,
        _ -> {
          Function function = new Function(name, type, Symbol.Linkage.EXTERNAL, SourceMap.NOWHERE);
          if (name.equals("_setjmp") || name.equals("_longjmp")) {
            function.add(type.result().isVoid() ? Attribute.NORETURN : Attribute.RETURNS_TWICE);
          } else if (exists(name)) {
            describe(scopes.entity(function), function, type);
          }
          return function;
        });
  }

  /** Calls a function that the program need not have declared, with arguments as they are. */
  Expr call(String name, Type result, int location, Expr... arguments) {
    List<Type> parameters = Arrays.stream(arguments).map(Expr::type).toList();
    Function function = function(name, new FunctionType(result, parameters, true, false));
    return new Expr.Call(
        result, nodes.addressOf(nodes.reference(function, location)), List.of(arguments), location);
  }
}
