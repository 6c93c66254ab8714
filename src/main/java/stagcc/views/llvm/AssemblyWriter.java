package stagcc.views.llvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import stagcc.ir.gimple.InlineAssembly;
import stagcc.ir.gimple.Instruction;
import stagcc.target.Target;

/** Translates inline assembly into LLVM's dialect of templates and constraints. */
final class AssemblyWriter {
  private static final Map<Character, String> X86_REGISTERS =
      Map.of(
          'a', "{ax}", 'b', "{bx}", 'c', "{cx}", 'd', "{dx}", 'S', "{si}", 'D', "{di}", 't', "{st}",
          'u', "{st(1)}");
  private static final Pattern ESCAPE = Pattern.compile("%([a-zA-Z]?)([0-9]+)|%[%={|}]|[${|}]");

  private final LlvmPrinter module;
  private final Body body;

  AssemblyWriter(LlvmPrinter module, Body body) {
    this.module = module;
    this.body = body;
  }

  private static List<InlineAssembly.Operand> inRegisters(InlineAssembly assembly) {
    return assembly.outputs().stream().filter(output -> !output.inMemory()).toList();
  }

  private static String resultType(InlineAssembly assembly) {
    List<String> types =
        inRegisters(assembly).stream().map(output -> Syntax.type(output.mode())).toList();
    return types.isEmpty()
        ? "void"
        : types.size() == 1 ? types.getFirst() : "{ " + String.join(", ", types) + " }";
  }

  void write(Instruction at) {
    InlineAssembly assembly = at.assembly();
    List<String> constraints = new ArrayList<>();
    List<String> arguments = new ArrayList<>();
    for (InlineAssembly.Operand operand :
        Stream.concat(assembly.outputs().stream(), assembly.inputs().stream()).toList()) {
      boolean output = constraints.size() < assembly.outputs().size();
      constraints.add(constraint(at, operand, output));
      if (operand.inMemory()) {
        arguments.add("ptr elementtype(i8) " + body.pointer(at.operand(arguments.size()), 0));
      } else if (!output) {
        arguments.add(body.narrowed(at.operand(arguments.size()), operand.mode()));
      }
    }
    assembly.clobbers().forEach(clobber -> constraints.add("~{" + clobber.replace("%", "") + "}"));
    if (isX86()) {
      constraints.addAll(List.of("~{dirflag}", "~{fpsr}", "~{flags}"));
    }
    String call =
        "call "
            + resultType(assembly)
            + " asm sideeffect "
            + Syntax.quote(template(assembly))
            + ", "
            + Syntax.quote(String.join(",", constraints))
            + "("
            + String.join(", ", arguments)
            + ")";
    body.line(inRegisters(assembly).isEmpty() ? call : Body.name(at) + " = " + call);
  }

  /** The instruction that gives an output. */
  String result(Instruction at, Instruction source) {
    InlineAssembly assembly = source.assembly();
    long index =
        assembly.outputs().stream()
            .limit(at.immediate())
            .filter(output -> !output.inMemory())
            .count();
    String all = resultType(assembly) + " " + Body.name(source);
    return body.extended(
        inRegisters(assembly).size() == 1 ? "freeze " + all : "extractvalue " + all + ", " + index,
        assembly.outputs().get((int) at.immediate()).mode(),
        at.mode(),
        false);
  }

  private boolean isX86() {
    return module.target().cpu() == Target.Cpu.X86_64;
  }

  private String constraint(Instruction at, InlineAssembly.Operand operand, boolean output) {
    String letters = operand.constraint().replaceAll("[=&%?!*,]", "");
    if (letters.contains("@") || operand.constraint().contains(",")) {
      throw module.inexpressible(at.location(), "the constraint '" + operand.constraint() + "'");
    }
    String start =
        (output ? "=" : "")
            + (operand.inMemory() ? "*" : "")
            + (operand.constraint().contains("&") ? "&" : "");
    if (operand.inMemory()) {
      return start + (letters.contains("Q") ? "Q" : "m");
    }
    if (operand.register() != null) {
      return start + "{" + operand.register().replace("%", "") + "}";
    }
    String chosen =
        letters.replace("g", "ri").replaceAll("[moQ]", isX86() && letters.equals("Q") ? "Q" : "");
    return start
        + (isX86() && !chosen.isEmpty()
            ? X86_REGISTERS.getOrDefault(chosen.charAt(chosen.length() - 1), chosen)
            : chosen);
  }

  private String template(InlineAssembly assembly) {
    if (assembly.basic()) {
      return assembly.template().replace("$", "$$");
    }
    return ESCAPE
        .matcher(assembly.template())
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    switch (match.group()) {
                      case "$" -> "$$";
                      case "%=" -> "${:uid}";
                      case "%%", "%{", "%|", "%}" -> match.group().substring(1);
                      case "{" -> isX86() ? "$(" : "{";
                      case "|" -> isX86() ? "$|" : "|";
                      case "}" -> isX86() ? "$)" : "}";
                      default ->
                          "${"
                              + match.group(2)
                              + (match.group(1).isEmpty() ? "" : ":" + match.group(1))
                              + "}";
                    }));
  }
}
