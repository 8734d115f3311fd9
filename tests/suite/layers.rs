//! The shape that `docs/architecture.md` describes, read from the source.

use std::collections::BTreeMap;
use std::path::Path;

use crate::support::project;

/// Each module may use only those before it.
const LAYERS: &str = "problem util pixel engine book schema ownership expr quiz vfs settings import load sink platform \
                      templates formulas export scene_types commands page cli";

/// Each file's module path, and its code without comments or tests.
pub fn sources() -> BTreeMap<String, String> {
    fn add(folder: &Path, prefix: &str, sources: &mut BTreeMap<String, String>) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let module = format!("{prefix}{}", path.file_stem().unwrap().to_str().unwrap());
            if path.is_dir() {
                add(&path, &format!("{module}::"), sources);
            } else if path.extension().unwrap() == "rs" && module != "lib" && module != "main" {
                let text = std::fs::read_to_string(&path).unwrap();
                let lines = text.lines().take_while(|line| *line != "mod tests {");
                let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
                sources.insert(module, code.join("\n"));
            }
        }
    }
    let mut sources = BTreeMap::new();
    add(Path::new(&project("src")), "", &mut sources);
    sources
}

/// The paths that follow `start` in some code. `a::{b, c}` gives `a::b` and `a::c`.
fn paths_after(start: &str, code: &str) -> Vec<String> {
    let path_at =
        |text: &str| -> String { text.chars().take_while(|&c| c.is_alphanumeric() || "_:".contains(c)).collect() };
    let mut paths = vec![];
    for rest in code.split(start).skip(1) {
        let path = path_at(rest);
        match rest[path.len()..].strip_prefix('{') {
            Some(list) => {
                let names = list.split('}').next().unwrap().split(',').map(|name| path_at(name.trim()));
                paths.extend(names.filter(|name| !name.is_empty()).map(|name| format!("{path}{name}")));
            }
            None => paths.push(path),
        }
    }
    paths
}

fn top(path: &str) -> &str {
    path.split("::").next().unwrap()
}

#[test]
fn paths_are_found_in_lists_and_in_expressions() {
    assert_eq!(
        paths_after("crate::", "use crate::a::{b, C};\nuse crate::{d,\n};\ncrate::e::f(1)"),
        ["a::b", "a::C", "d", "e::f"]
    );
}

#[test]
fn a_module_uses_only_those_below_it() {
    let rank = |module: &str| LAYERS.split(' ').position(|layer| layer == module);
    let mut faults = vec![];
    for (module, code) in sources() {
        let own = rank(top(&module)).unwrap_or_else(|| panic!("{module} has no layer"));
        // A path that names no layer is an item from the top of the crate, which could be from any.
        let upward =
            paths_after("crate::", &code).into_iter().filter(|path| rank(top(path)).is_none_or(|used| used > own));
        faults.extend(upward.map(|path| format!("{module} uses {path}")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = sources();
    let file_of = |path: String| {
        let is_in = |file: &&String| format!("{path}::").starts_with(&format!("{file}::"));
        sources.keys().find(is_in)
    };
    let mut imports = BTreeMap::new();
    for (module, code) in &sources {
        let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
        let siblings = paths_after("super::", code).into_iter().map(|path| format!("{parent}::{path}"));
        let used: Vec<&String> = paths_after("crate::", code).into_iter().chain(siblings).filter_map(file_of).collect();
        imports.insert(module, used);
    }
    assert!(imports.values().flatten().count() > sources.len());
    // Files that import none of those that are left are taken away, until only circles and their users remain.
    while let Some(&leaf) =
        imports.keys().find(|file| imports[*file].iter().all(|used| used == *file || !imports.contains_key(used)))
    {
        imports.remove(leaf);
    }
    assert!(imports.is_empty(), "{:?}", imports.keys());
}

#[test]
fn only_the_platform_and_the_command_touch_the_disk_the_clock_or_the_process() {
    let signs = "fs:: path.exists() .is_dir() path.is_file() canonicalize Instant SystemTime sleep( \
                 env:: process:: stdin stdout stderr println! RandomState";
    let mut faults = vec![];
    for (module, code) in sources().iter().filter(|(module, _)| !["platform", "cli"].contains(&top(module))) {
        let code = code.replace("vfs::", "");
        faults.extend(signs.split(' ').filter(|sign| code.contains(sign)).map(|sign| format!("{module} has {sign}")));
    }
    // One switch turns off AVX2, to show that frames do not depend on it. The process's number
    // tells of a `fork`.
    assert_eq!(faults, ["util::cpu has env::", "util::threads has process::"]);
}
