/* Wine before 9 lacks bcryptprimitives.dll, from which Rust takes its random numbers. This stands
   in for it in the tests' wine prefix, and is no part of any release. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T length) {
    return RtlGenRandom(data, (ULONG)length);
}
