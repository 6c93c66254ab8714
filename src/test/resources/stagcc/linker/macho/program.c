/* Uses a dylib, thread-locals across threads and images, variadics, a jump table and setjmp. */
#include <ctype.h>
#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern _Thread_local int shared_count;
extern int table[], apply(int (*)(int), int), from_archive(void);
static _Thread_local long own_count;
int *far_into_table = &table[300];
static const char *const words[] = {"zero", "one", "two"};
static char zeros[100000];
static jmp_buf back;
int tentative;

__attribute__((used)) int flavour(void) { return 100; }
int never_called(void) { return puts("never printed"); }
__attribute__((constructor)) static void start(void) { tentative = 5; }
static int twice(int x) { return 2 * x; }
static void *work(void *argument) { return (void *)(++shared_count + (own_count += (long)argument)); }

__attribute__((noinline)) static int pick(int x) {
  switch (x) {
    case 0: return puts("a");
    case 1: return zeros[99999] + toupper('a');
    case 2: zeros[3] = 1; return 9;
    case 3: return isdigit(x);
    case 4: longjmp(back, 1);
  }
  return -1;
}

int main(int argc, char **argv) {
  pthread_t thread;
  void *result;
  shared_count = own_count = 1000;
  pthread_create(&thread, NULL, work, (void *)1);
  pthread_join(thread, &result);
  if (!setjmp(back)) pick(argc + 3);
  errno = 0;
  strtol("99999999999999999999", NULL, 10);
  printf("%ld %d %d %d %s %.2f %d %d %d %d\n", (long)result, shared_count, *far_into_table, apply(twice, 4),
         words[argc], argc * 1.25, pick(argc), tentative, errno == ERANGE, from_archive());
  return 3;
}
