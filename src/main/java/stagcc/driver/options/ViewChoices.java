package stagcc.driver.options;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.back.RtlPass;
import stagcc.host.Invocation;
import stagcc.ir.generic.GenericPrinter;
import stagcc.ir.generic.TreePrinter;
import stagcc.middle.Pass;
import stagcc.middle.Passes;
import stagcc.settings.Settings;
import stagcc.source.SourceMap;
import stagcc.source.Suggestions;
import stagcc.views.DumpOptions;
import stagcc.views.GenericDump;
import stagcc.views.GimpleDump;
import stagcc.views.HeaderList;
import stagcc.views.MacroExpansions;
import stagcc.views.OptimizationInfo;
import stagcc.views.ParseTreeDump;
import stagcc.views.PlainC;
import stagcc.views.RtlDump;
import stagcc.views.TimeReport;
import stagcc.views.TokenDump;
import stagcc.views.UnoptimizedSsa;
import stagcc.views.View;
import stagcc.views.explorer.Explorer;

/** The options that look inside the compiler. */
public final class ViewChoices {
  /** What a view is made for. {@code stem} starts the names of its files. */
  private record Subject(SourceMap sources, Settings settings, String stem) {}

  private interface Maker {
    View make(Subject subject);
  }

  private static final Set<String> MODIFIERS =
      Set.of(
          "details", "graph", "lineno", "all", "blocks", "stats", "vops", "uid", "slim", "raw",
          "alias", "address");

  private final List<Maker> makers = new ArrayList<>();
  private boolean listsPasses;
  private boolean showsFrontEnd;
  private boolean emitsLlvm;
  private @Nullable Pass onlyPass;

  void add(Argument argument) {
    String value = argument.value();
    switch (argument.option()) {
      case SHOW_HEADERS -> makers.add(_ -> new HeaderList());
      case DUMP -> addDump(argument);
      case CLANG_DUMP -> {
        switch (value) {
          case "-dump-tokens" -> addFrontEnd(subject -> new TokenDump(subject.sources, true));
          case "-ast-dump" -> addFrontEnd(ViewChoices::typedTree);
          default -> throw argument.invalid("-dump-tokens or -ast-dump");
        }
      }
      case EMIT_LLVM -> emitsLlvm = true;
      case OPTIMIZATION_INFO -> addOptimizationInfo(argument);
      case TIME_REPORT -> makers.add(_ -> new TimeReport());
      case ONLY_PASS ->
          onlyPass =
              Passes.named(checked(value, passNames()))
                  .orElseThrow(() -> argument.invalid("a tree or ipa pass"));
      default -> throw argument.unhandled();
    }
  }

  public boolean emitsLlvm() {
    return emitsLlvm;
  }

  public @Nullable Pass onlyPass() {
    return onlyPass;
  }

  /** Whether a stage before GIMPLE is to be printed, so that with no output named, none is made. */
  boolean showsFrontEnd() {
    return showsFrontEnd;
  }

  /** Shows what needs no input, and says whether there was any such thing. */
  public boolean answerAtOnce(Settings settings, Invocation invocation) {
    if (listsPasses) {
      for (Pass pass : Passes.ALL) {
        invocation
            .err()
            .printf(
                "%-22s: %-3s  %s%n",
                pass.family() + "-" + pass.instanceName(),
                pass.isEnabled(settings) ? "ON" : "OFF",
                pass.description());
      }
      for (RtlPass pass : RtlPass.values()) {
        invocation
            .err()
            .printf(
                "%-22s: %-3s  %s%n",
                "rtl-" + pass.passName(),
                pass.isEnabled(settings) ? "ON" : "OFF",
                pass.description());
      }
    }
    return listsPasses;
  }

  /** Dumps go beside the output, and are named after the input. */
  public View view(SourceMap sources, Settings settings, Input input, @Nullable String output) {
    String directory =
        output == null || output.startsWith("/dev/")
            ? ""
            : output.substring(0, output.lastIndexOf('/') + 1);
    Subject subject =
        new Subject(
            sources, settings, directory + (input.name().equals("-") ? "stdin" : input.fileName()));
    return View.all(makers.stream().map(maker -> maker.make(subject)).toList());
  }

  /** Returns a name such as {@code tree-fre}, if it is that of a pass that can be left out. */
  static String optionalPass(Argument argument) {
    String name = checked(argument.value(), passNames());
    if (Passes.named(name).filter(Pass::required).isPresent()
        || Arrays.stream(RtlPass.values())
            .anyMatch(pass -> name.equals("rtl-" + pass.passName()) && !pass.canBeDisabled())) {
      throw argument.invalid("a pass that the code can do without");
    }
    return name;
  }

  private static String checked(String name, List<String> known) {
    if (!known.contains(name)) {
      throw new UsageError(UsageMessage.UNKNOWN_PASS, name, Suggestions.didYouMean(name, known));
    }
    return name;
  }

  private static List<String> passNames() {
    List<String> names = new ArrayList<>();
    for (Pass pass : Passes.ALL) {
      Collections.addAll(
          names, pass.family() + "-" + pass.name(), pass.family() + "-" + pass.instanceName());
    }
    Arrays.stream(RtlPass.values()).forEach(pass -> names.add("rtl-" + pass.passName()));
    return names;
  }

