/* As much of libSystem as test programs use, on top of glibc. Most names mean the same function in
   both; this file bridges those whose arguments, layouts or numbers differ. */
#define _GNU_SOURCE
#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define STRING(x) #x
void thread_local_thunk(void), do_nothing(void);

#ifdef __aarch64__
/* Apple's va_list is a pointer into the stack. A Linux one with no registers left reads the same slots. */
typedef char *apple_list;
#define CONVERT(list, pointer) va_list list; memset(&list, 0, sizeof list); list.__stack = pointer

/* A variadic function passes its stack pointer as the last argument of the function that takes a list. */
#define VARIADIC(name, target, register)                                                      \
  void name##_thunk(void);                                                                    \
  asm(".text\n" STRING(name##_thunk) ": mov " #register ", sp\n b " #target);

/* Apple's long double is a double. */
static const char *plain(const char *format, const char *replacement) {
  static __thread char copy[4096];
  char *out = copy;
  if (!strchr(format, 'L') || strlen(format) >= sizeof copy) return format;
  for (int within = 0; *format; format++) {
    if (within && *format == 'L') out = stpcpy(out, replacement);
    else *out++ = *format;
    within = *format == '%' ? !within : within && strchr("-+ #'*.$0123456789", *format);
  }
  *out = 0;
  return copy;
}

asm(".text\nthread_local_thunk: sub sp, sp, 768\n"
    ".irp n,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,30\n str x\\n, [sp, 8 * \\n]\n.endr\n"
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
    " str q\\n, [sp, 256 + 16 * \\n]\n.endr\n bl thread_local_address\n"
    ".irp n,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,30\n ldr x\\n, [sp, 8 * \\n]\n.endr\n"
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
    " ldr q\\n, [sp, 256 + 16 * \\n]\n.endr\n add sp, sp, 768\ndo_nothing: ret");

int apple_vfprintf(FILE *file, const char *format, apple_list at) { CONVERT(list, at); return vfprintf(file, plain(format, ""), list); }
int apple_vprintf(const char *format, apple_list at) { return apple_vfprintf(stdout, format, at); }
int apple_vdprintf(int file, const char *format, apple_list at) { CONVERT(list, at); return vdprintf(file, plain(format, ""), list); }
int apple_vsnprintf(char *out, size_t size, const char *format, apple_list at) { CONVERT(list, at); return vsnprintf(out, size, plain(format, ""), list); }
int apple_vsprintf(char *out, const char *format, apple_list at) { CONVERT(list, at); return vsprintf(out, plain(format, ""), list); }
int apple_vasprintf(char **out, const char *format, apple_list at) { CONVERT(list, at); return vasprintf(out, plain(format, ""), list); }
int apple___vsprintf_chk(char *out, int flag, size_t room, const char *format, apple_list at) { return apple_vsprintf(out, format, at); }
int apple___vsnprintf_chk(char *out, size_t size, int flag, size_t room, const char *format, apple_list at) { return apple_vsnprintf(out, size, format, at); }
int apple_vsscanf(const char *text, const char *format, apple_list at) { CONVERT(list, at); return vsscanf(text, plain(format, "l"), list); }
int apple_vfscanf(FILE *file, const char *format, apple_list at) { CONVERT(list, at); return vfscanf(file, plain(format, "l"), list); }
int apple_vscanf(const char *format, apple_list at) { return apple_vfscanf(stdin, format, at); }
int apple_open(const char *path, int flags, int mode);
int apple_vopen(const char *path, int flags, int *mode) { return apple_open(path, flags, *mode); }

VARIADIC(printf, apple_vprintf, x1)
VARIADIC(fprintf, apple_vfprintf, x2)
VARIADIC(dprintf, apple_vdprintf, x2)
VARIADIC(sprintf, apple_vsprintf, x2)
VARIADIC(snprintf, apple_vsnprintf, x3)
VARIADIC(asprintf, apple_vasprintf, x2)
VARIADIC(__sprintf_chk, apple___vsprintf_chk, x4)
VARIADIC(__snprintf_chk, apple___vsnprintf_chk, x5)
VARIADIC(scanf, apple_vscanf, x1)
VARIADIC(sscanf, apple_vsscanf, x2)
VARIADIC(fscanf, apple_vfscanf, x2)
VARIADIC(open, apple_vopen, x2)
typedef double apple_long_double;
#else
asm(".text\nthread_local_thunk: push %rbp\n mov %rsp, %rbp\n"
    ".irp r,rcx,rdx,rsi,rdi,r8,r9,r10,r11\n push %\\r\n.endr\n"
    " sub $512, %rsp\n and $-16, %rsp\n fxsave (%rsp)\n call thread_local_address\n fxrstor (%rsp)\n"
    " lea -64(%rbp), %rsp\n.irp r,r11,r10,r9,r8,rdi,rsi,rdx,rcx,rbp\n pop %\\r\n.endr\ndo_nothing: ret");
typedef long double apple_long_double;
#endif

/* Files and memory */

int apple_open(const char *path, int flags, int mode) {
  return open(path, (flags & O_ACCMODE) | (flags & 0x8 ? O_APPEND : 0) | (flags & 0x200 ? O_CREAT : 0)
                    | (flags & 0x400 ? O_TRUNC : 0) | (flags & 0x800 ? O_EXCL : 0), mode);
}

struct apple_stat { int32_t device; uint16_t mode, links; uint64_t inode; uint32_t user, group, special;
                    struct timespec accessed, modified, changed, born; int64_t size, blocks; int32_t block_size; };

static int convert_stat(int result, struct stat *in, struct apple_stat *out) {
  if (result == 0)
    *out = (struct apple_stat){in->st_dev, in->st_mode, in->st_nlink, in->st_ino, in->st_uid, in->st_gid, in->st_rdev,
                               in->st_atim, in->st_mtim, in->st_ctim, in->st_ctim, in->st_size, in->st_blocks, in->st_blksize};
  return result;
}

static int apple_stat(const char *path, struct apple_stat *out) { struct stat in; return convert_stat(stat(path, &in), &in, out); }
static int apple_fstat(int file, struct apple_stat *out) { struct stat in; return convert_stat(fstat(file, &in), &in, out); }
static void *apple_mmap(void *at, size_t size, int protection, int flags, int file, off_t offset) {
  return mmap(at, size, protection, (flags & 0x13) | (flags & 0x1000 ? MAP_ANONYMOUS : 0), file, offset);
}
static long apple_sysconf(int name) { return name == 29 ? sysconf(_SC_PAGESIZE) : name == 58 ? sysconf(_SC_NPROCESSORS_ONLN) : -1; }
static int apple_clock_gettime(int clock, struct timespec *out) {
  return clock_gettime(clock == 0 ? CLOCK_REALTIME : clock == 12 ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, out);
}
static void apple_memset_pattern16(char *out, const char *pattern, size_t size) {
  for (size_t i = 0; i < size; i++) out[i] = pattern[i % 16];
}
static void apple___assert_rtn(const char *function, const char *file, int line, const char *text) {
  fprintf(stderr, "Assertion failed: (%s), function %s, file %s, line %d.\n", text, function, file, line);
  abort();
}
static void apple_sys_icache_invalidate(char *start, size_t size) { __builtin___clear_cache(start, start + size); }

/* Signals. Apple's jump buffers are too small for glibc's signal mask, so a jump unblocks all. */

struct apple_sigaction { void (*handler)(int); uint32_t mask; int flags; };

static int host_signal(int number) { return number == 30 ? SIGUSR1 : number == 31 ? SIGUSR2 : number == 10 ? SIGBUS : number; }
static void (*handlers[NSIG])(int);
static void deliver(int number) { handlers[number](number == SIGUSR1 ? 30 : number == SIGUSR2 ? 31 : number == SIGBUS ? 10 : number); }
static sighandler_t apple_signal(int number, sighandler_t handler) {
  sighandler_t old = handlers[number = host_signal(number)];
  handlers[number] = handler;
  signal(number, handler == SIG_DFL || handler == SIG_IGN ? handler : deliver);
  return old;
}
static int apple_sigaction(int number, struct apple_sigaction *action, struct apple_sigaction *old) {
  if (old) *old = (struct apple_sigaction){handlers[host_signal(number)]};
  if (action) apple_signal(number, action->handler);
  return 0;
}
static int apple_raise(int number) { return raise(host_signal(number)); }
static void apple_longjmp(jmp_buf buffer, int value) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  _longjmp(buffer, value);
}

/* Threads. Apple's objects start with a signature, and the word after it can point to ours. */

static void *host_object(void **apple) {
  void *none = NULL;
  if (!__atomic_load_n(&apple[1], __ATOMIC_ACQUIRE))
    __atomic_compare_exchange_n(&apple[1], &none, calloc(1, 64), 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  return apple[1];
}
static int forget(void **apple) { apple[1] = NULL; return 0; }
#define UNARY(name) static int apple_##name(void **object) { return name(host_object(object)); }
UNARY(pthread_mutex_lock) UNARY(pthread_mutex_trylock) UNARY(pthread_mutex_unlock)
UNARY(pthread_cond_signal) UNARY(pthread_cond_broadcast)
static int apple_pthread_cond_wait(void **condition, void **mutex) { return pthread_cond_wait(host_object(condition), host_object(mutex)); }
static int apple_pthread_once(void **once, void (*function)(void)) { return pthread_once(host_object(once), function); }
static int apple_pthread_key_create(unsigned long *key, void (*destructor)(void *)) {
  *key = 0;
  return pthread_key_create((pthread_key_t *)key, destructor);
}

/* Characters and numbers */

static struct { char head[60]; uint32_t type[256]; int lower[256], upper[256]; } runes;
static uintptr_t stack_guard = 0x5f1e2d3c4b5a6900;

static int apple___maskrune(int c, unsigned long mask) { return c >= 0 && c < 256 ? runes.type[c] & mask : 0; }
static int apple_class(int host) { return host == FP_NAN ? 1 : host == FP_INFINITE ? 2 : host == FP_ZERO ? 3 : host == FP_NORMAL ? 4 : 5; }
static int apple___fpclassifyf(float x) { return apple_class(fpclassify(x)); }
static int apple___fpclassifyd(double x) { return apple_class(fpclassify(x)); }
static int apple___fpclassifyl(apple_long_double x) { return apple_class(fpclassify(x)); }
static struct pair { double sine, cosine; } apple___sincos_stret(double x) { return (struct pair){sin(x), cos(x)}; }

__attribute__((constructor)) static void start(void) {
  int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower, ispunct, isspace, isupper, isxdigit, isblank, isprint};
  for (int c = 0; c < 256; c++) {
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) runes.type[c] |= tests[i](c) ? 0x100 << i : 0;
    runes.lower[c] = tolower(c);
    runes.upper[c] = toupper(c);
  }
  dlopen("libm.so.6", RTLD_NOW | RTLD_GLOBAL);
  dlopen("libgcc_s.so.1", RTLD_NOW | RTLD_GLOBAL);
}

