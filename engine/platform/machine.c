#include "engine/platform/machine.h"

#include "engine/platform/cpu.h"

#include <string.h>

#if CPU_X86_64
#include <cpuid.h>
#endif
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/utsname.h>
#include <unistd.h>
#endif

static void add_processor(Buffer *out)
{
#if CPU_X86_64
    static const unsigned FIRST_BRAND_LEAF = 0x80000002;
    unsigned words[13] = {0};
    for (unsigned *part = words, i = 0; i < 3; i++, part += 4)
        __get_cpuid(FIRST_BRAND_LEAF + i, part, part + 1, part + 2, part + 3);
    const char *brand = (const char *)words;
    brand += strspn(brand, " ");
    int length = (int)strlen(brand);
    while (length > 0 && brand[length - 1] == ' ')
        length--;
    buffer_printf(out, ", %.*s", length, brand);
#else
    buffer_add(out, CPU_AARCH64 ? ", AArch64" : "");
#endif
}

void machine_describe(Buffer *out)
{
#ifdef _WIN32
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    buffer_printf(out, "Windows, %lu logical CPUs", system.dwNumberOfProcessors);
#else
    struct utsname system = {0};
    uname(&system);
    buffer_printf(out, "%s, %ld logical CPUs", system.sysname, sysconf(_SC_NPROCESSORS_ONLN));
#endif
    add_processor(out);
}
