package stagcc.back.debug;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import stagcc.host.Workers;
import stagcc.ir.asm.Listing;
import stagcc.ir.gimple.Block;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.gimple.Instruction;
import stagcc.settings.Settings;
import stagcc.source.Position;
import stagcc.source.SourceMap;

/**
 * Numbers the source files. Those that have code are numbered before any function is compiled, so
 * that the numbers do not depend on the order in which threads finish.
 */
final class SourceFiles {
  private final SourceMap sources;
  private final Settings settings;
  private final Map<String, Integer> numbers = new LinkedHashMap<>();

  /**
   * GNU's tools expect the unit to be file 1 as well as file 0, and Apple's assembler refuses that.
   */
  private final int first;

  private int declared;

  SourceFiles(GimpleUnit unit, SourceMap sources, Settings settings, Workers workers) {
    this.sources = sources;
    this.settings = settings;
    first = settings.target().isApple() && settings.dwarfVersion() >= Dwarf.VERSION ? 0 : 1;
    number(unit.name());
    workers.map(unit.functions(), this::filesOf).forEach(names -> names.forEach(this::number));
  }

  private Set<String> filesOf(GimpleFunction function) {
    Set<String> names = new LinkedHashSet<>();
    int previous = function.symbol().location();
    names.add(sources.position(previous).file());
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.location() != previous && at.location() != SourceMap.NOWHERE) {
          previous = at.location();
          names.add(sources.position(previous).file());
        }
      }
    }
    return names;
  }

  Position position(int location) {
    return sources.position(location);
  }

  /** Any thread may ask for a file that has code. */
  int number(String name) {
    Integer known = numbers.get(name);
    if (known != null) {
      return known;
    }
    int number = first + numbers.size();
    numbers.put(name, number);
    return number;
  }

  /** Says where something was declared. */
  Die locate(Die die, int location) {
    if (location == SourceMap.NOWHERE) {
      return die;
    }
    Position position = position(location);
    return die.number(Dwarf.AT_DECL_FILE, number(position.file()))
        .number(Dwarf.AT_DECL_LINE, position.line());
  }

  /** A path as it goes into the output. */
  String mapped(String path) {
    return Settings.PrefixMap.apply(settings.debugPrefixes(), path);
  }

  /** Tells the assembler of the files that it does not know yet. */
  void declare(Listing listing) {
    List<String> names = List.copyOf(numbers.keySet());
    for (; declared < names.size(); declared++) {
      String name = mapped(names.get(declared));
      if (declared == 0 && settings.dwarfVersion() >= Dwarf.VERSION) {
        listing.lineFile(0, mapped(settings.directory()), name);
      }
      if (first + declared > 0) {
        listing.lineFile(first + declared, "", name);
      }
    }
  }
}
