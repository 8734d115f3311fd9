//! From what the rays meet to the colour of each cell, by the same steps as the renderer in `scene::maze::view`.

use super::{Camera, FAR, Hit, Level, Placed};
use crate::book::{At, Rect};
use crate::engine::maze::Maze;
use crate::engine::maze::render::Look;
use crate::engine::maze::render::atlas::{Atlas, FIRST_WALL, LIGHT_LEVELS, SHARPNESS};
use crate::engine::maze::render::camera::Projection;
use crate::engine::maze::render::camera::{self, Lens, NEAREST, NEAREST_SPRITE, NUDGE};
use crate::engine::maze::render::sprites::{DEPTH_STEPS, Sprite};
use crate::engine::maze::render::walls::ground_of_row;
use crate::engine::maze::{Letter, sprite_list};
use crate::formulas::expr::{Num, Range, all, largest, num};
use crate::formulas::page::{Anchor, Page, Record, TOP};
use crate::formulas::stage::Stage;
use crate::pixel::Size;

/// The nearest sprites that each column shows.
const LAYERS: usize = 4;
/// A sprite's colour has this added for each layer that it is in front of, so that the largest number wins.
const LAYER: usize = 64;
/// A thing's key holds its depth above its place in the list, of which there are fewer than this.
const PLACES: usize = 512;

/// The art, as tables of palette numbers.
struct Tables {
    /// A row for each column of each size of each texture.
    texels: Range<f64>,
    /// By light level and colour, from transparent; then again for each layer of sprites.
    light: Range<f64>,
    /// A transparent row, and then one for each column of each sprite, with a transparent cell at either end.
    sprites: Range<f64>,
    /// By sprite: its first row, its side, and the first and the end of the columns that have paint.
    shapes: Range<f64>,
}

struct Wall {
    ray: [Num; 2],
    top: Num,
    end: Num,
    texel_row: Num,
    side: Num,
    horizon: Num,
    pace: Num,
    light: Num,
}

/// One sprite in one column: its row of texels, which of them is at the horizon, how many to a cell, and its light.
type Layer = [Num; 4];

