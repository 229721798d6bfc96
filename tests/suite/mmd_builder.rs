//! Writes small MMD files, in the files' own units and axes. The benchmarks use it too.

use encoding_rs::SHIFT_JIS;

#[derive(Clone, Default)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    pub fn raw(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.0.extend(bytes.as_ref());
        self
    }

    pub fn floats(self, numbers: impl AsRef<[f32]>) -> Self {
        self.raw(bytemuck::cast_slice(numbers.as_ref()))
    }

    pub fn word(self, number: usize) -> Self {
        self.raw((number as u32).to_le_bytes())
    }

    pub fn short(self, number: i32) -> Self {
        self.raw((number as u16).to_le_bytes())
    }

    /// Appends a name, truncated or padded to `width` bytes.
    pub fn name(self, name: &str, width: usize) -> Self {
        let mut field = SHIFT_JIS.encode(name).0.into_owned();
        field.resize(width, 0);
        self.raw(field)
    }

    pub fn text(self, text: &str) -> Self {
        self.word(text.len()).raw(text)
    }

    pub fn named(name: &str) -> Self {
        Self::default().text(name).text("")
    }

    pub fn all(self, records: &[Self]) -> Self {
        records.iter().fold(self, |all, one| all.raw(&one.0))
    }

    pub fn list(self, records: &[Self]) -> Self {
        self.word(records.len()).all(records)
    }
}

/// PMX 2.1 in UTF-8, with one extra UV and every index two bytes wide.
#[derive(Clone, Default)]
pub struct Pmx {
    pub vertices: Vec<Bytes>,
    pub indices: Vec<Bytes>,
    pub textures: Vec<Bytes>,
    pub materials: Vec<Bytes>,
    pub bones: Vec<Bytes>,
    pub morphs: Vec<Bytes>,
    pub bodies: Vec<Bytes>,
    pub joints: Vec<Bytes>,
    pub edge_scale: Option<f32>,
    /// How many of the indices already belong to a material.
    painted: usize,
}

#[derive(Clone, Copy)]
pub struct PmxMaterial {
    /// The colour, which is written entirely as the ambient term.
    pub color: [f32; 3],
    pub alpha: f32,
    pub flags: u8,
    pub edge_size: f32,
    pub texture: i32,
    pub sphere: (i32, u8),
    /// The number of a shared toon texture, or else the index of one of the model's textures.
    pub toon: Result<u8, i32>,
}

pub const WHITE: PmxMaterial = PmxMaterial {
    color: [1.0; 3],
    alpha: 1.0,
    flags: 0x0c,
    edge_size: 1.0,
    texture: -1,
    sphere: (-1, 0),
    toon: Err(-1),
};

/// A vertex's skinning record: its mode, its bones and the numbers that follow them.
pub fn skin(kind: u8, bones: &[i32], numbers: &[f32]) -> Bytes {
    bones.iter().fold(Bytes(vec![kind]), |all, &bone| all.short(bone)).floats(numbers)
}

impl Pmx {
    pub fn vertex(&mut self, position: [f32; 3], normal: [f32; 3], [u, v]: [f32; 2], skin: &Bytes) {
        let record =
            Bytes::default().floats(position).floats(normal).floats([u, v, 1.0 - u, v, 0.0, 1.0]);
        self.vertices.push(record.raw(&skin.0).floats([self.edge_scale.unwrap_or(1.0)]));
    }

    /// Adds a quad whose corners are clockwise from the front.
    pub fn quad(&mut self, corners: [usize; 4]) {
        self.indices.extend(
            [0, 1, 2, 0, 2, 3].map(|corner| Bytes::default().short(corners[corner] as i32)),
        );
    }

