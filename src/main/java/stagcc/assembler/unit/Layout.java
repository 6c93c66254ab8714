package stagcc.assembler.unit;

import static java.util.Objects.requireNonNull;
import static stagcc.source.SourceMap.NOWHERE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import stagcc.object.ByteWriter;

/**
 * Gives each gap its length. Branches start near and only ever grow, as do LEB128 numbers, so the
 * passes end: this is Szymanski's method, from "Assembling code for machines with span-dependent
 * instructions" (1978). Each pass first adds up the lengths, then looks for what no longer fits.
 */
final class Layout {
  /** Only {@code .skip} and {@code .org}, which may shrink, can keep a layout moving this long. */
  private static final int MOST_PASSES = 2000;

  private final Assembly assembly;
  private final Evaluator evaluator;

  Layout(Assembly assembly) {
    this.assembly = assembly;
    this.evaluator = assembly.evaluator();
    for (Contents section : assembly.sections()) {
      for (Gap gap : section.gaps) {
        startNear(gap, section);
      }
    }
  }

  private void startNear(Gap gap, Contents section) {
    if (gap.filler instanceof Gap.Jump(Branch branch)) {
      gap.target = localTarget(branch, section);
      gap.size = gap.target != null ? branch.near().size() : branch.far().size();
    } else if (gap.filler instanceof Gap.Distance || gap.filler instanceof Gap.Leb) {
      gap.size = 1;
    }
  }

  static long padding(Gap.Padding padding, long address) {
    long size = -address & padding.alignment() - 1;
    return padding.mostBytes() > 0 && size > padding.mostBytes() ? 0 : size;
  }

