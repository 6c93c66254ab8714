package stagcc.front.sema;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import stagcc.front.parse.PragmaState;
import stagcc.front.preprocess.Name;
import stagcc.grammar.CParser;
import stagcc.ir.generic.ArrayType;
import stagcc.ir.generic.Attribute;
import stagcc.ir.generic.Declaration;
import stagcc.ir.generic.Function;
import stagcc.ir.generic.FunctionType;
import stagcc.ir.generic.StaticData;
import stagcc.ir.generic.Symbol;
import stagcc.ir.generic.Type;
import stagcc.ir.generic.Typedef;
import stagcc.ir.generic.Variable;
import stagcc.settings.Flag;
import stagcc.settings.Standard;
import stagcc.settings.Visibility;

/**
 * Names with linkage: merges their declarations (C23 6.2.2 and 6.9.3), and lists the definitions.
 */
final class Symbols extends Topic {
  private final Map<Name, Entity> linked = new LinkedHashMap<>();
  private final List<Entity> listed = new ArrayList<>();

  Symbols(Analyzer sema) {
    super(sema);
  }

  /** The entity with linkage that has this name, whether or not a declaration of it is visible. */
  @Nullable Entity find(Name name) {
    return linked.get(name);
  }

  void list(Entity entity) {
    if (!entity.listed) {
      entity.listed = true;
      listed.add(entity);
    }
  }

  Entity declareObject(Declared declared) {
    Specified specified = declared.specified;
    boolean internal = specified.storage == CParser.Static || specified.constexpr;
    Variable fresh =
        new Variable(
            declared.name().text(),
            declared.type,
            Variable.Storage.STATIC,
            internal ? Symbol.Linkage.INTERNAL : Symbol.Linkage.EXTERNAL,
            declared.location);
    Entity entity = declare(declared, fresh, specified.storage == CParser.Extern);
    if (entity.declaration != fresh
        && ((Symbol) entity.declaration).has(Attribute.THREAD_LOCAL) != specified.threadLocal) {
      report.at(DeclarationMessage.THREAD_LOCAL_MISMATCH, declared.location, fresh);
      report.at(DeclarationMessage.PREVIOUS_DECLARATION, entity.declaration.location());
    }
    return entity;
  }

  /**
   * Merges a declaration into the earlier ones, or makes {@code fresh} the first.
   *
   * @param inheritsLinkage whether it takes the linkage of an earlier declaration
   */
  Entity declare(Declared declared, Symbol fresh, boolean inheritsLinkage) {
    Name name = declared.name();
    Scopes.Binding<Entity> visible = scopes.ordinary.find(name);
    Entity earlier = linked.get(name);
    Entity entity = earlier;
    if (earlier != null
        && visible != null
        && visible.meaning() != earlier
        && fresh instanceof Variable
        && ((Symbol) earlier.declaration).linkage() == Symbol.Linkage.INTERNAL) {
      inheritsLinkage = false;
    }
    if (visible != null && scopes.isInnermost(visible) && visible.meaning() != earlier) {
      scopes.reportRedefinition(fresh, visible);
      entity = null;
    } else if (earlier != null && !merge(earlier, declared, fresh, inheritsLinkage)) {
      entity = null;
    }
    if (entity == null) {
      entity = scopes.entity(fresh);
      linked.put(name, entity);
    }
    Symbol symbol = (Symbol) entity.declaration;
    Visibility visibility = sema.pragmas.visibility();
    if (symbol.visibility() == null && visibility != null) {
      symbol.setVisibility(visibility);
    }
    if (visible == null || visible.meaning() != entity || !scopes.isInnermost(visible)) {
      scopes.bind(name, entity, declared.location);
    }
    return entity;
  }

