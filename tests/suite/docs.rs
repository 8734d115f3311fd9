//! The manual is true: its commands run, and it names every setting.

use crate::support::*;

fn pages() -> Vec<(String, String)> {
    let docs = std::fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    docs.filter(|path| path.ends_with(".md"))
        .chain([project("README.md")])
        .map(|path| (std::fs::read_to_string(&path).unwrap(), path))
        .collect()
}

/// The lines of a page's blocks of commands.
fn block_lines(page: &str) -> impl Iterator<Item = &str> {
    page.split("```sh\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines())
}

/// The commands that a page gives in its running text.
fn inline_commands(page: &str) -> impl Iterator<Item = &str> {
    let prose = page.split("```").step_by(2);
    let spans = prose.flat_map(|text| text.split('`').skip(1).step_by(2));
    spans.filter(|span| ["sheetcast ", "cargo "].iter().any(|program| span.contains(program)))
}

/// What PowerShell 5.1 or 7 would read otherwise than a POSIX shell, if anything.
fn powershell_fault(command: &str) -> Option<&'static str> {
    let command = command.split(" # ").next().unwrap();
    if command.contains(['$', '`', '\\']) || command.contains("\"\"") {
        return Some("each shell has its own variables and escapes, and 5.1 drops an empty argument");
    }
    let unquoted: String = command.split(['"', '\'']).step_by(2).collect();
    if unquoted.split_whitespace().next().is_some_and(|word| word.contains('=')) {
        return Some("PowerShell cannot set a variable for one command");
    }
    if unquoted.contains(['&', '<']) || unquoted.contains("||") {
        return Some("PowerShell 5.1 has no &&, || or <");
    }
    if unquoted.contains(['>', '|']) {
        return Some("PowerShell 5.1 recodes what it redirects, to UTF-16 for a file");
    }
    unquoted.contains(['{', '}', '#', '@', ',', ';', '(', ')', '*']).then_some("that needs quotes")
}

#[test]
fn what_powershell_reads_otherwise_is_noticed() {
    for arguments in ["-o {n}.png", "--wall #", "--moves @run.txt", "--pos 1,2", "a && b", "\"$HOME\"", "- < map.txt"] {
        assert!(powershell_fault(&format!("sheetcast {arguments}")).is_some(), "{arguments}");
    }
    assert!(powershell_fault("CASES=9 cargo test").is_some());
    assert_eq!(powershell_fault("sheetcast --wall \"#,1\" -o '{n}.png'  # one, two"), None);
}

#[test]
fn each_command_can_be_pasted_into_powershell() {
    for (text, path) in pages() {
        for command in block_lines(&text).chain(inline_commands(&text)) {
            assert_eq!(powershell_fault(command), None, "{path}: {command}");
        }
    }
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
        folder.write("class.csv", "Name\nAda\nBob\n");
        folder.write("run.txt", "forward 2\n");
        folder.copy_in(&project("docs/pictures/garden-art.png"), "garden-art.png");
        crate::mystery::photo(90, 60).save(folder.path("photo.jpg")).unwrap();
        for line in block_lines(&text)
            .filter_map(|line| line.strip_prefix("sheetcast ").or(line.strip_prefix("cargo run --profile quick -- ")))
        {
            let line =
                line.split(" # ").next().unwrap().replace('"', "'").replace(" --watch", "").replace(" --open", "");
            if line.contains(".mp4") && !has_program("ffmpeg") {
                continue;
            }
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

/// Whether a text has the whole flag, and not just a longer one that starts with it.
fn names_flag(text: &str, flag: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.any(|word| word.strip_prefix("--") == Some(flag))
}

#[test]
fn a_longer_flag_does_not_stand_for_a_shorter() {
    assert!(names_flag("`--to N`", "to") && !names_flag("--tour", "to") && !names_flag("--wall-height", "wall"));
}

#[test]
fn each_command_has_an_example_and_each_flag_is_in_the_manual() {
    let (folder, manual): (_, String) = (Folder::new(), pages().into_iter().map(|page| page.0).collect());
    for command in ["render", "export", "life", "compile", "play", "new", "import", "check", "mystery"] {
        let help = folder.ok(&format!("{command} --help"));
        assert!(help.starts_with(&format!("Example: sheetcast {command} ")));
        for flag in help
            .split_whitespace()
            .filter_map(|word| word.strip_prefix("--"))
            .filter_map(|word| word.split(['[', ']', ',', ';']).next())
        {
            assert!(names_flag(&manual, flag), "--{flag}");
        }
    }
    assert!(folder.ok("manual").contains("wall\\-height") && folder.ok("completions bash").contains("--flipbook"));
}
