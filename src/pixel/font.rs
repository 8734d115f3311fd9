//! A font of capitals five cells high, in Latin and Cyrillic.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Frame;

pub const HEIGHT: i64 = 5;

/// The characters that share a shape, then the shape: its rows from the top, with slashes between.
const GLYPHS: &str = "\
AА .#./#.#/###/#.#/#.# BВ ##./#.#/##./#.#/##. CС .##/#../#../#../.## D ##./#.#/#.#/#.#/##.
EЕЁ ###/#../##./#../### F ###/#../##./#../#.. G .##/#../#.#/#.#/.## HН #.#/#.#/###/#.#/#.#
IІЇ ###/.#./.#./.#./### JЈ ..#/..#/..#/#.#/.#. KК #.#/#.#/##./#.#/#.# L #../#../#../#../###
MМ #...#/##.##/#.#.#/#...#/#...# N #..#/##.#/#.##/#..#/#..# OО .##./#..#/#..#/#..#/.##. PР ##./#.#/##./#../#..
Q .##./#..#/#..#/#.#./.#.# R ##./#.#/##./#.#/#.# S .##/#../.#./..#/##. TТ ###/.#./.#./.#./.#.
U #.#/#.#/#.#/#.#/### V #.#/#.#/#.#/#.#/.#. W #...#/#...#/#.#.#/##.##/#...# XХ #.#/#.#/.#./#.#/#.#
Y #.#/#.#/.#./.#./.#. Z ###/..#/.#./#../### Б ###/#../###/#.#/### ГҐ ###/#../#../#../#..
Д ..##./.#.#./.#.#./#####/#...# Ж #.#.#/#.#.#/.###./#.#.#/#.#.# З ##./..#/.#./..#/##. И #..#/#..#/#.##/##.#/#..#
Й .##./..../#.##/##.#/#..# Л ..##/.#.#/.#.#/.#.#/#..# П ###/#.#/#.#/#.#/#.# УЎ #.#/#.#/.##/..#/##.
Ф .###./#.#.#/#.#.#/.###./..#.. Ц #.#./#.#./#.#./####/...# Ч #.#/#.#/.##/..#/..# Ш #.#.#/#.#.#/#.#.#/#.#.#/#####
Щ #.#.#./#.#.#./#.#.#./######/.....# Ъ ##../.#../.##./.#.#/.##. Ы #...#/#...#/##..#/#.#.#/##..#
Ь #../#../##./#.#/##. Э ##./..#/###/..#/##. Є .##/#../###/#../.## Ю #..#./#.#.#/###.#/#.#.#/#..#.
Я .##/#.#/.##/#.#/#.# 0 ###/#.#/#.#/#.#/### 1 .#./##./.#./.#./### 2 ###/..#/###/#../###
3 ###/..#/.##/..#/### 4 #.#/#.#/###/..#/..# 5 ###/#../###/..#/### 6 ###/#../###/#.#/###
7 ###/..#/..#/.#./.#. 8 ###/#.#/###/#.#/### 9 ###/#.#/###/..#/### . ././././# , ../../../.#/#.
! #/#/#/./# ? ##./..#/.#./.../.#. : ./#/./#/. ; ../.#/../.#/#. '’‘` #/#/././. \"“”«» #.#/#.#/.../.../...
-–—− .../.../###/.../... + .../.#./###/.#./... = .../###/.../###/... ([{ .#/#./#./#./.# )]} #./.#/.#/.#/#.
/ ..#/..#/.#./#../#.. < ..#/.#./#../.#./..# > #../.#./..#/.#./#.. *× .../#.#/.#./#.#/... % #.#/..#/.#./#../#.#
& .#../#.#./.#../#.##/.##. # .#.#./#####/.#.#./#####/.#.#. _ .../.../.../.../### … ...../...../...../...../#.#.#
$ .##/##./.#./.##/##. @ .##./#.##/#.##/#.../.### ♥ ##.##/#####/#####/.###./..#.. ▮ .#./###/###/###/###
☺ .###./#.#.#/#####/##.##/.###. ÷ .#./.../###/.../.#. ² ##./.#./.##/.../... ³ ###/.##/###/.../... ^ .#./#.#/.../.../...
√ ..###/..#../#.#../#.#../.#... °º .#./#.#/.#./.../... £ ..##/.#../###./.#../#### € ..###/.#.../####./.#.../..###
Π #####/.#.#./.#.#./.#.#./.#.## ± .#./###/.#./.../### ≤ .##/#../.##/.../### ≥ ##./..#/##./.../###
≠ ...#./#####/..#../#####/.#... · ././#/./. | #/#/#/#/# \\ #../#../.#./..#/..# ~ ..../.#.#/#.#./..../....
½ #...#.##./#..#...#./#..#..#../...#..#../..#...### ¼ #...#..../#..#..#.#/#..#..###/...#....#/..#.....#
¾ ##...#..../.#..#..#.#/##..#..###/.#..#....#/##.#.....#";