    /// Adds a card that faces the camera.
    pub fn card(&mut self, [x, y, z]: [f32; 3], half: f32, skin: &Bytes) {
        let first = self.vertices.len();
        for [u, v] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
            self.vertex(
                [x + half * (2.0 * u - 1.0), y + half * (1.0 - 2.0 * v), z],
                [0.0, 0.0, -1.0],
                [u, v],
                skin,
            );
        }
        self.quad([0, 1, 2, 3].map(|corner| first + corner));
    }

    /// Adds an ellipsoid from one point to another, with `slices` squared vertices.
    pub fn limb(&mut self, [from, to]: [[f32; 3]; 2], radius: f32, slices: usize, skin: &Bytes) {
        let (from, to, first) = (glam::Vec3::from(from), glam::Vec3::from(to), self.vertices.len());
        let turn = glam::Quat::from_rotation_arc(glam::Vec3::Y, (to - from).normalize());
        for (ring, slice) in (0..slices * slices).map(|index| (index / slices, index % slices)) {
            let (sine, cosine) =
                (std::f32::consts::PI * ring as f32 / (slices - 1) as f32).sin_cos();
            let around =
                glam::Vec2::from_angle(std::f32::consts::TAU * slice as f32 / slices as f32)
                    * sine.max(0.0);
            let normal = turn * glam::Vec3::new(around.x, -cosine, around.y);
            let position = from.lerp(to, 0.5 - 0.5 * cosine)
                + radius * (turn * glam::Vec3::new(around.x, 0.0, around.y));
            self.vertex(position.into(), normal.into(), [0.0; 2], skin);
            let (here, next) =
                (first + ring * slices + slice, first + ring * slices + (slice + 1) % slices);
            if ring + 1 < slices {
                self.quad([here, here + slices, next + slices, next]);
            }
        }
    }

    /// Adds a material for all the triangles since the previous material.
    pub fn paint(&mut self, name: &str, paint: PmxMaterial) {
        let record = Bytes::named(name)
            .floats([0.0, 0.0, 0.0, paint.alpha, 0.0, 0.0, 0.0, 0.0])
            .floats(paint.color);
        let record = record.raw([paint.flags]).floats([0.0, 0.0, 0.0, 1.0, paint.edge_size]);
        let record = record.short(paint.texture).short(paint.sphere.0).raw([paint.sphere.1]);
        let record = match paint.toon {
            Ok(shared) => record.raw([1, shared]),
            Err(texture) => record.raw([0]).short(texture),
        };
        self.materials.push(record.text("").word(self.indices.len() - self.painted));
        self.painted = self.indices.len();
    }

    pub fn texture(&mut self, path: &str) -> i32 {
        self.textures.push(Bytes::default().text(path));
        self.textures.len() as i32 - 1
    }

    pub fn bone(&mut self, name: &str, position: [f32; 3], parent: i32) -> i32 {
        self.bone_with(name, position, parent, (0, 0), Bytes::default())
    }

    /// Adds a bone. `rest` holds the fields that its flags add to the record.
    pub fn bone_with(
        &mut self,
        name: &str,
        position: [f32; 3],
        parent: i32,
        (layer, flags): (usize, i32),
        rest: Bytes,
    ) -> i32 {
        let record =
            Bytes::named(name).floats(position).short(parent).word(layer).short(flags | 0x1e);
        self.bones.push(record.floats([0.0; 3]).raw(rest.0));
        self.bones.len() as i32 - 1
    }

    /// Adds an IK bone. Each link may have angle limits.
    pub fn ik_bone(
        &mut self,
        name: &str,
        position: [f32; 3],
        parent: i32,
        tip: i32,
        links: &[(i32, Option<[f32; 6]>)],
    ) -> i32 {
        let link = |&(bone, limits): &(i32, Option<[f32; 6]>)| {
            Bytes::default()
                .short(bone)
                .raw([limits.is_some().into()])
                .floats(limits.as_slice().as_flattened())
        };
        let chain = Bytes::default()
            .short(tip)
            .word(40)
            .floats([2.0])
            .list(&Vec::from_iter(links.iter().map(link)));
        self.bone_with(name, position, parent, (0, 0x20), chain)
    }

    pub fn morph(&mut self, name: &str, kind: u8, entries: &[Bytes]) {
        self.morphs.push(Bytes::named(name).raw([4, kind]).list(entries));
    }

    /// Adds a capsule body. Kinematic bodies collide with dynamic ones, which do not collide with
    /// each other.
    pub fn body(
        &mut self,
        bone: i32,
        position: [f32; 3],
        [radius, length]: [f32; 2],
        mode: u8,
    ) -> i32 {
        let record = Bytes::named("")
            .short(bone)
            .raw([mode.min(1)])
            .short(if mode == 0 { 2 } else { 1 })
            .raw([2]);
        let record = record.floats([radius, length, 0.0]).floats(position).floats([0.0; 3]);
        self.bodies.push(record.floats([1.0, 0.9, 0.99, 0.0, 0.0]).raw([mode]));
        self.bodies.len() as i32 - 1
    }

    /// Adds a joint that bends by up to `limit` radians, and does not twist.
    pub fn joint(&mut self, [first, second]: [i32; 2], position: [f32; 3], limit: f32) {
        let record =
            Bytes::named("").raw([0]).short(first).short(second).floats(position).floats([0.0; 9]);
        self.joints.push(record.floats([-limit, 0.0, -limit, limit, 0.0, limit]).floats([0.0; 6]));
    }

    pub fn bytes(&self) -> Vec<u8> {
        let header = Bytes::default().raw("PMX ").floats([2.1]).raw([8, 1, 1, 2, 2, 2, 2, 2, 2]);
        let Self { vertices, indices, textures, materials, bones, morphs, bodies, joints, .. } =
            self;
        let sections = [
            vertices,
            indices,
            textures,
            materials,
            bones,
            morphs,
            &Vec::new(),
            bodies,
            joints,
            &Vec::new(),
        ];
        sections
            .into_iter()
            .fold(header.text("試験").text("").text("").text(""), |all, one| all.list(one))
            .0
    }
}

