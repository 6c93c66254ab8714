#include "absent.h" // error: absent.h: No such file or directory
