//! Which tiles of a map are solid. Hidden layers count too, since a collision layer is often hidden.

use tiled::{Layer, LayerType, Properties, PropertyValue};

/// Whether each cell is solid, in row-major order.
pub fn blocked_cells(map: &tiled::Map) -> Vec<bool> {
    let mut is_blocked = vec![false; map.width as usize * map.height as usize];
    for layer in map.layers() {
        add_layer(layer, map.width as usize, &mut is_blocked);
    }
    is_blocked
}

fn has_solid_property(properties: &Properties) -> bool {
    let is_true = |value: &PropertyValue| match value {
        PropertyValue::BoolValue(truth) => *truth,
        // Old files have only string properties.
        PropertyValue::StringValue(text) => text.eq_ignore_ascii_case("true"),
        _ => false,
    };
    let is_about_solidity = |name: &str| ["solid", "collides"].iter().any(|known| name.eq_ignore_ascii_case(known));
    properties.iter().any(|(name, value)| is_about_solidity(name) && is_true(value))
}

fn add_layer(layer: Layer<'_>, width: usize, is_blocked: &mut [bool]) {
    match layer.layer_type() {
        LayerType::Group(group) => {
            for member in group.layers() {
                add_layer(member, width, is_blocked);
            }
        }
        LayerType::Tiles(tiles) => {
            let is_all_solid = has_solid_property(&layer.properties) || layer.name.to_lowercase().starts_with("colli");
            let is_solid = |tile: tiled::Tile<'_>| tile.collision.is_some() || has_solid_property(&tile.properties);
            for (index, cell) in is_blocked.iter_mut().enumerate() {
                let tile = tiles.get_tile((index % width) as i32, (index / width) as i32);
                *cell |= tile.is_some_and(|tile| is_all_solid || tile.get_tile().is_some_and(is_solid));
            }
        }
        LayerType::Objects(_) | LayerType::Image(_) => {}
    }
}
