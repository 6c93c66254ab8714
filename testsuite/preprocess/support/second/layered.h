second __INCLUDE_LEVEL__
#if __has_include_next(<layered.h>)
#error there is no other
#endif
