package stagcc.assembler;

import static stagcc.source.SourceMap.NOWHERE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import stagcc.assembler.aarch64.ArmEncoder;
import stagcc.assembler.aarch64.ArmSyntax;
import stagcc.assembler.format.ElfFormat;
import stagcc.assembler.format.MachOFormat;
import stagcc.assembler.text.Syntax;
import stagcc.assembler.text.TextOptions;
import stagcc.assembler.text.TextReader;
import stagcc.assembler.unit.Assembly;
import stagcc.assembler.unit.Contents;
import stagcc.assembler.unit.Encoder;
import stagcc.assembler.unit.Place;
import stagcc.assembler.unit.Rejection;
import stagcc.assembler.x86_64.X86Encoder;
import stagcc.assembler.x86_64.X86Syntax;
import stagcc.host.Invocation;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Listing;
import stagcc.ir.asm.Printer;
import stagcc.source.Diagnostics;
import stagcc.target.Target;

/**
 * Makes objects from listings or from text. The methods that return one throw {@link
 * CompilationStopped} if an error has been reported.
 */
public final class Assembler {
  /**
   * An item with what became of it, for those who want to look.
   *
   * @param bytes as in the object, so that a field with a relocation does not hold its final value
   * @param location in the source, for an instruction or inline assembly
   */
  public record Traced(
      Item item, String text, String section, long address, byte[] bytes, int location) {}

  private final Target target;
  private final Diagnostics diagnostics;
  private final Invocation invocation;
  private final Encoder encoder;

  public Assembler(Target target, Diagnostics diagnostics, Invocation invocation) {
    this.target = target;
    this.diagnostics = diagnostics;
    this.invocation = invocation;
    this.encoder =
        switch (target.cpu()) {
          case X86_64 -> X86Encoder.INSTANCE;
          case AARCH64 -> ArmEncoder.INSTANCE;
        };
  }

  /** Does all the work on a listing that needs no other. Any thread may call this. */
  public Fragment encode(Listing listing) {
    return new Fragment(listing, encoder, diagnostics);
  }

  /** The object of a compiled unit. */
  public byte[] finish(List<Fragment> fragments) {
    return finish(fragments, () -> TextOptions.DEFAULT);
  }

  /** The object of a compiled unit. The options are asked for only if it has inline assembly. */
  public byte[] finish(List<Fragment> fragments, Supplier<TextOptions> options) {
    CompiledUnit unit = new CompiledUnit(options);
    for (Fragment fragment : fragments) {
      fragment.replay(unit.assembly, unit);
    }
    return unit.finish();
  }

  /** Assembles listings as {@link #finish} does, and tells what each of their items became. */
  public List<Traced> trace(List<Listing> listings) {
    record Span(Item item, Place start, Place end) {}
    CompiledUnit unit = new CompiledUnit(() -> TextOptions.DEFAULT);
    List<Span> spans = new ArrayList<>();
    for (Listing listing : listings) {
      for (Item item : listing.items()) {
        Place start = unit.assembly.current().here();
        unit.accept(item);
        spans.add(new Span(item, start, start.section().here()));
      }
    }
    unit.finish();
    Printer printer = new Printer(target);
    List<Traced> traced = new ArrayList<>();
    for (Span span : spans) {
      Contents section = span.start.section();
      byte[] image = section.image();
      byte[] bytes =
          image.length == 0
              ? image
              : Arrays.copyOfRange(image, (int) span.start.address(), (int) span.end.address());
      traced.add(
          new Traced(
              span.item,
              printer.item(span.item),
              section.header().name(),
              span.start.address(),
              bytes,
              location(span.item)));
    }
    return traced;
  }

  /** The object of a text in the target's syntax. */
  public byte[] assemble(String name, byte[] text) {
    return assemble(name, text, TextOptions.DEFAULT);
  }

  public byte[] assemble(String name, byte[] text, TextOptions options) {
    Assembly assembly = newAssembly();
    TextReader reader = new TextReader(assembly, syntax(), invocation, options);
    reader.readFile(name, text);
    reader.finish();
    return assembly.finish();
  }

  private Assembly newAssembly() {
    return new Assembly(
        target, encoder, target.isApple() ? new MachOFormat() : new ElfFormat(), diagnostics);
  }

  private Syntax syntax() {
    return switch (target.cpu()) {
      case X86_64 -> new X86Syntax();
      case AARCH64 -> new ArmSyntax();
    };
  }

  private static int location(Item item) {
    if (item instanceof Item.Instruction instruction) {
      return instruction.location();
    }
    return item instanceof Item.InlineAssembly inline ? inline.location() : NOWHERE;
  }

  /**
   * Takes the compiler's items. The reader of text, and ANTLR with it, is loaded only for inline
   * assembly.
   */
  private final class CompiledUnit implements Consumer<Item> {
    private final Assembly assembly = newAssembly();
    private final Supplier<TextOptions> options;
    private @Nullable TextReader reader;

    CompiledUnit(Supplier<TextOptions> options) {
      this.options = options;
    }

    @Override
    public void accept(Item item) {
      if (item instanceof Item.InlineAssembly inline) {
        if (inline.text().isBlank()) {
          return;
        }
        if (reader == null) {
          reader = new TextReader(assembly, syntax(), invocation, options.get());
        }
        reader.readInline(inline.text(), inline.location());
        return;
      }
      try {
        assembly.apply(item, NOWHERE);
      } catch (Rejection rejection) {
        rejection.report(diagnostics, location(item));
      }
    }

    byte[] finish() {
      if (reader != null) {
        reader.finish();
      }
      assembly.format().markCompiled(assembly);
      return assembly.finish();
    }
  }
}
