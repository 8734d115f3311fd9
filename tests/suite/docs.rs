//! The manual is true: its commands run, and it names every setting.

use crate::support::*;

fn pages() -> Vec<(String, String)> {
    let docs = std::fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    docs.filter(|path| path.ends_with(".md"))
        .chain([project("README.md")])
        .map(|path| (std::fs::read_to_string(&path).unwrap(), path))
        .collect()
}

#[test]
fn the_commands_on_each_page_run_in_order() {
    let mut count = 0;
    for (text, path) in pages() {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("workbooks")).unwrap();
        for name in std::fs::read_dir(project("workbooks"))
            .unwrap()
            .map(|entry| format!("workbooks/{}", entry.unwrap().file_name().display()))
        {
            folder.copy_in(&project(&name), &name);
        }
        // The files that the manual supposes a reader to have.
        folder.write("level.obj", crate::segments::BOX_MESH);
        folder.write("doom.wad", crate::segments::wad());
        folder.write("run.txt", "forward 2\n");
        let shown = text.split("```sh\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines());
        for line in
            shown.filter_map(|line| line.strip_prefix("sheetcast ").or(line.strip_prefix("cargo run --release -- ")))
        {
            let line = line
                .split(" # ")
                .next()
                .unwrap()
                .split(" > ")
                .next()
                .unwrap()
                .replace('"', "'")
                .replace(" --watch", "")
                .replace(" --open", "");
            if line.starts_with("play ") {
                folder.fails(&line, 1, &["needs a terminal"])
            } else {
                drop(folder.ok(&line))
            }
            count += 1;
        }
        for link in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|link| !link.contains("://") && !link.is_empty())
        {
            assert!(std::path::Path::new(&path).with_file_name(link).exists(), "{path}: {link}");
        }
    }
    assert!(count > 30);
}

#[test]
fn each_command_has_an_example_and_each_flag_is_in_the_manual() {
    let (folder, manual): (_, String) = (Folder::new(), pages().into_iter().map(|page| page.0).collect());
    for command in ["render", "export", "life", "compile", "play", "new", "import", "check"] {
        let help = folder.ok(&format!("{command} --help"));
        assert!(help.starts_with(&format!("Example: sheetcast {command} ")));
        for flag in help
            .split_whitespace()
            .filter_map(|word| word.strip_prefix("--"))
            .filter_map(|word| word.split(['[', ',', ';']).next())
        {
            assert!(manual.contains(&format!("--{flag}")), "--{flag}");
        }
    }
    assert!(folder.ok("manual").contains("wall\\-height") && folder.ok("completions bash").contains("--flipbook"));
}
