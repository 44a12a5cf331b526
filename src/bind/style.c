#include "bind/style.h"

#include "bind/bindings.h"
#include "bind/missing.h"
#include "bind/style_keys.h"

static void close_style(Object *object) {
  style_release(((StyleObject *)object)->style);
  style_release(((StyleObject *)object)->root);
}

const Class STYLE_CLASS = {"ssfx.Style", "a style that is not closed, or a component id", close_style};

// How far into a description the reader is. A table may contain itself, or be used many times over.
typedef struct Nesting {
  int parts, bases;
  int *tables_left;
} Nesting;

static StyleObject *push_nested(Value value, Nesting nesting);

static StyleObject *push_unfinished(lua_State *L, const StyleObject *base) {
  StyleObject *self = object_push_new(L, &STYLE_CLASS, sizeof *self, STYLE_BALLAST);
  // That may have run finalizers.
  if (base && !base->object.class) raise_expected((Value){L, lua_gettop(L) - 1, 0, "base"}, STYLE_CLASS.expected);
  self->quiet_epoch = UINT64_MAX;
  self->style = style_new(base ? base->style : NULL);
  if (!self->style) raise_no_memory(L);
  self->object.class = &STYLE_CLASS;
  return self;
}

static void read_parts(Value table, size_t count, Style *style, Nesting nesting) {
  static const char TOO_DEEP[] = "parts within the limit of 8 deep, in a table that does not contain itself";
  nesting.parts++;
  for (size_t number = 1, top = (size_t)lua_gettop(table.L); number <= count; number++) {
    Value entry = push_entry(table, number);
    if (nesting.parts > MAX_PART_DEPTH) raise_expected(entry, TOO_DEEP);
    if (style->part_count == MAX_PARTS) raise_expected(entry, "no more than the limit of 256 parts");
    Style *part = push_nested(entry, nesting)->style;
    if (nesting.parts + part->depth > MAX_PART_DEPTH) raise_expected(entry, TOO_DEEP);
    if (!style_add_part(style, (Part){part, part->timing})) raise_no_memory(table.L);
    lua_settop(table.L, (int)top);
  }
}

static StyleObject *push_table(Value table, Nesting nesting) {
  enum { MOST_BASES = 32 };
  lua_State *L = table.L;
  int top = lua_gettop(L);
  if (--*nesting.tables_left < 0) raise_expected(table, "no more than the limit of 4096 tables in one style");
  size_t count = check_table(table, STYLE_KEYS, 0, SIZE_MAX, "a table");
  Value base = push_key(table, "base");
  if (nesting.bases == MOST_BASES) raise_expected(base, "a base that does not contain itself");
  Nesting below = {nesting.parts, nesting.bases + 1, nesting.tables_left};
  StyleObject *self = push_unfinished(L, is_given(base) ? push_nested(base, below) : NULL);
  read_style_keys(table, self->style);
  read_parts(table, count, self->style, nesting);
  lua_insert(L, top + 1);
  lua_settop(L, top + 1);
  return self;
}

static StyleObject *push_nested(Value value, Nesting nesting) {
  lua_State *L = value.L;
  StyleObject *self = test_object(L, value.index, &STYLE_CLASS);
  if (self) {
    lua_pushvalue(L, value.index);
    return self;
  }
  if (lua_type(L, value.index) == LUA_TSTRING) {
    self = push_unfinished(L, NULL);
    style_name_art(self->style, NAME_COMPONENT, check_name(value));
  } else if (lua_istable(L, value.index)) {
    self = push_table(value, nesting);
  } else {
    raise_expected(value, "a style that is not closed, a table of its keys or a component id");
  }
  style_finish(self->style);
  return self;
}

StyleObject *push_style(Value value) {
  return push_nested(value, (Nesting){0, 0, &(int){MAX_STYLE_TABLES}});
}

void warn_of_style(Value value) {
  for (;;) {
    StyleObject *self = check_object(value, &STYLE_CLASS);
    style_catch_up(self->root, &self->object.context->art);
    const char *missing = style_take_unwarned(self->root);
    if (!missing) {
      self->quiet_epoch = self->root->art_epoch;
      return;
    }
    warn_missing(value.L, missing, "style");
  }
}

Subject check_id(Value value, Context *context) {
  const Library *library = &context->art.library;
  EntryId entry = check_component(value, context);
  if (!LIKELY(entry)) entry = check_entry(value, context, KIND_REGION);
  if (LIKELY(entry)) return (Subject){NULL, library->entries.items[entry].key, entry};
  const char *id = check_name(value);
  warn_missing_once(value.L, context, id, strlen(id), "style");
  return (Subject){NULL, library_key(KIND_COMPONENT, id, strlen(id)), NO_ENTRY};
}

static int new_style(lua_State *L) {
  if (!lua_istable(L, 1)) raise_expected(ARG(1, "style"), "a table");
  StyleObject *self = push_style((Value){L, 1, 0, "style"});
  self->root = style_as_root(self->style);
  if (!self->root) raise_no_memory(L);
  // With art loaded, the warning comes now and not in the middle of a frame.
  if (library_loaded(&self->object.context->art.library, ENTRY_GLOW))
    warn_of_style((Value){L, lua_gettop(L), 0, "style"});
  return 1;
}

static const char *way_to_show(const Style *style, bool is_body) {
  bool follows_a_strip = false;
  for (uint32_t i = 0; i < style->part_count; i++) {
    follows_a_strip |= style->parts[i].timing.follow && style->parts[i].style->is_strip;
  }
  if (style->is_strip || follows_a_strip) return "span";
  if (is_body) return NULL;
  if (style->glyph_count || (!style->is_visible && !style->part_count)) return "text";
  return style->has_trail && style->speed.min == 0 && style->speed.max == 0 ? "trail" : NULL;
}

// kindOf(value) -> "style", "weapon" or nil; and "span", "text" or "trail" if it shows only when it is used as one
static int kind_of(lua_State *L) {
  const StyleObject *style = test_object(L, 1, &STYLE_CLASS);
  const WeaponObject *weapon = test_object(L, 1, &WEAPON_CLASS);
  const char *way = style    ? way_to_show(style->root, false)
                    : weapon ? way_to_show(weapon->weapon->made[STAGE_BODY], true)
                             : NULL;
  lua_pushstring(L, style ? "style" : weapon ? "weapon" : NULL);
  lua_pushstring(L, way);
  return 2;
}

void open_style(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {{"newStyle", new_style}, {NULL, NULL}};
  static const luaL_Reg INTERNAL[] = {{"kindOf", kind_of}, {NULL, NULL}};
  class_register(L, &STYLE_CLASS, NULL, NULL);
  add_functions(L, "public", FUNCTIONS);
  add_functions(L, "internal", INTERNAL);
}
