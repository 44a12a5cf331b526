// Reading and writing the fields of tables.
#ifndef SSFX_OPTIONS_H
#define SSFX_OPTIONS_H

#include "bind/arguments.h"

// Raises unless the value is a table whose keys are all among `keys`. If it is optional and absent, an empty table
// takes its place.
void check_options(Value table, const char *const *keys, bool optional);

// Pushes a field, which stays on the stack until the calling function returns or pops it.
Value push_field(lua_State *L, int table, const char *key);

// These pop what they push.
double field_number(lua_State *L, int table, const char *key, Bounds bounds, double otherwise);
int field_integer(lua_State *L, int table, const char *key, int min, int max);
uint32_t field_capacity(lua_State *L, int table, uint32_t otherwise);

// These set a field of the table on top of the stack.
void set_number(lua_State *L, const char *key, double value);
void set_integer(lua_State *L, const char *key, lua_Integer value);
void set_string(lua_State *L, const char *key, const char *value);

// As an integer if it is whole, so that 8 prints as 8.
void push_plain_number(lua_State *L, double value);

#endif
