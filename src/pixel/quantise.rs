//! Colour quantisation.

use rustc_hash::{FxHashMap, FxHashSet};

use super::nearest::Labs;
use super::{COLOURS, Lab, Palette, Picture, Rgb};
use crate::problem::Diagnostics;

/// Past this many colours, near ones share a bin, so that memory does not grow with an animation's length.
const MAX_BINS: usize = 12_000;
const K_MEANS_ROUNDS: usize = 24;

/// How much of each colour some pictures hold.
#[derive(Default)]
pub struct Histogram {
    /// By the packed colour, which hashes in one step.
    bins: FxHashMap<u32, Bin>,
    /// Low bits of each channel that the bins ignore.
    dropped_bits: u8,
}

#[derive(Clone, Copy, Default)]
struct Bin {
    sum: [u64; 3],
    weight: u64,
}

#[derive(Clone, Copy)]
struct Point {
    lab: Lab,
    weight: f32,
}

impl Palette {
    /// The best palette for these pixels: their own colours if there are at most 56. With no pixels it is just black.
    pub fn fitted(pixels: impl IntoIterator<Item = Rgb>) -> Self {
        let mut histogram = Histogram::default();
        for pixel in pixels {
            histogram.add(pixel, 1);
        }
        histogram.palette(&[])
    }
}

impl Histogram {
    pub fn of(pictures: &[Picture]) -> Self {
        let mut histogram = Self::default();
        pictures.iter().for_each(|picture| histogram.add_picture(picture));
        histogram
    }

    pub fn add(&mut self, colour: Rgb, weight: u64) {
        let sum = [colour.0, colour.1, colour.2].map(|channel| u64::from(channel) * weight);
        self.add_bin(colour.packed(), Bin { sum, weight });
        if self.bins.len() > MAX_BINS {
            self.dropped_bits += 1;
            for (colour, bin) in std::mem::take(&mut self.bins) {
                self.add_bin(colour, bin);
            }
        }
    }

    #[inline]
    fn add_bin(&mut self, packed: u32, more: Bin) {
        let mask = u8::MAX << self.dropped_bits;
        let bin = self.bins.entry(packed & Rgb(mask, mask, mask).packed()).or_default();
        bin.sum = std::array::from_fn(|channel| bin.sum[channel] + more.sum[channel]);
        bin.weight += more.weight;
    }

    pub fn add_picture(&mut self, picture: &Picture) {
        for run in picture.pixels().chunk_by(|a, b| a == b) {
            if let Some(colour) = run[0] {
                self.add(colour, run.len() as u64);
            }
        }
    }

    /// Like [`Self::add_picture`], but counts only some pixels, each for several. Which ones changes with `turn`.
    pub fn add_sample(&mut self, picture: &Picture, turn: usize) {
        /// A prime, so that few widths line the samples up in columns.
        const STRIDE: usize = 7;
        let sample = picture.pixels().iter().skip(turn % STRIDE).step_by(STRIDE);
        sample.flatten().for_each(|&colour| self.add(colour, STRIDE as u64));
    }

    /// Whether there are so many colours that near ones share a bin.
    pub fn is_binned(&self) -> bool {
        self.dropped_bits > 0
    }

    /// Whether a palette of `count` can hold every colour exactly.
    pub fn fits(&self, count: usize) -> bool {
        self.bins.len() <= count && self.dropped_bits == 0
    }

    /// Each bin's mean colour and its weight, in an order that does not depend on the hashing.
    fn colours(&self) -> Vec<(Rgb, u64)> {
        let mean = |bin: &Bin, channel: usize| ((bin.sum[channel] + bin.weight / 2) / bin.weight) as u8;
        let bins = self.bins.values().map(|bin| (Rgb(mean(bin, 0), mean(bin, 1), mean(bin, 2)), bin.weight));
        let mut colours: Vec<(Rgb, u64)> = bins.collect();
        colours.sort_unstable();
        colours
    }

    /// The best palette that starts with `kept`, the rest from dark to light.
    pub fn palette(&self, kept: &[Rgb]) -> Palette {
        self.palette_of(kept, COLOURS - kept.len())
    }

    /// The best palette of at most `count` colours, from dark to light.
    pub fn best(&self, count: usize) -> Palette {
        self.palette_of(&[], count)
    }

