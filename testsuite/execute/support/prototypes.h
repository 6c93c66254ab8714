#pragma GCC system_header

struct early;
typedef unsigned long length;

length strlen(const char *__restrict text) __attribute__((__pure__));
__extension__ extern long long llabs(long long);
extern int abs(int);
extern void free(void *);
extern void *malloc(length) __attribute__((__malloc__(free, 1)));
extern int atoi(const char *number);
extern struct opened_here *never_called(struct early *);
