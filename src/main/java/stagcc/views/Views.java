package stagcc.views;

import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import stagcc.assembler.Assembler;
import stagcc.back.RtlObserver;
import stagcc.back.RtlPass;
import stagcc.front.preprocess.PreprocessorObserver;
import stagcc.front.preprocess.Tokens;
import stagcc.ir.generic.TranslationUnit;
import stagcc.ir.gimple.GimpleFunction;
import stagcc.ir.gimple.GimpleUnit;
import stagcc.ir.rtl.RtlFunction;
import stagcc.middle.Pass;
import stagcc.middle.PassObserver;
import stagcc.middle.analysis.Remark;

/** Several views as one. */
record Views(List<View> views) implements View {
  @Override
  public PreprocessorObserver preprocessing() {
    return views.stream()
        .map(View::preprocessing)
        .reduce(PreprocessorObserver.NONE, PreprocessorObserver::and);
  }

  @Override
  public Tokens tokens(Tokens tokens) {
    for (View view : views) {
      tokens = view.tokens(tokens);
    }
    return tokens;
  }

  @Override
  public void generic(TranslationUnit unit) {
    views.forEach(view -> view.generic(unit));
  }

  @Override
  public void gimple(GimpleUnit unit) {
    views.forEach(view -> view.gimple(unit));
  }

  @Override
  public PassObserver optimizing() {
    List<PassObserver> observers =
        views.stream().map(View::optimizing).filter(each -> each != PassObserver.NONE).toList();
    return observers.isEmpty()
        ? PassObserver.NONE
        : new PassObserver() {
          @Override
          public void afterFunction(Pass pass, GimpleFunction function, long nanoseconds) {
            observers.forEach(each -> each.afterFunction(pass, function, nanoseconds));
          }

          @Override
          public void afterUnit(Pass pass, GimpleUnit unit, long nanoseconds) {
            observers.forEach(each -> each.afterUnit(pass, unit, nanoseconds));
          }

          @Override
          public void remark(Pass pass, Remark remark) {
            observers.forEach(each -> each.remark(pass, remark));
          }
        };
  }

  @Override
  public Tokens rewritten(Tokens tokens) {
    for (View view : views) {
      tokens = view.rewritten(tokens);
    }
    return tokens;
  }

  @Override
  public void parsed(ParserRuleContext tree, String[] ruleNames) {
    views.forEach(view -> view.parsed(tree, ruleNames));
  }

  @Override
  public RtlObserver generating() {
    List<RtlObserver> observers =
        views.stream().map(View::generating).filter(each -> each != RtlObserver.NONE).toList();
    return observers.isEmpty()
        ? RtlObserver.NONE
        : new RtlObserver() {
          @Override
          public void before(RtlPass pass, RtlFunction function) {
            observers.forEach(each -> each.before(pass, function));
          }

          @Override
          public void after(RtlPass pass, RtlFunction function, Dump dump) {
            observers.forEach(each -> each.after(pass, function, dump));
          }
        };
  }

  @Override
  public void assembled(Supplier<List<Assembler.Traced>> trace) {
    views.forEach(view -> view.assembled(trace));
  }

  @Override
  public void write(Sink sink) {
    views.forEach(view -> view.write(sink));
  }
}
