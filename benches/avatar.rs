//! `cargo bench --bench avatar`: from the start of the process to the first picture of a generated
//! avatar. It is laid out as VRoid's are, with many primitives over each vertex buffer.

use std::error::Error;
use std::f32::consts::TAU;
use std::io::Cursor;
use std::process::{Command, Stdio};
use std::time::Instant;

use bytemuck::{Pod, cast_slice};
use serde_json::{Value, json};

const RUNS: usize = 5;
const IMAGES: u32 = 16;
const IMAGE_SIDE: u32 = 2048;
const JOINTS: usize = 150;
/// For a face, a body and hair: vertices along a side, morph targets, and primitives.
const MESHES: [(u32, u32, usize); 3] = [(64, 57, 8), (160, 0, 10), (200, 0, 120)];

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn view(&mut self, bytes: &[u8]) -> usize {
        let offset = self.bytes.len();
        self.views.push(json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() }));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor<T: Pod>(&mut self, shape: &str, component: u32, elements: &[T]) -> usize {
        let (view, count) = (self.view(cast_slice(elements)), elements.len());
        self.accessors.push(json!({ "bufferView": view, "type": shape, "componentType": component, "count": count }));
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, elements: impl Iterator<Item = [f32; N]>) -> usize
    where
        [f32; N]: Pod,
    {
        self.accessor(&format!("VEC{N}"), 5126, &elements.collect::<Vec<_>>())
    }

    fn image(&mut self, seed: u32) -> Value {
        let texel = |x: u32, y: u32| {
            let wave = |channel: u32| ((x * channel + y * (seed % 3 + 1)) / 12 + seed * 40) as u8;
            image::Rgba([wave(1), wave(2), wave(3), 255])
        };
        let mut png = Cursor::new(Vec::new());
        let image = image::RgbaImage::from_fn(IMAGE_SIDE, IMAGE_SIDE, texel);
        image.write_to(&mut png, image::ImageFormat::Png).expect("memory takes any write");
        json!({ "bufferView": self.view(png.get_ref()) })
    }

    /// An upright tube, with four materials of its own.
    fn mesh(&mut self, index: usize) -> Value {
        let (side, targets, primitives) = MESHES[index];
        let uvs =
            || (0..side * side).map(|at| [at % side, at / side].map(|n| n as f32 / side as f32));
        let normal = |[u, _]: [f32; 2]| [(u * TAU).cos(), 0.0, (u * TAU).sin()];
        let position = |uv| [normal(uv)[0] / 5.0 + index as f32 / 2.0, uv[1], normal(uv)[2] / 5.0];
        let joints = uvs().map(|[_, v]| [0, 1, 2, 3].map(|next| (v * 140.0) as u16 + next));
        let attributes = json!({
            "POSITION": self.floats(uvs().map(position)),
            "NORMAL": self.floats(uvs().map(normal)),
            "TEXCOORD_0": self.floats(uvs()),
            "JOINTS_0": self.accessor("VEC4", 5123, &joints.collect::<Vec<_>>()),
            "WEIGHTS_0": self.floats(uvs().map(|_| [0.25; 4])),
        });
        let target = |_| {
            let offsets = self.floats(uvs().map(|[u, _]| [(0.2 - u).max(0.0); 3]));
            json!({ "POSITION": offsets, "NORMAL": self.floats(uvs().map(|_| [0.0; 3])) })
        };
        let targets: Vec<Value> = (0..targets).map(target).collect();
        let cells = (0..side * (side - 1)).filter(|at| at % side < side - 1);
        let quads: Vec<_> =
            cells.map(|at| [0, side, 1, 1, side, side + 1].map(|step| at + step)).collect();
        let primitive = |(place, quads): (usize, &[[u32; 6]])| {
            let indices = self.accessor("SCALAR", 5125, quads.as_flattened());
            let material = 4 * index + 4 * place / primitives;
            json!({ "attributes": attributes, "targets": targets, "indices": indices, "material": material })
        };
        let runs = quads.chunks(quads.len().div_ceil(primitives)).enumerate();
        json!({ "primitives": runs.map(primitive).collect::<Vec<_>>() })
    }
}

fn avatar() -> Result<Vec<u8>, gltf::Error> {
    let mut buffer = Buffer::default();
    let images: Vec<Value> = (0..IMAGES).map(|seed| buffer.image(seed)).collect();
    let meshes: Vec<Value> = (0..MESHES.len()).map(|index| buffer.mesh(index)).collect();
    let bone = |at: usize| json!({ "children": Vec::from_iter((at + 1..JOINTS).take(1)) });
    let wearers = (0..meshes.len()).map(|mesh| json!({ "mesh": mesh, "skin": 0 }));
    let mtoon = |at: usize| {
        json!({
            "shader": "VRM/MToon",
            "textureProperties": { "_MainTex": at, "_BumpMap": 12 + at % 4 },
            "floatProperties": { "_OutlineWidthMode": 1, "_OutlineWidth": 0.1 },
        })
    };
    let document = json!({
        "asset": { "version": "2.0" },
        "nodes": Vec::from_iter((0..JOINTS).map(bone).chain(wearers)),
        "skins": [{ "joints": Vec::from_iter(0..JOINTS) }],
        "meshes": meshes,
        "materials": vec![json!({}); 12],
        "extensions": { "VRM": { "materialProperties": Vec::from_iter((0..12).map(mtoon)) } },
        "textures": Vec::from_iter((0..IMAGES).map(|image| json!({ "source": image }))),
        "images": images,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{ "byteLength": buffer.bytes.len() }],
    });
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let json = document.to_string().into_bytes().into();
    gltf::Glb { header, json, bin: Some(buffer.bytes.into()) }.to_vec()
}

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::args().skip(1).any(|word| !word.starts_with('-') && !"avatar".contains(&word)) {
        return Ok(());
    }
    let (folder, file) = (tempfile::tempdir()?, avatar()?);
    std::fs::write(folder.path().join("avatar.vrm"), &file)?;
    println!("An avatar of {} MB, median of {RUNS} runs:", file.len() / 1_000_000);
    for arguments in ["inspect avatar.vrm", "render avatar.vrm --aa fast -o avatar.png"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inkpop"));
        command.args(arguments.split(' ')).current_dir(&folder).stdout(Stdio::null());
        let mut times = Vec::new();
        for _ in 0..RUNS {
            let start = Instant::now();
            if !command.status()?.success() {
                return Err(format!("inkpop {arguments} failed").into());
            }
            times.push(start.elapsed());
        }
        times.sort();
        println!("{:>6.2} s  inkpop {arguments}", times[RUNS / 2].as_secs_f64());
    }
    Ok(())
}
