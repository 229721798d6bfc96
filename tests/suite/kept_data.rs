//! `ink.keep` across edits: each table gets its own data, and no guess is silent.

use inkpop::script::{Script, ScriptOptions, Source};

use crate::desktop::Desktop;
use crate::harness::Folder;
use crate::scripts::load_in;

/// Loads each version of a script in place of the one before. They check themselves with `assert`.
#[track_caller]
fn edit(versions: &[&str]) {
    let folder = Folder::new();
    let mut running = load_in(&folder, versions[0]).unwrap();
    for body in &versions[1..] {
        let options = ScriptOptions::new(Source::File(folder.scene(body)));
        let kept = running.kept().unwrap().into();
        let mut next = Script::load(&ScriptOptions { kept, ..options })
            .unwrap_or_else(|error| panic!("{error}\nin {body}"));
        next.catch_up(&running.kept().unwrap()).unwrap();
        running = next;
    }
}

#[test]
fn tables_keep_their_data_when_others_are_added_moved_or_removed() {
    for gap in ["\n", " "] {
        let script = |names: &[&str], then: &str| {
            let calls =
                names.iter().map(|name| format!("local {name} = ink.keep {{ n = 0 }}{gap}"));
            String::from_iter(calls) + then
        };
        edit(&[
            &script(&["a", "b"], "a.n, b.n = 1, 2"),
            &script(&["c", "a", "b"], "assert(c.n == 0 and a.n == 1 and b.n == 2) c.n = 3"),
            &script(&["b", "c", "a"], "assert(c.n == 3 and a.n == 1 and b.n == 2)"),
            &script(&["a"], "assert(a.n == 1)"),
        ]);
    }
}

#[test]
fn a_table_keeps_its_data_when_its_defaults_or_its_name_change() {
    edit(&[
        "local a = ink.keep { n = 0 } a.n = 1",
        "local b = ink.keep { n = 0 }\nlocal a = ink.keep {\n n = 5, more = 6 }\nassert(a.n == 1 and a.more == 6 and b.n == 0)",
        "local b = ink.keep { n = 0 }\nlocal hero = ink.keep { n = 5, more = 0 }\nassert(hero.n == 1 and hero.more == 6)",
        "local other = ink.keep { x = 0 } assert(other.n == nil)",
    ]);
}

#[test]
fn calls_in_functions_blocks_and_loops_are_told_apart() {
    let counter = "local function counter()\n return ink.keep { n = 0 }\nend\n";
    edit(&[
        &format!("{counter}local a = counter()\na.n = 1"),
        &format!(
            "{counter}local b = counter()\nlocal a = counter()\nassert(a.n == 1 and b.n == 0)"
        ),
    ]);
    edit(&[
        "do local s = ink.keep { n = 0 } s.n = 1 end",
        "do local s = ink.keep { n = 9 } assert(s.n == 9) end\ndo local s = ink.keep { n = 0 } assert(s.n == 1) end",
    ]);
    let team = |names: &str, health: u32, then: &str| {
        format!(
            "local team = {{}} for _, name in ipairs {{ {names} }} do
              team[name] = ink.keep {{ name = name, health = {health}, rank = #name }}
            end {then}"
        )
    };
    let are_hurt = "assert(team.a.health == 1 and team.bb.health == 2)";
    edit(&[
        &team("'a', 'bb'", 10, "team.a.health, team.bb.health = 1, 2"),
        &team("'cc', 'bb', 'a'", 10, &format!("{are_hurt} assert(team.cc.health == 10)")),
        &team("'a', 'bb', 'cc'", 20, are_hurt),
    ]);
    edit(&[
        "for i = 1, 2 do local s = ink.keep { n = 0 } s.n = i end",
        "for i = 1, 3 do local s = ink.keep { n = 0 } assert(s.n == i % 3) end",
    ]);
}

#[test]
fn restored_keys_reach_next() {
    let script = "local defaults = {} for i = 1, 99 do defaults['k' .. i] = i end next(defaults)
        local state = ink.keep(defaults)";
    edit(&[&format!("{script} state.a = 1"), &format!("{script} assert(next(state) == 'a')")]);
}

#[test]
fn a_guess_is_announced_and_a_plain_edit_is_not() {
    let mut desktop = Desktop::new("64x64");
    // Timers run only once a script has taken over.
    let save = |folder: &Folder, body: &str, word: &str| {
        folder.scene(&format!("{body} ink.every(0.1, function() print '{word}' end)"))
    };
    save(&desktop.folder, "local a = ink.keep { n = 0 }", "first");
    desktop.open("scene.lua --size 16x16");
    for (earlier, name, word) in [("first", "b", "second"), ("second", "c", "third")] {
        desktop.wait_until(earlier, |desktop| desktop.log().contains(earlier));
        assert!(!desktop.log().contains("warning"), "{}", desktop.log());
        let body =
            format!("local {name} = ink.keep {{ n = 0 }}\nlocal a = ink.keep {{ n = 0, m = 0 }}");
        save(&desktop.folder, &body, word);
    }
    let warning = "scene.lua:2: 'c' has the same fields as 'b', which is gone, and takes over";
    desktop.wait_until("a warning", |desktop| desktop.log().contains(warning));
}
