//! Writes the page's types from ours, as `web/src/engine/generated.ts`. With `SHEETCAST_REMAKE` set, the test below
//! remakes that file.

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ts_rs::{TS, TypeVisitor};

    use crate::page::call::Flags;
    use crate::page::{
        changes, forms, intake, link, mystery, preview, products, report, sheet_picture, sheet_view, source_workbook,
        verdict, work_file, workspace,
    };
    use crate::problem::Part;
    use crate::settings::SETTINGS;

    /// What each request is answered with.
    #[derive(TS)]
    #[ts(rename_all = "camelCase")]
    #[allow(dead_code, reason = "only its type is used")]
    struct Answers {
        file: (),
        keep_files: (),
        choose: intake::FileSelection,
        starter: (),
        read: report::Report,
        accept: (),
        thumbnail: Option<preview::FrameInfo>,
        fix_reading: Option<Flags>,
        prepare: (),
        resize: Flags,
        show: sheet_view::SheetView,
        play: preview::FrameInfo,
        answer: preview::FrameInfo,
        played: preview::Played,
        reel: products::Length,
        reel_frame: preview::FrameInfo,
        make: products::Download,
        quiz: mystery::Quiz,
        pupils: Vec<String>,
        mystery_picture: preview::FrameInfo,
        /// Whether the workbook is a copy of the cells, and not an import.
        convert: bool,
        source_workbook: source_workbook::SourceWorkbook,
        pack: (),
        unpack: work_file::Unpacked,
        change: changes::Changed,
        form: Option<forms::Form>,
        judge: Option<verdict::Verdict>,
        first_sheet: Option<sheet_picture::SheetPicture>,
        blank_picture: (),
        link: link::Link,
        unlink: link::Opened,
    }

    /// Each type's declaration, by its name.
    #[derive(Default)]
    struct Declarations(BTreeMap<String, String>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            if T::output_path().is_some() && self.0.insert(T::ident(), T::decl()).is_none() {
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn the_pages_types_are_ours() {
        let mut declarations = Declarations::default();
        declarations.visit::<workspace::Request>();
        declarations.visit::<Answers>();
        declarations.visit::<Part>();
        let mut text = "// Made by src/page/protocol.rs. Do not edit.\n\n".to_owned();
        for declaration in declarations.0.values() {
            // JSON has one kind of number, and a map's keys are all there.
            let declaration = declaration.replace("bigint", "number").replace("]?:", "]:");
            text.extend(format!("export {declaration}").lines().map(|line| format!("{}\n", line.trim_end())));
        }
        let labels: BTreeMap<&str, String> = SETTINGS.iter().map(|setting| (setting.name, setting.label())).collect();
        text += &format!(
            "export const LABELS: Record<string, string> = {};\n",
            serde_json::to_string_pretty(&labels).unwrap()
        );
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/engine/generated.ts");
        if std::env::var_os("SHEETCAST_REMAKE").is_some() {
            std::fs::write(path, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap().replace('\r', "") == text,
            "set SHEETCAST_REMAKE, and run this again"
        );
    }
}
