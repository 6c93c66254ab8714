package stagcc.linker.elf;

import static stagcc.object.elf.Elf.SHF_GROUP;
import static stagcc.object.elf.Elf.SHF_MERGE;
import static stagcc.object.elf.Elf.SHF_STRINGS;
import static stagcc.object.elf.Elf.SHF_WRITE;
import static stagcc.object.elf.Elf.SHT_PROGBITS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import stagcc.linker.common.PieceTable;

/** Keeps one copy of each string and constant of the sections marked {@code SHF_MERGE}. */
final class MergedSections {
  private record Kind(String output, long flags, long entrySize) {}

  private MergedSections() {}

  /** Replaces the mergeable sections of a list by merged ones, each where its first member was. */
  static List<InputSection> merge(List<InputSection> sections, Link link) {
    List<InputSection> result = new ArrayList<>(sections.size());
    Map<Kind, InputSection> merged = new HashMap<>();
    Map<InputSection, List<InputSection>> members = new LinkedHashMap<>();
    List<InputSection> all = new ArrayList<>();
    for (InputSection section : sections) {
      if (!isMergeable(section)) {
        result.add(section);
        continue;
      }
      InputSection target =
          merged.computeIfAbsent(
              new Kind(Sections.outputName(section), section.flags & ~SHF_GROUP, section.entrySize),
              kind -> {
                result.add(
                    InputSection.synthetic(
                        kind.output, SHT_PROGBITS, kind.flags, 1, kind.entrySize));
                return result.getLast();
              });
      section.mergedInto = target;
      members.computeIfAbsent(target, _ -> new ArrayList<>()).add(section);
      all.add(section);
    }
    link.workers().forEach(all, MergedSections::split);
    link.workers()
        .forEach(List.copyOf(members.entrySet()), entry -> fill(entry.getKey(), entry.getValue()));
    return result;
  }

  private static boolean isMergeable(InputSection section) {
    return section.has(SHF_MERGE)
        && !section.has(SHF_WRITE)
        && section.type == SHT_PROGBITS
        && section.relocationCount == 0
        && section.entrySize > 0
        && section.size > 0
        && section.size % section.entrySize == 0;
  }

  /** Finds the pieces. Their hashes wait in {@code pieceTargets} until they have places. */
  private static void split(InputSection section) {
    int width = (int) section.entrySize;
    int size = (int) section.size;
    int[] starts = new int[16];
    int count = 0;
    for (int at = 0;
        at < size;
        at = section.has(SHF_STRINGS) ? stringEnd(section, at, width) : at + width) {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, count * 4);
      }
      starts[count++] = at;
    }
    section.pieceStarts = Arrays.copyOf(starts, count);
    section.pieceTargets = new int[count];
    for (int i = 0; i < count; i++) {
      section.pieceTargets[i] =
          PieceTable.hash(
              section.bytes, section.start + starts[i], section.start + pieceEnd(section, i));
    }
  }

  private static int stringEnd(InputSection section, int from, int width) {
    byte[] bytes = section.bytes;
    int end = section.start + (int) section.size;
    int at = section.start + from;
    for (int bits = 1; bits != 0 && at < end; at += width) {
      bits = bytes[at];
      for (int i = 1; i < width; i++) {
        bits |= bytes[at + i];
      }
    }
    return at - section.start;
  }

  private static int pieceEnd(InputSection section, int piece) {
    return piece + 1 < section.pieceStarts.length
        ? section.pieceStarts[piece + 1]
        : (int) section.size;
  }

  private static void fill(InputSection target, List<InputSection> members) {
    PieceTable table = new PieceTable();
    for (InputSection section : members) {
      target.alignment = Math.max(target.alignment, section.alignment);
      for (int i = 0; i < section.pieceStarts.length; i++) {
        int start = section.pieceStarts[i];
        int alignment = Integer.lowestOneBit(start | (int) section.alignment);
        section.pieceTargets[i] =
            table.add(
                section.bytes,
                section.start + start,
                section.start + pieceEnd(section, i),
                section.pieceTargets[i],
                alignment);
      }
    }
    target.holding(table.bytes());
  }
}
