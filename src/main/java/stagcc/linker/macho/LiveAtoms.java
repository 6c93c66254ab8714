package stagcc.linker.macho;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import stagcc.linker.common.LinkerMessage;

/**
 * Finds the atoms that the output keeps, checks that what they use exists, and merges equal
 * literals.
 */
final class LiveAtoms {
  private record Literal(Atom.Home home, long alignment, long phase, ByteBuffer content) {}

  private final MachOLink link;
  private final Deque<Atom> work = new ArrayDeque<>();
  private final Set<MachOSymbol> missing = new HashSet<>();

  private LiveAtoms(MachOLink link) {
    this.link = link;
  }

  /**
   * Without {@code -dead_strip}, every atom of an object is a root, except for unwind entries and
   * tentative definitions that lost.
   */
  static List<Atom> select(List<Atom> atoms, MachOLink link) {
    LiveAtoms marker = new LiveAtoms(link);
    boolean all = !link.options().deadStrip;
    for (Atom atom : atoms) {
      if (atom.root || (all && atom.home != Unwinding.FRAMES && atom.bytes.length > 0)) {
        marker.reach(atom);
      }
    }
    for (MachOSymbol symbol : link.globals().values()) {
      if (symbol.atom != null && (all || link.mustKeep(symbol))) {
        marker.reach(symbol.atom);
      }
    }
    link.rootNames().forEach(name -> marker.reach(link.globals().get(name), "the command line"));
    marker.follow();

    Map<Literal, Atom> literals = new HashMap<>();
    List<Atom> live = new ArrayList<>();
    for (Atom atom : atoms) {
      if (atom.live && atom.literal) {
        atom.twin =
            literals.putIfAbsent(
                new Literal(
                    atom.home,
                    atom.alignment,
                    atom.phase,
                    ByteBuffer.wrap(atom.bytes, atom.start, (int) atom.size)),
                atom);
      }
      if (atom.live && atom.twin == null) {
        live.add(atom);
      }
    }
    return live;
  }

  private void follow() {
    while (!work.isEmpty()) {
      Atom atom = work.remove();
      for (Reference reference : atom.references) {
        reach(reference.target(), atom);
        reach(reference.minus(), atom);
      }
      for (Unwinding.Entry entry : atom.unwinding) {
        reach(entry.personality(), atom);
        reach(entry.handlers(), atom);
        if (entry.frame() != null) {
          reach(entry.frame());
        }
      }
    }
  }

  private void reach(@Nullable MachOSymbol symbol, Object user) {
    if (symbol == null) {
      return;
    }
    if (symbol.atom != null) {
      reach(symbol.atom);
    } else if (symbol.library != null) {
      symbol.library.used = true;
    } else if (!symbol.defined) {
      // A weak reference that nothing defines is left to dyld, which makes it null if it finds none
      // either.
      symbol.imported =
          symbol.global
              && (!symbol.usedStrongly
                  || link.options().allowUndefined
                  || link.options().lookedUpLate.contains(symbol.name));
      if (!symbol.imported && missing.add(symbol)) {
        link.context().report(LinkerMessage.UNDEFINED_SYMBOL, user, symbol);
      }
    }
  }

  private void reach(Atom atom) {
    if (!atom.live) {
      atom.live = true;
      work.add(atom);
    }
  }
}
