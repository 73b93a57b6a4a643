// CMakeLists.txt puts this before every source. The linker takes each symbol's newest version, which would
// tie the prebuilt addon to glibc 2.35 and GCC 12's libstdc++. These older ones serve it as well.
#pragma once

#include <cstdlib>

#if defined(__GLIBC__) && defined(__x86_64__)
__asm__(".symver hypot, hypot@GLIBC_2.2.5");
#if defined(__GLIBCXX__)
// std::condition_variable::wait. The newer differs only for a thread that is cancelled, which ours never are.
__asm__(
    ".symver _ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE,"
    "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE@GLIBCXX_3.4.11");
#endif
#endif
