package stagcc.front.sema;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import stagcc.ir.generic.Expr;
import stagcc.ir.generic.FloatType;
import stagcc.ir.generic.IntegerType;
import stagcc.ir.generic.Type;

/** Checks the arguments of a {@code printf} or a {@code scanf} against its format string. */
final class FormatChecker extends Topic {
  /** Compiled only if a format is ever checked. */
  private static final class Syntax {
    static final Pattern CONVERSION =
        Pattern.compile(
            "%(?<position>\\d+\\$)?[-+"
                + " #0'I]*(?<width>\\*)?\\d*(?:\\.(?<precision>\\*)?\\d*)?(?<allocate>m(?=l?[sc\\[]))?(?<length>hh|ll|wf?\\d+|[hlLqjzZt])?(?<letter>\\[\\^?\\]?[^\\]]*\\]|.|$)",
            Pattern.DOTALL);
  }

  FormatChecker(Analyzer sema) {
    super(sema);
  }

  void check(Entity.Format format, List<Expr> arguments, int location) {
    Expr string = arguments.get(format.string() - 1);
    String text = Trees.stringAt(string);
    int first = format.firstArgument() - 1;
    if (text == null) {
      if (first == arguments.size()
          && Trees.withoutConversions(string) instanceof Expr.Reference variable
          && !variable.type().has(Type.CONST)) {
        report.at(CallMessage.FORMAT_NOT_LITERAL, string.location(), string);
      }
      return;
    }
    if (first < 0 || first > arguments.size() || text.contains("$")) {
      return;
    }
    Iterator<Expr> rest = arguments.listIterator(first);
    Matcher conversion = Syntax.CONVERSION.matcher(text);
    while (conversion.find()) {
      List<Type> wanted = wanted(conversion, format.scans());
      if (wanted == null) {
        report.at(
            CallMessage.FORMAT_INVALID,
            string.location(),
            conversion.group().replaceAll("[^ -~]", "?"),
            string);
        return;
      }
      for (Type type : wanted) {
        if (!rest.hasNext()) {
          report.at(CallMessage.FORMAT_TOO_FEW, location, conversion.group(), type, string);
          return;
        }
        Expr argument = rest.next();
        if (!matches(type, argument.type())) {
          report.at(
              CallMessage.FORMAT_MISMATCH,
              argument.location(),
              conversion.group(),
              type,
              argument.type(),
              argument);
        }
      }
    }
    if (rest.hasNext()) {
      Expr extra = rest.next();
      report.at(CallMessage.FORMAT_TOO_MANY, extra.location(), extra);
    }
  }

  /** The types of the arguments that a conversion takes; null if it is none. */
  private @Nullable List<Type> wanted(Matcher conversion, boolean scans) {
    String length = Objects.requireNonNullElse(conversion.group("length"), "");
    char letter = (conversion.group("letter") + "\0").charAt(0);
    Type character =
        length.equals("l") || letter == 'S' || letter == 'C' ? types.wideChar : types.plainChar;
    Type type =
        switch (letter) {
          case 'd', 'i', 'n' -> integer(length, true);
          case 'u', 'o', 'x', 'X', 'b', 'B' -> integer(length, false);
          case 'a', 'A', 'e', 'E', 'f', 'F', 'g', 'G' ->
              length.equals("L") || length.equals("ll")
                  ? types.longDouble
                  : scans && length.isEmpty() ? types.floatType : types.doubleType;
          case 'c', 'C' -> character;
          case 's', 'S', '[' -> scans ? character : character.pointer();
          case 'p' -> types.voidPointer;
          case '%', 'm' -> types.voidType;
          default -> null;
        };
    if (type == null) {
      return null;
    }
    if (scans) {
      return type.isVoid() || conversion.group("width") != null
          ? List.of()
          : List.of((conversion.group("allocate") == null ? type : type.pointer()).pointer());
    }
    List<Type> wanted = new ArrayList<>();
    Stream.of("width", "precision")
        .filter(group -> conversion.group(group) != null)
        .forEach(_ -> wanted.add(types.signedInt));
    if (!type.isVoid()) {
      wanted.add(letter == 'n' ? type.pointer() : sema.conversions.promotedArgumentType(type));
    }
    return wanted;
  }

  private Type integer(String length, boolean signed) {
    return types.withSign(
        switch (length) {
          case "" -> types.signedInt;
          case "hh", "w8", "wf8" -> types.signedChar;
          case "h", "w16" -> types.signedShort;
          case "w32" -> types.signedInt;
          case "ll", "L", "q" -> types.signedLongLong;
          default -> types.signedLong;
        },
        signed);
  }

  /** The sign of an integer does not matter, and neither do qualifiers. */
  private boolean matches(Type wanted, Type given) {
    if (wanted.isPointer()) {
      return given.isPointer()
          && (wanted.pointee().isVoid() || matches(wanted.pointee(), given.pointee()));
    }
    if (wanted.isInteger() && given.isInteger()) {
      return given.asInteger().rank() == IntegerType.Rank.BIT_FIELD
          || types.withSign(wanted.asInteger(), true) == types.withSign(given.asInteger(), true);
    }
    return given.plain() instanceof FloatType real
        && wanted instanceof FloatType other
        && real.format() == other.format();
  }
}
