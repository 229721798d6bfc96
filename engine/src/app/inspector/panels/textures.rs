//! A texture field's thumbnail, and the list of images that it can take.

use std::collections::HashMap;
use std::path::Path;

use egui::{
    Button, ColorImage, Context, Popup, PopupCloseBehavior, ScrollArea, TextureHandle, Ui, vec2,
};
use image::imageops;

use super::widgets::{Search, search_box};
use crate::app::editing::Literal;
use crate::asset::Image;
use crate::scene::schema::Value;
use crate::script::World;

const THUMBNAIL_SIDE: u32 = 128;
const MAX_THUMBNAILS: usize = 256;
const EXTENSIONS: [&str; 9] = ["png", "jpg", "jpeg", "webp", "tga", "bmp", "dds", "ktx2", "exr"];
/// A scene may lie in a folder that holds a whole disk, so only this much of it is listed.
const MAX_DEPTH: usize = 3;
const MAX_FOLDERS: usize = 200;

#[derive(Default)]
pub struct Textures {
    /// By their images' ids.
    thumbnails: HashMap<u64, TextureHandle>,
    /// The images on offer, as of when a list was last opened.
    choices: Vec<String>,
    search: String,
}

/// The images under the scene's folder, by their paths from it, and then the built-in ones.
fn list_images(world: &World) -> Vec<String> {
    let (mut folders, mut images) = (vec![String::new()], Vec::new());
    for index in 0..MAX_FOLDERS {
        let Some(folder) = folders.get(index).cloned() else { break };
        for name in world.list_folder(&folder).into_iter().filter(|name| !name.starts_with('.')) {
            match Path::new(&name).extension().map(|end| end.to_string_lossy().to_lowercase()) {
                Some(end) if EXTENSIONS.contains(&&*end) => images.push(format!("{folder}{name}")),
                _ if folder.matches('/').count() < MAX_DEPTH
                    && world.is_folder(&format!("{folder}{name}")) =>
                {
                    folders.push(format!("{folder}{name}/"));
                }
                _ => {}
            }
        }
    }
    images.sort();
    images.into_iter().chain(Image::built_in_names().map(String::from)).collect()
}

impl Textures {
    fn thumbnail(&mut self, context: &Context, image: &Image) -> egui::Image<'static> {
        if self.thumbnails.len() > MAX_THUMBNAILS {
            self.thumbnails.clear();
        }
        let texture = self.thumbnails.entry(image.id).or_insert_with(|| {
            let size =
                (image.size * THUMBNAIL_SIDE / image.size.max_element()).max(glam::UVec2::ONE);
            let whole = image::ImageBuffer::<image::Rgba<u8>, _>::from_raw(
                image.size.x,
                image.size.y,
                &image.texels[..],
            );
            let small =
                whole.map(|whole| imageops::thumbnail(&whole, size.x, size.y)).unwrap_or_default();
            let pixels = ColorImage::from_rgba_unmultiplied(
                [small.width(), small.height()].map(|side| side as usize),
                &small,
            );
            context.load_texture("thumbnail", pixels, Default::default())
        });
        egui::Image::from_texture(&*texture).bg_fill(egui::Color32::GRAY)
    }

    fn preview(&mut self, ui: &mut Ui, image: &Image) {
        ui.add(self.thumbnail(ui.ctx(), image));
        ui.label(format!("{} ({}x{})", image.name, image.size.x, image.size.y));
    }

    /// `none` is the value that takes the texture away, if the field has one.
    pub fn picker(
        &mut self,
        ui: &mut Ui,
        world: &World,
        name: &str,
        value: &Value,
        none: Option<Literal>,
    ) -> Option<Literal> {
        let button = match value {
            Value::Image(image) => {
                let thumbnail = self.thumbnail(ui.ctx(), image).fit_to_exact_size(vec2(32.0, 32.0));
                ui.add(Button::new((thumbnail, &*image.name)).truncate())
                    .on_hover_ui(|ui| self.preview(ui, image))
            }
            Value::Nil => ui.button("none"),
            _ => ui.button("🖼").on_hover_text("Use an image in place of the number"),
        };
        let button = button.accessible_name(format!("{name} image"));
        if button.clicked() {
            (self.choices, self.search) = (list_images(world), String::new());
        }
        let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let list = |ui: &mut Ui| self.list(ui, world, none).inspect(|_| ui.close());
        popup.show(list)?.inner
    }

    fn list(&mut self, ui: &mut Ui, world: &World, none: Option<Literal>) -> Option<Literal> {
        ui.set_width(260.0);
        ui.horizontal(|ui| search_box(ui, &mut self.search, "Search the scene's folder"));
        let mut chosen = none.filter(|_| ui.button("No texture").clicked());
        let search = Search::new(&self.search);
        let found =
            Vec::from_iter(self.choices.iter().filter(|path| search.finds(&[path])).cloned());
        ScrollArea::vertical().max_height(280.0).show_rows(
            ui,
            ui.spacing().interact_size.y,
            found.len(),
            |ui, range| {
                for path in &found[range] {
                    let button = ui.add(Button::new(path).truncate()).on_hover_ui(|ui| match world
                        .assets()
                        .image(path)
                    {
                        Ok(image) => self.preview(ui, &image),
                        Err(error) => _ = ui.label(error.message),
                    });
                    if button.clicked() {
                        chosen = Some(Literal::Text(path.clone()));
                    }
                }
            },
        );
        chosen
    }
}
