-- Timers, and coroutines that wait. They follow the script's steps, never the wall clock.

---@type runtime.host
local host = ...

local error, setmetatable, tostring, type, xpcall = error, setmetatable, tostring, type, xpcall
local create, resume, running = coroutine.create, coroutine.resume, coroutine.running
local is_yieldable, status, yield = coroutine.isyieldable, coroutine.status, coroutine.yield
local max, min, sort = math.max, math.min, table.sort

---The tolerance, in seconds, for rounding errors in a sum of steps.
local ROUNDING = 1e-9
local SHORTEST_PERIOD = 0.001

---The handle that a script cancels. It covers the callback and each wait inside it.
---@class runtime.job
---@field cancelled boolean?

---The scene's time, or film time, which goes on through a hit-stop.
---@class runtime.timebase
---@field time number As of this step.
---@field step number How far this step has moved it.

---@class runtime.alarm
---@field timebase runtime.timebase
---@field due number
---@field job runtime.job
---@field callback function?
---@field period number? For one that repeats.
---@field start number? Its beats count from here, so that they do not drift.
---@field thread thread? For a wait.
---@field place string? Of a wait in a coroutine that the script made itself.
---@field done boolean?

---The pending alarms in order of creation, which breaks ties.
---@type runtime.alarm[]
local alarms = {}
---@type table<thread, runtime.job>
local job_of = setmetatable({}, { __mode = "k" })
---@type table<string, runtime.timebase>
local timebases = { scene = { time = 0, step = 0 }, film = { time = 0, step = 0 } }
---How long before this step the running timer was due. New timers count from then, so that a chain of waits does not drift.
local lateness = 0

---@param seconds number
local function set_lateness(seconds)
  lateness = seconds
  host.set_lateness(seconds)
end

---@param timebase runtime.timebase
---@return number
local function now(timebase)
  return timebase.time - min(lateness, timebase.step)
end

---@param name string
---@param place integer
---@param clock any
---@return runtime.timebase
local function expect_timebase(name, place, clock)
  return timebases[clock or "scene"]
      or error(('argument %d of ink.%s must be "scene" or "film", not %s'):format(place, name, tostring(clock)), 3)
end

---@param name string
---@param seconds any
---@param least number
local function expect_seconds(name, seconds, least)
  if type(seconds) ~= "number" or not (seconds >= least and seconds <= 1e9) then
    error(("argument 1 of ink.%s must be seconds from %s up, not %s"):format(name, least, tostring(seconds)), 3)
  end
end

---@param name string
---@param place integer
---@param callback any
local function expect_function(name, place, callback)
  if type(callback) ~= "function" then
    error(("argument %d of ink.%s must be a function, not %s"):format(place, name, tostring(callback)), 3)
  end
end

---@param job runtime.job
---@return ink.timer
local function handle_of(job)
  return { cancel = function() job.cancelled = true end }
end

---Runs the callback, and formats any error while the coroutine's stack still exists.
---@param callback function
---@param ... any
local function run_with_traceback(callback, ...)
  local succeeded, message = xpcall(callback, host.explain, ...)
  if not succeeded then error(message, 0) end
end

---@param job runtime.job
---@param callback function
---@param ... any
local function start(job, callback, ...)
  local thread = create(run_with_traceback)
  job_of[thread] = job
  local succeeded, message = resume(thread, callback, ...)
  if not succeeded then error(message, 0) end
end

---@param alarm runtime.alarm
local function wake(alarm)
  local thread = alarm.thread --[[@as thread]]
  if status(thread) ~= "suspended" then return end
  local succeeded, thrown = resume(thread)
  if succeeded then return end
  local message = host.error_text(thrown)
  if alarm.place and not message:find "^[^\n]-:%d+: " then message = alarm.place .. ": " .. message end
  error(message, 0)
end