pub const KNEE: [f32; 6] = [-std::f32::consts::PI, 0.0, 0.0, -0.009, 0.0, 0.0];

/// A doll on the customary skeleton, with `strands` of hair of `links` each, and limbs of `slices`.
pub fn dancer(strands: usize, links: usize, slices: usize) -> Pmx {
    let mut file = Pmx::default();
    let limb = |file: &mut Pmx, bone, ends, radius| {
        file.limb(ends, radius, slices, &skin(0, &[bone], &[]))
    };
    let root = file.bone("全ての親", [0.0; 3], -1);
    let center = file.bone("センター", [0.0, 8.0, 0.0], root);
    let [lower, upper] = ["下半身", "上半身"].map(|name| file.bone(name, [0.0, 12.5, 0.0], center));
    let neck = file.bone("首", [0.0, 16.3, 0.0], upper);
    let head = file.bone("頭", [0.0, 17.0, 0.0], neck);
    limb(&mut file, lower, [[0.0, 10.0, 0.0], [0.0, 13.5, 0.0]], 1.6);
    limb(&mut file, upper, [[0.0, 12.0, 0.0], [0.0, 16.8, 0.0]], 1.5);
    limb(&mut file, head, [[0.0, 16.7, 0.0], [0.0, 19.7, 0.0]], 1.4);
    limb(&mut file, head, [[0.0, 18.0, -1.0], [0.0, 18.0, -1.9]], 0.3);
    for (side, x) in [("左", 1.0), ("右", -1.0)] {
        let chain = |file: &mut Pmx, mut parent, names: [&str; 3], places: [[f32; 3]; 4]| {
            let places = places.map(|[across, y, z]| [x * across, y, z]);
            [0, 1, 2].map(|part| {
                parent = file.bone(&format!("{side}{}", names[part]), places[part], parent);
                limb(file, parent, [places[part], places[part + 1]], 0.75 - 0.15 * part as f32);
                parent
            })
        };
        chain(
            &mut file,
            upper,
            ["腕", "ひじ", "手首"],
            [[1.4, 15.8, 0.0], [3.4, 14.3, 0.0], [5.4, 12.8, 0.0], [6.4, 12.05, 0.0]],
        );
        let leg = [[0.9, 10.75, 0.0], [0.9, 6.0, -0.1], [0.9, 1.0, 0.0], [0.9, 0.0, -2.0]];
        let [thigh, knee, ankle] = chain(&mut file, lower, ["足", "ひざ", "足首"], leg);
        let toes = file.bone(&format!("{side}つま先"), [0.9 * x, 0.0, -2.0], ankle);
        let goal = file.ik_bone(
            &format!("{side}足ＩＫ"),
            [0.9 * x, 1.0, 0.0],
            root,
            ankle,
            &[(knee, Some(KNEE)), (thigh, None)],
        );
        file.ik_bone(
            &format!("{side}つま先ＩＫ"),
            [0.9 * x, 0.0, -2.0],
            goal,
            toes,
            &[(ankle, None)],
        );
    }
    file.paint("体", PmxMaterial { color: [1.0, 0.75, 0.6], toon: Ok(2), ..WHITE });
    let skull = file.body(head, [0.0, 18.2, 0.0], [1.2, 0.3], 0);
    file.body(upper, [0.0, 14.0, 0.0], [1.3, 3.0], 0);
    for strand in 0..strands {
        let (sine, cosine) = (2.8 * ((strand as f32 + 0.5) / strands as f32 - 0.5)).sin_cos();
        let place = |down: f32| [1.7 * sine, 18.8 - down, 1.7 * cosine];
        let (mut bone, mut body) = (head, skull);
        for (link, down) in (0..links).map(|link| (link, link as f32)) {
            // Each strand ends in a tip bone, as in many real models.
            bone = file.bone(&format!("髪{strand}_{link}"), place(down), bone);
            file.bone(&format!("髪先{strand}_{link}"), place(down + 1.0), bone);
            file.limb([place(down - 0.2), place(down + 1.2)], 0.3, 8, &skin(0, &[bone], &[]));
            let above =
                std::mem::replace(&mut body, file.body(bone, place(down + 0.5), [0.25, 0.5], 1));
            file.joint([above, body], place(down), 1.0);
        }
    }
    file.paint("髪", PmxMaterial { color: [0.2, 0.7, 0.75], toon: Ok(2), ..WHITE });
    file.morph("まばたき", 1, &[Bytes::default().short(0).floats([0.0, 0.1, 0.0])]);
    file
}

