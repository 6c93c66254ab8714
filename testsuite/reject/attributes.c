int a __attribute__((sparkly));                // warning: unknown attribute 'sparkly' is ignored
int b __attribute__((fallthrough));            // warning: the attribute 'fallthrough' has no effect here
void c(void) __attribute__((interrupt));       // error: the attribute 'interrupt' is not supported
int d __attribute__((mode(DF)));               // error: the mode 'DF' cannot be applied to 'int'
int e __attribute__((vector_size(12)));        // error: cannot make a vector of 12 bytes from 'int'
int f __attribute__((visibility("shy")));      // error: invalid argument or subject for the attribute 'visibility'
static int g __attribute__((weak));            // error: the attribute 'weak' cannot be applied to 'g'
int old __attribute__((deprecated("use new")));  // note: 'old' is declared here
int gone __attribute__((unavailable));
int *h = &old;                                 // warning: 'old' is deprecated: use new
int *i = &gone;                                // error: 'gone' is unavailable
#pragma pack(3)                                // warning: ignoring malformed '#pragma pack(3)'
#pragma scalar_storage_order big-endian        // error: is not supported
