//! The walls of a Wavefront OBJ mesh, found by cutting it at eye height.

use std::collections::HashMap;
use std::path::Path;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{FloorPlan, Wall};
use crate::pixel::{Ramp, Rgb, ramp};
use crate::problem::{Diagnostics, Place, Result};
use crate::util::guard::guarded;
use crate::util::limits;
use crate::util::numbers::to_significant_digits;
use crate::vfs::Files;

/// Fallback colours, assigned in rotation to materials that have none.
const COLOURS: [(Ramp, i32); 7] = [
    (Ramp::Grey, 7),
    (Ramp::Red, 4),
    (Ramp::Blue, 4),
    (Ramp::Green, 4),
    (Ramp::Brown, 6),
    (Ramp::Violet, 3),
    (Ramp::Gold, 2),
];
const HEIGHT_SAMPLES: usize = 128;
/// For a large mesh, about this many faces are sampled at each height.
const SAMPLE_FACES: usize = 10_000;
/// The cosine of about 45°: a face whose normal is nearer to upright is a floor or a ramp.
const MAX_WALL_NORMAL_Z: f64 = 0.7;

/// A face, with *z* up and *y* south.
struct Face {
    corners: Vec<DVec3>,
    colour: Rgb,
}

pub fn is_obj(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty()).take(20);
    lines.any(|line| {
        line.strip_prefix("v ").is_some_and(|rest| rest.contains('.') && rest.split_whitespace().count() >= 3)
    })
}

pub fn read(
    text: &str,
    path: &Path,
    files: &dyn Files,
    is_z_up: bool,
    diagnostics: &mut Diagnostics,
) -> Result<FloorPlan> {
    let place = Place::file(path);
    if text.starts_with("# Blender") && !text.ends_with('\n') {
        diagnostics.add(
            place.warning("the file ends within a line, so it may be cut short; if walls are missing, export it again"),
        );
    }
    let faces = faces(&statements(text), path, files, is_z_up, diagnostics).map_err(|error| place.damaged(error))?;
    if faces.is_empty() {
        let cause = "there is no face in this file, so it is cut short or is no OBJ mesh";
        return Err(place.wrong(cause, "export the level from Blender as Wavefront (.obj)"));
    }
    for corner in faces.iter().flat_map(|face| &face.corners) {
        if !corner.is_finite() {
            return Err(place.damaged("a vertex is not a finite number"));
        }
        if corner.abs().max_element() > limits::COORDINATE {
            let help = "scale the mesh down, or move it nearer to the origin";
            return Err(place.too_large("a coordinate of a vertex", format!("±{:e}", limits::COORDINATE), help));
        }
    }
    let (eye, wall_height) = eye_and_wall_height(&faces);
    let walls = merge_lines(
        faces.iter().flat_map(|face| cut(face, eye).into_iter().map(|ends| (ends, face.colour))),
        wall_height,
    );
    if walls.is_empty() {
        return Err(place.wrong("the mesh has no upright faces", "if its Z axis points up, use `up z`"));
    }
    let axis = if is_z_up { 'z' } else { 'y' };
    let height = eye as f32;
    diagnostics.note(format!("cut the mesh at {axis} = {height}, where it has the most wall"));
    Ok(FloorPlan { walls, wall_height: to_significant_digits(wall_height, 3), ..FloorPlan::default() })
}

/// Keeps only vertex, face and material statements, one to a line. The tobj crate cannot parse continued lines or
/// trailing comments, and would reject a mesh for an error in its normals, which we do not need.
fn statements(text: &str) -> String {
    let mut kept = String::new();
    for line in text.replace("\\\r\n", " ").replace("\\\n", " ").lines() {
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        match words.next() {
            Some("mtllib" | "usemtl") if line.split_whitespace().count() > 1 => kept += line,
            Some(keyword @ ("v" | "f")) => {
                kept += keyword;
                // Drop the weight or colour after a vertex's position, and the texture and normal indices in a face.
                for word in words.take(if keyword == "v" { 3 } else { usize::MAX }) {
                    kept.extend([" ", word.split('/').next().unwrap_or_default()]);
                }
            }
            _ => continue,
        }
        kept.push('\n');
    }
    kept
}

