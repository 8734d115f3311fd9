//! Every automaton against `bgolly`: on the patterns that Golly ships, and on soups under rules that they do not use.

use std::io::Read;
use std::path::{Path, PathBuf};

use sheetcast::Job;

use crate::automata::{cells_of, soup};
use crate::support::*;

const GOLLY: &str = "/usr/share/golly";

fn has_golly() -> bool {
    has_program("bgolly") && has("Golly's patterns", Path::new(GOLLY).exists())
}

/// The runs that `bgolly` writes, so many generations on. They start at the top left live cell.
fn from_golly(folder: &Folder, input: &str, algorithm: &str, rules: &str, generations: u64) -> String {
    let line = format!("-q -q -a '{algorithm}' -s {rules}/ -m {generations} -o golly.rle {input}");
    let output = folder.program("bgolly", &line).output().unwrap();
    assert!(output.status.success(), "{line}: {}", printed(&output));
    String::from_utf8(folder.read("golly.rle")).unwrap().lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}

/// Holds `ours.rle` against what `bgolly` makes of `in.rle`. Golly respells ours, and so must be able to read it.
fn assert_agrees(folder: &Folder, rules: &str, generations: u64, what: &str) {
    let ours = String::from_utf8(folder.read("ours.rle")).unwrap();
    let rule = ours.lines().find_map(|line| line.split_once("rule = ")).unwrap().1;
    let starts_with = |letter| rule.strip_prefix(letter).is_some_and(|rest: &str| rest.starts_with(char::is_numeric));
    let algorithm = if starts_with('R') {
        "Larger than Life"
    } else if starts_with('W') || rule.starts_with("MAP") || rule.starts_with('B') && rule.contains("/S") {
        if folder.read("in.rle").starts_with(b"[M2]") { "HashLife" } else { "QuickLife" }
    } else if rule.contains('/') {
        "Generations"
    } else {
        "RuleLoader"
    };
    let theirs = from_golly(folder, "in.rle", algorithm, rules, generations);
    assert!(from_golly(folder, "ours.rle", algorithm, rules, 0) == theirs, "{what} differs");
}

/// Unpacked, and from generation 0, since `bgolly` counts on from the one that a file gives.
fn from_the_start(path: &Path) -> Vec<u8> {
    let mut bytes = std::fs::read(path).unwrap();
    if bytes.starts_with(b"\x1f\x8b") {
        let packed = std::mem::take(&mut bytes);
        flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    }
    String::from_utf8_lossy(&bytes).replace("Gen=", "Was=").replace("#G ", "#C ").into_bytes()
}

