//! The macros that turn a declaration of settings into a struct, its defaults and its schema.
//!
//! A field is declared as `name: RustType = default, SCRIPT_TYPE;`, and its doc comment is its help.
//! To add a table, declare it with `settings_table!` in `post.rs` and list it in `mod.rs`. Scripts
//! then set it as `ink.scene { name = { ... } }`, and a pass reads it as `settings.name`.

/// Declares one table of settings. The struct also gets an `enabled` field.
macro_rules! settings_table {
    (
        $(#[doc = $table_help:literal])+
        $table:ident: $Table:ident, enabled = $enabled:literal {$(
            $(#[doc = $help:literal])+
            $name:ident: $Type:ty = $default:expr, $script_type:expr;
        )+}
    ) => {
        $(#[doc = $table_help])+
        #[derive(Clone, Debug)]
        pub struct $Table {
            pub enabled: bool,
            $($(#[doc = $help])+ pub $name: $Type,)+
        }

        impl Default for $Table {
            fn default() -> Self {
                Self { enabled: $enabled, $($name: $default,)+ }
            }
        }

        impl $Table {
            pub(super) const CLASS: Class = Class {
                name: stringify!($table),
                help: help!($($table_help)+ " These fields go in the table of this name in `ink.scene`."),
                groups: &[Group::plain(&[$(
                    property!(stringify!($name), $script_type, help!($($help)+),
                        |scene, _| scene.settings.$table.$name),
                )+])],
            };

            /// The help of the scene's field that holds the table.
            pub(super) const FIELD_HELP: &str = help!($($table_help)+
                " True or a table turns this on, and false turns it off. A table changes only the fields that it names.");
        }
    };
}

/// Declares the scene's own fields, and lists its tables. `then` runs after each change of a field.
macro_rules! scene_settings {
    (
        $(#[doc = $scene_help:literal])+
        fields {$(
            $(#[doc = $help:literal])+
            $name:ident: $Type:ty = $default:expr, $script_type:expr $(, then $then:expr)?;
        )+}
        tables { $($table:ident: $Table:ident,)+ }
    ) => {
        $(#[doc = $scene_help])+
        #[derive(Clone, Debug)]
        pub struct Settings {
            $($(#[doc = $help])+ pub $name: $Type,)+
            $(pub $table: $Table,)+
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)+ $($table: $Table::default(),)+ }
            }
        }

        impl Settings {
            pub(super) const CLASS: Class = Class {
                name: "scene",
                help: help!($($scene_help)+),
                groups: &[Group::plain(&[
                    $(property!(stringify!($name), $script_type, help!($($help)+),
                        |scene, _| scene.settings.$name $(, then $then(scene))?),)+
                    $(table_property!($table: $Table),)+
                ])],
            };

            pub fn is_enabled(&self, table: SettingsTable) -> bool {
                match table {
                    $(SettingsTable::$Table => self.$table.enabled,)+
                }
            }
        }

        /// Names one of the scene's tables of settings.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum SettingsTable {
            $($Table,)+
        }

        impl SettingsTable {
            pub const ALL: &[Self] = &[$(Self::$Table),+];

            pub(super) fn class(self) -> &'static Class {
                match self {
                    $(Self::$Table => &$Table::CLASS,)+
                }
            }
        }
    };
}

/// The scene's field that holds a table, or false while the table is off.
macro_rules! table_property {
    ($table:ident: $Table:ident) => {{
        const KIND: Kind = Kind::Table(SettingsTable::$Table);
        Property {
            name: stringify!($table),
            ty: Type::Either(&[Type::Bool, Type::Fields(KIND)]),
            help: $Table::FIELD_HELP,
            refresh: None,
            get: |scene, _| match scene.settings.$table.enabled {
                true => Ok(Value::Object(Object::only(KIND))),
                false => Ok(Value::Bool(false)),
            },
            set: Some(|scene, _, value| {
                scene.settings.$table.enabled = !matches!(value, Value::Bool(false));
                scene.store_fields(Object::only(KIND), &value);
            }),
        }
    }};
}

// A file of declarations imports all of this module, which holds what the macros refer to.
pub(super) use {scene_settings, settings_table, table_property};

pub(super) use crate::scene::schema::types::*;
pub(super) use crate::scene::schema::{Class, Field, Group, Property, help, property};