pub fn draw(stage: &mut Stage, maze: &Maze, size: Size, level: &mut dyn Level, camera: &Camera) -> Vec<Page> {
    let world = &*maze.scenery;
    let atlas = &maze.scenery.art.atlas;
    let (art_pages, tables) = tables(maze);
    let mut placed = level.look(camera);
    placed.retain(|_| maze.scenery.look != Look::Classic);
    let (things_page, things) = project(&placed, camera, world.lens, size, &tables);
    let mut columns = Page::new(
        "Columns",
        "For each column of the screen: its ray, the wall that it meets and how that is drawn, and its nearest sprites.",
    );
    let mut cover = Page::new(
        "Cover",
        "For each column of the screen and each thing: the thing's key if it shows there. The smallest keys are the nearest.",
    );
    let side = world.art.sprites[0].picture.width();
    let common_side = world.art.sprites.iter().all(|sprite| sprite.picture.width() == side).then_some(side as f64);
    let mut strips = vec![];
    for (x, slope) in world.lens.slopes(size.width()).into_iter().enumerate() {
        let mut column = columns.column(x);
        let slope = column.put("slope", num(slope));
        let [fx, fy] = &camera.forward;
        let ray = [column.put("ray x", fx - fy * &slope), column.put("ray y", fy + fx * &slope)];
        let hit = level.cast(&mut column, x, &slope, &ray, camera);
        let wall = wall(&mut column, ray, &hit, world.lens, atlas, size);
        let mut keys = cover.column(x);
        for (number, [key, depth, first, end]) in (1..).zip(&things) {
            keys.put(
                &format!("thing {number}"),
                all([first.at_most(x), end.above(x), depth.below(&hit.depth)]).then(key, FAR),
            );
        }
        let keys = cover.numbers(Rect::sized(At::new(TOP, 1).plus(0, x), 1, things.len()), Anchor::Row);
        let layers: Vec<Layer> = (0..LAYERS.min(things.len()))
            .map(|rank| layer(&mut column, x, rank, &keys, (&things_page, things.len()), common_side))
            .collect();
        strips.push((wall, layers));
    }

    let mut rows =
        Page::new("Rows", "For each row of the screen: how far off its floor or ceiling is, and how that is drawn.");
    let eye = camera::Camera::new(world.lens, maze.state.player.pose, size.width(), size.height());
    let grounds: Vec<[Num; 7]> = (0..size.height())
        .map(|y| {
            let ((depth, texture, copy, light), mut row) = (ground_of_row(y as i32, &eye, atlas), rows.row(y));
            let side = row.put("texels a side", num(1usize << atlas.copies[copy].power));
            let [x_origin, y_origin] = [0, 1].map(|axis| {
                row.put(
                    ["texels from x", "texels from y"][axis],
                    (&camera.pos[axis] - camera.pos[axis].int()) * &side + NUDGE,
                )
            });
            let below = row.put("below the horizon", num(y as f64 + 0.5 - size.height() as f64 / 2.0));
            let reach = row.put("texels a ray", num(depth * side.value));
            let first = row.put("row of Texels", num(texel_row(atlas, texture, copy) + 1));
            [below, side, x_origin, y_origin, reach, first, row.put("light", num(light + 1))]
        })
        .collect();

    stage.draw(|x, y| {
        let ((wall, layers), [below, side, x_origin, y_origin, reach, first, light]) = (&strips[x], &grounds[y]);
        let [u, v] =
            [(x_origin, 0), (y_origin, 1)].map(|(origin, axis)| (origin + &wall.ray[axis] * reach).int().modulo(side));
        let on_ground = tables.light.at(light, tables.texels.at(first + u, v + 1.0) + 1.0);
        let on_wall = tables.light.at(
            &wall.light,
            tables.texels.at(&wall.texel_row, (&wall.horizon + &wall.pace * below).int().modulo(&wall.side) + 1.0)
                + 1.0,
        );
        let behind = all([below.at_least(&wall.top), below.below(&wall.end)]).then(on_wall, on_ground);
        let in_front =
            layers.iter().enumerate().rev().fold(None, |farther: Option<Num>, (rank, [row, horizon, pace, light])| {
                let own = tables.light.at(
                    light,
                    tables.sprites.at(row, (horizon + pace * below).int().clamp(1.0, tables.sprites.width)) + 1.0,
                );
                let nearest = farther.map_or(own.clone(), |farther| largest(&[own, farther]));
                // Most columns have no sprite, and few have three. Each test saves time, and adds to the file.
                Some(if rank % 2 == 0 { row.is(1.0).then(0.0, nearest) } else { nearest })
            });
        in_front.map_or(behind.clone(), |in_front| largest(&[behind, in_front]).modulo(LAYER))
    });
    [things_page, cover, columns, rows].into_iter().chain(art_pages).collect()
}

/// The rows of the table of texels that come before one size of one texture.
fn texel_row(atlas: &Atlas, texture: usize, copy: usize) -> usize {
    let sides = |count: usize| atlas.copies[..count].iter().map(|copy| 1usize << copy.power).sum::<usize>();
    texture * sides(atlas.copies.len()) + sides(copy)
}

fn light_level(depth: &Num, shade: Num, lens: Lens) -> Num {
    ((depth * lens.fading + NUDGE).int() + shade).min(LIGHT_LEVELS - 1) + 1.0
}