    /// At most `count` of `colours`, in order. Greedily drops the one whose loss adds the least error.
    pub fn best_among(&self, colours: &[Rgb], count: usize) -> Palette {
        if colours.len() <= count {
            return Palette::of(colours.to_vec());
        }
        let points: Vec<(Lab, u64)> = self.colours().iter().map(|&(colour, weight)| (colour.lab(), weight)).collect();
        let mut kept: Vec<(usize, Lab)> = colours.iter().map(|colour| colour.lab()).enumerate().collect();
        if colours.len() > COLOURS {
            // Colours that are nearest to no point would be dropped first anyway, one by one.
            let nearest: FxHashSet<usize> = points.iter().map(|&(lab, _)| two_nearest(lab, &kept)[0].1).collect();
            kept.retain(|(index, _)| nearest.contains(index));
        }
        let mut pairs: Vec<[(f32, usize); 2]> = points.iter().map(|&(lab, _)| two_nearest(lab, &kept)).collect();
        let mut losses = vec![0.0; colours.len()];
        while kept.len() > count {
            kept.iter().for_each(|&(index, _)| losses[index] = 0.0);
            for (&[(nearest, index), (next, _)], &(_, weight)) in pairs.iter().zip(&points) {
                losses[index] += f64::from(next - nearest) * weight as f64;
            }
            let cheapest = (0..kept.len()).min_by(|&a, &b| losses[kept[a].0].total_cmp(&losses[kept[b].0]));
            let (gone, _) = kept.remove(cheapest.unwrap_or(0));
            for (pair, &(lab, _)) in pairs.iter_mut().zip(&points) {
                if pair.iter().any(|&(_, index)| index == gone) {
                    *pair = two_nearest(lab, &kept);
                }
            }
        }
        Palette::of(kept.into_iter().map(|(index, _)| colours[index]).collect())
    }

    /// `kept`, and then at most `room` more colours.
    fn palette_of(&self, kept: &[Rgb], room: usize) -> Palette {
        let mut colours = self.colours();
        colours.retain(|(colour, _)| !kept.contains(colour));
        let mut chosen: Vec<Rgb> = if colours.len() <= room {
            colours.iter().map(|&(colour, _)| colour).collect()
        } else {
            let points = colours.iter().map(|&(colour, weight)| Point { lab: colour.lab(), weight: weight as f32 });
            let mut points: Vec<Point> = points.collect();
            let mut centres: Vec<Lab> = kept.iter().map(|colour| colour.lab()).collect();
            centres.extend(split(&mut points, room));
            k_means(&points, &mut centres, kept.len());
            centres[kept.len()..].iter().map(|&lab| Rgb::from_lab(lab)).collect()
        };
        chosen.sort_by(|a, b| a.lab().x.total_cmp(&b.lab().x));
        chosen.dedup();
        Palette::of([kept, &chosen].concat())
    }

    /// The exact colours if they fit, or else the best palette and a note.
    pub fn own_palette(&self, diagnostics: &mut Diagnostics) -> Palette {
        if !self.fits(COLOURS) {
            diagnostics.note("there are more than 56 colours, so they were reduced to the best 56");
        }
        self.palette(&[])
    }
}

/// The squared distance and index of the nearest and second nearest of `colours`.
fn two_nearest(lab: Lab, colours: &[(usize, Lab)]) -> [(f32, usize); 2] {
    let mut pair = [(f32::INFINITY, usize::MAX); 2];
    for &(index, own) in colours {
        let distance = own.distance_squared(lab);
        if distance < pair[0].0 {
            pair = [(distance, index), pair[0]];
        } else if distance < pair[1].0 {
            pair[1] = (distance, index);
        }
    }
    pair
}

/// The mean of some points, and their squared error along each axis.
fn mean_and_error(points: &[Point]) -> (Lab, Lab) {
    let weight: f32 = points.iter().map(|point| point.weight).sum();
    let mean = points.iter().map(|point| point.lab * point.weight).sum::<Lab>() / weight;
    (mean, points.iter().map(|point| (point.lab - mean) * (point.lab - mean) * point.weight).sum())
}

/// Initial centres: the cluster with the largest error is split at its mean, until there are `count`.
fn split(points: &mut [Point], count: usize) -> Vec<Lab> {
    let mut groups = vec![(mean_and_error(points), points)];
    while groups.len() < count {
        let divisible = (0..groups.len()).filter(|&index| groups[index].1.len() > 1);
        let error = |index: &usize| groups[*index].0.1.max_element();
        let Some(worst) = divisible.max_by(|a, b| error(a).total_cmp(&error(b))) else { break };
        let ((mean, error), group) = groups.swap_remove(worst);
        let axis = error.max_position();
        group.sort_by(|a, b| a.lab[axis].total_cmp(&b.lab[axis]));
        let cut = group.partition_point(|point| point.lab[axis] < mean[axis]).clamp(1, group.len() - 1);
        let (low, high) = group.split_at_mut(cut);
        groups.extend([(mean_and_error(low), low), (mean_and_error(high), high)]);
    }
    groups.iter().map(|((mean, _), _)| *mean).collect()
}

/// Lloyd's algorithm: each centre but the first `fixed` moves to the mean of the points nearest to it.
fn k_means(points: &[Point], centres: &mut [Lab], fixed: usize) {
    for _ in 0..K_MEANS_ROUNDS {
        let mut sums = vec![(glam::DVec3::ZERO, 0.0); centres.len()];
        let labs = Labs::new(centres.iter().copied());
        for point in points {
            let (sum, weight) = &mut sums[labs.nearest(point.lab, Lab::ONE)];
            *sum += point.lab.as_dvec3() * f64::from(point.weight);
            *weight += f64::from(point.weight);
        }
        for (centre, (sum, weight)) in centres.iter_mut().zip(sums).skip(fixed).filter(|(_, sum)| sum.1 > 0.0) {
            *centre = (sum / weight).as_vec3();
        }
    }
}
