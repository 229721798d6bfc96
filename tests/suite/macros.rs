//! The limits on a shader's preprocessing.

use crate::harness::{Folder, Outcome};

/// `levels` macros, each made from `template` with `@` for its own name and `^` for the one before.
fn chain(first: &str, template: &str, levels: usize) -> String {
    let level =
        |at: usize| template.replace('@', &format!("M{at}")).replace('^', &format!("M{}", at - 1));
    format!("#define M0{first}\n{}\n", Vec::from_iter((1..=levels).map(level)).join("\n"))
}

/// The macros are in an include, and `body` starts on line 3 of `a.frag`.
fn check(macros: &str, body: &str) -> Outcome {
    let folder = Folder::new();
    folder.write("macros.glsl", macros);
    folder
        .write("a.frag", format!("#include \"macros.glsl\"\nvec4 effect(vec2 uv) {{\n{body}\n}}"));
    folder.scene("ink.effect { 'a.frag' }");
    // Without the limits, these shaders would take all the machine's memory.
    Outcome::of(&mut folder.shell("ulimit -v 4000000; inkpop check scene.lua"))
}

#[test]
fn macros_that_multiply_are_refused_at_their_use() {
    let doubling = chain(" 1.0", "#define @ ^ + ^", 31);
    let pasting = format!("#define JOIN(a, b) a ## b\n{doubling}");
    let nested = format!("return vec4({}1.0{});", "M0(".repeat(40), ")".repeat(40));
    for (macros, body) in [
        (doubling.clone(), "return vec4(M31);"),
        (doubling.clone(), "#if M31\n#endif"),
        (pasting, "return vec4(JOIN(M, 31));"),
        (chain("", "#define @ ^ ^", 60), "M60 return vec4(1);"),
        (chain("(x) x + x", "#define @(x) ^(^(x))", 6), "return vec4(M6(1.0));"),
        (chain("(x) x + x", "", 0), &nested),
        (chain(" 1.0", "# define @ ^ /* a\n comment */ + \\\r\n ^", 31), "return vec4(M31);"),
        (
            chain(" 1.0", "#if 1\n#define @ ^ + ^\n#else\n#define @ 0\n#endif", 31),
            "return vec4(M31);",
        ),
    ] {
        check(&macros, body).expect(1, &["a.frag:3: ", "more than 1000000 tokens"]);
    }
    let deep = format!("return vec4({}1.0{});", "M0(".repeat(200), ")".repeat(200));
    check("#define M0(x) x", &deep).expect(1, &["a.frag:3: ", "more than 100 deep"]);
}

#[test]
fn ordinary_macros_compile() {
    let ordinary =
        "#define JOIN(a, b) a ## b\n#define TWICE(f, x) f(f(x))\n#define HALF(x) ((x) * 0.5)
        #define sin(x) sin(2.0 * x)\n#ifdef FINE\n#define STEPS 8\n#else\n#define STEPS 2\n#endif";
    check(ordinary, "return JOIN(vec, 4)(TWICE(HALF, sin(uv.x)) * STEPS);").expect(0, &[]);
}

#[test]
fn a_very_long_expression_overflows_no_stack() {
    let folder = Folder::new();
    // Macros that are never used cost nothing, and this sum has 16,384 terms.
    let macros = chain(" uv.x", "#define @ ^ + ^", 31);
    folder.write("a.frag", macros + "vec4 effect(vec2 uv) { return vec4(0, M14, 0, 1); }");
    assert_eq!(folder.render("ink.effect { 'a.frag' }", "--size 8x8").count_of(0x00ff00), 64);
}
