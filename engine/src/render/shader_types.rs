//! The structs that Rust and the shaders share. Their GLSL is generated from these declarations.

use glam::{Mat4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};

use crate::shader::shared_struct;

shared_struct! {
    pub struct ViewUniforms {
        world_to_clip: Mat4,
        /// Distance is (depth x + y) / (depth z + w).
        depth_to_distance: Vec4,
        eye: Vec3,
        pad_eye: f32,
        right: Vec3,
        pad_right: f32,
        down: Vec3,
        pad_down: f32,
        forward: Vec3,
        pad_forward: f32,
        /// The pixel that the camera's axis passes through, jitter included.
        center: Vec2,
        /// The size of the images being drawn, which hold just one tile of a large picture.
        size: Vec2,
        /// Where those images start in the picture.
        corner: Vec2,
        /// The size of the whole picture, for whatever is measured as a share of it.
        picture_size: Vec2,
        /// A pixel is x + y * distance metres wide.
        pixel_size: Vec2,
        pad_end: Vec2,
        /// A mirror's view keeps only what is on this plane's positive side.
        clip_plane: Vec4,
    }

    /// What users' shaders are told of a view and of the frame.
    pub struct ShaderGlobals {
        world_to_view: Mat4,
        view_to_clip: Mat4,
        world_to_clip: Mat4,
        eye: Vec3,
        seconds: f32,
        towards_key: Vec3,
        elapsed: f32,
        key_energy: Vec3,
        frame_number: i32,
        /// The cursor, and in z whether the button is down.
        pointer: Vec3,
        frame_rate: f32,
        /// Shadertoy's `iMouse`, as fractions of the picture.
        drag: Vec4,
        picture_size: Vec2,
        /// The time of the frame that motion vectors are measured from.
        previous_seconds: f32,
        pad: f32,
    }

    /// What only some frames need of each `Instance`.
    pub struct InstanceExtras {
        /// The rows of its transform in the frame before.
        row_x: Vec4,
        row_y: Vec4,
        row_z: Vec4,
        /// From the mesh's space to the object's.
        mesh_scale: Vec3,
        pad: f32,
    }

    /// Takes the place of an `Instance` for all the copies of an instanced draw.
    pub struct Instancing {
        /// A copy's own transform goes between these two.
        to_world: Mat4,
        to_root: Mat4,
        previous_to_world: Mat4,
        previous_to_root: Mat4,
        /// Where a record has its position, rotation, scale and colour, in words, and how many words each has.
        offsets: UVec4,
        components: UVec4,
        mesh_scale: Vec3,
        stride: u32,
        node: u32,
        material: u32,
        hull_scale: f32,
        skin_scale: f32,
        flatten: Vec2,
        glass_thickness: f32,
        /// 1 if the material takes the mesh's vertex colours, and otherwise 0.
        vertex_colors: f32,
    }

    /// How the copies in one draw of a posed mesh find their own vertices.
    pub struct PosedCopies {
        first_instance: u32,
        first_vertex: u32,
        /// The vertices from one copy to the next.
        stride: u32,
        pad: f32,
    }

    /// A character's face. `asset::Face` explains face space and these landmarks.
    pub struct FaceUniforms {
        world_to_face: Mat4,
        face_to_world: Mat4,
        chin: Vec3,
        jaw_slope: f32,
        eye_radii: Vec2,
        map_span: Vec2,
        eye_x: f32,
        hair_radius: f32,
        /// 1 if the hair has a highlight painted on it, and otherwise 0.
        is_shine_painted: f32,
        pad: f32,
        scalp_center: Vec3,
        shine_height: f32,
    }

    pub struct ShadeEdit {
        /// The rows of what takes the world into its unit ball.
        row_x: Vec4,
        row_y: Vec4,
        row_z: Vec4,
        shift: f32,
        /// The radius at which it starts to fade.
        core: f32,
        pad: Vec2,
    }

    /// A mesh's vertex, as far as a pose changes it. The last two are four signed bytes each.
    pub struct VertexGeometry {
        position: Vec3,
        tangent: u32,
        normal: Vec3,
        /// The direction in which a hull grows, in units of the longest mitre.
        outward: u32,
    }

    /// What one morph does to one vertex.
    pub struct MorphOffset {
        position: Vec3,
        morph: u32,
        normal: Vec3,
        pad: f32,
    }

    /// `kind` is 0 for a linear one, 1 for a spherical one, and 2 for dual quaternions.
    pub struct SkinningMode {
        center: Vec3,
        kind: u32,
        first_end: Vec3,
        pad_first: f32,
        second_end: Vec3,
        pad_second: f32,
    }

    /// A texture's coordinates from both UV sets.
    pub struct MapPlacement {
        u: Vec4,
        v: Vec4,
        offset: Vec2,
        pad: Vec2,
    }

    /// Where rays find a texture. It is as a `MapPlacement`, and has no size if there is none.
    pub struct AtlasRegion {
        to_u: Vec4,
        to_v: Vec4,
        offset: Vec2,
        /// 0 where it is clamped, 1 where it repeats, and 2 where it is mirrored.
        periods: Vec2,
        corner: Vec2,
        size: Vec2,
        is_blocky: u32,
        pad: f32,
        pad_end: Vec2,
    }

    pub struct Light {
        position: Vec3,
        inv_range_squared: f32,
        /// Colour times intensity.
        energy: Vec3,
        flags: u32,
        /// The way that it travels.
        direction: Vec3,
        /// Multiplies the energy on pbr surfaces.
        spill: f32,
        /// A spot's falloff is cosine * x + y.
        cone: Vec2,
        /// A pop light's intensity, up to 1.
        strength: f32,
        saturation: f32,
        first_map: u32,
        map_count: u32,
        layers: u32,
        /// For rays: a lamp's radius, or a sun's as a slope. Below zero if it casts no shadow.
        size: f32,
    }

    /// Where a binned light reaches.
    pub struct LightVolume {
        /// The volume's corners on the screen, in pixels of the whole picture.
        rect: Vec4,
        /// Along the camera's right, down and forward.
        center: Vec3,
        radius: f32,
        pad: Vec3,
        far_depth: f32,
    }

    pub struct Lighting {
        ambient: Vec3,
        /// The ordinary suns come first among the lights. All the rest are binned.
        sun_count: u32,
        tiles: UVec2,
        /// A tile is 2 to this power pixels wide.
        tile_shift: u32,
        groups: u32,
        sky_light: Vec3,
        words_per_tile: u32,
        ground_light: Vec3,
        shade_edit_count: u32,
        /// The fog's colour, and in alpha the most that it covers.
        fog: Vec4,
        /// The fog thickens as distance * x + y goes from 0 to 1.
        fog_range: Vec2,
        bounce_strength: f32,
        bounce_bands: f32,
        shade_tint: Vec3,
        light_count: u32,
        /// The weights of a layer's terms.
        layer: Mat4,
        /// Most scenes have just the one, and a uniform is read faster than a table.
        first_sun: Light,
    }

    /// The sky at this hour. Colours are linear, and directions are the world's.
    pub struct Sky {
        /// The light from the sky's images, as a quadratic form of the normal for each channel.
        irradiance_red: Mat4,
        irradiance_green: Mat4,
        irradiance_blue: Mat4,
        zenith: Vec3,
        exposure: f32,
        horizon: Vec3,
        stars: f32,
        ground: Vec3,
        /// The sky's rotation, in radians like the other angles.
        rotation: f32,
        /// Multiplies the images.
        tint: Vec3,
        cloud_rotation: f32,
        /// The colour of the sun's glow, and in alpha its strength.
        glow: Vec4,
        towards_sun: Vec3,
        sun_radius: f32,
        sun_color: Vec3,
        night: f32,
        cloud_color: Vec3,
        clouds: f32,
        cloud_shade: Vec3,
        cloud_bands: f32,
        pad: Vec3,
        cloud_size: f32,
    }

    /// A traced pixel's path so far. Its colours are packed half floats.
    pub struct Path {
        origin: Vec3,
        direction: u32,
        /// The light that the pixel has gathered, with its alpha, and the same for the newest surface alone.
        light: UVec2,
        own_light: UVec2,
        /// The share of any more light that will reach the pixel, and that gets past the newest surface.
        passed: UVec3,
        /// The row + 1 of the first toon metal that the path met, with a bit for that being the newest surface.
        metal: u32,
        /// The light and the throughput up to that metal, whose tones are chosen once all that it shows
        /// is known. The second alpha is the share of that which is ink.
        outer_light: UVec2,
        outer_passed: UVec2,
    }

    /// What the ink needs of a ray's hit.
    pub struct HitRecord {
        position: Vec3,
        normal: u32,
        /// The material and the flags as the G-buffer packs them, or 0 for a miss.
        surface: u32,
        instance: u32,
        direction: u32,
        /// A hash of all that the path met before, and of its round. Lines are drawn only among equals.
        history: u32,
    }

    pub struct ShadowMap {
        world_to_clip: Mat4,
        /// The map's corner and size in the atlas, in texels.
        corner: Vec2,
        size: f32,
        /// The size of a texel in metres; for a lamp, at a distance of one.
        texel_size: f32,
        pad: Vec3,
        /// The distance from the camera at which a sun's next cascade takes over.
        end: f32,
        /// In a sun's first map: the characters whose own maps follow its cascades, as `MaterialRow` numbers them.
        insets: UVec4,
    }
}

/// One draw's row of the per-instance vertex stream.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Instance {
    /// The top three rows of its transform.
    pub rows: [[f32; 4]; 3],
    pub node: u32,
    pub material: u32,
    /// What a hull's width is multiplied by.
    pub hull_scale: f32,
    /// How much the skin enlarges the mesh, which a pattern on it allows for.
    pub skin_scale: f32,
    /// The usual length of the way through a glass mesh, in metres.
    pub glass_thickness: f32,
    pub flatten: [f32; 2],
}
