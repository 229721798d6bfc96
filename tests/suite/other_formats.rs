//! FBX, OBJ, STL, PLY and BVH files, and the names and images that come with models.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use glam::Vec3;

use crate::harness::{Folder, Outcome, ROOT, fuzz_factor};

const FRONT: &str = "ink.scene { background = '#000', outline = false } ink.camera { position = {0, 0, 5}, ortho = 2 } ink.sun { direction = {0, 0, -1} }";
const OBJ: &str = "mtllib my card.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl paint\nf 1/1 2/2 3/3 4/4\n";
const PLY: &str = "ply\nformat ascii 1.0\ncomment a square\nelement vertex 4\nproperty float x\nproperty float y\nproperty short z\n\
    property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n";
const STL: &str = "solid a\nfacet normal 0 0 0\nouter loop\nvertex -1 -1 0\nvertex 1 -1 0\nvertex 1 1 0\nendloop\nendfacet\nendsolid a\n";

/// A square of two metres in centimetres, with Z up. A bone lifts its top edge by a metre in one second, while
/// a blend shape widens it by as much.
pub const FBX: &str = r#"; FBX 7.4.0 project file
FBXHeaderExtension:  { FBXVersion: 7400 }
GlobalSettings:  { Properties70:  {
  P: "UpAxis", "int", "Integer", "",2
  P: "UpAxisSign", "int", "Integer", "",1
  P: "FrontAxis", "int", "Integer", "",1
  P: "FrontAxisSign", "int", "Integer", "",-1
  P: "CoordAxis", "int", "Integer", "",0
  P: "CoordAxisSign", "int", "Integer", "",1
  P: "UnitScaleFactor", "double", "Number", "",1
} }
Objects:  {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *12 { a: -100,0,-100,100,0,-100,100,0,100,-100,0,100 }
    PolygonVertexIndex: *4 { a: 0,1,2,-4 }
  }
  Model: 2, "Model::card", "Mesh" { }
  Model: 3, "Model::top", "LimbNode" { }
  Material: 4, "Material::paint", "" { ShadingModel: "lambert" }
  Texture: 5, "Texture::paint", "" {
    FileName: "D:\\work\\hero\\Maps\\Green.png"
    RelativeFilename: "..\\..\\work\\hero\\Maps\\Green.png"
  }
  Deformer: 6, "Deformer::", "Skin" { }
  Deformer: 7, "SubDeformer::", "Cluster" {
    Indexes: *2 { a: 2,3 }
    Weights: *2 { a: 1,1 }
    Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
    TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
  }
  Deformer: 8, "Deformer::shapes", "BlendShape" { }
  Deformer: 9, "SubDeformer::shapes.wide", "BlendShapeChannel" { FullWeights: *1 { a: 100 } }
  Geometry: 10, "Geometry::wide", "Shape" {
    Indexes: *1 { a: 1 }
    Vertices: *3 { a: 100,0,0 }
  }
  AnimationStack: 11, "AnimStack::grow", "" { }
  AnimationLayer: 12, "AnimLayer::", "" { }
  AnimationCurveNode: 13, "AnimCurveNode::T", "" { }
  AnimationCurveNode: 14, "AnimCurveNode::DeformPercent", "" { }
  AnimationCurve: 15, "AnimCurve::", "" {
    KeyTime: *2 { a: 0,46186158000 }
    KeyValueFloat: *2 { a: 0,100 }
    KeyAttrFlags: *1 { a: 4 }
    KeyAttrDataFloat: *4 { a: 0,0,0,0 }
    KeyAttrRefCount: *1 { a: 2 }
  }
}
Connections:  {
  C: "OO",2,0
  C: "OO",3,0
  C: "OO",1,2
  C: "OO",4,2
  C: "OP",5,4, "DiffuseColor"
  C: "OO",6,1
  C: "OO",7,6
  C: "OO",3,7
  C: "OO",8,1
  C: "OO",9,8
  C: "OO",10,9
  C: "OO",12,11
  C: "OO",13,12
  C: "OO",14,12
  C: "OP",13,3, "Lcl Translation"
  C: "OP",14,9, "DeformPercent"
  C: "OP",15,13, "d|Z"
  C: "OP",15,14, "d|DeformPercent"
}
"#;

