#include "core/load/decode.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <zlib.h>
#ifdef _WIN32
#define core_count pthread_num_processors_np
#else
#include <unistd.h>
#define core_count() ((int)sysconf(_SC_NPROCESSORS_ONLN))
#endif

#include "core/base/limits.h"

// Scratch memory that all workers may share, however small the art.
#define LEAST_SCRATCH_BUDGET (UINT64_C(48) << 20)

typedef struct Job {
  Source *source;
  atomic_bool taken;
} Job;

// A worker keeps one scratch block, so it takes the jobs from `first_job` on: those that fit in it.
typedef struct Worker {
  struct Work *work;
  uint32_t first_job;
  Progress progress;
  pthread_t thread;
} Worker;

typedef struct Work {
  Plan *plan;
  Job *jobs; // largest first
  uint32_t count;
  atomic_uint done;
  atomic_bool cancelled;
  Worker workers[MAX_THREADS]; // the first is the caller's thread
  int threads_started;
} Work;

static bool cut_cell(Plan *plan, uint32_t index, Image image, Error *error) {
  PlannedCell *planned = &plan->cells.items[index];
  Cut *cut = &plan->cuts.items[index];
  *cut = cut_measure(image, planned->cell);
  uint64_t bytes = (uint64_t)cut->visible.w * (uint64_t)cut->visible.h * sizeof(Rgba);
  if (plan->trim && atomic_fetch_add(&plan->cut_bytes, bytes) + bytes > MAX_ATLAS_BYTES) {
    atomic_fetch_sub(&plan->cut_bytes, bytes);
    return FAIL(error, "the atlas would pass its limit of 4 GiB");
  }
  if (!cut_copy(cut, image, planned->cell)) return FAIL_MEMORY(error);
  planned->checksum = (uint32_t)crc32_z(0, (const Bytef *)cut->image.pixels, cut_bytes(cut));
  return true;
}

static bool cut_stack(Plan *plan, uint32_t index, Image image, Error *error) {
  const PlannedCell *planned = &plan->cells.items[index];
  int w = planned->cell.box.w, h = planned->cell.box.h;
  Image canvas = {calloc((size_t)w * h, sizeof(Rgba)), w, h, w};
  if (!canvas.pixels) return FAIL_MEMORY(error);
  for (uint32_t i = 0; i < planned->painting.count; i++) {
    StackLayer layer = plan->layers.items[planned->painting.first + i];
    composite(canvas, image_view(image, layer.box), layer.x, layer.y, layer.mode, 255);
  }
  bool is_cut = cut_cell(plan, index, canvas, error);
  free(canvas.pixels);
  return is_cut;
}

static size_t scratch_bytes(const Source *source) {
  return source->aseprite.frames.count ? aseprite_scratch_bytes(&source->aseprite) : source->png.scratch_bytes;
}

static bool process(Plan *plan, const Source *source, void **scratch, Error *error) {
  if (!*scratch && scratch_bytes(source)) {
    *scratch = large_calloc(scratch_bytes(source));
    if (!*scratch)
      return FAIL(error, "out of memory: decoding it takes %.1f MiB", (double)scratch_bytes(source) / 0x1p20);
  }
  Image image = source->raw;
  if (source->png.bytes && !png_decode(&source->png, *scratch, &image, error)) return false;
  for (uint32_t i = source->first_cell; i != NONE; i = plan->cells.items[i].next) {
    if (!plan->cells.items[i].users) continue;
    Painting painting = plan->cells.items[i].painting;
    if (painting.kind == PAINT_FRAME && !aseprite_paint(&source->aseprite, painting.first, *scratch, &image, error)) {
      return false;
    }
    if (!(painting.kind == PAINT_STACK ? cut_stack : cut_cell)(plan, i, image, error)) return false;
  }
  return true;
}

static void report(Work *work, Progress progress, uint32_t done) {
  if (!progress.report || work->cancelled) return;
  if (!progress.report(progress.context, done, work->count)) work->cancelled = true;
}

static void *run_worker(void *argument) {
  Worker *worker = argument;
  Work *work = worker->work;
  void *scratch = NULL;
  for (uint32_t i = worker->first_job; i < work->count && !work->cancelled; i++) {
    if (atomic_exchange(&work->jobs[i].taken, true)) continue;
    Source *source = work->jobs[i].source;
    Error error;
    source->failed = !process(work->plan, source, &scratch, &error);
    if (source->failed) source->failure = copy_text(error.message);
    uint32_t done = ++work->done;
    if (done < work->count) report(work, worker->progress, done);
  }
  free(scratch);
  return NULL;
}

static uint64_t scratch_of(const Job *job) {
  return scratch_bytes(job->source);
}

static int largest_first(const void *a, const void *b) {
  return (scratch_of(a) < scratch_of(b)) - (scratch_of(a) > scratch_of(b));
}

// The first worker can take any job. Each further one gets up to half of the memory budget that is left, so many
// cores cost little more memory than two. Returns the number of workers.
static int share_out(Work *work, int wanted) {
  uint64_t total = 0, largest = scratch_of(work->jobs);
  for (uint32_t i = 0; i < work->count; i++) total += scratch_of(&work->jobs[i]);
  uint64_t budget = MIN(MAX(MAX(LEAST_SCRATCH_BUDGET, 3 * largest), total / 4), MAX_DECODE_BYTES);
  budget -= MIN(budget, largest);
  int count = 1;
  for (uint32_t job = 1; count < wanted && job < work->count; job++) {
    if (scratch_of(&work->jobs[job]) > budget / 2) continue;
    budget -= scratch_of(&work->jobs[job]);
    work->workers[count++] = (Worker){.work = work, .first_job = job};
  }
  return count;
}

static void join_threads(Work *work) {
  while (work->threads_started) pthread_join(work->workers[work->threads_started--].thread, NULL);
  work->plan->work = NULL;
}

static void run_workers(Work *work, Progress progress) {
  int wanted = scratch_of(work->jobs) == 0 ? 1 : work->plan->threads ? work->plan->threads : core_count();
  int count = share_out(work, MIN(wanted, MAX_THREADS));
  work->workers[0] = (Worker){.work = work, .progress = progress};
  work->plan->work = work;
  // If a thread cannot start, the others do its share.
  for (int i = 1; i < count && pthread_create(&work->workers[i].thread, NULL, run_worker, &work->workers[i]) == 0;
       i++) {
    work->threads_started = i;
  }
  run_worker(work->workers);
  join_threads(work);
  report(work, progress, work->count);
}

void decode_abandon(Plan *plan) {
  if (!plan->work) return;
  plan->work->cancelled = true;
  join_threads(plan->work);
}

static bool is_used(const Plan *plan, const Source *source) {
  uint32_t cell = source->first_cell;
  while (cell != NONE && !plan->cells.items[cell].users) cell = plan->cells.items[cell].next;
  return cell != NONE;
}

bool decode_sources(Plan *plan, Progress progress, Error *error) {
  Work work = {.plan = plan, .jobs = calloc(plan->sources.count + 1, sizeof(Job))};
  if (!work.jobs) return FAIL_MEMORY(error);
  for (uint32_t i = 0; i < plan->sources.count; i++) {
    Source *source = &plan->sources.items[i];
    if (!source->done && is_used(plan, source)) work.jobs[work.count++].source = source;
    source->done = true;
  }
  if (work.count) {
    qsort(work.jobs, work.count, sizeof(Job), largest_first);
    run_workers(&work, progress);
  }
  free(work.jobs);
  return !work.cancelled || FAIL(error, "the load was cancelled");
}