  private boolean merge(Entity entity, Declared declared, Symbol fresh, boolean inheritsLinkage) {
    Symbol symbol = (Symbol) entity.declaration;
    if (symbol.getClass() != fresh.getClass()) {
      report.at(DeclarationMessage.DIFFERENT_KIND, declared.location, fresh);
      report.at(DeclarationMessage.PREVIOUS_DECLARATION, symbol.location());
      return false;
    }
    // A call without a declaration, followed by one that returns void, is tolerated as in gcc.
    boolean supersedes =
        entity.implicit
            && (symbol.has(Attribute.BUILTIN)
                || (fresh.type().plain() instanceof FunctionType function
                    && function.result().isVoid()));
    if (!sema.functions.agree(symbol, fresh, declared)) {
      if (!supersedes) {
        reportConflict(declared, symbol, symbol.location());
        return false;
      }
      symbol.setType(fresh.type());
    }
    if (symbol.linkage() != fresh.linkage()
        && !(inheritsLinkage && fresh.linkage() == Symbol.Linkage.EXTERNAL)) {
      if (entity.externInlineBody) {
        return false;
      }
      report.at(
          fresh.linkage() == Symbol.Linkage.INTERNAL
              ? DeclarationMessage.STATIC_AFTER_EXTERN
              : DeclarationMessage.EXTERN_AFTER_STATIC,
          declared.location,
          fresh);
      report.at(DeclarationMessage.PREVIOUS_DECLARATION, symbol.location());
    }
    symbol.setType(sema.compatibility.composite(symbol.type(), fresh.type()));
    return true;
  }

  void reportConflict(Declared declared, Declaration earlier, int location) {
    Type had = earlier instanceof Typedef typedef ? typedef.type().base() : earlier.type();
    report.at(DeclarationMessage.CONFLICTING_TYPES, declared.location, earlier, declared.type, had);
    report.at(DeclarationMessage.PREVIOUS_DECLARATION, location);
  }

  /** Notes that a declaration is the symbol's definition. */
  void define(Entity entity, Declared declared) {
    Symbol symbol = (Symbol) entity.declaration;
    if (!scopes.atFileScope()) {
      report.at(DeclarationMessage.INITIALIZED_EXTERN, declared.location, symbol);
    } else if ((entity.initialized && !entity.externInlineBody) || entity.aliasName != null) {
      report.at(DeclarationMessage.REDEFINITION, declared.location, symbol);
      report.at(DeclarationMessage.PREVIOUS_DEFINITION, symbol.location());
    }
    entity.initialized = true;
    symbol.setLocation(declared.location);
  }

  /** Settles what only the end of the unit can, and returns the definitions. */
  List<Symbol> finish() {
    obeyPragmas();
    for (Entity entity : listed) {
      if (entity.declaration instanceof Variable variable
          && entity.tentative
          && !variable.isDefined()
          && entity.aliasName == null) {
        defineTentative(entity, variable);
      } else if (entity.declaration instanceof Function function
          && sema.functions.isInlineOnly(entity)) {
        function.add(Attribute.INLINE_ONLY);
      }
    }
    List<Symbol> defined = new ArrayList<>(listed.size());
    for (Entity entity : listed) {
      if (entity.aliasName != null) {
        resolveAlias(entity, entity.aliasName);
      }
      if (entity.declaration instanceof Symbol symbol && symbol.isDefined()) {
        defined.add(symbol);
        entity.versions.forEach(version -> sema.assembly.addVersion(symbol, version));
      }
    }
    linked.values().forEach(this::checkInternal);
    return defined;
  }

  private void obeyPragmas() {
    for (PragmaState.Weak weak : sema.pragmas.weakNames()) {
      Entity entity = linked.get(weak.name().name());
      Entity target = weak.target() == null ? null : linked.get(weak.target().name());
      if (entity == null && target != null) {
        String name = weak.name().getText();
        Type type = target.declaration.type();
        int location = weak.name().location();
        entity =
            scopes.entity(
                type.isFunction()
                    ? new Function(name, type, Symbol.Linkage.EXTERNAL, location)
                    : new Variable(
                        name, type, Variable.Storage.STATIC, Symbol.Linkage.EXTERNAL, location));
      }
      if (entity != null) {
        ((Symbol) entity.declaration).add(Attribute.WEAK);
        if (weak.target() != null) {
          entity.aliasName = weak.target().getText();
          list(entity);
        }
      }
    }
    sema.pragmas
        .externalNames()
        .forEach(
            (name, external) -> {
              Entity entity = linked.get(name);
              if (entity != null
                  && entity.declaration instanceof Symbol symbol
                  && symbol.assemblerName() == null) {
                symbol.setAssemblerName(linkerName(external));
              }
            });
  }

