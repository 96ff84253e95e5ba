/* JavaScript cannot make a C function pointer, so the page's watcher is an import. */
#include "protocol/library/sente.h"

SenteProgress host_progress;
void host_watch(SenteEngine *engine);

void host_watch(SenteEngine *engine)
{
    sente_engine_watch(engine, host_progress, NULL);
}