---@param alarm runtime.alarm
local function move_to_next_beat(alarm)
  alarm.due = alarm.start + ((alarm.timebase.time + ROUNDING - alarm.start) // alarm.period + 1) * alarm.period
end

---@param a runtime.alarm
---@param b runtime.alarm
local function sooner(a, b)
  return a.due - a.timebase.time < b.due - b.timebase.time - ROUNDING
end

---Removes the finished alarms, and lists those that are due.
---@return runtime.alarm[]
local function due_alarms()
  local due, kept = {}, 0
  for place = 1, #alarms do
    local alarm = alarms[place]
    alarms[place] = nil
    if not (alarm.done or alarm.job.cancelled) then
      kept = kept + 1
      alarms[kept] = alarm
      if alarm.due <= alarm.timebase.time + ROUNDING then due[#due + 1] = alarm end
    end
  end
  if #due > 1 then sort(due, sooner) end
  return due
end

local clock = {}
host.clock = clock

---Runs the due alarms. Any that their callbacks create wait for the next step, so every step ends.
---@param film_step number
---@param time number
---@param film_time number
function clock.ring(film_step, time, film_time)
  local scene, film = timebases.scene, timebases.film
  scene.step, scene.time = min(film_step, time - scene.time), time
  film.step, film.time = film_step, film_time
  local due = due_alarms()
  for place = 1, #due do
    local alarm = due[place]
    set_lateness(max(0, min(alarm.timebase.time - alarm.due, alarm.timebase.step)))
    if alarm.period then move_to_next_beat(alarm) else alarm.done = true end
    if not alarm.job.cancelled then
      if alarm.thread then wake(alarm) else start(alarm.job, alarm.callback) end
    end
  end
  if lateness > 0 then set_lateness(0) end
end

---Jumps from loading to `time` without calling anything.
---@param time number
function clock.skip_to(time)
  timebases.scene.time, timebases.film.time = time, time
  local due = due_alarms()
  for place = 1, #due do
    local alarm = due[place]
    if alarm.period then
      move_to_next_beat(alarm)
    elseif alarm.thread then
      -- The wait is postponed, because dropping it would end a coroutine that is meant to loop for ever.
      alarm.due = alarm.due + time
    else
      alarm.done = true
    end
  end
end

local api = host.members

function api.after(seconds, callback, clock_name)
  expect_seconds("after", seconds, 0)
  expect_function("after", 2, callback)
  local job, timebase = {}, expect_timebase("after", 3, clock_name)
  alarms[#alarms + 1] = { timebase = timebase, due = now(timebase) + seconds, job = job, callback = callback }
  return handle_of(job)
end

function api.every(seconds, callback, clock_name)
  expect_seconds("every", seconds, SHORTEST_PERIOD)
  expect_function("every", 2, callback)
  local job, timebase = {}, expect_timebase("every", 3, clock_name)
  local from = now(timebase)
  alarms[#alarms + 1] = { timebase = timebase, due = from + seconds, job = job, callback = callback, period = seconds, start = from }
  return handle_of(job)
end

function api.spawn(callback, ...)
  expect_function("spawn", 1, callback)
  local job = {}
  start(job, callback, ...)
  return handle_of(job)
end
clock.spawn = api.spawn

function api.wait(seconds, clock_name)
  seconds = seconds or 0
  expect_seconds("wait", seconds, 0)
  if not is_yieldable() then
    error("ink.wait works only in a coroutine, a timer or a handler; wrap this in ink.spawn(function() ... end)", 2)
  end
  local thread = running()
  local job, timebase = job_of[thread], expect_timebase("wait", 2, clock_name)
  ---@type runtime.alarm
  local alarm = { timebase = timebase, due = now(timebase) + seconds, job = job or {}, thread = thread, place = not job and host.place() or nil }
  alarms[#alarms + 1] = alarm
  -- This loops because the script may resume its own coroutine before the wait is over.
  repeat yield() until alarm.done
end

function api.shots(shots)
  local starts = host.set_shots(shots)
  for place = 1, #starts do
    local setup = shots[place].setup
    if setup then alarms[#alarms + 1] = { timebase = timebases.film, due = starts[place], job = {}, callback = setup } end
  end
end