  private void defineTentative(Entity entity, Variable variable) {
    if (variable.type().plain() instanceof ArrayType array && !array.isComplete()) {
      report.at(DeclarationMessage.ASSUMED_ONE_ELEMENT, variable.location(), variable);
      variable.setType(new ArrayType(array.element(), 1));
    } else if (!variable.type().isComplete()) {
      report.at(
          DeclarationMessage.INCOMPLETE_VARIABLE, variable.location(), variable, variable.type());
    }
    variable.setData(StaticData.zeros(variable.type().size()));
    boolean mergeable =
        variable.linkage() == Symbol.Linkage.EXTERNAL
            && variable.section() == null
            && !variable.has(Attribute.THREAD_LOCAL)
            && !variable.has(Attribute.WEAK);
    if (mergeable && sema.settings.has(Flag.COMMON) && !entity.noCommon) {
      variable.add(Attribute.COMMON);
    }
  }

  private void resolveAlias(Entity entity, String name) {
    Symbol alias = (Symbol) entity.declaration;
    Entity target = linked.get(sema.names.intern(name));
    if (target == null || (!target.listed && target.aliasName == null)) {
      target =
          listed.stream()
              .filter(other -> name.equals(((Symbol) other.declaration).assemblerName()))
              .findFirst()
              .orElse(null);
    }
    if (target != null && target.declaration instanceof Symbol symbol && !leadsTo(symbol, alias)) {
      target.uses++;
      if (symbol.getClass() != alias.getClass()) {
        report.at(DeclarationMessage.ALIAS_KIND, alias.location(), alias, name);
      }
      alias.setAliasTarget(symbol);
    } else if (entity.weakReference) {
      alias.setLinkage(Symbol.Linkage.EXTERNAL);
      alias.setAssemblerName(linkerName(name));
      alias.add(Attribute.WEAK);
    } else {
      report.at(DeclarationMessage.UNDEFINED_ALIAS, alias.location(), alias, name);
    }
  }

  private static boolean leadsTo(@Nullable Symbol symbol, Symbol goal) {
    return symbol != null && (symbol == goal || leadsTo(symbol.aliasTarget(), goal));
  }

  String linkerName(Symbol symbol) {
    return Objects.requireNonNullElse(symbol.assemblerName(), linkerName(symbol.name()));
  }

  private String linkerName(String name) {
    return sema.settings.target().isApple() ? "_" + name : name;
  }

  private void checkInternal(Entity entity) {
    Symbol symbol = (Symbol) entity.declaration;
    if (symbol.linkage() != Symbol.Linkage.INTERNAL) {
      if (entity.plainInline
          && !entity.initialized
          && !entity.gnuInline
          && since(Standard.C99)
          && !report.hasErrors()) {
        report.at(DeclarationMessage.INLINE_NEVER_DEFINED, symbol.location(), symbol);
      }
      return;
    }
    if (entity.uses > 0 && !symbol.isDefined()) {
      if (entity.evaluated && !entity.naked) {
        report.at(DeclarationMessage.NEVER_DEFINED, symbol.location(), symbol);
      }
      symbol.setLinkage(Symbol.Linkage.EXTERNAL);
    } else if (entity.uses == 0 && !entity.mayBeUnused && !report.hasErrors()) {
      if (symbol instanceof Function && !symbol.has(Attribute.INLINE)) {
        report.at(DeclarationMessage.UNUSED_FUNCTION, symbol.location(), symbol);
      } else if (symbol instanceof Variable
          && !symbol.type().innermost().has(Type.CONST | Type.VOLATILE)) {
        report.at(DeclarationMessage.UNUSED_VARIABLE, symbol.location(), symbol);
      }
    }
  }
}
