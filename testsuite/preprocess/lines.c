// options: -E -trigraphs
#def\
ine SPLIT(a) a??=??=a ??/
  __LINE__
1: SPL\
IT(x) __COUNTER__ __COUNTER__ __INCLUDE_LEVEL__
// check: 1: xx 5
// check: 0 1 0
#line 100 "other\\name.c"
2: __LINE__ __FILE__ __BASE_FILE__
// check: # 100 "other\\name.c"
// check: 2: 100 "other\\name.c" "lines.c"
#define PRAGMA(x) _Pragma(#x)
3: PRAGMA(pack("a")) after
// check: #pragma pack("a")
// check: after
