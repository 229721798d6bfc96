-- Timers, and coroutines that wait. They follow the script's steps, never the wall clock.

---@type runtime.host
local host = ...

local error, setmetatable, tostring, type, xpcall = error, setmetatable, tostring, type, xpcall
local create, resume, running = coroutine.create, coroutine.resume, coroutine.running
local is_yieldable, status, yield = coroutine.isyieldable, coroutine.status, coroutine.yield
local max, sort = math.max, table.sort

---The tolerance, in seconds, for rounding errors in a sum of steps.
local ROUNDING = 1e-9
local SHORTEST_PERIOD = 0.001

---The handle that a script cancels. It covers the callback and each wait inside it.
---@class runtime.job
---@field cancelled boolean?

---@class runtime.alarm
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
---The current time. Inside a timer it is the time when the timer was due, so that a chain of waits does not drift.
local now = 0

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
---@param time number
local function move_to_beat_after(alarm, time)
  alarm.due = alarm.start + ((time + ROUNDING - alarm.start) // alarm.period + 1) * alarm.period
end

---@param a runtime.alarm
---@param b runtime.alarm
local function sooner(a, b)
  return a.due < b.due - ROUNDING
end

---Removes the finished alarms, and lists those that are due.
---@param time number
---@return runtime.alarm[]
local function due_by(time)
  local due, kept = {}, 0
  for place = 1, #alarms do
    local alarm = alarms[place]
    alarms[place] = nil
    if not (alarm.done or alarm.job.cancelled) then
      kept = kept + 1
      alarms[kept] = alarm
      if alarm.due <= time + ROUNDING then due[#due + 1] = alarm end
    end
  end
  if #due > 1 then sort(due, sooner) end
  return due
end

local clock = {}
host.clock = clock

---Runs the due alarms. Any that their callbacks create wait for the next step, so every step ends.
---@param dt number
---@param time number
function clock.ring(dt, time)
  local due = due_by(time)
  for place = 1, #due do
    local alarm = due[place]
    now = max(alarm.due, time - dt)
    if alarm.period then move_to_beat_after(alarm, time) else alarm.done = true end
    if not alarm.job.cancelled then
      if alarm.thread then wake(alarm) else start(alarm.job, alarm.callback) end
    end
  end
  now = time
end

---Jumps from loading to `time` without calling anything.
---@param time number
function clock.skip_to(time)
  local due = due_by(time)
  for place = 1, #due do
    local alarm = due[place]
    if alarm.period then
      move_to_beat_after(alarm, time)
    elseif alarm.thread then
      -- The wait is postponed, because dropping it would end a coroutine that is meant to loop for ever.
      alarm.due = alarm.due + time
    else
      alarm.done = true
    end
  end
end

local api = host.members

function api.after(seconds, callback)
  expect_seconds("after", seconds, 0)
  expect_function("after", 2, callback)
  local job = {}
  alarms[#alarms + 1] = { due = now + seconds, job = job, callback = callback }
  return handle_of(job)
end

function api.every(seconds, callback)
  expect_seconds("every", seconds, SHORTEST_PERIOD)
  expect_function("every", 2, callback)
  local job = {}
  alarms[#alarms + 1] = { due = now + seconds, job = job, callback = callback, period = seconds, start = now }
  return handle_of(job)
end

function api.spawn(callback, ...)
  expect_function("spawn", 1, callback)
  local job = {}
  start(job, callback, ...)
  return handle_of(job)
end
clock.spawn = api.spawn

function api.wait(seconds)
  seconds = seconds or 0
  expect_seconds("wait", seconds, 0)
  if not is_yieldable() then
    error("ink.wait works only in a coroutine, a timer or a handler; wrap this in ink.spawn(function() ... end)", 2)
  end
  local thread = running()
  local job = job_of[thread]
  ---@type runtime.alarm
  local alarm = { due = now + seconds, job = job or {}, thread = thread, place = not job and host.place() or nil }
  alarms[#alarms + 1] = alarm
  -- This loops because the script may resume its own coroutine before the wait is over.
  repeat yield() until alarm.done
end
