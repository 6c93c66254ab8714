import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import stagcc.api.Toolchain;

/**
 * Compiles C in this process, and calls it:
 *
 * <pre>java --enable-native-access=ALL-UNNAMED -cp 'target/lib/*' testsuite/examples/Embedding.java
 * </pre>
 */
class Embedding {
  public static void main(String[] arguments) throws Throwable {
    Path library = Files.createTempFile("gcd", ".so");
    String source = "int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }";
    Toolchain.Result result =
        new Toolchain().compile(source, "-O2", "-fPIC", "-shared", "-o", library.toString());
    System.err.print(result.messages());

    try (Arena arena = Arena.ofConfined()) {
      MethodHandle gcd =
          Linker.nativeLinker()
              .downcallHandle(
                  SymbolLookup.libraryLookup(library, arena).findOrThrow("gcd"),
                  FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT));
      System.out.println((int) gcd.invokeExact(1071, 462));
    } finally {
      Files.deleteIfExists(library);
    }
  }
}
