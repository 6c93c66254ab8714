package stagcc.ir.asm;

import java.util.ArrayList;
import java.util.List;

/**
 * A run of instructions and directives, such as one function. One thread builds it. The listings of
 * a unit are assembled as if their texts followed one another, so each should begin by entering a
 * section.
 */
public final class Listing {
  private final List<Item> items = new ArrayList<>();
  private final int scope;
  private int labels;
  private int location;

  /**
   * An empty listing whose new labels have this scope: a small number that no other listing uses.
   */
  public Listing(int scope) {
    this.scope = scope;
  }

  /** The items so far. The list is live, so a late pass may edit it. */
  public List<Item> items() {
    return items;
  }

  public Label newLabel() {
    return new Label(scope, labels++);
  }

  public int scope() {
    return scope;
  }

  /** How many labels it has made. */
  public int labelCount() {
    return labels;
  }

  /** Sets the source location of the instructions that follow. */
  public void at(int location) {
    this.location = location;
  }

  public void add(Item item) {
    items.add(item);
  }

  /** Adds an instruction, which keeps the array. */
  public void emit(Mnemonic mnemonic, Operand... operands) {
    add(new Item.Instruction(mnemonic, operands, location));
  }

  public void define(Symbol symbol) {
    add(new Item.Define(symbol));
  }

  public void enter(Section section) {
    add(new Item.Enter(section));
  }

  public void mark(Symbol symbol, Item.Attribute attribute) {
    add(new Item.Mark(symbol, attribute));
  }

  /** Says that a function or variable ends here, which gives its symbol a size. */
  public void end(Symbol symbol) {
    add(new Item.End(symbol));
  }

  /** Makes a symbol an alias. */
  public void assign(Symbol symbol, Expression value) {
    add(new Item.Assign(symbol, value));
  }

  /** A global tentative definition, for {@code -fcommon}. */
  public void common(Symbol symbol, long size, int alignment) {
    add(new Item.Common(symbol, size, alignment));
  }

  /** Adds data, and keeps the array. */
  public void bytes(byte[] bytes) {
    add(new Item.Bytes(bytes));
  }

  /** An integer of 1, 2, 4 or 8 bytes. */
  public void value(int size, Expression value) {
    add(new Item.Value(size, value));
  }

  public void value(int size, long value) {
    value(size, Expression.of(value));
  }

  public void uleb128(Expression value) {
    add(new Item.Leb128(false, value));
  }

  public void sleb128(Expression value) {
    add(new Item.Leb128(true, value));
  }

  public void zeros(long count) {
    add(new Item.Zeros(count));
  }

  /** Pads to a multiple of {@code alignment} bytes: with no-ops in code, with zeros elsewhere. */
  public void align(int alignment) {
    align(alignment, 0);
  }

  /** As {@link #align(int)}, unless that takes more than {@code mostBytes}; 0 sets no limit. */
  public void align(int alignment, int mostBytes) {
    add(new Item.Align(alignment, mostBytes));
  }

  /** A call-frame directive. Registers have their DWARF numbers; an operand it lacks is ignored. */
  public void frame(Item.FrameOperation operation, int register, long offset) {
    add(new Item.Frame(operation, register, offset));
  }

  public void frame(Item.FrameOperation operation) {
    frame(operation, 0, 0);
  }

  /** Names the unit in the symbol table. */
  public void sourceName(String name) {
    add(new Item.SourceName(name));
  }

  /**
   * Numbers a file for {@link #line}. File 0 is the unit, with the compilation directory; the
   * others may have an empty directory. The assembler appends the line table to {@code
   * debug("line")}, so a label defined in that section marks its start.
   */
  public void lineFile(int number, String directory, String name) {
    add(new Item.LineFile(number, directory, name));
  }

  /** Gives the next instruction a row in the line table. */
  public void line(int file, int line, int column, boolean statement, boolean prologueEnd) {
    add(new Item.Line(file, line, column, statement, prologueEnd));
  }

  public void comment(String text) {
    add(new Item.Comment(text));
  }

  /**
   * The text of an {@code asm}, one character for each byte, with operands filled in by {@link
   * Printer#operand}.
   */
  public void inlineAssembly(String text, int location) {
    add(new Item.InlineAssembly(text, location));
  }
}
