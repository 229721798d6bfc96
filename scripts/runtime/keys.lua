-- Gives `pairs` and `next` a fixed order. Stock Lua's follows string hashes that differ from run to run.
--
-- So that `next(t)` need not search for the least key, a large table gets a sorted index. Lua reports
-- each new key to `__newindex`, which keeps the index current; removed keys are skipped when met.

---@type runtime.host
local host = ...

local error, getmetatable, setmetatable, type = error, getmetatable, setmetatable, type
local rawequal, rawget, rawset = rawequal, rawget, rawset
local raw_next, raw_pairs, raw_sort, find, tointeger = next, pairs, table.sort, string.find, math.tointeger

---A table with more keys than this gets an index.
local MAX_SCANNED = 32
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
  local kind = type(a)
  if kind == type(b) and (kind == "string" or kind == "number") then return a < b end
  local rank_a, place_a = order_of(a)
  local rank_b, place_b = order_of(b)
  if rank_a ~= rank_b then return rank_a < rank_b end
  return place_a < place_b
end

---@param t table
---@param shows_order boolean Whether the script will see every key's place.
---@return any[]
local function sorted_keys(t, shows_order)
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
    if shows_order and seen_count > seen_before + 1 then
      host.warn("keys that are tables or functions have no fixed order, so renders may differ; loop over a list")
    end
  end
  return keys
end

---@param heap any[]
---@param key any
local function push(heap, key)
  local place = #heap + 1
  while place > 1 and before(key, heap[place // 2]) do
    heap[place], place = heap[place // 2], place // 2
  end
  heap[place] = key
end

---@param heap any[]
local function pop(heap)
  local count, place = #heap - 1, 1
  local key = heap[count + 1]
  heap[count + 1] = nil
  while 2 * place <= count do
    local child = 2 * place
    if child < count and before(heap[child + 1], heap[child]) then child = child + 1 end
    if not before(heap[child], key) then break end
    heap[place], place = heap[child], child
  end
  if count > 0 then heap[place] = key end
end

---@class runtime.index
---@field keys any[] Those that the table had when it was indexed, sorted.
---@field first integer All before this place in `keys` have been removed.
---@field added any[] A min-heap of the keys that were added since.
---@field additions integer
---@field metatable table
---@field newindex any The metatable's `__newindex`, without which keys would be added unseen.

---@type table<table, runtime.index>
local indexes = setmetatable({}, { __mode = "k" })
---The metatable for an indexed table that has none of its own. Scripts never see it.
local WATCHED = {}

---@param t any
local function drop_index(t)
  local index = indexes[t]
  if not index then return end
  indexes[t] = nil
  if index.metatable == WATCHED then setmetatable(t, nil) end
end

local function indexed_rawset(t, key, value)
  local index = indexes[t]
  local is_new = index and value ~= nil and rawget(t, key) == nil
  rawset(t, key, value)
  if is_new then
    index.additions = index.additions + 1
    if index.additions > #index.keys then
      -- A full sort now costs no more than the heap has so far, and it discards removed keys.
      drop_index(t)
    else
      push(index.added, type(key) == "number" and tointeger(key) or key)
    end
  end
  return t
end
WATCHED.__newindex = indexed_rawset

---A metatable's own `__newindex` can stay, because it adds keys only through `rawset`.
---@param t table
---@param keys any[]
---@param metatable table
---@return runtime.index
local function make_index(t, keys, metatable)
  if metatable == WATCHED then setmetatable(t, WATCHED) end
  if rawget(metatable, "__newindex") == nil then rawset(metatable, "__newindex", indexed_rawset) end
  local newindex = rawget(metatable, "__newindex")
  indexes[t] = { keys = keys, first = 1, added = {}, additions = 0, metatable = metatable, newindex = newindex }
  return indexes[t]
end

---@param t table
---@return runtime.index?
local function index_of(t)
  local index = indexes[t]
  if index and rawget(index.metatable, "__newindex") == index.newindex then return index end
  return drop_index(t)
end

---@param t table
---@param index runtime.index
---@return any
local function least_indexed(t, index)
  local keys, first, added = index.keys, index.first, index.added
  while keys[first] ~= nil and rawget(t, keys[first]) == nil do first = first + 1 end
  index.first = first
  while added[1] ~= nil and rawget(t, added[1]) == nil do pop(added) end
  if added[1] ~= nil and (keys[first] == nil or before(added[1], keys[first])) then return added[1] end
  return keys[first]
end

---@param t table
---@return any
local function least_key(t)
  local index = index_of(t)
  if index then
    local least = least_indexed(t, index)
    if least ~= nil then return least end
    drop_index(t)
  end
  local least, count = raw_next(t), 1
  if least == nil then return nil end
  for key in raw_next, t, least do
    if before(key, least) then least = key end
    count = count + 1
  end
  if count > MAX_SCANNED then
    local metatable = host.metatable(t) or WATCHED
    local mode = rawget(metatable, "__mode")
    -- An index would keep weak keys alive, and would add a key to a table that is its own metatable.
    if not (type(mode) == "string" and find(mode, "k") or rawequal(metatable, t)) then
      make_index(t, sorted_keys(t, false), metatable)
    end
  end
  return least
end

---@param name string
---@param t any
local function expect_table(name, t)
  if type(t) ~= "table" then
    error(("bad argument #1 to '%s' (table expected, got %s)"):format(name, type(t)), 3)
  end
end

host.expect_table = expect_table

---Visits numbers in ascending order, then strings, booleans, and scene objects in order of creation.
function _G.pairs(t)
  local metatable = getmetatable(t)
  if type(t) == "userdata" or type(metatable) == "table" and rawget(metatable, "__pairs") then
    return raw_pairs(t)
  end
  expect_table("pairs", t)
  local index, keys, passed = index_of(t), nil, 0
  if index and index.additions == 0 then
    least_indexed(t, index)
    keys, passed = index.keys, index.first - 1
  else
    keys = sorted_keys(t, true)
    -- The index is kept for the next loop, in case this one stops early and that one also needs only a few keys.
    if #keys > MAX_SCANNED and (metatable == nil or metatable == WATCHED) then make_index(t, keys, WATCHED) end
  end
  return function()
    for place = passed + 1, #keys do
      local key = keys[place]
      local value = rawget(t, key)
      if value ~= nil then
        passed = place
        return key, value
      end
    end
    drop_index(t)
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
    local first = least_key(t)
    if first == nil then return nil end
    return first, rawget(t, first)
  end
  local index = index_of(t)
  local keys = walks[t] or index and index.additions == 0 and index.keys or sorted_keys(t, true)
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

_G.rawset = indexed_rawset

function _G.getmetatable(value)
  local metatable = getmetatable(value)
  if not rawequal(metatable, WATCHED) then return metatable end
  return nil
end

local function set_own_metatable(t, metatable)
  drop_index(t)
  setmetatable(t, metatable)
  return t
end
rawset(_G, "setmetatable", set_own_metatable)

function host.drop_indexes()
  for t in raw_next, indexes do drop_index(t) end
end
