//! `ink.pick` against the picture.

use crate::harness::{Folder, ROOT};

const GRID: u32 = 24;
/// An odd number of pixels, so that a cell's centre is that of a pixel.
const CELL: u32 = 9;

/// Picks the centre of each cell of a grid, and checks that it finds something just where the picture has it.
#[track_caller]
fn expect_agreement(folder: &Folder, body: &str) {
    let script = format!(
        "ink.scene {{ background = '#000', outline = false }} {body}
        for y = 0.5, {GRID} do for x = 0.5, {GRID} do print(ink.pick(x / {GRID}, y / {GRID}) ~= nil) end end"
    );
    folder.scene(&script);
    let side = GRID * CELL;
    let said = folder
        .run(&format!("render scene.lua --size {side}x{side} --aa off --validate -o picked.png"))
        .expect(0, &[])
        .stderr;
    let picture = crate::harness::Picture::open(&folder.path("picked.png"));
    let is_drawn = |x: u32, y: u32| picture.0.get_pixel(x, y).0[..3] != [0; 3];
    let (mut hits, mut misses) = (0, 0);
    for (index, picked) in (0..).zip(said.lines().map(|line| line.parse::<bool>().expect(line))) {
        let [x, y] = [index % GRID, index / GRID].map(|cell| cell * CELL + CELL / 2);
        let around = [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        assert!(
            around.iter().any(|&(x, y)| is_drawn(x, y) == picked),
            "ink.pick gave {picked} at {x}, {y}"
        );
        *(if picked { &mut hits } else { &mut misses }) += 1;
    }
    assert!(hits + misses == GRID * GRID && hits > 20 && misses > 20, "{hits} hits");
}

const CAMERA: &str = "ink.camera { position = {0, 0, 3} }";

#[test]
fn a_ray_passes_through_holes_whether_they_are_still_or_scroll() {
    let folder = Folder::new();
    let texel = |index: u32| {
        [255, 255, 255, if (index % 32 / 8 + index / 256).is_multiple_of(2) { 255 } else { 0 }]
    };
    folder.image("checks.png", 32, &Vec::from_iter((0..1024).map(texel)));
    for fields in ["alpha_mode = 'mask'", "alpha_mode = 'mask', uv_spin = 10"] {
        let material =
            format!("ink.material {{ shading = 'unlit', texture = 'checks.png', {fields} }}");
        expect_agreement(
            &folder,
            &format!(
                "{CAMERA} ink.plane {{ size = 2, rotation = {{70, 20, 0}}, material = {material} }}"
            ),
        );
    }
}

#[test]
fn a_ray_meets_a_surface_where_its_hooks_put_it() {
    let hooks = "void vertex(inout Vertex v) { v.position.x += 0.5 * sin(4.0 * v.position.y); }
        void surface(inout Surface s) { s.opacity = step(0.3, fract(2.0 * s.position.y)); }";
    let folder = Folder::with(&[("wave.glsl", hooks)]);
    let ball = "local ball = ink.sphere { radius = 0.8, material = ink.material { shading = 'unlit', shader = 'wave.glsl' } }";
    let check = "local object, point, normal = ink.pick(0.5, 0.35)
        assert(object == ball and normal.z > 0.5, normal)
        assert(math.abs(ink.vec3(point.x - 0.5 * math.sin(4 * point.y), point.y, point.z):length() - 0.8) < 0.02, point)
        local near = ink.box { size = 0.1, material = ink.material { shading = 'unlit' }, position = point + ink.vec3(0, -0.02, 0.2) }
        assert(ink.pick(0.5, 0.35) == near) near:destroy()";
    expect_agreement(&folder, &format!("{CAMERA} {ball} {check}"));
}

#[test]
fn a_ray_meets_instances_and_a_flattened_model() {
    let copies = "(function() local data = {}
        for index = 1, 2000 do data[index] = { position = { index < 1999 and 90 or -0.7, index % 2 - 0.5, 0 } } end
        return ink.buffer { format = { position = 'vec3' }, data = data } end)()";
    expect_agreement(
        &Folder::new(),
        &format!(
            "{CAMERA} ink.box {{ size = 0.6, instances = {copies}, material = ink.material {{ shading = 'unlit' }} }}"
        ),
    );
    expect_agreement(
        &Folder::new(),
        &format!(
            "ink.camera {{ position = {{0, 0, 3}}, fov = 80 }}
            ink.model {{ '{ROOT}/assets/duel/toll.glb', flatten = 1, position = {{1.2, -1.5, 0}}, scale = 1.5, rotation = {{0, 90, 0}},
              override = {{ shading = 'unlit', color = '#fff', texture = false, vertex_colors = false, hull = 0 }} }}"
        ),
    );
}
