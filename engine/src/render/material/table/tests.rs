use super::*;
use crate::scene::schema::{NoFiles, Value};
use crate::scene::{Kind, Object};
use crate::watch::Watch;

fn set(scene: &mut Scene, material: Object, field: &str, value: Value) {
    let change = scene.check_field(material, field, &value, &NoFiles).unwrap();
    scene.assign(material, &[change]).unwrap();
}

#[test]
fn a_changed_number_dirties_one_row_and_no_pipeline() {
    let compiler = crate::render::compiler(None, Watch::default()).unwrap();
    let (mut scene, mut atlas, mut table) =
        (Scene::new(1.0), CurveAtlas::default(), MaterialTable::default());
    let materials = [(); 9].map(|()| scene.create(Kind::Material).unwrap());
    table.update(&scene, &mut atlas, &compiler).unwrap();
    let revision = table.pipeline_revision;

    set(&mut scene, materials[4], "shift", Value::Number(0.25));
    table.update(&scene, &mut atlas, &compiler).unwrap();
    assert_eq!(table.gpu_rows.take_dirty(), [materials[4].key.row()]);
    assert_eq!(table.pipeline_revision, revision);

    set(&mut scene, materials[4], "faceted", Value::Bool(true));
    table.update(&scene, &mut atlas, &compiler).unwrap();
    assert!(table.pipeline_revision > revision);
}

#[test]
fn an_updated_table_is_what_a_new_one_would_be() {
    let compiler = crate::render::compiler(None, Watch::default()).unwrap();
    let (mut scene, mut atlas, mut table) =
        (Scene::new(1.0), CurveAtlas::default(), MaterialTable::default());
    let materials = [(); 3].map(|()| scene.create(Kind::Material).unwrap());
    let numbers = [
        "shift",
        "hull",
        "uv_spin",
        "outline_width",
        "rim_width",
        "opacity",
        "glass",
        "tint_limit",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let (field, value) = match random.usize(..12) {
            0 => ("outline_group", Value::Text(["a", "b"][random.usize(..2)].into())),
            1 => ("emission", Value::Text(["#000", "#fff"][random.usize(..2)].into())),
            2 => ("outline", Value::Bool(random.bool())),
            _ => (
                numbers[random.usize(..numbers.len())],
                Value::Number(f64::from(random.u8(..3)) / 2.0),
            ),
        };
        set(&mut scene, materials[random.usize(..3)], field, value);
        let mut new = MaterialTable::default();
        for table in [&mut table, &mut new] {
            table.update(&scene, &mut atlas, &compiler).unwrap();
        }
        let indices = |table: &MaterialTable| {
            Vec::from_iter(table.draw_states.iter().map(|state| (state.material_key, state.hull)))
        };
        assert_eq!((&table.rows, indices(&table)), (&new.rows, indices(&new)), "{field}");
        assert!(
            table.material_keys == new.material_keys && table.features == new.features,
            "{field}"
        );
    }
}
