package stagcc.target;

import java.util.Locale;
import java.util.Optional;

/** A CPU with an operating system. All four are little-endian and LP64. */
public enum Target {
  X86_64_LINUX("x86_64-linux-gnu", Cpu.X86_64, Format.ELF, FloatFormat.X87, true),
  AARCH64_LINUX("aarch64-linux-gnu", Cpu.AARCH64, Format.ELF, FloatFormat.BINARY128, false),
  X86_64_MACOS("x86_64-apple-macos", Cpu.X86_64, Format.MACH_O, FloatFormat.X87, true),
  ARM64_MACOS("arm64-apple-macos", Cpu.AARCH64, Format.MACH_O, FloatFormat.BINARY64, true);

  /** An instruction set. Each stage asks for it once, to pick that CPU's package. */
  public enum Cpu {
    X86_64,
    AARCH64
  }

  /** An object file format. */
  public enum Format {
    ELF,
    MACH_O
  }

  private final String triple;
  private final Cpu cpu;
  private final Format format;
  private final FloatFormat longDouble;
  private final boolean signedChar;

  Target(String triple, Cpu cpu, Format format, FloatFormat longDouble, boolean signedChar) {
    this.triple = triple;
    this.cpu = cpu;
    this.format = format;
    this.longDouble = longDouble;
    this.signedChar = signedChar;
  }

  /** The machine that this JVM runs on. */
  public static Target host() {
    String triple = System.getProperty("os.arch") + "-" + System.getProperty("os.name");
    return parse(triple.toLowerCase(Locale.ROOT).replace(" ", "")).orElse(X86_64_LINUX);
  }

  /** Reads a triple in any of its usual spellings, such as {@code arm64-apple-darwin23}. */
  public static Optional<Target> parse(String triple) {
    boolean apple = triple.contains("-macos") || triple.contains("-darwin");
    if (!apple && !triple.endsWith("-linux") && !triple.endsWith("-linux-gnu")) {
      return Optional.empty();
    }
    return switch (triple.substring(0, triple.indexOf('-'))) {
      case "x86_64", "amd64" -> Optional.of(apple ? X86_64_MACOS : X86_64_LINUX);
      case "aarch64", "arm64" -> Optional.of(apple ? ARM64_MACOS : AARCH64_LINUX);
      default -> Optional.empty();
    };
  }

  public String triple() {
    return triple;
  }

  public Cpu cpu() {
    return cpu;
  }

  public Format format() {
    return format;
  }

  public boolean isApple() {
    return format == Format.MACH_O;
  }

  public FloatFormat longDouble() {
    return longDouble;
  }

  /**
   * Whether a global variable may take this register: one that calls preserve and no frame needs.
   */
  public boolean canFix(String register) {
    return register.matches(cpu() == Cpu.X86_64 ? "rbx|r1[2-5]" : "x19|x2[0-8]");
  }

  /** Whether plain {@code char} is signed when no option says otherwise. */
  public boolean hasSignedChar() {
    return signedChar;
  }

  public boolean hasSignedWideChar() {
    return this != AARCH64_LINUX;
  }
}