fn wall(column: &mut Record<'_>, ray: [Num; 2], hit: &Hit, lens: Lens, atlas: &Atlas, size: Size) -> Wall {
    let rows = column.put("rows high", num(size.height() as f64 * lens.wall_height) / hit.depth.max(NEAREST));
    let largest_side = 1usize << atlas.copies[0].power;
    let smaller = atlas
        .copies
        .windows(2)
        .rev()
        .fold(num(1usize << atlas.copies[atlas.copies.len() - 1].power), |smaller, pair| {
            (&rows * SHARPNESS).at_least(1usize << pair[0].power).then(1usize << pair[0].power, smaller)
        });
    let side = column.put("texels a side", smaller);
    // The sizes before this one add up to twice the largest, less twice this.
    let first = (&hit.surface + FIRST_WALL) * texel_row(atlas, 1, 0) + (num(largest_side) - &side) * 2.0;
    Wall {
        ray,
        top: column.put("top", hit.depth.below(FAR).then(num(-1e-9) - &rows / 2.0, FAR)),
        end: column.put("foot", &rows / 2.0 - 1e-9),
        texel_row: column.put("row of Texels", first + (&hit.along * &side + NUDGE).int().modulo(&side) + 1.0),
        horizon: column.put("texel at the horizon", &side / 2.0 + NUDGE),
        pace: column.put("texels a row", (&side / &rows).min(1e6)),
        light: column.put("light", light_level(&hit.depth, hit.shade.clone(), lens)),
        side,
    }
}

/// Gives the sheet, and for each thing its key, its depth, and the columns from and up to which it may show.
fn project(placed: &[Placed], camera: &Camera, lens: Lens, size: Size, tables: &Tables) -> (Page, Vec<[Num; 4]>) {
    let mut page = Page::new(
        "Things",
        "Each thing from the camera: its depth, its size, and the columns of the screen that it covers.",
    );
    let (width, [fx, fy]) = (size.width() as f64, &camera.forward);
    let things = placed.iter().enumerate().map(|(index, (pos, sprite))| {
        let mut row = page.row(index);
        let sprite = row.put("sprite", sprite.clone());
        let [dx, dy] = [0, 1].map(|axis| row.put(["east", "south"][axis], &pos[axis] - &camera.pos[axis]));
        let ahead = &dx * fx + &dy * fy;
        let depth = row.put("depth", all([sprite.at_least(0.0), ahead.above(NEAREST_SPRITE)]).then(ahead, 1e6));
        let slope = (fx * &dy - fy * &dx) / &depth;
        let cells = row.put("cells high", num(size.height() as f64 * lens.wall_height) / &depth);
        let middle = match lens.projection {
            Projection::Plane => (slope / lens.plane() + 1.0) * (width / 2.0),
            Projection::Angle => (slope.atan() / lens.fov.to_radians() + 0.5) * width + 0.5,
        };
        let left = row.put("left", middle - &cells / 2.0);
        let shape = |col: usize| tables.shapes.at(sprite.max(0.0) + 1.0, col);
        row.put("row of Sprites", shape(1));
        let side = row.put("texels a side", shape(2));
        let pace = row.put("texels a cell", &side / &cells);
        row.put("light", light_level(&depth, num(0.0), lens));
        // A column shows the thing if its middle is on the part that has paint.
        let [first, end] = [("from", shape(3)), ("up to", shape(4))].map(|(name, texel)| {
            row.put(name, depth.below(1e6).then(&left + (texel - NUDGE).clamp(0.0, &side) / &pace - (0.5 + 1e-9), -1.0))
        });
        [row.put("key", (&depth * DEPTH_STEPS + 0.37).int().min(1e9) * PLACES + index), depth, first, end]
    });
    let things = things.collect();
    (page, things)
}

fn layer(
    column: &mut Record<'_>,
    x: usize,
    rank: usize,
    keys: &Range<f64>,
    (things, count): (&Page, usize),
    common_side: Option<f64>,
) -> Layer {
    let name = |what: &str| format!("sprite {}: {what}", rank + 1);
    let key = column.put(&name("key"), keys.small(rank + 1));
    let thing = column.put(&name("row of Things"), key.below(FAR).then(key.modulo(PLACES) + 1.0, 1.0));
    let own = |field: &str| things.field(field, count).nth(&thing);
    let across = ((num(x as f64 + 0.5) - own("left")) * own("texels a cell") + NUDGE)
        .int()
        .clamp(0.0, own("texels a side") - 1.0);
    let row = column.put(&name("row of Sprites"), key.below(FAR).then(own("row of Sprites") + across, 1.0));
    let horizon = common_side.map_or_else(
        || column.put(&name("texel at the horizon"), own("texels a side") / 2.0 + (2.0 + NUDGE)),
        |side| num(side / 2.0 + 2.0 + NUDGE),
    );
    let pace = column.put(&name("texels a row"), own("texels a cell"));
    [row, horizon, pace, column.put(&name("light"), own("light") + (LAYERS - rank) * LIGHT_LEVELS)]
}