fn faces(
    text: &str,
    path: &Path,
    files: &dyn Files,
    is_z_up: bool,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Face>, String> {
    let argument =
        |keyword: &'static str| text.lines().filter_map(move |line| Some(line.trim().strip_prefix(keyword)?.trim()));
    // Only a file beside the mesh is read, wherever the mesh says that it is.
    let library = argument("mtllib ")
        .next()
        .and_then(|name| files.read_companion(&path.with_file_name(name.rsplit(['/', '\\']).next()?)).ok());
    let (known, _) = library.and_then(|bytes| guarded(|| tobj::load_mtl_buf(&mut &bytes[..])).ok()).unwrap_or_default();
    let mut names: Vec<&str> = argument("usemtl ").collect();
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(*name));
    let own = |name: &str| {
        let diffuse = known.iter().find(|material| material.name == name)?.diffuse?;
        let [r, g, b] = diffuse.map(|channel| (channel * 255.0).round() as u8);
        Some(Rgb(r, g, b))
    };
    let default = |index: usize| ramp(COLOURS[index % COLOURS.len()].0, COLOURS[index % COLOURS.len()].1);
    let colours: Vec<Rgb> = names.iter().enumerate().map(|(index, name)| own(name).unwrap_or(default(index))).collect();
    if names.iter().any(|name| own(name).is_none()) {
        diagnostics.note("some materials have no colour in an .mtl file beside the mesh, so each got one of ours");
    }

    // tobj resolves materials only through a library, so it is given one that lists them all.
    let listing: String = names.iter().map(|name| format!("newmtl {name}\n")).collect();
    let mesh: String =
        text.lines().filter(|line| !line.trim_start().starts_with("mtllib")).flat_map(|line| [line, "\n"]).collect();
    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let load = || {
        tobj::load_obj_buf(&mut format!("mtllib all\n{mesh}").as_bytes(), &options, |_| {
            tobj::load_mtl_buf(&mut listing.as_bytes())
        })
    };
    let mut faces = vec![];
    for tobj::Model { mesh, .. } in guarded(load)?.0 {
        let corner = |&index: &u32| {
            let point = DVec3::from_slice(&mesh.positions[3 * index as usize..]);
            if is_z_up { DVec3::new(point.x, -point.y, point.z) } else { point.xzy() }
        };
        let colour = mesh.material_id.and_then(|id| colours.get(id).copied()).unwrap_or(default(0));
        let mut rest = &mesh.indices[..];
        for count in mesh.face_arities.iter().map(|&count| count as usize).chain(std::iter::repeat(3)) {
            let Some(indices) = rest.split_off(..count) else { break };
            faces.push(Face { corners: indices.iter().map(corner).collect(), colour });
        }
    }
    Ok(faces)
}

fn edges(face: &Face) -> impl Iterator<Item = (DVec3, DVec3)> {
    face.corners.iter().copied().zip(face.corners.iter().copied().cycle().skip(1))
}

/// The segments where a horizontal plane intersects a face. Empty if the face is more floor than wall.
fn cut(face: &Face, height: f64) -> Vec<[DVec2; 2]> {
    let crossing = edges(face).filter(|(a, b)| (a.z < height) != (b.z < height));
    // Interpolate from the lower end, so that two faces that share an edge get exactly the same point.
    let upward = crossing.map(|(a, b)| if a.z < b.z { (a, b) } else { (b, a) });
    let mut points: Vec<DVec2> = upward.map(|(a, b)| (a + (b - a) * ((height - a.z) / (b.z - a.z))).xy()).collect();
    if points.is_empty() {
        return vec![];
    }
    let normal: DVec3 = edges(face).map(|(a, b)| (a - face.corners[0]).cross(b - face.corners[0])).sum();
    points.retain(|_| normal.z.abs() < normal.length() * MAX_WALL_NORMAL_Z);
    points.sort_by(|a, b| normal.xy().perp_dot(*a).total_cmp(&normal.xy().perp_dot(*b)));
    points.as_chunks().0.to_vec()
}

