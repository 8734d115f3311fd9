//! Colour by sums: which question each region of a picture gets, and which answers stand for each colour.

use super::item::Item;
use super::normaliser::Normaliser;
use crate::util::random::Rng;

/// From a long list, a colour gets no more answers than this, or its line of the key would be slow to search.
const MAX_ANSWERS_PER_COLOUR: usize = 4;

/// The questions that have one answer, by their indices.
type Group = Vec<usize>;

/// Two questions that share an answer must have one colour.
pub fn groups(items: &[Item]) -> Vec<Group> {
    let tidied: Vec<String> = items.iter().map(|item| Normaliser::default().of(&item.question.answers[0])).collect();
    let accepts = |one: usize, other: usize| {
        items[one].accepted.spellings.contains(&tidied[other]) && !items[one].accepted.normaliser.keeps_case
            || items[one].question.answers.contains(&items[other].question.answers[0])
    };
    let mut groups: Vec<Group> = vec![];
    for index in 0..items.len() {
        let is_alike = |group: &mut Group| group.iter().any(|&other| accepts(index, other) || accepts(other, index));
        let group = groups.extract_if(.., is_alike).flatten().chain([index]).collect();
        groups.push(group);
    }
    groups
}

pub struct Sums {
    /// For each region, the index of its question.
    pub asked: Vec<usize>,
    /// For each colour, the answers that stand for it.
    pub answers: Vec<Vec<String>>,
}

impl Sums {
    /// `regions` has each one's colour, from 0. There are at least as many [`groups`] as colours. Each question is
    /// asked if there is room, but with `is_pool` only some of the many that were drawn from templates.
    pub fn new(items: &[Item], is_pool: bool, regions: &[usize], rng: &mut Rng) -> Self {
        let colours = regions.iter().max().map_or(0, |last| last + 1);
        let room: Vec<usize> =
            (0..colours).map(|colour| regions.iter().filter(|&&own| own == colour).count()).collect();
        let all = groups(items);
        let mut all: Vec<&Group> = rng.shuffled(all.len()).into_iter().map(|index| &all[index]).collect();
        let is_optional = |index: &usize| is_pool && items[*index].is_drawn;
        all.sort_by_key(|group| (group.iter().all(is_optional), std::cmp::Reverse(group.len())));
        let mut dealt: Vec<Vec<&Group>> = vec![vec![]; colours];
        for group in all {
            let spare =
                |colour: usize| room[colour] as i64 - dealt[colour].iter().map(|own| own.len() as i64).sum::<i64>();
            let is_open =
                |&colour: &usize| !group.iter().all(is_optional) || dealt[colour].len() < MAX_ANSWERS_PER_COLOUR;
            if let Some(colour) = (0..colours).filter(is_open).max_by_key(|&own| (dealt[own].is_empty(), spare(own))) {
                dealt[colour].push(group);
            }
        }
        let (mut asked, mut answers) = (vec![0; regions.len()], vec![]);
        for (colour, groups) in dealt.into_iter().enumerate() {
            let questions: Vec<usize> = groups.iter().copied().flatten().copied().collect();
            let mut questions: Vec<usize> =
                rng.shuffled(questions.len()).into_iter().map(|index| questions[index]).collect();
            questions.sort_by_key(is_optional);
            questions.truncate(room[colour]);
            let own_regions = (0..regions.len()).filter(|&region| regions[region] == colour);
            own_regions.zip(questions.iter().cycle()).for_each(|(region, &question)| asked[region] = question);
            let mut own: Vec<String> =
                questions.iter().map(|&index| items[index].question.answers[0].clone()).collect();
            let value = |answer: &String| answer.parse::<f64>().unwrap_or(f64::INFINITY);
            own.sort_by(|a, b| value(a).total_cmp(&value(b)).then(a.cmp(b)));
            own.dedup();
            answers.push(own);
        }
        Self { asked, answers }
    }
}