fn tables(maze: &Maze) -> ([Page; 3], Tables) {
    let art = &maze.scenery.art;
    let atlas = &maze.scenery.art.atlas;
    let mut texel_page = Page::new(
        "Texels",
        "The floor, the ceiling and each wall, as palette numbers: at full size, then at half, and so on. A row here is a column there.",
    );
    let copies = atlas.texels.chunks(atlas.texels_per_texture).flat_map(|texture| {
        atlas.copies.iter().map(|copy| (&texture[copy.start as usize..][..1 << (2 * copy.power)], 1 << copy.power))
    });
    let texels = strips(&mut texel_page, 0, copies.flat_map(|(texels, side)| texels.chunks(side).map(<[u8]>::to_vec)));

    let mut light_page = Page::new(
        "Light",
        "What each colour becomes at each of 16 light levels. Then the same for each layer of sprites, raised so that the nearest wins.",
    );
    let light = light_page.block(
        "by colour, from transparent",
        At::new(TOP, 0),
        (crate::pixel::COLOURS + 1, LIGHT_LEVELS * (LAYERS + 1)),
        |colour, row| {
            num(if colour == 0 {
                0
            } else {
                usize::from(atlas.tables[row % LIGHT_LEVELS][colour]) + row / LIGHT_LEVELS * LAYER
            })
        },
    );

    let mut sprite_page = Page::new(
        "Sprites",
        "Each sprite's size, and then the sprites as palette numbers. A row here is a column there.",
    );
    let is_used = |number: usize| {
        let is_usual =
            Letter::all().any(|letter| letter.kind.is_thing() && sprite_list::of_kind(letter.kind) == number);
        is_usual || maze.level().things.iter().any(|thing| thing.sprite == number)
    };
    let side = |number: usize| if is_used(number) { art.sprites[number].picture.width() } else { 0 };
    let shapes =
        sprite_page.block("first row, side, and paint", At::new(TOP, 0), (4, art.sprites.len()), |col, number| {
            num([
                2 + (0..number).map(side).sum::<usize>(),
                side(number).max(1),
                art.sprites[number].painted[0],
                art.sprites[number].painted[2],
            ][col])
        });
    let columns = |Sprite { picture, .. }: &Sprite| {
        (0..picture.width())
            .map(|x| [0].into_iter().chain(picture.rows().map(|row| row[x])).chain([0]).collect())
            .collect::<Vec<Vec<u8>>>()
    };
    let used =
        art.sprites.iter().enumerate().filter(|(number, _)| is_used(*number)).flat_map(|(_, sprite)| columns(sprite));
    let sprites = strips(&mut sprite_page, 5, [vec![]].into_iter().chain(used));
    ([texel_page, sprite_page, light_page], Tables { texels, light, sprites, shapes })
}

/// A row for each strip of palette numbers, from column `left`. Transparent cells stay blank.
fn strips(page: &mut Page, left: u32, strips: impl Iterator<Item = Vec<u8>>) -> Range<f64> {
    let mut rect = Rect::sized(At::new(TOP, left), 2, 1);
    for (row, strip) in strips.enumerate() {
        rect = rect.union(Rect::sized(rect.first.plus(row, 0), strip.len(), 1));
        for (col, colour) in strip.into_iter().enumerate().filter(|(_, colour)| *colour != 0) {
            page.set(rect.first.plus(row, col), f64::from(colour));
        }
    }
    page.numbers(rect, Anchor::Both)
}
