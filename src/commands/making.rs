//! `new` and `import`, whose workbooks count as user data and not as generated output.

use super::class::Class;
use super::job::Job;
use super::{escape, textures, unused_flags};
use crate::book::model::Workbook;
use crate::book::same_name;
use crate::export::Output;
use crate::formulas::selftest;
use crate::import::picture::Animation;
use crate::import::tileset;
use crate::load::Summary;
use crate::load::input::{self, Contents, Opened};
use crate::load::options::Options;
use crate::pixel::Palette;
use crate::platform;
use crate::problem::{Diagnostics, Fault, Place, Problem, Result};
use crate::schema::TextureGrid;
use crate::settings::{Command, Settings};
use crate::sink::xlsx::{self, Base};
use crate::templates::sheets;
use crate::templates::{self, Starter};
use crate::vfs::Target;

/// Returns a short description of the output.
pub fn make(job: &Job, output: &Output<'_>, diagnostics: &mut Diagnostics) -> Result<String> {
    let settings = job.settings_over(Settings::default())?;
    let mut summary = Summary::default();
    let note_unused_flags = |input: &Summary, diagnostics: &mut Diagnostics| {
        unused_flags::Run { job, input, settings: &settings, output: Some(output) }.note_unused_flags(diagnostics);
    };
    if job.command == Command::New {
        note_unused_flags(&summary, diagnostics);
        if same_name(&job.input.to_string_lossy(), selftest::NAME) {
            return write_selftest(output, diagnostics);
        }
        if job.makes_lesson() {
            if let Some(class) = Class::of(job, output, diagnostics)? {
                return escape::rooms_for_class(job, &class, &settings, diagnostics);
            }
            write_new(escape::source(job, &settings, diagnostics)?, output)?;
            return Ok("an escape room to edit, with its answers; compile it for the pupils".into());
        }
        let kind = Starter::parse(&job.input.to_string_lossy())
            .map_err(|cause| Problem::call(cause, "like this: `@new grid`"))?;
        let pictures = job
            .pictures
            .iter()
            .map(|path| Animation::File(job.files().read(path)?, Place::file(path)).first(None, None));
        let workbook =
            templates::starter(kind, &settings, platform::fresh_seed(), pictures.collect::<Result<_>>()?, diagnostics)?;
        return write_new(workbook, output);
    }
    let options = Options::of(&settings);
    let opened = input::open(&job.input, &job.files(), &options, diagnostics, &mut summary)?;
    note_unused_flags(&summary, diagnostics);
    match opened {
        Opened::Other(Contents::Pictures(animation)) => {
            let size = settings.tile();
            let place = Place::file(&job.input);
            let tiles = tileset::cut(animation, size, settings.spacing(), settings.margin(), &place, diagnostics)?;
            if output.is_into {
                return textures::add(&tiles, output, diagnostics);
            }
            let named = input::named_palette(&*job.files(), &options, diagnostics)?;
            let palette = templates::tiles::palette_for(&tiles, named, diagnostics);
            let layout = TextureGrid::for_size(size);
            let all = [
                sheets::textures(&tiles, layout, &palette),
                sheets::palette(&palette),
                sheets::config(&layout.settings()),
            ];
            write_new(Workbook::of(all), output)
        }
        Opened::Foreign(_) if output.is_into => {
            Err(Problem::call("only a picture of tiles can be added to a workbook", "write a level to `@new-workbook`"))
        }
        Opened::Foreign(level) => write_new(job.imported(level, &settings, diagnostics)?, output),
        _ => {
            let help = "import takes OBJ, WAD, TMX and Sokoban files and pictures of tiles; render, export and life take the rest as they are";
            Err(Place::file(&job.input).problem(Fault::Unreadable, "this is no kind of file that we import", help))
        }
    }
}

fn write_new(workbook: Workbook, output: &Output<'_>) -> Result<String> {
    xlsx::write(workbook, create_new(output)?, &output.place())?.commit()?;
    Ok("a workbook to edit".into())
}

/// Uses the same writer as frames and compiled workbooks, so that it tests the markup that they use.
fn write_selftest(output: &Output<'_>, diagnostics: &mut Diagnostics) -> Result<String> {
    let palette = Palette::nes();
    let (spec, frame) = selftest::frame(&palette);
    let mut writer = Base::new(selftest::NAME, &palette)?.writer(create_new(output)?, &output.place());
    writer.write_sheets(selftest::workbook(&palette))?;
    writer.write_still(&spec, &frame, selftest::FRAME_SHEET.into())?;
    writer.finish(diagnostics)?.commit()?;
    Ok("a workbook that tests a spreadsheet program".into())
}

/// Starts a workbook that overwrites no file unless `--force` is given.
fn create_new<'a>(output: &Output<'a>) -> Result<Box<dyn Target + 'a>> {
    if output.is_into {
        return Err(Problem::call("a starter cannot be added to a workbook", "write it as a new one"));
    }
    if !output.is_one_workbook() {
        return Err(Output::not_one_workbook());
    }
    // Skip the ownership check, since any existing file is refused below.
    let mut forced = output.clone();
    forced.force = true;
    let file = forced.create()?;
    if output.exists() && !output.force {
        let help = "write to another name, or replace it with `force`";
        return Err(output.place().problem(Fault::Refused, "a file is there already", help));
    }
    Ok(file)
}
