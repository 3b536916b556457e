/* Linked into a C or C++ program where no library can be preloaded, this runs each case in a child.
 * It takes over before the program's own constructors: by its priority, and by being linked first. */
#define _GNU_SOURCE
#include "host_cases.h"

/* The C libraries of Linux, macOS and FreeBSD pass these arguments to a constructor. */
__attribute__((constructor(101))) static void serve(int argc, char **argv) {
    if (!getenv("DUIPAI_HOST")) return;
    connect_to_harness(argc, argv);
    serve_by_forking();
    open_pipes();
}
