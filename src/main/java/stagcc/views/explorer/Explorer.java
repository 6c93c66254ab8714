package stagcc.views.explorer;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import stagcc.assembler.Assembler;
import stagcc.back.RtlObserver;
import stagcc.back.RtlPass;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Spellings;
import stagcc.ir.asm.Item;
import stagcc.ir.asm.Listing;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.GenericPrinter;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.TranslationUnit;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.text.GimplePrinter;
import stagcc.ir.rtl.RtlFunction;
import stagcc.middle.Pass;
import stagcc.middle.PassObserver;
import stagcc.settings.Settings;
import stagcc.source.SourceMap;
import stagcc.views.FlowGraph;
import stagcc.views.FlowGraph.Line;
import stagcc.views.ParseTrees;
import stagcc.views.View;

/** Follows each function that is defined outside system headers through all the stages. */
public final class Explorer implements View, PassObserver, RtlObserver {
  private static final Page.PassInfo GIMPLIFICATION =
      new Page.PassInfo(
          "gimple",
          "Breaks the tree into three-address instructions in basic blocks; each variable is a"
              + " stack slot.");

  private record Parsed(ParserRuleContext tree, String[] ruleNames) {}

  private final SourceMap sources;
  private final Settings settings;
  private final String file;
  private final Predicate<String> chosen;
  private final GimplePrinter printer;
  private final Map<Integer, Parsed> treesByEnd = new HashMap<>();
  private final Map<String, Story> stories = new LinkedHashMap<>();
  private final Map<Page.PassInfo, Integer> passes = new LinkedHashMap<>();
  private final Map<Story, Listing> listings = new LinkedHashMap<>();

  /** {@code file} is the page's name without {@code .html}. */
  public Explorer(SourceMap sources, Settings settings, String file, Predicate<String> chosen) {
    this.sources = sources;
    this.settings = settings;
    this.file = file;
    this.chosen = chosen;
    printer = new GimplePrinter(settings.target(), GimplePrinter.Options.PLAIN);
  }

  @Override
  public void parsed(ParserRuleContext tree, String[] ruleNames) {
    if (tree.stop != null && !sources.isSystem(sources.inFile(tree.stop.getStartIndex()))) {
      treesByEnd.put(tree.stop.getStartIndex(), new Parsed(tree, ruleNames));
    }
  }

  @Override
  public void generic(TranslationUnit unit) {
    for (Symbol symbol : unit.symbols()) {
      if (symbol instanceof Function function
          && function.body() != null
          && chosen.test(function.name())) {
        Parsed parsed = treesByEnd.get(function.body().end());
        if (parsed != null) {
          Story story =
              new Story(function.name(), parsed.tree.start.getStartIndex(), function.body().end());
          stories.put(Objects.requireNonNullElse(function.assemblerName(), function.name()), story);
          ParseTrees.tokens(parsed.tree).forEach(token -> addToken(token, story.tokens));
          story.parse.addAll(ParseTrees.lines(parsed.tree, parsed.ruleNames, " "));
          GenericPrinter.lines(function)
              .forEach(line -> story.generic.add(new Line(line.text(), line.location())));
        }
      }
    }
    treesByEnd.clear();
  }

  /** A line holds the tokens of one line of the source, separated by newlines. */
  private void addToken(PpToken token, List<Line> lines) {
    String text = Spellings.decode(token.spelling());
    boolean continues =
        !lines.isEmpty()
            && sources.position(lines.getLast().location()).line()
                == sources.position(token.location()).line();
    lines.add(
        new Line(continues ? lines.removeLast().text() + "\n" + text : text, token.location()));
  }

  @Override
  public void gimple(GimpleUnit unit) {
    unit.functions().forEach(function -> addGimple(GIMPLIFICATION, function));
  }

  @Override
  public PassObserver optimizing() {
    return this;
  }

  @Override
  public void afterFunction(Pass pass, GimpleFunction function, long nanoseconds) {
    addGimple(new Page.PassInfo(pass.instanceName(), pass.description()), function);
  }

  @Override
  public void afterUnit(Pass pass, GimpleUnit unit, long nanoseconds) {
    unit.functions().forEach(function -> afterFunction(pass, function, nanoseconds));
  }

  private void addGimple(Page.PassInfo pass, GimpleFunction function) {
    Story story = stories.get(function.name());
    if (story != null) {
      Story.addStep(story.gimple, number(pass), FlowGraph.of(function, printer));
    }
  }

  @Override
  public RtlObserver generating() {
    return this;
  }

  @Override
  public void after(RtlPass pass, RtlFunction function, Dump dump) {
    Story story = stories.get(function.name);
    if (story != null) {
      Story.addStep(
          story.rtl,
          number(new Page.PassInfo(pass.passName(), pass.description())),
          FlowGraph.of(function, dump));
      listings.put(story, function.listing);
    }
  }

  /** A line of assembly is its bytes, a newline, and its text. */
  @Override
  public void assembled(Supplier<List<Assembler.Traced>> trace) {
    Map<Item, Assembler.Traced> traced = new IdentityHashMap<>();
    trace.get().forEach(each -> traced.put(each.item(), each));
    listings.forEach(
        (story, listing) -> {
          for (Item item : listing.items()) {
            Assembler.Traced line = traced.get(item);
            if (line != null
                && (item instanceof Item.Instruction
                    || item instanceof Item.Define
                    || item instanceof Item.InlineAssembly
                    || item instanceof Item.Value)) {
              String text =
                  line.text().replace('\n', ';').replaceFirst("^\t", "  ").replace('\t', ' ');
              story.assembly.add(
                  new Line(
                      HexFormat.ofDelimiter(" ").formatHex(line.bytes()) + "\n" + text,
                      line.location()));
            }
          }
        });
  }

  @Override
  public void write(Sink sink) {
    String level = settings.level().name();
    String options =
        "-O" + level.substring(1).toLowerCase(Locale.ROOT) + " · " + settings.target().triple();
    String name = file.substring(file.lastIndexOf('/') + 1);
    sink.add(
        file + ".html", new Page(sources).write(name, options, stories.values(), passes.keySet()));
  }

  private int number(Page.PassInfo pass) {
    return passes.computeIfAbsent(pass, _ -> passes.size());
  }
}
