//! Seeded random sequences of calls to the Lua API. The schema chooses most values, so that they get
//! past its checks and reach the scene and the GPU.

use fastrand::Rng;
use inkpop::app::playback::Playback;
use inkpop::gpu::Format;
use inkpop::render::{self, Antialiasing, Shot, WarmUp};
use inkpop::scene::Kind;
use inkpop::scene::schema::{Property, Type};
use inkpop::script::{Script, ScriptOptions, Source};

use crate::harness::{Folder, Outcome, ROOT, fuzz_factor};

const EDGE_CASE_VALUES: [&str; 14] = [
    "nil",
    "true",
    "0/0",
    "1/0",
    "-1",
    "1e30",
    "''",
    "'\\xff\\0'",
    "{}",
    "{{}}",
    "{1, 2, 3, 4}",
    "print",
    "any()",
    "ink.vec3(0, 0, 0)",
];
/// Every refusal must name its line. `any` gives an earlier object, which may have been destroyed.
const PRELUDE: &str = "local made, calls = {}, {}
    local function keep(kind, object) made[kind] = made[kind] or {} table.insert(made[kind], object) table.insert(made, object) end
    local function any(kind)
      local all = not kind and made or made[kind] or { ink.scene {}[kind] }
      return all[math.random(math.max(#all - 12, 1), math.max(#all, 1))]
    end
    function ink.update()
      for _, call in ipairs(table.remove(calls, 1) or {}) do
        local ok, problem = pcall(call)
        assert(ok or tostring(problem):find 'scene.lua:%d+: ', problem)
      end
    end";

struct Writer {
    chance: Rng,
    /// Whether the call being generated concerns an effect.
    is_effect: bool,
}

impl Writer {
    fn one<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.chance.usize(..choices.len())]
    }

    fn number(&mut self, min: f64, max: f64) -> String {
        let usual = [
            0.0,
            1.0,
            self.chance.f64(),
            self.chance.f64(),
            4.0 * self.chance.f64() - 2.0,
            90.0 * self.chance.f64(),
        ];
        let number =
            if self.chance.u8(..12) == 0 { self.one(&[min, max, 1e-30]) } else { self.one(&usual) };
        format!("{:e}", number.clamp(min, max))
    }

    fn list(&mut self, length: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        format!("{{{}}}", Vec::from_iter((0..length).map(|_| item(self))).join(", "))
    }

    fn value(&mut self, ty: &Type) -> String {
        if self.chance.u8(..40) == 0 {
            return self.one(&EDGE_CASE_VALUES).into();
        }
        let numbers = |own: &mut Self, count, min| own.list(count, |own| own.number(min, 1e9));
        match *ty {
            Type::Bool => self.one(&["true", "true", "false"]).into(),
            Type::Number(min, max) => self.number(min, max),
            // Integers are capped, because the largest meshes and shadow maps are valid but slow.
            Type::Integer(min, max) => self.chance.u32(min..=max.min(min + 20)).to_string(),
            Type::Int | Type::Data => unreachable!("only passes and buffers have these"),
            Type::Choice(names) => format!("{:?}", self.one(names)),
            Type::Text => self.one(&["'a'", "'head'", "'髪 \\n'"]).into(),
            Type::Vector | Type::Direction | Type::Scale => numbers(self, 3, -1e9),
            Type::Size => numbers(self, 3, 0.0),
            Type::Area | Type::Uv => numbers(self, 2, 0.0),
            Type::Numbers(count) => numbers(self, count, 0.0),
            Type::Shader if self.is_effect => "'own.frag'".into(),
            Type::Shader => "'own.glsl'".into(),
            Type::Color => format!("'#{:08x}'", self.chance.u32(..)),
            Type::Image => "'skin.png'".into(),
            Type::Grade => format!("[[{ROOT}/scripts/examples/faded.cube]]"),
            Type::Media(kind) => match kind.name() {
                "sound" => format!("[[{ROOT}/assets/duel/hit.flac]]"),
                "subtitles" => format!("[[{ROOT}/scripts/short.srt]]"),
                _ => "'Noto Sans CJK JP'".into(),
            },
            Type::Palette => self.value(&Type::List(&Type::Color)),
            Type::Curve { of_colors: false } => {
                format!("{{ {{0, 0}}, {{{}, 1}} }}", self.number(0.0, 1.0))
            }
            Type::Curve { .. } | Type::Ramp => format!("{{ {{0, {}}} }}", self.value(&Type::Color)),
            Type::Cutoff { max, .. } => self.number(0.0, max),
            Type::Object(kind) => format!("any '{}'", kind.name()),
            Type::Placed | Type::Bounds => "any()".into(),
            Type::Fields(kind) => format!("{{ {} }}", self.fields(kind)),
            Type::Brush => {
                let field = self.one(&Vec::from_iter(inkpop::scene::schema::BRUSH_FIELDS));
                format!("{{ 'sumi', {} = {} }}", field.name, self.value(&field.ty))
            }
            Type::Look => match self.one(&["false", "'anime'", "'comic'", ""]) {
                "" => format!("{{ 'cel', face = {{ {} }} }}", self.fields(Kind::Material)),
                look => look.into(),
            },
            Type::List(item) | Type::Counted(item, ..) => {
                let length = self.one(&[0, 1, 2, 3, 3, 6]);
                self.list(length, |own| own.value(item))
            }
            Type::Named(item) => format!("{{ a = {} }}", self.value(item)),
            Type::Optional(item) => self.value(item),
            Type::Either(choices) => {
                let choice = self.one(choices);
                self.value(&choice)
            }
        }
    }

    fn property(&mut self, kind: Kind) -> &'static Property {
        self.one(&Vec::from_iter(kind.properties()))
    }

    fn fields(&mut self, kind: Kind) -> String {
        let field = |_| {
            let property = self.property(kind);
            format!("{} = {}, ", property.name, self.value(&property.ty))
        };
        (0..3).map(field).collect()
    }

    fn call(&mut self) -> String {
        // A frame may refuse what these add up to, so `fuzzed_passes.rs` tries them.
        let kinds = Kind::all().filter(|&kind| !kind.is_buffer() && kind != Kind::Compute);
        let (anything, usual) = (
            self.one(&Vec::from_iter(kinds)),
            [Kind::Material, Kind::Sphere, Kind::Model, Kind::Scene],
        );
        let kind = if self.chance.u8(..3) == 0 { self.one(&usual) } else { anything };
        self.is_effect = kind == Kind::Effect;
        let (name, property, fields) = (kind.name(), self.property(kind), self.fields(kind));
        let (object, field) = (format!("any '{name}'"), property.name);
        let [first, second] = [(); 2].map(|()| self.value(&property.ty));
        let [number, vector] = [Type::Number(-1e9, 1e9), Type::Vector].map(|ty| self.value(&ty));
        let opening = match kind {
            Kind::Model => format!("[[{ROOT}/assets/duel/runner.glb]],"),
            Kind::Effect => "'own.frag',".into(),
            Kind::Text => "'a',".into(),
            Kind::Sound => format!("[[{ROOT}/assets/duel/hit.flac]],"),
            Kind::Subtitles => format!("[[{ROOT}/scripts/short.srt]],"),
            _ if kind.is_shape() => "material = any 'material',".into(),
            _ => String::new(),
        };
        match self.chance.u8(..24) {
            0..9 => format!("keep('{name}', ink.{name} {{ {opening} {fields} }})"),
            9..13 => format!("{object}.{field} = {first}"),
            13 => format!("{object}:set {{ {fields} }}"),
            14 | 15 => format!(
                "{object}:animate {{ {field} = {{ {first}, {second} }}, seconds = {number}, loop = 'pingpong' }}"
            ),
            16 => format!("{object}.{field} = {object}.{field}"),
            17 => format!("{object}:destroy()"),
            18 => format!(
                "ink.set_all({{ {object}, {object} }}, '{field}', ink.get_all({{ {object}, {object} }}, '{field}'))"
            ),
            19 => format!(
                "ink.after({number}, function() pcall(function() {object}:destroy() end) end)"
            ),
            _ => {
                let calls = [
                    format!(
                        "keep('clip', any 'model':play(1, {{ fade = {number}, layer = math.random(3) }}))"
                    ),
                    "keep('group', any 'model':node 'head')".into(),
                    "keep('material', any 'sphere'.material)".into(),
                    format!("any():stop({number})"),
                    "any 'group':release()".into(),
                    "any 'camera':frame(any())".into(),
                    format!("any 'camera':shake({number}, 1)"),
                    format!("any 'sun':aim_highlight({vector}, {{0, 1, 0}})"),
                    "any 'particles':emit(30)".into(),
                    format!("ink.pick({number}, 0.5)"),
                    format!("ink.hit_stop({number})"),
                    format!("any '{name}':set {{ body = 'dynamic' }}:push({vector}, {vector})"),
                    format!("any '{name}':set {{ body = 'character' }}:move({vector})"),
                    format!("ink.raycast({vector}, {{0, -1, 0}}, {{ radius = {number} }})"),
                    "ink.overlaps(any())".into(),
                    format!("ink.project({vector}, any 'camera')"),
                    format!("keep('curves', ink.tones({number}))"),
                    format!("ink.mix({first}, {second}, {number})"),
                    format!("ink.facing({vector}):angles()"),
                ];
                calls[self.chance.usize(..calls.len())].clone()
            }
        }
    }
}

