//! Running the command beside copies of the stored files.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(name)
}

/// The lines of a table, each split at its tabs.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(frozen(name)).unwrap();
    text.lines().map(|line| line.split('\t').map(String::from).collect()).collect()
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with_stored_files() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for entry in std::fs::read_dir(frozen("stored")).unwrap().map(Result::unwrap) {
            folder.copy_in(&entry.path(), entry.file_name().to_str().unwrap());
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn copy_in(&self, from: &Path, name: &str) {
        std::fs::write(self.path(name), std::fs::read(from).unwrap()).unwrap();
    }

    pub fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sheetcast"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).output().unwrap()
    }

    /// Gives what it printed on standard output.
    pub fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Gives what it printed on standard error.
    pub fn fails(&self, line: &str, status: i32) -> String {
        let output = self.run(line);
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {said}");
        said
    }
}
