//! The names of frame sheets.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    Single,
    Frames,
    Generations,
}

impl Naming {
    pub fn sheet(self, number: u64) -> String {
        match self {
            Self::Single => "RENDER".into(),
            Self::Frames => format!("Frame {number}"),
            Self::Generations => format!("Gen {number}"),
        }
    }

    /// The command that owns these sheets in the marks.
    pub fn command(self) -> &'static str {
        match self {
            Self::Single => "render",
            Self::Frames => "export",
            Self::Generations => "life",
        }
    }

    /// The scheme that a sheet's name follows, if any.
    pub fn of_sheet(name: &str) -> Option<Self> {
        let numbered = |prefix| name.strip_prefix(prefix).is_some_and(|rest: &str| rest.parse::<u64>().is_ok());
        [(Self::Single, name == "RENDER"), (Self::Frames, numbered("Frame ")), (Self::Generations, numbered("Gen "))]
            .into_iter()
            .find_map(|(naming, fits)| fits.then_some(naming))
    }
}