/// Each base letter, followed by the accented letters that are drawn as it.
const ACCENTED: [&str; 11] =
    ["AÀÁÂÃÄÅĀĂĄÆ", "CÇĆČ", "DĎĐ", "EÈÉÊËĒĖĘĚ", "IÌÍÎÏĪİ", "LŁĽ", "NÑŃŇ", "OÒÓÔÕÖØŐŒ", "SŚŠŞ", "UÙÚÛÜŪŮŰ", "ZŹŻŽ"];

/// A glyph's width, and its lit cells as column and row.
type Glyph = (i64, Vec<(i64, i64)>);

static TABLE: LazyLock<BTreeMap<char, Glyph>> = LazyLock::new(|| {
    let words: Vec<&str> = GLYPHS.split_whitespace().collect();
    let shape = |rows: &str| {
        let lit =
            (0..).zip(rows.split('/')).flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x as i64, y)));
        (rows.find('/').unwrap_or(0) as i64, lit.collect())
    };
    let drawn = words.chunks_exact(2).flat_map(|pair| pair[0].chars().map(|character| (character, shape(pair[1]))));
    drawn.chain([(' ', (2, vec![]))]).collect()
});

fn own_glyph(character: char) -> Option<&'static Glyph> {
    let capital = character.to_uppercase().next().unwrap_or(character);
    let plain = || ACCENTED.iter().find(|family| family.contains(capital))?.chars().next();
    TABLE.get(&capital).or_else(|| TABLE.get(&plain()?))
}

fn glyph(character: char) -> &'static Glyph {
    own_glyph(character).unwrap_or_else(|| &TABLE[&'?'])
}

/// Whether the font can show `character` without the `?` fallback.
pub fn has(character: char) -> bool {
    character.is_whitespace() || own_glyph(character).is_some()
}

/// Cells across, at a scale of 1.
pub fn width(text: &str) -> i64 {
    (text.chars().map(|character| glyph(character).0 + 1).sum::<i64>() - 1).max(0)
}

/// The column and row of each cell that a line of text lights.
pub fn cells(text: &str) -> impl Iterator<Item = (i64, i64)> {
    let placed = text
        .chars()
        .map(glyph)
        .scan(0, |left, (width, cells)| Some((std::mem::replace(left, *left + width + 1), cells)));
    placed.flat_map(|(left, cells)| cells.iter().map(move |(x, y)| (left + x, *y)))
}

pub fn draw(frame: &mut Frame, text: &str, (left, top): (i64, i64), scale: i64, colour: u8) {
    cells(text).map(|(x, y)| (left + x * scale, top + y * scale)).for_each(|(x, y)| match scale {
        // A cell before the frame wraps round to a huge number, which the frame ignores.
        1 => frame.set(x as usize, y as usize, colour),
        _ => frame.fill_rect((x, y), (scale, scale), colour),
    });
}

/// Wraps text to lines no wider than `max`, between words where possible.
pub fn wrapped(text: &str, max: i64) -> Vec<String> {
    let mut lines = vec![];
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if !line.is_empty() && width(&format!("{line} {word}")) > max {
                lines.push(std::mem::take(&mut line));
            }
            line.extend((!line.is_empty()).then_some(' '));
            for character in word.chars() {
                if !line.is_empty() && width(&line) + 1 + glyph(character).0 > max {
                    lines.push(std::mem::take(&mut line));
                }
                line.push(character);
            }
        }
        lines.push(line);
    }
    lines
}