  /** Finds the layout of some sections. */
  void settle(Predicate<Contents> wanted) {
    List<Contents> sections = new ArrayList<>(assembly.sections());
    sections.removeIf(wanted.negate());
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      sections.forEach(Contents::addUp);
      boolean changed = false;
      for (Contents section : sections) {
        for (Gap gap : section.gaps) {
          gap.needed = neededSize(gap);
          changed |= gap.needed != gap.size;
        }
      }
      if (!changed) {
        return;
      }
    }
    assembly
        .diagnostics()
        .report(
            AssemblerMessage.ASSEMBLY_TOO_LARGE,
            NOWHERE,
            "the lengths of '.skip' or '.org' depend on themselves");
  }

  /** Fills the gaps, so that each section is one array. */
  void seal() {
    for (Contents section : assembly.sections()) {
      section.addUp();
      long size = section.here().address();
      if (section.header().role() == Contents.Role.ZEROS) {
        requireZeros(section);
        section.seal(new byte[0], size);
      } else if (size > Assembly.LARGEST_SECTION) {
        assembly
            .diagnostics()
            .report(
                AssemblerMessage.ASSEMBLY_TOO_LARGE,
                NOWHERE,
                "section '" + section.header().name() + "' is larger than 1 GiB");
      } else {
        section.seal(
            section.gaps.isEmpty() ? section.bytes.toArray() : join(section, (int) size), size);
      }
    }
  }

  private @Nullable Place localTarget(Branch branch, Contents section) {
    try {
      Evaluator.Value value = evaluator.evaluate(branch.target());
      Definition symbol = value.plus();
      if (symbol == null
          || value.minus() != null
          || !symbol.isIn(section)
          || !assembly.format().bindsLocally(symbol, value.modifier(), true)) {
        return null;
      }
      Place place = requireNonNull(symbol.place);
      return value.constant() == 0
          ? place
          : new Place(section, place.offset() + value.constant(), place.gaps());
    } catch (Rejection _) {
      return null; // The fixup of the far form reports it.
    }
  }

  private int neededSize(Gap gap) {
    if (gap.filler instanceof Gap.Padding) {
      return gap.size;
    }
    if (gap.filler instanceof Gap.Jump(Branch branch)) {
      Branch.Form near = branch.near();
      boolean stays = gap.size != near.size() || near.reaches(distance(gap));
      return stays ? gap.size : branch.far().size();
    }
    if (gap.filler instanceof Gap.Distance distance) {
      return Math.max(gap.size, ByteWriter.leb128Size(distance.value(), false));
    }
    try {
      if (gap.filler instanceof Gap.Leb leb) {
        return Math.max(
            gap.size, ByteWriter.leb128Size(evaluator.constant(leb.value()), leb.signed()));
      }
      return Math.clamp(spaceSize(gap, (Gap.Space) gap.filler), 0, (int) Assembly.LARGEST_SECTION);
    } catch (Rejection _) {
      return gap.size; // Filling the gap reports it.
    }
  }

  private long spaceSize(Gap gap, Gap.Space space) {
    if (!space.toAddress()) {
      return evaluator.constant(space.value());
    }
    Evaluator.Value value = evaluator.evaluate(space.value());
    Definition base = value.plus();
    if (value.minus() != null || (base != null && base.place == null)) {
      throw AssemblerMessage.NOT_AN_ASSEMBLY_CONSTANT.reject();
    }
    return value.constant() + (base == null ? 0 : base.address()) - gap.address();
  }

  private static long distance(Gap gap) {
    return requireNonNull(gap.target).address() - gap.address();
  }

  private byte[] join(Contents section, int size) {
    ByteWriter out = new ByteWriter(size);
    byte[] fixed = section.bytes.array();
    int copied = 0;
    int fixups = section.fixups.size();
    for (int i = 0; i < section.gaps.size(); i++) {
      Gap gap = section.gaps.get(i);
      out.bytes(fixed, copied, (int) gap.offset - copied);
      copied = (int) gap.offset;
      fill(section, i, out);
    }
    if (section.fixups.size() > fixups) {
      // Linkers find the call of a TLS sequence by its place in the list of relocations.
      section.fixups.sort(Comparator.comparingLong(fixup -> fixup.place().address()));
    }
    return out.bytes(fixed, copied, section.bytes.size() - copied).toArray();
  }

  private void fill(Contents section, int index, ByteWriter out) {
    Gap gap = section.gaps.get(index);
    if (gap.filler instanceof Gap.Jump(Branch branch)) {
      writeBranch(branch, section, index, out);
    } else if (gap.filler instanceof Gap.Padding padding) {
      if (padding.fill() < 0) {
        assembly.encoder().pad(out, gap.size);
      } else {
        repeat(out, gap, padding.fill());
      }
    } else if (gap.filler instanceof Gap.Distance distance) {
      out.leb128(distance.value(), false, gap.size);
    } else if (gap.filler instanceof Gap.Leb leb) {
      out.leb128(
          checked(() -> evaluator.constant(leb.value()), leb.location()), leb.signed(), gap.size);
    } else if (gap.filler instanceof Gap.Space space) {
      long wanted = checked(() -> spaceSize(gap, space), space.location());
      if (wanted != gap.size) {
        assembly
            .diagnostics()
            .report(AssemblerMessage.VALUE_OUT_OF_RANGE, space.location(), wanted);
      }
      repeat(out, gap, space.fill());
    }
  }

  private void writeBranch(Branch branch, Contents section, int index, ByteWriter out) {
    Gap gap = section.gaps.get(index);
    Branch.Form form = branch.ofSize(gap.size);
    if (gap.target != null && form.reaches(distance(gap))) {
      form.write(out, distance(gap));
      return;
    }
    out.integer(form.size(), form.bytes());
    if (gap.target == null) {
      Place place = new Place(section, gap.offset + form.fieldOffset(), index);
      section.fixups.add(
          new Fixup(place, form.use(), branch.target(), form.bias(), branch.location()));
    } else {
      assembly
          .diagnostics()
          .report(AssemblerMessage.VALUE_OUT_OF_RANGE, branch.location(), distance(gap));
    }
  }

  private long checked(LongSupplier computation, int location) {
    try {
      return computation.getAsLong();
    } catch (Rejection rejection) {
      rejection.report(assembly.diagnostics(), location);
      return 0;
    }
  }

  private static void repeat(ByteWriter out, Gap gap, int fill) {
    int start = out.size();
    out.zeros(gap.size);
    Arrays.fill(out.array(), start, out.size(), (byte) fill);
  }

  private void requireZeros(Contents section) {
    boolean zeros = section.fixups.isEmpty();
    for (byte value : section.bytes.array()) {
      zeros &= value == 0;
    }
    for (Gap gap : section.gaps) {
      zeros &= !(gap.filler instanceof Gap.Jump);
    }
    if (!zeros) {
      assembly
          .diagnostics()
          .report(AssemblerMessage.DATA_IN_ZERO_SECTION, NOWHERE, section.header().name());
    }
  }
}