/// A scene that makes twenty calls in each step.
fn scene(seed: u64, steps: usize) -> Folder {
    let (folder, mut writer) =
        (Folder::new(), Writer { chance: Rng::with_seed(seed), is_effect: false });
    folder.image("skin.png", 2, &[[255, 0, 0, 255], [0, 255, 0, 0]]);
    folder.write("own.frag", "vec4 effect(vec2 uv) { return scene_color(uv.yx); }");
    folder.write("own.glsl", "void vertex(inout Vertex v) { v.position.y += sin(time); }");
    let mut step = |_| writer.list(20, |writer| format!("function() {} end\n", writer.call()));
    let calls: Vec<String> = (0..steps).map(&mut step).collect();
    folder.scene(&format!(
        "{PRELUDE} ink.sun {{ shadow_size = 64 }} calls = {{ {} }}",
        calls.join(",")
    ));
    folder
}

#[test]
fn random_calls_leave_a_scene_that_can_be_prepared() {
    let (compiler, mut objects) = (render::compiler(None, Default::default()).unwrap(), 0);
    let seeds = 6 * fuzz_factor();
    for seed in 0..seeds as u64 {
        println!("seed {seed}");
        let folder = scene(seed, 30);
        let options = ScriptOptions::new(Source::File(folder.path("scene.lua")));
        // The default watch is unconfined, and the scene reads the repository's models.
        let script = Script::load(&ScriptOptions { watch: Default::default(), ..options });
        let mut playback = Playback::new(script.unwrap(), 60.0);
        for _ in 0..30 {
            playback.step().unwrap();
            let scene = &mut playback.script.world().scene;
            scene.update_transforms();
            let shot = Shot::new(scene.viewpoint(), [32, 32].into(), Antialiasing::Fast);
            WarmUp::new(scene, &shot, Format::Rgba8, &compiler).unwrap();
        }
        objects += playback.script.world().scene.nodes.slots.rows().count();
    }
    assert!(objects > 50 * seeds, "too few calls got through: {objects}");
}

#[test]
#[ignore = "slow"]
fn random_calls_draw_with_validation_silent() {
    let seeds = (3 * fuzz_factor()).div_ceil(5);
    for seed in 1000..1000 + seeds as u64 {
        let flags = ["--aa fast", "--aa 2 --transparent", "--aa off --raytrace --samples 4"]
            [seed as usize % 3];
        let render = format!(
            "timeout 900 inkpop render scene.lua -o %d.png --size 33x19 --fps 60 --range 0..24:4 --validate {flags}"
        );
        let outcome = Outcome::of(&mut scene(seed, 24).shell(&render));
        assert_eq!(outcome.code, Some(0), "seed {seed}: {}", outcome.stderr);
    }
    println!("{seeds} scenes of 480 calls");
}
