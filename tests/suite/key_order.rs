//! `pairs` and `next` on large tables: their order holds through any change, and none is searched.

use crate::scripts::load;

/// A search for each key would take the script far past its time limit.
#[test]
fn emptying_a_large_table_takes_its_keys_in_order() {
    for (metatable, take) in [
        ("nil", "next(t)"),
        ("{ __index = {} }", "next(t)"),
        ("{ __newindex = rawset }", "next(t)"),
        ("nil", "(function() for key in pairs(t) do return key end end)()"),
        ("nil", "(function() next(t, (next(t))) return next(t) end)()"),
    ] {
        load(&format!(
            "local t, last = setmetatable({{}}, {metatable}), ''
            for i = 1, 40000 do t['k' .. i] = i end
            while next(t) do
              local key = {take}
              assert(key > last)
              t[key], last = nil, key
            end
            assert(last == 'k9999')"
        ));
    }
}

#[test]
fn a_large_work_list_may_grow_while_it_is_emptied() {
    load(
        "local work, done = {}, 0
        for i = 1, 30000 do work[2 * i] = true end
        while next(work) do
          local key = next(work)
          work[key], done = nil, done + 1
          if key > 0 then work[-key] = true end
        end
        assert(done == 60000)",
    );
}

#[test]
fn the_order_holds_however_keys_are_added() {
    for metatable in ["nil", "{}", "{ __newindex = rawset }", "{ __metatable = 'locked' }"] {
        load(&format!(
            "local t, present = setmetatable({{}}, {metatable}), {{}}
            local shown = getmetatable(t)
            for round = 1, 4000 do
              local key, way = math.random(-100, 100), math.random(5)
              if way == 5 then key = next(t) or 0 end
              present[key + 101] = way <= 3
              if way == 1 then t[key + 0.0] = round
              elseif way == 2 then rawset(t, key, round)
              elseif way == 3 then table.move({{ round }}, 1, 1, key, t)
              else t[key] = nil end
              local expected, walked = {{}}, {{}}
              for place = 1, 201 do expected[#expected + 1] = present[place] and place - 101 or nil end
              assert(tostring((next(t))) == tostring(expected[1]) and getmetatable(t) == shown)
              if round % 17 == 0 then
                for each in table.unpack(round % 2 == 0 and {{ pairs(t) }} or {{ next, t }}) do walked[#walked + 1] = each end
                assert(table.concat(walked, ' ') == table.concat(expected, ' '))
              end
            end"
        ));
    }
    load(
        "local t = {} for i = 1, 99 do t[i] = i end
        next(t) setmetatable(t, { __index = { extra = true } }) t[0] = 0
        assert(next(t) == 0 and t.extra)
        getmetatable(t).__newindex = nil t[-1] = 0
        assert(next(t) == -1)
        t[-0.5] = 0
        assert(next(t, -1) == -0.5)",
    );
}
