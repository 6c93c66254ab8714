package stagcc.front.sema;

import java.util.Map;

/** Knows which header declares the names that people most often use without it. */
final class StandardHeaders {
  private static final Map<String, String> NAMES =
      Map.of(
          "stdio.h",
              "FILE|EOF|std(in|out|err)|v?(f|s|sn)?(printf|scanf)|f?puts|putchar|getchar|fgets|fopen|fclose|fread|fwrite|fflush|perror",
          "stdlib.h",
              "[mc]alloc|realloc|free|exit|abort|ato[ifl]|strto(l|ul|d)|qsort|s?rand|abs|getenv|EXIT_(SUCCESS|FAILURE)",
          "string.h", "mem(cpy|move|set|cmp|chr)|str(len|n?cpy|n?cmp|n?cat|r?chr|str|dup|error)",
          "stddef.h", "NULL|size_t|ptrdiff_t|wchar_t|offsetof",
          "stdint.h", "u?int(8|16|32|64|ptr|max)_t|U?INT(8|16|32|64)_M(AX|IN)|SIZE_MAX",
          "stdbool.h", "bool|true|false",
          "limits.h", "U?(INT|LONG|CHAR)_M(AX|IN)|CHAR_BIT",
          "math.h", "sqrt|pow|sin|cos|tan|exp|log|fabs|floor|ceil",
          "assert.h", "assert",
          "errno.h", "errno");

  private StandardHeaders() {}

  /** Words to add to a message about an unknown name; perhaps none. */
  static String hint(String name) {
    for (Map.Entry<String, String> header : NAMES.entrySet()) {
      if (name.matches(header.getValue())) {
        return "; did you forget to include <" + header.getKey() + ">?";
      }
    }
    return "";
  }
}
