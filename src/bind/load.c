// Loading as a transaction: the new library replaces the old only after every callback has returned.
#include "core/load/load.h"

#include "bind/bindings.h"
#include "bind/components.h"
#include "bind/object.h"
#include "bind/options.h"
#include "bind/request.h"

typedef struct PlanObject {
  Object object;
  Plan plan;
} PlanObject;

static void close_plan(Object *object) {
  decode_abandon(&((PlanObject *)object)->plan);
  plan_free(&((PlanObject *)object)->plan);
}

static const Class PLAN_CLASS = {"ssfx.Plan", "a plan", close_plan};

// The stack of `stage`.
enum { DESCRIBE = 1, FINISH, PROGRESS, PLAN, REQUEST };

// An error stays on the stack until the threads have stopped.
static bool report_progress(void *context, uint32_t done, uint32_t total) {
  lua_State *L = context;
  lua_pushvalue(L, PROGRESS);
  lua_pushinteger(L, done);
  lua_pushinteger(L, total);
  return lua_pcall(L, 2, 0, 0) == 0;
}

static void push_problems(lua_State *L, const Plan *plan) {
  lua_createtable(L, (int)plan->problems.count, 0);
  for (uint32_t i = 0; i < plan->problems.count; i++) {
    const Problem *problem = &plan->problems.items[i];
    lua_newtable(L);
    set_string(L, "id", plan->descriptions.items[problem->description].id);
    set_string(L, "message", problem->message);
    if (problem->source != NONE) set_integer(L, "image", problem->source + 1);
    lua_rawseti(L, -2, i + 1);
  }
}

// Builds the staged library. Returns what `finish` does, and the table of components.
static int stage(lua_State *L) {
  Context *context = upvalue_context(L);
  Plan *plan = &((PlanObject *)lua_touserdata(L, PLAN))->plan;
  lua_pushvalue(L, DESCRIBE);
  lua_call(L, 0, 1);
  read_request(L, REQUEST, plan);
  Error error;
  Progress progress = {lua_isnil(L, PROGRESS) ? NULL : report_progress, L};
  if (!load_library(plan, &context->art.library, &context->art.staged, progress, &error)) {
    if (lua_gettop(L) > REQUEST) lua_error(L);
    raise_error(L, &error);
  }
  context->phase = PHASE_STAGED;
  lua_pushvalue(L, FINISH);
  lua_pushinteger(L, context->art.staged.components.count);
  push_problems(L, plan);
  lua_call(L, 2, 1);
  push_component_tables(L, &context->art.staged);
  return 2;
}

// load(describe, finish, progress): describe() gives the request; finish(count, problems) gives the result.
static int load(lua_State *L) {
  Context *context = upvalue_context(L);
  lua_settop(L, PROGRESS);
  PlanObject *plan = object_push_new(L, &PLAN_CLASS, sizeof *plan, 0);
  plan->object.class = &PLAN_CLASS;
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushcclosure(L, stage, 1);
  for (int argument = DESCRIBE; argument <= PLAN; argument++) lua_pushvalue(L, argument);
  context_check_phase(L, context, PHASE_IDLE);
  context->phase = PHASE_LOADING;
  bool staged = lua_pcall(L, PLAN, 2, 0) == 0;
  context->phase = PHASE_IDLE;
  object_close(&plan->object);
  if (!staged) {
    art_discard(&context->art);
    lua_error(L);
  }
  art_commit(&context->art);
  context_use_component_table(L, context, ANCHORS);
  return 1;
}

static int shut_down(lua_State *L) {
  Context *context = upvalue_context(L);
  if (context->phase == PHASE_CLOSED) return 0;
  context_check_phase(L, context, PHASE_IDLE);
  context_shut_down(L, context);
  return 0;
}

void open_load(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"load", load}, {"shutdown", shut_down}, {NULL, NULL}};
  class_register(L, &PLAN_CLASS, NULL, NULL);
  add_functions(L, "internal", FUNCTIONS);
}
