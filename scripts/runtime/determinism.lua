-- Makes a script do the same in every process. Stock Lua seeds its sort and its random numbers from
-- the clock and from addresses. `keys.lua` does as much for the order of a table's keys.

---@type runtime.host
local host = ...

local expect_table, select = host.expect_table, select
local raw_sort, raw_seed = table.sort, math.randomseed

---The sort is stable, so that a random pivot never decides the order of equal items.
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