/// A skeleton in centimetres that rests with its hips at the origin. `legs` names the thigh and the shin. It
/// stands 50 cm ahead, with its left thigh raised.
fn bvh([thigh, shin]: [&str; 2]) -> String {
    let chain = |joints: &[(String, [f32; 3])]| {
        let open = joints.iter().map(|(name, [x, y, z])| {
            format!("JOINT {name}\n{{\nOFFSET {x} {y} {z}\nCHANNELS 1 Xrotation\n")
        });
        (open.collect::<String>(), "}\n".repeat(joints.len()))
    };
    let limbs = |names: [&str; 3], offsets: [[f32; 3]; 3]| {
        let side = |(side, sign): (&str, f32)| {
            let (open, close) = chain(&[0, 1, 2].map(|at| {
                (format!("{side}{}", names[at]), [sign * offsets[at][0], offsets[at][1], 0.0])
            }));
            open + "End Site\n{\nOFFSET 0 0 5\n}\n" + &close
        };
        [("Left", 1.0), ("Right", -1.0)].map(side).concat()
    };
    let legs =
        limbs([thigh, shin, "Ankle"], [[9.0, -3.0, 0.0], [0.0, -45.0, 0.0], [0.0, -45.0, 0.0]]);
    let arms = limbs(
        ["Shoulder", "Elbow", "Wrist"],
        [[15.0, 20.0, 0.0], [28.0, 0.0, 0.0], [25.0, 0.0, 0.0]],
    );
    // As in CMU's captures, the neck starts at the joint before it.
    let ((trunk, end), (head, top)) = (
        chain(&[("Spine".into(), [0.0, 10.0, 0.0]), ("Chest".into(), [0.0, 15.0, 0.0])]),
        chain(&[("Neck".into(), [0.0; 3]), ("Head".into(), [0.0, 35.0, 0.0])]),
    );
    let frame = format!("0 100 50 -90{}\n", " 0".repeat(15));
    format!(
        "HIERARCHY\nROOT Hips\n{{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n{legs}{trunk}{arms}{head}{top}{end}}}\n\
         MOTION\nFrames: 2\nFrame Time: 0.5\n{frame}{frame}"
    )
}

