package stagcc.linker.macho;

import java.util.ArrayList;
import java.util.List;
import stagcc.linker.macho.input.MachOInput;

/** A dynamic library's part in one link. */
final class LinkedLibrary {
  final MachOInput.Dylib dylib;

  /** It and the libraries whose symbols it passes on. */
  final List<MachOInput.Dylib> providers = new ArrayList<>();

  final boolean weak;
  boolean used;

  /** Its place among the output's libraries, from 1. */
  int ordinal;

  LinkedLibrary(MachOInput.Dylib dylib, boolean weak) {
    this.dylib = dylib;
    this.weak = weak;
  }

  boolean exports(String name) {
    for (MachOInput.Dylib provider : providers) {
      if (provider.exports().containsKey(name)) {
        return true;
      }
    }
    return false;
  }
}
