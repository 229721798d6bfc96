//! The Rust API, and the help for shells.

use std::path::Path;

use inkpop::Renderer;
use inkpop::gpu::{GpuOptions, ValidationCount};

use crate::harness::{FLAT_VIEW, Folder, Outcome};

fn with_renderer(scene: &Path, work: impl FnOnce(&mut Renderer)) {
    let messages = ValidationCount::default();
    let gpu = GpuOptions { validation: Some(messages.clone()), ..GpuOptions::default() };
    work(&mut Renderer::open_on(&gpu, scene, [48, 32].into(), &[]).unwrap());
    assert_eq!(messages.get(), 0);
}

#[test]
fn a_picture_in_memory_is_the_one_that_the_command_writes() {
    let folder = Folder::new();
    let body = format!(
        "{FLAT_VIEW} ink.sun {{}} ink.box {{}}:animate {{ rotation = {{ {{0, 0, 80}} }} }}"
    );
    let written = folder.render(&body, "--size 48x32 --aa 8 --time 0.5");
    with_renderer(&folder.path("scene.lua"), |renderer| {
        let [first, later, again] = [0.0, 0.5, 0.5].map(|time| renderer.render(time).unwrap());
        assert!(later.rgba == *written.0.as_raw() && later == again && later != first);
        for time in [0.25, f64::NAN, 1e30] {
            assert!(renderer.render(time).unwrap_err().to_string().contains("must be from 0.5"));
        }
    });
    let refusal =
        |name, width| Renderer::open(folder.path(name), width, 8).err().unwrap().to_string();
    assert!(refusal("scene.lua", 0).contains("from 1 to 16384"));
    assert!(refusal("absent.lua", 8).contains("absent.lua': no such file"));
}

#[test]
fn added_passes_run_in_order_and_a_broken_one_changes_nothing() {
    let folder = Folder::new();
    with_renderer(&folder.scene("ink.scene { background = '#f00' }"), |renderer| {
        let pass = |color| format!("vec4 effect(vec2 uv) {{\n return {color}; }}");
        assert_eq!(renderer.render(0.0).unwrap().rgba[..4], [255, 0, 0, 255]);
        renderer.add_pass("own", &pass("scene_color(uv).grba"), &[]).unwrap();
        let error = renderer.add_pass("own", &pass("absent"), &[]).unwrap_err().to_string();
        assert!(error.starts_with("own:2:") && error.contains("absent"), "{error}");
        renderer
            .add_pass("own", &pass("scene_color(uv) + vec4(0, 0, blue, 0)"), &[("blue", 0.5)])
            .unwrap();
        assert_eq!(renderer.render(0.0).unwrap().rgba[..4], [0, 255, 188, 255]);
    });
}

#[test]
fn a_shell_completes_flags_and_each_command_has_a_man_page() {
    let folder = Folder::new();
    let script = "source <(inkpop completions bash); COMP_WORDS=(inkpop render --tra) COMP_CWORD=2
        _inkpop inkpop --tra render; echo $COMPREPLY; inkpop man-pages man; grep -c transparent man/inkpop-render.1";
    assert_eq!(Outcome::of(&mut folder.shell(script)).expect(0, &[]).stdout, "--transparent\n2\n");
}
