//! Other people's programs, and the scripts in `tools/`, asked about a workbook in a test's folder.

use serde_json::Value;

use super::{Folder, Image, has, has_program, printed, project};

impl Folder {
    /// The faults that the outside judge finds; none if it is not here.
    pub fn faults(&self, line: &str) -> Option<Vec<String>> {
        let judge = Some(project("tools/cells.py")).filter(|_| has_program("python3"))?;
        let said = printed(&self.program("python3", &format!("'{judge}' {line}")).output().unwrap());
        let (faults, summary) = said.trim_end().rsplit_once('\n').unwrap_or(("", &said));
        assert!(summary.contains(" faults"), "{said}");
        Some(faults.lines().map(String::from).collect())
    }

    /// What LibreOffice shows, and its report; none if it is not here.
    pub fn on_screen(&self, line: &str) -> Option<(Image, Value)> {
        let judge = Some(project("tools/onscreen.py")).filter(|_| has_program("soffice"))?;
        let output = self.program(&judge, line).output().unwrap();
        let report: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{line}: {}", printed(&output)));
        let row = |row: &Value| {
            row.as_array().unwrap().iter().map(|colour| u32::from_str_radix(colour.as_str()?, 16).ok()).collect()
        };
        Some((report["colours"].as_array().unwrap().iter().map(row).collect(), report))
    }

    /// The report of `tools/window.py`, which presses real keys in LibreOffice's window; none if that cannot be had.
    pub fn in_window(&self, line: &str) -> Option<Value> {
        if !["soffice", "xvfb-run", "xdotool", "import"].into_iter().all(has_program) {
            return None;
        }
        let line = format!("-a -s '-screen 0 1366x768x24' '{}' {line}", project("tools/window.py"));
        let output = self.program("xvfb-run", &line).output().unwrap();
        Some(serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{line}: {}", printed(&output))))
    }

    /// Has LibreOffice save a workbook in a format, as `saved/NAME`. False if it is not here.
    pub fn save_in_office(&self, name: &str, format: &str) -> bool {
        let line = format!(
            "'-env:UserInstallation=file://{}' --headless --convert-to {format} --outdir saved {name}",
            self.path("profile").display()
        );
        has_program("soffice")
            && self.program("soffice", &line).output().map(|output| assert!(output.status.success())).is_ok()
    }

    /// The errors that Microsoft's Open XML SDK finds, each as its part and its words; none if it is not here.
    pub fn validator_errors(&self, name: &str) -> Option<Vec<String>> {
        if !has_program("ooxml-validator") {
            return None;
        }
        let mut validator = self.program("ooxml-validator", &format!("'{name}'"));
        // Otherwise .NET does not start on a machine that lacks the ICU library.
        let output = validator.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1").output().unwrap();
        let report: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{name}: {}", printed(&output)));
        let errors = report["errors"].as_array().unwrap();
        assert_eq!(errors.is_empty(), output.status.success(), "{name}: {report}");
        Some(errors.iter().map(|error| format!("{}: {}", error["path"], error["description"])).collect())
    }

    /// The validator's errors in `after` that `before` does not have as often; none if it is not here.
    pub fn new_validator_errors(&self, before: &str, after: &str) -> Option<Vec<String>> {
        let mut errors = self.validator_errors(after)?;
        // A run takes seconds, so `before` is looked at only if it can matter.
        if !errors.is_empty() {
            for old in self.validator_errors(before)? {
                if let Some(index) = errors.iter().position(|error| *error == old) {
                    errors.remove(index);
                }
            }
        }
        Some(errors)
    }

    /// The report of `tools/recalc.py`, which works a workbook out in IronCalc; none if that is not here.
    pub fn in_ironcalc(&self, line: &str) -> Option<Value> {
        let probe = self.program("python3", "-c 'import ironcalc'").output();
        if !has("IronCalc", probe.is_ok_and(|output| output.status.success())) {
            return None;
        }
        let output = self.program("python3", &format!("'{}' {line}", project("tools/recalc.py"))).output().unwrap();
        Some(serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{line}: {}", printed(&output))))
    }

    /// The report of `tools/excel_forms.py`; none if Python is not here.
    pub fn excel_forms(&self, name: &str) -> Option<Value> {
        let judge = Some(project("tools/excel_forms.py")).filter(|_| has_program("python3"))?;
        let output = self.program("python3", &format!("'{judge}' '{name}'")).output().unwrap();
        Some(serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{name}: {}", printed(&output))))
    }

    /// The report of `tools/eager.py`, which types into a workbook in ONLYOFFICE; none if that is not here.
    pub fn in_onlyoffice(&self, line: &str) -> Option<Value> {
        let probe = self.program("python3", "-c 'import docbuilder'").output();
        if !has("ONLYOFFICE's document-builder", probe.is_ok_and(|output| output.status.success())) {
            return None;
        }
        let output = self.program("python3", &format!("'{}' {line}", project("tools/eager.py"))).output().unwrap();
        // Its own remarks may come first.
        let report = String::from_utf8_lossy(&output.stdout).lines().last().and_then(|line| line.parse().ok());
        Some(report.unwrap_or_else(|| panic!("{line}: {}", printed(&output))))
    }

    /// Has Gnumeric make `entries` like `B2=7` on the first sheet, work everything out afresh, and save the workbook
    /// as `saved_name`. False if it is not here.
    pub fn recalculate_in_gnumeric(&self, name: &str, entries: &[String], saved_name: &str) -> bool {
        if !has_program("ssconvert") {
            return false;
        }
        let mut convert = self.program("ssconvert", "--recalc");
        for entry in entries {
            convert.args(["--set", entry]);
        }
        let output = convert.args([name, saved_name]).output().unwrap();
        assert!(output.status.success(), "{name}: {}", printed(&output));
        true
    }
}