#[derive(Clone, Default)]
pub struct Vmd {
    pub bones: Vec<Bytes>,
    pub morphs: Vec<Bytes>,
    pub cameras: Vec<Bytes>,
    pub lights: Vec<Bytes>,
    pub switches: Vec<Bytes>,
}

pub const LINEAR_CURVE: [u8; 4] = [20, 20, 107, 107];
pub const NO_ROTATION: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// The quaternion for a rotation about one of the file's axes.
pub fn axis_rotation(axis: usize, degrees: f32) -> [f32; 4] {
    glam::Quat::from_axis_angle(glam::Vec3::AXES[axis], degrees.to_radians()).into()
}

impl Vmd {
    pub fn key(self, bone: &str, frame: usize, offset: [f32; 3], rotation: [f32; 4]) -> Self {
        self.curved(bone, frame, offset, rotation, [LINEAR_CURVE; 4])
    }

    /// A bone key with Bézier interpolation. Each curve is x1, y1, x2, y2.
    pub fn curved(
        mut self,
        bone: &str,
        frame: usize,
        offset: [f32; 3],
        rotation: [f32; 4],
        curves: [[u8; 4]; 4],
    ) -> Self {
        let bytes = curves.map(|curve| curve.map(|byte| [byte, 0, 0x63, 0x0e]));
        let record = Bytes::default().name(bone, 15).word(frame).floats(offset).floats(rotation);
        self.bones.push(record.raw(bytes.as_flattened().as_flattened()));
        self
    }

    /// Makes the last bone key switch its bone's physics off.
    pub fn without_physics(mut self) -> Self {
        self.bones.last_mut().unwrap().0[49..51].copy_from_slice(&[0x63, 0x0f]);
        self
    }

    pub fn switch(mut self, goal: &str, frame: usize, is_on: bool) -> Self {
        self.switches
            .push(Bytes::default().word(frame).raw([1]).word(1).name(goal, 20).raw([is_on.into()]));
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let header = Bytes::default().name("Vocaloid Motion Data 0002", 30).name("", 20);
        let sections =
            [&self.bones, &self.morphs, &self.cameras, &self.lights, &Vec::new(), &self.switches];
        sections.into_iter().fold(header, |all, one| all.list(one)).0
    }
}

/// A four-second dance: a step with each foot, a squat, and a full turn.
pub fn dance() -> Vmd {
    let center = [
        (0, [0.0, -0.3, 0.0]),
        (15, [0.0, -0.6, -1.5]),
        (30, [0.0, -0.3, -3.0]),
        (50, [0.0, -4.5, -2.0]),
        (70, [0.0, -0.3, -3.0]),
    ];
    let mut motion = center.into_iter().fold(Vmd::default(), |all, (frame, offset)| {
        all.key("センター", frame, offset, NO_ROTATION)
    });
    for (side, start, x) in [("左", 0, 1.0), ("右", 15, -1.0)] {
        for (frame, offset) in [(0, [0.0; 3]), (7, [0.0, 2.0, -1.5]), (15, [0.0, 0.0, -3.0])] {
            motion = motion.key(&format!("{side}足ＩＫ"), start + frame, offset, NO_ROTATION);
        }
        for (frame, degrees) in [(0, -35.0), (50, 30.0), (120, -35.0)] {
            motion =
                motion.key(&format!("{side}腕"), frame, [0.0; 3], axis_rotation(2, x * degrees));
        }
    }
    for (frame, degrees) in [(30, 0.0), (50, -25.0), (70, 0.0)] {
        motion = motion.key("上半身", frame, [0.0; 3], axis_rotation(0, degrees));
    }
    (0..=4).fold(motion, |all, quarter| {
        all.key("全ての親", 72 + 12 * quarter, [0.0; 3], axis_rotation(1, 90.0 * quarter as f32))
    })
}
