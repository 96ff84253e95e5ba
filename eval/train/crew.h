/* Threads that stay for a whole run, and share out numbered jobs. */
#ifndef EVAL_TRAIN_CREW_H
#define EVAL_TRAIN_CREW_H

enum { MAX_CREW = 64 };

typedef struct Crew Crew;

/* The caller's thread is one of the crew. NULL when memory has run out. */
Crew *crew_create(int threads);
void crew_destroy(Crew *crew);

/* Returns once jobs 0 to `count` - 1 are done. They start in order, so put the longest first. With
 * no crew, the caller does them all. */
void crew_run(Crew *crew, int count, void (*job)(void *context, int index), void *context);

#endif