  private void addDump(Argument argument) {
    String[] nameAndValue = argument.value().split("=", 2);
    String value = nameAndValue.length > 1 ? nameAndValue[1] : null;
    switch (nameAndValue[0]) {
      case "passes" -> listsPasses = true;
      case "macro-expansion" -> addFrontEnd(subject -> new MacroExpansions(subject.sources));
      case "tokens" -> addFrontEnd(subject -> new TokenDump(subject.sources, false));
      case "parse-tree", "parse-tree-all" -> {
        if (value != null && !Set.of("text", "json", "dot").contains(value)) {
          throw argument.invalid("the format text, json or dot");
        }
        ParseTreeDump.Format format =
            ParseTreeDump.Format.valueOf(value == null ? "TEXT" : value.toUpperCase(Locale.ROOT));
        addFrontEnd(
            subject ->
                new ParseTreeDump(subject.sources, format, nameAndValue[0].endsWith("-all")));
      }
      case "desugared" -> addFrontEnd(_ -> new PlainC());
      case "ast" -> addFrontEnd(ViewChoices::typedTree);
      case "html" ->
          makers.add(
              subject ->
                  new Explorer(
                      subject.sources,
                      subject.settings,
                      subject.stem,
                      name -> value == null || name.equals(value)));
      default -> addPassDump(nameAndValue[0], value == null ? null : destination(value));
    }
  }

  private void addFrontEnd(Maker maker) {
    showsFrontEnd = true;
    makers.add(maker);
  }

  private static View typedTree(Subject subject) {
    DumpOptions dump = new DumpOptions(subject.stem, View.STANDARD_OUTPUT, false, false, false);
    return new GenericDump(dump, unit -> TreePrinter.print(unit, subject.sources));
  }

  private void addPassDump(String words, @Nullable String file) {
    List<String> parts = new ArrayList<>(List.of(words.split("-", -1)));
    Set<String> modifiers = new HashSet<>();
    while (parts.size() > 2 && MODIFIERS.contains(parts.getLast())) {
      modifiers.add(parts.removeLast());
    }
    List<String> known = passNames();
    Collections.addAll(
        known,
        "tree-all",
        "ipa-all",
        "rtl-all",
        "tree-original",
        "tree-gimple",
        "tokens",
        "parse-tree",
        "macro-expansion",
        "desugared",
        "html",
        "passes");
    String name = checked(String.join("-", parts), known);
    boolean all = modifiers.contains("all");
    makers.add(
        subject -> {
          DumpOptions dump =
              new DumpOptions(
                  subject.stem,
                  file,
                  all || modifiers.contains("details"),
                  modifiers.contains("graph"),
                  modifiers.contains("lineno")
                      && !(name.equals("tree-ssa") && !subject.settings.level().optimizes()));
          if (name.startsWith("rtl-")) {
            return new RtlDump(
                dump,
                each -> name.equals("rtl-all") || name.equals("rtl-" + each.passName()),
                subject.sources);
          }
          View original = new GenericDump(dump, GenericPrinter::print);
          View gimple =
              new GimpleDump(
                  dump,
                  each -> each.isNamed(name) || name.equals(each.family() + "-all"),
                  name.equals("tree-gimple") || name.equals("tree-all"),
                  subject.settings.target(),
                  subject.sources);
          Pass pass = Passes.named(name).orElse(null);
          if (pass != null
              && onlyPass == null
              && Passes.ALL.stream()
                  .noneMatch(each -> each.isNamed(name) && each.isEnabled(subject.settings))) {
            return name.equals("tree-ssa")
                ? new UnoptimizedSsa(pass, gimple, subject.settings)
                : sink ->
                    sink.add(
                        View.STANDARD_ERROR,
                        "stagcc: note: "
                            + name
                            + " does not run at this level, so it has no dump; try -O2\n");
          }
          return name.equals("tree-original")
              ? original
              : name.equals("tree-all") ? View.all(List.of(original, gimple)) : gimple;
        });
  }

  private void addOptimizationInfo(Argument argument) {
    String[] kindAndFile = argument.value().split("=", 2);
    List<String> words = List.of(kindAndFile[0].split("-", -1));
    if (!Set.of("", "optimized", "missed", "all", "optall", "vec", "inline").containsAll(words)) {
      throw argument.invalid("-optimized, -missed or -all, perhaps after -vec or -inline");
    }
    boolean missed = words.contains("missed") || words.contains("all");
    boolean done = !words.contains("missed") || words.contains("optimized");
    String prefix = words.contains("vec") ? "vec" : words.contains("inline") ? "inline" : "";
    String file = kindAndFile.length > 1 ? destination(kindAndFile[1]) : View.STANDARD_ERROR;
    makers.add(
        subject ->
            new OptimizationInfo(
                subject.sources,
                file,
                (pass, remark) ->
                    pass.name().contains(prefix) && (remark.missed() ? missed : done)));
  }

  private static String destination(String name) {
    return name.equals("stdout")
        ? View.STANDARD_OUTPUT
        : name.equals("stderr") ? View.STANDARD_ERROR : name;
  }
}