#[test]
fn every_pattern_that_golly_ships_agrees_with_it_or_is_refused_by_name() {
    if !has_golly() {
        return;
    }
    let mut waiting = vec![PathBuf::from(GOLLY).join("Patterns")];
    let (folder, mut agreed, mut refused) = (Folder::new(), 0, 0);
    while let Some(path) = waiting.pop() {
        waiting.extend(std::fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        if path.is_dir() || path.extension().is_some_and(|extension| extension == "zip" || extension == "lua") {
            continue;
        }
        // The packed ones and those of the widest rules have millions of cells to step.
        let text = from_the_start(&path);
        let is_wide = ["R100,", "R500,"].iter().any(|rule| String::from_utf8_lossy(&text).contains(rule));
        let generations = if is_wide || path.extension().unwrap() == "gz" { 2 } else { 31 };
        match Job::life(&path).set("n", generations).unwrap().save(folder.path("ours.rle")) {
            Err(problem) => {
                let causes = ["is one of von Neumann's", "the number of live cells is past the limit"];
                assert!(causes.iter().any(|cause| problem.cause().contains(cause)), "{problem}");
                refused += 1;
            }
            Ok(_) => {
                folder.write("in.rle", text);
                assert_agrees(&folder, &format!("{GOLLY}/Rules"), generations, &path.display().to_string());
                agreed += 1;
            }
        }
    }
    assert!(agreed >= 320 && refused <= 20, "{agreed} agreed and {refused} were refused");
}

fn assert_soup_agrees(folder: &Folder, rule: &str, states: u64, side: (i64, i64)) {
    folder.write("in.rle", soup(rule, states, side, 1));
    folder.ok("life in.rle -n 7 -o ours.rle");
    assert!(!cells_of(&folder.read("ours.rle")).is_empty(), "nothing is left of {rule} to compare");
    assert_agrees(folder, ".", 7, rule);
}

#[test]
fn each_spelling_means_what_it_does_to_golly() {
    if !has_golly() {
        return;
    }
    let folder = Folder::new();
    for (count, letters) in (1..).zip(["ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"]) {
        for letter in letters.chars() {
            let others = "2345".replace(&count.to_string(), "");
            assert_soup_agrees(&folder, &format!("B{count}{letter}/S{count}-{letter}{others}"), 2, (40, 40));
        }
    }
    let life_as_map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let of_two_states = [
        "B2/S34H",
        "B13/S012V",
        "B0124-k/S1c25",
        "B0123478/S01234-c678",
        "W110",
        life_as_map,
        "MAPFgFoF2gXgH5oF4B+gH4A6A",
        "MAPKfrXBw==",
        "R3,C0,M0,S8..18,B9..13,NC",
        "R2,C0,M1,S3..6,B4..5,NN",
        "2,7,9,7,13",
    ];
    of_two_states.iter().for_each(|rule| assert_soup_agrees(&folder, rule, 2, (70, 45)));
    let of_more = [("/2/3", 3), ("345/2/4", 4), ("2-a3/2c3/60", 60), ("12/2/5H", 5), ("R3,C5,M1,S5..14,B6..9,NM", 5)];
    for (rule, states) in of_more {
        assert_soup_agrees(&folder, rule, states, (70, 45));
    }
}

#[test]
fn each_surface_is_joined_as_in_golly() {
    if !has_golly() {
        return;
    }
    let folder = Folder::new();
    for surface in
        "P36,34 T36,34 T36+5,34 T36,34-2 K36*,34 K36,34* K36*+1,34 K36,34*+1 C36,34 T0,34 T36,0 P0,34".split(' ')
    {
        for (rule, states) in [("B3/S23", 2), ("34/23/3", 3)] {
            assert_soup_agrees(&folder, &format!("{rule}:{surface}"), states, (36, 34));
        }
    }
    assert_soup_agrees(&folder, "B3/S23:S35", 2, (35, 35));
    assert_soup_agrees(&folder, "R5,C0,M1,S34..68,B34..65,NM:T70,66", 2, (70, 66));
}

#[test]
fn each_symmetry_of_a_table_unfolds_as_in_golly() {
    if !has_golly() {
        return;
    }
    let folder = Folder::new();
    for (neighbourhood, neighbours, symmetries) in [
        ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
        ("Moore", 8, "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute"),
        ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("oneDimensional", 2, "none reflect permute"),
    ] {
        let variables: String = "abcdefgh".chars().map(|name| format!("var {name}={{0,1,2}}\n")).collect();
        let transition = |(own, inputs, outcome): (&str, &str, &str)| {
            format!("{own},{},{outcome}\n", inputs.split(',').take(neighbours).collect::<Vec<_>>().join(","))
        };
        let transitions = [("0", "1,2,a,0,b,c,d,e", "2"), ("1", "a,0,a,1,c,d,e,f", "a"), ("2", "2,b,1,1,c,d,e,f", "0")];
        for symmetry in symmetries.split(' ') {
            let head = format!("@RULE Own\n@TABLE\nn_states:3\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n");
            folder.write("Own.rule", head + &variables + &transitions.map(transition).concat());
            assert_soup_agrees(&folder, "Own", 3, (40, 40));
        }
    }
}
