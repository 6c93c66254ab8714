package stagcc.ir.asm;

import java.util.Locale;
import stagcc.target.Target;

/** A register at one width, by its number in the encoding. There is one object for each. */
public final class Register implements Operand {
  /** The number of arm64's {@code xzr} and {@code wzr}. */
  public static final int ZERO = 31;

  /**
   * The number that stands for arm64's {@code sp}, which shares its encoding with {@link #ZERO}.
   */
  public static final int STACK = 32;

  /** A family of registers of one width. */
  public enum Bank {
    // x86-64. The general registers go ax, cx, dx, bx, sp, bp, si, di, r8 to r15.
    BYTE(16, 1),
    WORD(16, 2),
    LONG(16, 4),
    QUAD(16, 8),
    /** {@code ah}, {@code ch}, {@code dh}, {@code bh}, numbered as their full registers. */
    HIGH_BYTE(4, 1),
    XMM(16, 16),
    YMM(16, 32),
    MMX(8, 8),
    X87(8, 10),
    SEGMENT(6, 2),
    CONTROL(16, 8),
    DEBUG(8, 8),
    POINTER(1, 8),
    // arm64.
    W(33, 4),
    X(33, 8),
    B(32, 1),
    H(32, 2),
    S(32, 4),
    D(32, 8),
    Q(32, 16),
    V8B(32, 8),
    V16B(32, 16),
    V4H(32, 8),
    V8H(32, 16),
    V2S(32, 8),
    V4S(32, 16),
    V1D(32, 8),
    V2D(32, 16),
    V1Q(32, 16);

    private final int count;
    private final int size;

    Bank(int count, int size) {
      this.count = count;
      this.size = size;
    }

    public int count() {
      return count;
    }

    /** The width in bytes. */
    public int size() {
      return size;
    }

    public Target.Cpu cpu() {
      return compareTo(W) < 0 ? Target.Cpu.X86_64 : Target.Cpu.AARCH64;
    }
  }

  private static final String[] STEMS = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
  private static final Register[][] ALL = createAll();

  public static final Register RIP = of(Bank.POINTER, 0);
  public static final Register FS = of(Bank.SEGMENT, 4);
  public static final Register GS = of(Bank.SEGMENT, 5);

  private final Bank bank;
  private final int number;

  private Register(Bank bank, int number) {
    this.bank = bank;
    this.number = number;
  }

  public static Register of(Bank bank, int number) {
    return ALL[bank.ordinal()][number];
  }

  public Bank bank() {
    return bank;
  }

  public int number() {
    return number;
  }

  /** The name, without x86's percent sign. */
  @Override
  public String toString() {
    boolean extended = number >= STEMS.length;
    return switch (bank) {
      case BYTE -> extended ? "r" + number + "b" : STEMS[number].replace("x", "") + "l";
      case WORD -> extended ? "r" + number + "w" : STEMS[number];
      case LONG -> extended ? "r" + number + "d" : "e" + STEMS[number];
      case QUAD -> extended ? "r" + number : "r" + STEMS[number];
      case HIGH_BYTE -> STEMS[number].replace('x', 'h');
      case XMM -> "xmm" + number;
      case YMM -> "ymm" + number;
      case MMX -> "mm" + number;
      case X87 -> "st(" + number + ")";
      case SEGMENT -> "ecsdfg".charAt(number) + "s";
      case CONTROL -> "cr" + number;
      case DEBUG -> "dr" + number;
      case POINTER -> "rip";
      case W -> number == ZERO ? "wzr" : number == STACK ? "wsp" : "w" + number;
      case X -> number == ZERO ? "xzr" : number == STACK ? "sp" : "x" + number;
      case B, H, S, D, Q -> bank.name().toLowerCase(Locale.ROOT) + number;
      default -> "v" + number + "." + bank.name().substring(1).toLowerCase(Locale.ROOT);
    };
  }

  private static Register[][] createAll() {
    Register[][] all = new Register[Bank.values().length][];
    for (Bank bank : Bank.values()) {
      all[bank.ordinal()] = new Register[bank.count];
      for (int number = 0; number < bank.count; number++) {
        all[bank.ordinal()][number] = new Register(bank, number);
      }
    }
    return all;
  }
}