fn ply(format: &str) -> Vec<u8> {
    let corners = [[-1.0_f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let ordered = |bytes: &[u8]| {
        if format.contains("big") { bytes.to_vec() } else { bytes.iter().rev().copied().collect() }
    };
    let body = match format {
        "ascii" => (corners.map(|[x, y]| format!("{x} {y} -1 0 128 0\r\n")).concat() + "4 0 1 2 3")
            .into_bytes(),
        _ => {
            let vertex = |[x, y]: [f32; 2]| {
                [ordered(&x.to_be_bytes()), ordered(&y.to_be_bytes()), vec![255, 255, 0, 128, 0]]
                    .concat()
            };
            [
                corners.map(vertex).concat(),
                vec![4],
                [0, 1, 2, 3].map(|index| ordered(&i32::to_be_bytes(index))).concat(),
            ]
            .concat()
        }
    };
    [PLY.replace("ascii", format).into_bytes(), body].concat()
}

fn printed(folder: &Folder, body: &str) -> Vec<f32> {
    folder.scene(body);
    let said = folder.run("check scene.lua").expect(0, &[]).stderr;
    said.lines().next().unwrap().split('\t').map(|number| number.parse().expect(&said)).collect()
}

#[test]
fn an_fbx_has_its_units_axes_skin_shape_take_and_texture() {
    let folder = Folder::new();
    folder.write("card.FBX", FBX);
    std::fs::create_dir(folder.path("maps")).unwrap();
    folder.image("maps/green.PNG", 1, &[[0, 255, 0, 255]]);
    folder.render(&format!("{FRONT} ink.model {{ 'card.FBX' }}"), "").expect(0.5, 0.5, 0x00ff00);
    let body = "local card = ink.model { 'card.FBX' } local clip = card:play('grow', { from = 0.5 })
        print(card.bounds.min.y, card.bounds.max.y, card.bounds.max.x, card:morph 'wide'.weight, clip.length)";
    let found = printed(&folder, body);
    assert!(
        found
            .iter()
            .zip([-1.0, 1.5, 1.5, 0.5, 1.0])
            .all(|(found, wanted)| (found - wanted).abs() < 1e-4),
        "{found:?}"
    );
}

#[test]
fn an_obj_has_its_materials_and_its_texture_upright_however_it_was_saved() {
    let folder = Folder::new();
    folder.image(
        "two.png",
        1,
        &[[255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 255, 255]],
    );
    folder.write("My Card.mtl", "newmtl paint\nKd 0.5 0.5 0.5\nmap_Kd C:\\maps\\two.png\n");
    let utf16 = Vec::from_iter(format!("\u{feff}{OBJ}").encode_utf16().flat_map(u16::to_le_bytes));
    for file in [OBJ.into(), format!("\u{feff}{}", OBJ.replace('\n', "\r\n")).into_bytes(), utf16] {
        folder.write("card.obj", file);
        let picture = folder.render(&format!("{FRONT} ink.model {{ 'card.obj' }}"), "");
        picture.expect(0.0, 0.5, 0xff0000);
        picture.expect(0.0, -0.5, 0x0000ff);
    }
}

#[test]
fn ply_and_stl_files_give_their_faces() {
    let folder = Folder::new();
    for format in ["ascii", "binary_little_endian", "binary_big_endian"] {
        folder.write("a.ply", ply(format));
        assert_eq!(
            folder.render(&format!("{FRONT} ink.model {{ 'a.ply' }}"), "").count_of(0x008000),
            128 * 128,
            "{format}"
        );
    }
    let corners = [0.0_f32, 0.0, 0.0, -1.0, -1.0, 0.0, 1.0, -1.0, 0.0, 1.0, 1.0, 0.0]
        .map(f32::to_le_bytes)
        .concat();
    // Some exporters start a binary file with the word that marks a text one.
    let binary =
        [format!("{:80}", "solid part").as_bytes(), &[1, 0, 0, 0], &corners, &[0, 0]].concat();
    for file in [STL.into(), STL.replace("solid a", "solid").to_uppercase().into(), binary] {
        folder.write("a.stl", file);
        let picture = folder.render(&format!("{FRONT} ink.model {{ 'a.stl' }}"), "");
        assert!(picture.at(0.5, -0.5)[0] > 200 && picture.at(-0.5, 0.5)[0] == 0);
    }
}

#[test]
fn missing_normals_are_smooth_up_to_a_crease() {
    let folder = Folder::new();
    for (depth, expected) in [(0.2, Vec3::Z), (1.0, Vec3::new(1.0, 0.0, 1.0).normalize())] {
        let points = [-1, 0, 1]
            .map(|x| format!("v {x} -1 {z}\nv {x} 1 {z}\n", z = if x == 0 { depth } else { 0.0 }));
        folder.write("roof.obj", points.concat() + "f 1 3 4 2\nf 3 5 6 4\n");
        let normal = folder
            .render_floats(&format!("{FRONT} ink.model {{ 'roof.obj' }}"), "--view normal")
            .pixel(64, 64);
        assert!(normal.truncate().abs_diff_eq(expected, 0.01), "{normal}");
    }
}

#[test]
fn motion_capture_plays_on_a_humanoid_whatever_it_calls_its_legs() {
    let folder = Folder::new();
    for legs in [["Hip", "Knee"], ["Leg", "Knee"], ["UpLeg", "Leg"]] {
        folder.write("kick.bvh", bvh(legs));
        let found = printed(&folder, &format!(
            "local ember = ink.model {{ [[{ROOT}/assets/duel/ember.glb]], look = false }}
            local function at(bone) return ember:node(bone).world_position end
            local rest = at 'hips' ember:play 'kick.bvh'
            print(at 'hips'.y / rest.y, (at 'hips'.z - rest.z) / rest.y, at 'leftFoot'.y - at 'leftUpperLeg'.y)"
        ));
        assert!(
            found.iter().zip([1.0, 0.5, 0.0]).all(|(found, wanted)| (found - wanted).abs() < 0.05),
            "{legs:?}: {found:?}"
        );
    }
}

#[test]
fn a_clip_plays_where_its_keys_say_whatever_pose_its_file_was_saved_in() {
    let folder = Folder::new();
    // Position channels replace the offset, so the hips rest three metres from where they play.
    folder.write("kick.bvh", bvh(["Hip", "Knee"]).replacen("OFFSET 0 0 0", "OFFSET 20 70 300", 1));
    let body = format!("local ember = ink.model {{ [[{ROOT}/assets/duel/ember.glb]] }} local hips = ember:node 'hips'
    local rest = hips.world_position ember:play 'kick.bvh' print((hips.world_position.z - rest.z) / rest.y)");
    assert!((printed(&folder, &body)[0] - 0.5).abs() < 0.05);
}

#[test]
fn a_texture_is_found_whatever_an_archiver_made_of_its_name() {
    let shift_jis = encoding_rs::SHIFT_JIS.encode("ボディ.png").0;
    for stored in [&shift_jis[..], "â{âfâB.png".as_bytes(), "ホ\u{3099}テ\u{3099}ィ.png".as_bytes()]
    {
        let folder = Folder::new();
        folder.image("a.png", 1, &[[0, 255, 0, 255]]);
        std::fs::rename(folder.path("a.png"), folder.path("").join(OsStr::from_bytes(stored)))
            .unwrap();
        folder.write("card.obj", OBJ);
        folder.write("card.mtl", "newmtl paint\nmap_Kd ボディ.png\n");
        folder
            .render(&format!("{FRONT} ink.model {{ 'card.obj' }}"), "")
            .expect(0.0, 0.0, 0x00ff00);
    }
}

#[test]
fn gif_tiff_hdr_and_turned_jpeg_images_are_read() {
    let folder = Folder::new();
    let make = "convert -size 32x16 xc:red xc:blue -append a.png && convert a.png a.gif && convert a.png -type TrueColor -depth 8 a.tif && convert a.png a.hdr \
        && convert a.png -rotate -90 -quality 100 b.png && oiiotool b.png --attrib Orientation 6 -o a.jpg";
    Outcome::of(&mut folder.shell(make)).expect(0, &[]);
    for file in ["a.gif", "a.tif", "a.hdr", "a.jpg"] {
        let picture = folder.render(&format!("ink.panel {{ '{file}', height = 1080 }}"), "");
        assert!(picture.at(0.5, 0.5)[0] > 240 && picture.at(0.5, -0.5)[2] > 240, "{file}");
    }
}

#[test]
fn a_bad_or_unread_file_is_explained() {
    let (folder, motion) = (Folder::new(), bvh(["Hip", "Knee"]));
    for (name, file, message) in [
        ("a.fbx", FBX[..900].into(), "it cannot be read"),
        (
            "a.obj",
            OBJ.replace("4/4", "9/4").into_bytes(),
            "face 1 has a vertex that does not exist",
        ),
        (
            "a.bvh",
            motion.replacen("OFFSET 0 0 0", "OFFSET 0 0,5 0", 1).into(),
            "line 4: expected a number, and found '0,5'",
        ),
        ("a.bvh", motion.replace("Frames: 2", "Frames: 3").into(), "found the end of the file"),
        (
            "a.ply",
            PLY.replace("vertex 4", "vertex 4000000000").into(),
            "vertex 1: it is damaged or cut short",
        ),
        ("a.stl", STL[..60].into(), "triangle 1"),
        ("a.blend", "BLENDER".into(), "does not read .blend files; export it as"),
    ] {
        folder.write(name, file);
        folder.run(&format!("inspect {name}")).expect(1, &[name, message]);
    }
}

#[test]
fn damaged_files_never_panic() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    let files = [
        ("a.fbx", FBX.into()),
        ("a.obj", OBJ.into()),
        ("a.stl", STL.into()),
        ("a.ply", ply("ascii")),
        ("b.ply", ply("binary_big_endian")),
        ("a.bvh", bvh(["Hip", "Knee"]).into()),
    ];
    for (name, whole) in files.iter().cycle().take(360 * fuzz_factor()) {
        let mut file = whole.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..file.len() - 3);
            let word = random
                .choice([&b"9"[..], b"-", b"", b"nan", b"1e40", b"999999999", b"}", b"\n", b"\xff"])
                .unwrap();
            file.splice(at..at + random.usize(..3), word.iter().copied());
        }
        folder.write(name, &file);
        let outcome = folder.run(&format!("inspect {name}"));
        assert!(
            matches!(outcome.code, Some(0 | 1)),
            "{}\n{}",
            outcome.stderr,
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn a_bmp_or_a_tga_whose_alpha_is_all_zero_is_opaque() {
    let folder = Folder::new();
    for file in ["a.bmp", "a.tga"] {
        image::RgbaImage::from_pixel(2, 2, [0, 255, 0, 0].into()).save(folder.path(file)).unwrap();
        folder
            .render(&format!("ink.panel {{ '{file}', height = 1080 }}"), "")
            .expect(0.0, 0.0, 0x00ff00);
    }
}

#[test]
#[ignore = "needs Blender, which ./dev test --full installs"]
fn what_blender_exports_is_posed_and_painted_as_blender_has_it() {
    const EXPORT: &str = "
import bpy, numpy
numpy.bool = bool
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath='ember.glb')
rig = next(one for one in bpy.data.objects if one.type == 'ARMATURE')
bpy.ops.export_scene.fbx(filepath='ember.fbx', path_mode='COPY', embed_textures=True, bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0)
";
    let (folder, glb) = (Folder::new(), format!("{ROOT}/assets/duel/ember.glb"));
    std::fs::copy(glb, folder.path("ember.glb")).unwrap();
    folder.write("export.py", EXPORT);
    Outcome::of(&mut folder.shell("blender --background --python-exit-code 1 --python export.py"))
        .expect(0, &[]);
    let [original, exported] = ["ember.glb", "ember.fbx"].map(|file| {
        let body = format!(
            "ink.camera {{ position = {{2, 1, 4}}, target = {{0, 0.9, 0}}, ortho = 2.2 }}
            ink.sun {{}}
            local ember = ink.model {{ '{file}', look = false }}
            for _, name in ipairs(ember.clips) do
              if name:find 'idle' then ember:play(name) end
            end
            assert(ember.humanoid and ember.clip)"
        );
        folder.render(&body, "--view albedo --time 0.5")
    });
    let (wrong, compared) = original.differences_off_edges(&exported, 4);
    assert!(
        original.count(|texel| texel[0] > 60) > 300 && 200 * wrong < compared,
        "{wrong} of {compared}"
    );
}
