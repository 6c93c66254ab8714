/* Names the executable or shared library that it is linked into, for atexit and pthread_atfork. */

#ifndef __APPLE__
void *__dso_handle = &__dso_handle;

__attribute__((weak, visibility("default"))) void __cxa_finalize(void *);

/* A library's exit handlers must run before dlclose unmaps their code. */
__attribute__((destructor)) static void run_exit_handlers(void) {
  if (__cxa_finalize) __cxa_finalize(__dso_handle);
}
#endif