#define BRIDGE(name) {#name, apple_##name}
#define THUNK(name) {#name, name##_thunk}

static const struct { const char *name; void *address; } bridges[] = {
#ifdef __aarch64__
  THUNK(printf), THUNK(fprintf), THUNK(dprintf), THUNK(sprintf), THUNK(snprintf), THUNK(asprintf), THUNK(__sprintf_chk),
  THUNK(__snprintf_chk), THUNK(scanf), THUNK(sscanf), THUNK(fscanf), THUNK(open),
  BRIDGE(vprintf), BRIDGE(vfprintf), BRIDGE(vdprintf), BRIDGE(vsprintf), BRIDGE(vsnprintf), BRIDGE(vasprintf),
  BRIDGE(__vsprintf_chk), BRIDGE(__vsnprintf_chk), BRIDGE(vscanf), BRIDGE(vsscanf), BRIDGE(vfscanf), {"strtold", strtod},
#endif
  BRIDGE(open), BRIDGE(stat), BRIDGE(fstat), BRIDGE(mmap), BRIDGE(sysconf), BRIDGE(clock_gettime), BRIDGE(memset_pattern16),
  BRIDGE(__assert_rtn), BRIDGE(sys_icache_invalidate), BRIDGE(signal), BRIDGE(sigaction), BRIDGE(raise), BRIDGE(longjmp),
  BRIDGE(pthread_mutex_lock), BRIDGE(pthread_mutex_trylock), BRIDGE(pthread_mutex_unlock), BRIDGE(pthread_cond_signal),
  BRIDGE(pthread_cond_broadcast), BRIDGE(pthread_cond_wait), BRIDGE(pthread_once), BRIDGE(pthread_key_create),
  BRIDGE(__maskrune), BRIDGE(__fpclassifyf), BRIDGE(__fpclassifyd), BRIDGE(__fpclassifyl), BRIDGE(__sincos_stret),
  {"pthread_mutex_init", forget}, {"pthread_mutex_destroy", forget}, {"pthread_cond_init", forget}, {"pthread_cond_destroy", forget},
  {"setjmp", _setjmp}, {"sigsetjmp", _setjmp}, {"siglongjmp", apple_longjmp}, {"atexit", atexit},
  {"__stdinp", &stdin}, {"__stdoutp", &stdout}, {"__stderrp", &stderr}, {"__error", __errno_location},
  {"_DefaultRuneLocale", &runes}, {"__toupper", toupper}, {"__tolower", tolower}, {"__bzero", bzero}, {"__exp10", exp10},
  {"__stack_chk_guard", &stack_guard}, {"_tlv_bootstrap", thread_local_thunk}, {"__chkstk_darwin", do_nothing},
  {"___chkstk_darwin", do_nothing},
};

/* The address for a symbol such as `_stat$INODE64`, or null. */
void *libsystem(const char *symbol) {
  char name[256];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(symbol + 1, "$"), symbol + 1);
  for (size_t i = 0; i < sizeof bridges / sizeof *bridges; i++)
    if (!strcmp(bridges[i].name, name)) return bridges[i].address;
  char *last = name + strlen(name) - 1;
  if (sizeof(apple_long_double) == sizeof(double) && *last == 'l') {
    /* A function such as sinl, which has a float twin, is the double one. */
    *last = 'f';
    void *twin = dlsym(RTLD_DEFAULT, name);
    *last = 0;
    if (!twin || !dlsym(RTLD_DEFAULT, name)) *last = 'l';
  }
  return dlsym(RTLD_DEFAULT, name);
}
