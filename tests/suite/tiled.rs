//! Maps from Tiled.

use crate::support::*;
use crate::tiles::tile_set;

const FIRST: Option<u32> = Some(0x330000);
const SECOND: Option<u32> = Some(0x660000);
const SET: &str = r#"<tileset firstgid="1" name="a" tilewidth="4" tileheight="4" spacing="1" margin="1" tilecount="2" columns="2"><image source="set.png" width="11" height="6"/></tileset>"#;

/// A map of 3×3 tiles.
fn map(set: &str, layers: &str) -> String {
    let size = r#"width="3" height="3" tilewidth="4" tileheight="4" infinite="0""#;
    format!(r#"<map version="1.8" orientation="orthogonal" {size}>{set}{layers}</map>"#)
}

fn layer(attributes: &str, tiles: &str) -> String {
    format!(r#"<layer {attributes} width="3" height="3"><data encoding="csv">{tiles}</data></layer>"#)
}

fn ground() -> String {
    layer(r#"name="ground""#, "1,1,1,1,1,1,1,1,1")
}

fn with_set() -> Folder {
    let folder = Folder::new();
    tile_set(&folder);
    folder
}

#[test]
fn a_map_that_we_cannot_show_is_refused_by_name() {
    let folder = with_set();
    let map = map(SET, &layer(r#"name="a""#, "2,1,1,1,1,1,1,1,1"));
    folder.write("map.tmx", &map);
    assert_eq!(folder.render("map.tmx --whole")[0][3..5], [SECOND, FIRST]);
    for (from, to, name) in [
        ("orthogonal", "isometric", "isometric"),
        ("\"4\" infinite", "\"2\" infinite", "not square"),
        ("width=\"3\"", "width=\"2000000000\"", "limit"),
        ("orthogonal\" width=\"3\"", "isometric\" width=\"2000000000\"", "isometric"),
    ] {
        folder.write("map.tmx", map.replace(from, to));
        folder.fails("import map.tmx", 1, &[name]);
    }
}

#[test]
fn an_object_hangs_from_the_point_that_its_set_names() {
    let folder = with_set();
    let objects = r#"<objectgroup name="o"><object id="1" gid="2" x="6" y="6" width="4" height="4"/></objectgroup>"#;
    for (alignment, left, top) in
        [("unspecified", 6, 2), ("topleft", 6, 6), ("center", 4, 4), ("bottom", 4, 2), ("right", 2, 4)]
    {
        let set = SET.replace("<tileset ", &format!("<tileset objectalignment=\"{alignment}\" "));
        folder.write("map.tmx", map(&set, &(ground() + objects)));
        let is_object = |x, y| (left..left + 4).contains(&x) && (top..top + 4).contains(&y);
        let wanted: Image =
            (0..12).map(|y| (0..12).map(|x| if is_object(x, y) { SECOND } else { FIRST }).collect()).collect();
        assert_eq!(folder.render("map.tmx --whole"), wanted, "{alignment}");
    }
}

#[test]
fn a_hidden_collision_layer_blocks_the_way_and_does_not_show() {
    let folder = with_set();
    folder.write("map.tmx", map(SET, &(ground() + &layer(r#"name="Collision" visible="0""#, "2,2,2,2,0,2,2,2,2"))));
    assert_eq!(folder.render("map.tmx --whole"), vec![vec![FIRST; 12]; 12]);
    folder.ok("import map.tmx -o map.xlsx");
    let codes = folder.values("map.xlsx").remove(0).1;
    let walkable: Vec<_> = codes.iter().filter(|(_, code)| code.ends_with('1')).map(|(at, _)| *at).collect();
    assert_eq!(walkable, [(1, 1)]);
}

#[test]
fn an_old_collection_of_images_needs_no_counts() {
    let folder = Folder::new();
    image::RgbImage::from_pixel(4, 4, image::Rgb([0x66, 0, 0])).save(folder.path("tile.png")).unwrap();
    let set = r#"<tileset firstgid="1" name="a" tilewidth="4" tileheight="4"><tile id="0"><image width="4" height="4" source="tile.png"/></tile></tileset>"#;
    folder.write("map.tmx", map(set, &ground()));
    assert_eq!(folder.render("map.tmx --whole"), vec![vec![SECOND; 12]; 12]);
}

#[test]
fn paths_match_whatever_their_case() {
    let folder = Folder::new();
    let map = |source: &str| {
        format!(
            r#"<map version="1.4" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="{source}"/>
            <layer name="a" width="2" height="1"><data encoding="csv">2,1</data></layer></map>"#
        )
    };
    let set = r#"<tileset name="t" tilewidth="8" tileheight="8"><image source="../ÉTÉ.PNG" width="16" height="8"/></tileset>"#;
    std::fs::create_dir(folder.path("Sets")).unwrap();
    folder.write("Sets/t.tsx", set);
    let tiles = image::RgbImage::from_fn(16, 8, |x, _| image::Rgb([if x < 8 { 0 } else { 255 }; 3]));
    tiles.save(folder.path("été.png")).unwrap();
    folder.write("a.tmx", map("sets/T.TSX"));
    let drawn = folder.render("a.tmx --whole");
    assert_eq!((drawn[0][0], drawn[0][15]), (WHITE, Some(0)));

    let with_file = |job: sheetcast::Job, name| job.with_file(name, folder.read(name));
    let in_memory = ["a.tmx", "Sets/t.tsx", "été.png"].into_iter().fold(sheetcast::Job::render("a.tmx"), with_file);
    assert_eq!(in_memory.film().unwrap().frames().count(), 1);

    // Only some file systems can hold both.
    if std::fs::create_dir(folder.path("SETS")).is_ok() {
        folder.fails("render a.tmx", 1, &["SETS or Sets"]);
        folder.write("a.tmx", map("Sets/T.tsx"));
        assert_eq!(folder.render("a.tmx --whole"), drawn);
    }
}
