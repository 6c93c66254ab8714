# shellcheck shell=sh disable=SC2154
# The rest of bin/stagcc: find Java, build and set up what is missing, and run a JVM.

aot=
tuning=

# A compiler has many warm methods and few hot loops, and under make -j the JIT takes its time from
# jobs. So a method is optimized only after many calls, with less inlining and fewer loop optimizations.
jit="-XX:Tier2InvokeNotifyFreqLog=15 -XX:Tier2BackedgeNotifyFreqLog=18
  -XX:MaxInlineLevel=3 -XX:InlineSmallCode=700 -XX:FreqInlineSize=60 -XX:-DoEscapeAnalysis
  -XX:LoopOptsCount=5 -XX:LoopUnrollLimit=0 -XX:-UseLoopPredicate -XX:-PartialPeelLoop -XX:-LoopUnswitching"

fail() {
  echo "stagcc: error: $*" >&2
  exit 1
}

is_java_25() { [ -x "$1/bin/java" ] && grep -Eqs '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$1/release"; }

find_java() {
  for jdk in "$JAVA_HOME" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk/libexec/openjdk.jdk/Contents/Home "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/*; do
    ! is_java_25 "$jdk" || return 0
  done
  jdk=$(readlink -f "$(command -v java)" 2>/dev/null)
  jdk=${jdk%/bin/java}
  is_java_25 "$jdk" ||
    fail "Java 25 or later was not found; install a JDK (Temurin 25, or openjdk-25-jdk), or set JAVA_HOME"
}

build() {
  command -v mvn >/dev/null || fail "stagcc must be built first, which needs Maven; install maven"
  echo "stagcc: building stagcc" >&2
  # Without these, Maven prints warnings about its own libraries, and an escape sequence.
  quiet="-Djansi.noreset=true --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED"
  JAVA_HOME=$jdk MAVEN_OPTS="$quiet $MAVEN_OPTS" mvn -q -B -f "$home/pom.xml" -Dquick -Dmaven.jar.forceCreation process-classes </dev/null >&2 || fail "the build failed"
}

# Becomes a JVM. The arguments are options for it, then stagcc.Main and that class's own.
become_java() {
  classes=$jar:$lib/antlr4-runtime.jar:$lib/picocli.jar:$lib/commons-io.jar
  classes=$classes:$lib/antlr4.jar:$lib/antlr-runtime.jar:$lib/ST4.jar
  # Java reads file names in the encoding of its locale.
  locale=$LC_ALL
  export LC_ALL=C.UTF-8
  unset STAGCC_TOOL JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS
  # shellcheck disable=SC2086
  exec "$jdk/bin/java" -XX:+UseSerialGC -XX:+UseCompactObjectHeaders -XX:+IgnoreUnrecognizedVMOptions -XX:-UsePerfData \
    -Xlog:disable ${aot:+"-XX:AOTCache=$aot"} $tuning $STAGCC_JAVA_OPTIONS \
    -Dstagcc.cache="$cache" -Dstagcc.locale="$locale" -cp "$classes" "$@"
}

# Makes the runtime library and the client. Of several processes, one does it and the others wait.
set_up() {
  mkdir -p "$cache" 2>/dev/null && [ -w "$cache" ] &&
    (become_java -XX:TieredStopAtLevel=1 stagcc.Main set-up "$jar") </dev/null >"$cache/set-up.log" 2>&1
}

# Makes the JVM's ahead-of-time cache, from a run over stagcc's own C. The directory picks one maker.
train() {
  mkdir "$cache/training" 2>/dev/null || return 0
  (tuning=$jit become_java -XX:AOTCacheOutput="$cache/training/aot" stagcc.Main train) </dev/null >>"$cache/set-up.log" 2>&1 &&
    mv "$cache/training/aot" "$cache/aot"
  return 0
}

find_java
if [ ! -f "$jar" ] || { may_be_stale && [ -n "$(find "$home/src/main/java" "$home/src/main/resources" "$home/grammar" -type f -newer "$jar")" ]; }; then
  build
fi
if is_set_up || { set_up && train; }; then
  touch "$cache/compared"
  run_client "$@"
else
  cache=
fi
[ ! -f "$cache/aot" ] || aot=$cache/aot

if [ "$tool" = server ]; then
  # Heap.java explains these.
  heap="-Xmx${STAGCC_SERVER_HEAP:-1g} -Xms32m -XX:NewSize=16m -XX:NewRatio=1 -XX:MaxNewSize=400m
    -XX:SurvivorRatio=60 -XX:MaxTenuringThreshold=1 -XX:MinHeapFreeRatio=99 -XX:MaxHeapFreeRatio=99
    -XX:-ShrinkHeapInSteps -XX:MarkSweepDeadRatio=0 -XX:+UseTransparentHugePages -XX:TrimNativeHeapInterval=1000
    -XX:AllocatePrefetchInstr=3 -XX:AllocatePrefetchDistance=512 -XX:AllocatePrefetchLines=2"
  tuning="$heap $jit"
  become_java stagcc.Main server "$jar" "$@"
fi
terminal=false
[ ! -t 2 ] || terminal=true
become_java -Dstagcc.terminal=$terminal -XX:TieredStopAtLevel=1 -XX:MaxRAMPercentage=75 -Xmn128m stagcc.Main "$tool" "$@"
