//! Structs shared with GLSL. Each is written once, in Rust, and its GLSL is generated from that.

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub name: &'static str,
    pub size: usize,
    pub fields: &'static [FieldLayout],
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct FieldLayout {
    pub name: &'static str,
    pub glsl_type: &'static str,
    pub offset: usize,
}

impl Layout {
    pub fn to_glsl(&self) -> String {
        let fields =
            self.fields.iter().map(|field| format!(" {} {};", field.glsl_type, field.name));
        format!("struct {} {{{} }};\n", self.name, fields.collect::<String>())
    }
}

pub trait Shared: bytemuck::Pod {
    const LAYOUT: &'static Layout;
}

pub trait GlslType {
    const NAME: &'static str;
}

macro_rules! glsl_types {
    ($($Type:ty => $name:literal),+) => {
        $(impl GlslType for $Type {
            const NAME: &'static str = $name;
        })+
    };
}

glsl_types!(f32 => "float", u32 => "uint", i32 => "int", UVec2 => "uvec2");
glsl_types!(Vec2 => "vec2", Vec3 => "vec3", Vec4 => "vec4", Mat4 => "mat4");

/// Declares a struct for both languages. Compiling a shader checks that their offsets agree.
macro_rules! shared_struct {
    ($(
        $(#[$doc:meta])*
        $visibility:vis struct $Name:ident {
            $($(#[$field_doc:meta])* $field:ident: $Type:ty,)+
        }
    )+) => {$(
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        $visibility struct $Name {
            $($(#[$field_doc])* pub $field: $Type,)+
        }

        impl $crate::shader::Shared for $Name {
            const LAYOUT: &'static $crate::shader::Layout = &$crate::shader::Layout {
                name: stringify!($Name),
                size: size_of::<$Name>(),
                fields: &[$($crate::shader::FieldLayout {
                    name: stringify!($field),
                    glsl_type: <$Type as $crate::shader::GlslType>::NAME,
                    offset: std::mem::offset_of!($Name, $field),
                },)+],
            };
        }
    )+};
}

pub(crate) use shared_struct;