/// Eye height is the middle of the band where the mesh has the most wall, and walls are as high as most of them go.
fn eye_and_wall_height(faces: &[Face]) -> (f64, f64) {
    let heights = faces.iter().flat_map(|face| &face.corners).map(|corner| corner.z);
    let (low, high) = heights.fold((f64::MAX, f64::MIN), |(low, high), z| (low.min(z), high.max(z)));
    let step = (high - low) / HEIGHT_SAMPLES as f64;
    let height = |index: usize| low + (index as f64 + 0.5) * step;
    // The step is odd, or only one triangle of each two-triangle wall would be sampled.
    let sample = || faces.iter().step_by(faces.len() / (2 * SAMPLE_FACES) * 2 + 1);
    let lengths: Vec<f64> = (0..HEIGHT_SAMPLES)
        .map(|index| sample().flat_map(|face| cut(face, height(index))).map(|[a, b]| a.distance(b)).sum())
        .collect();
    let max_length = lengths.iter().copied().fold(0.0, f64::max);
    let best = lengths.iter().position(|&length| length >= max_length * 0.999).unwrap_or(0);
    let band = |share: f64| {
        let is_in = |index: &usize| lengths[*index] >= max_length * share;
        (
            (0..=best).rev().take_while(is_in).last().unwrap_or(best),
            (best..HEIGHT_SAMPLES).take_while(is_in).last().unwrap_or(best),
        )
    };
    let eye = band(0.95);
    let walls = band(0.5);
    (height((eye.0 + eye.1) / 2), ((walls.1 - walls.0 + 1) as f64 * step).max(1e-6))
}

/// Removes duplicate segments and merges collinear ones, such as those from the two triangles of a wall.
fn merge_lines(lines: impl Iterator<Item = ([DVec2; 2], Rgb)>, wall_height: f64) -> Vec<Wall> {
    let grid_scale = 10f64.powi(5 - wall_height.log10().floor() as i32);
    let key = |point: DVec2| (point * grid_scale).round().as_i64vec2().to_array();
    let mut lines: Vec<([i64; 2], [i64; 2], Rgb)> =
        lines.map(|([a, b], colour)| (key(a).min(key(b)), key(a).max(key(b)), colour)).collect();
    lines.sort_unstable();
    lines.dedup_by_key(|line| (line.0, line.1));
    let point = |key: [i64; 2]| DVec2::from(key.map(|steps| steps as f64)) / grid_scale;
    let mut walls = Vec::<Wall>::new();
    let mut ending_at = HashMap::<[i64; 2], Vec<usize>>::new();
    for (from, to, colour) in lines.into_iter().filter(|line| line.0 != line.1) {
        let (a, b) = (point(from), point(to));
        let is_collinear = |&index: &usize| {
            let (start, end) = (DVec2::from_slice(&walls[index].ends), DVec2::from_slice(&walls[index].ends[2..]));
            walls[index].colour == Some(colour)
                && end == a
                && (b - start).normalize().perp_dot(a - start).abs() < 2.0 / grid_scale
        };
        let index =
            ending_at.get(&from).and_then(|earlier| earlier.iter().copied().find(is_collinear)).unwrap_or(walls.len());
        if index == walls.len() {
            walls.push(Wall { ends: [a.x, a.y, 0.0, 0.0], colour: Some(colour), ..Wall::default() });
        }
        walls[index].ends[2..].copy_from_slice(&b.to_array());
        ending_at.entry(to).or_default().push(index);
    }
    walls
}
