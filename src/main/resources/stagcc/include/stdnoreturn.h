/* C23 7.25. */
#ifndef _STAGCC_STDNORETURN_H
#define _STAGCC_STDNORETURN_H

#define noreturn _Noreturn

#endif
