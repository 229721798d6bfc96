-- Makes a script do the same in every process. Stock Lua seeds its string hashes, its sort and its
-- random numbers from the clock and from addresses.

---@type runtime.host
local host = ...

local error, getmetatable, rawget, select, type = error, getmetatable, rawget, select, type
local raw_next, raw_pairs, raw_sort, raw_seed = next, pairs, table.sort, math.randomseed

local RANKS = { number = 1, string = 2, boolean = 3, userdata = 4 }

---Keys that have only an address are ranked by when they were first seen.
---@type table<any, integer>
local seen, seen_count = setmetatable({}, { __mode = "k" }), 0

---@param key any
---@return integer rank
---@return number|string place Comparable with that of any key of the same rank.
local function order_of(key)
  local kind = type(key)
  if kind == "number" or kind == "string" then return RANKS[kind], key end
  if kind == "boolean" then return RANKS.boolean, key and 1 or 0 end
  local serial = host.serial(key)
  if serial then return RANKS.userdata, serial end
  if not seen[key] then
    seen_count = seen_count + 1
    seen[key] = seen_count
  end
  return math.maxinteger, seen[key]
end

---@param a any
---@param b any
---@return boolean
local function before(a, b)
  local rank_a, place_a = order_of(a)
  local rank_b, place_b = order_of(b)
  if rank_a ~= rank_b then return rank_a < rank_b end
  return place_a < place_b
end

---@param t table
---@return any[]
local function sorted_keys(t)
  local keys, count, kind, in_sequence = {}, 0, nil, true
  for key in raw_next, t do
    count = count + 1
    keys[count] = key
    in_sequence = in_sequence and key == count
    kind = (count == 1 or kind == type(key)) and type(key)
  end
  if in_sequence or count == 1 then return keys end
  if kind == "string" or kind == "number" then
    raw_sort(keys)
  else
    local seen_before = seen_count
    raw_sort(keys, before)
    if seen_count > seen_before + 1 then
      host.warn("keys that are tables or functions have no fixed order, so renders may differ; loop over a list")
    end
  end
  return keys
end

---@param name string
---@param t any
local function expect_table(name, t)
  if type(t) ~= "table" then
    error(("bad argument #1 to '%s' (table expected, got %s)"):format(name, type(t)), 3)
  end
end

---Numbers ascending, then strings, booleans, and scene objects in the order made.
function _G.pairs(t)
  local metatable = getmetatable(t)
  if type(t) == "userdata" or type(metatable) == "table" and rawget(metatable, "__pairs") then
    return raw_pairs(t)
  end
  expect_table("pairs", t)
  local keys, index = sorted_keys(t), 0
  return function()
    for place = index + 1, #keys do
      local key = keys[place]
      local value = rawget(t, key)
      if value ~= nil then
        index = place
        return key, value
      end
    end
    return nil, nil
  end, t, nil
end

---The keys of each table that `next` is walking.
---@type table<table, any[]>
local walks = setmetatable({}, { __mode = "k" })

function _G.next(t, previous)
  expect_table("next", t)
  if previous == nil then
    walks[t] = nil
    local first = raw_next(t)
    for key in raw_next, t, first do
      if before(key, first) then first = key end
    end
    if first == nil then return nil end
    return first, rawget(t, first)
  end
  local keys = walks[t] or sorted_keys(t)
  walks[t] = keys
  local low, high = 1, #keys + 1
  while low < high do
    local middle = (low + high) // 2
    if before(previous, keys[middle]) then high = middle else low = middle + 1 end
  end
  for place = low, #keys do
    local value = rawget(t, keys[place])
    if value ~= nil then return keys[place], value end
  end
  walks[t] = nil
  return nil
end

---Stable, so that no pivot decides the order of equal items.
local function stable_sort(list, less)
  expect_table("sort", list)
  less = less or function(a, b) return a < b end
  local items, places = {}, {}
  for place = 1, #list do
    items[place], places[place] = list[place], place
  end
  raw_sort(places, function(a, b)
    if a < b then return not less(items[b], items[a]) end
    return a ~= b and less(items[a], items[b])
  end)
  for place = 1, #places do
    list[place] = items[places[place]]
  end
end

local function fixed_seed(...)
  if select("#", ...) == 0 then return raw_seed(0) end
  return raw_seed(...)
end

rawset(table, "sort", stable_sort)
rawset(math, "randomseed", fixed_seed)
raw_seed(0)
