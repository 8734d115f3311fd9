//! Other people's files, against what their own descriptions say.

use crate::support::*;

#[test]
fn real_maps_and_boards_need_no_flags() {
    let (folder, Some(samples)) = (Folder::new(), shared("samples")) else { return };
    let wanted = [
        ("maps/maze-61x61-x-border.xlsx", "A1:BI61", 1922, ""),
        ("maps/gba-maze-three-sheets.xlsx", "A1:AD20", 331, ""),
        ("maps/robot-p-is-floor.xls", "A1:Z25", 107, "Z25"),
        ("maps/tiny-maze-m-walls.ods", "A2:G7", 13, ""),
        ("maps/cub3d-maze.cub", "A1:U21", 239, "B19"),
        ("maps/cub3d-ragged.cub", "A1:BA32", 400, "R29"),
        ("maps/cub3d-doors-sprites.cub", "A1:AO42", 220, "U21"),
        ("maps/minidoom-level.txt", "A1:J7", 40, "B2"),
        ("maps/two-wall-kinds-open-edge.csv", "A1:J10", 32, ""),
        ("maps/lee-trailing-commas.csv' --start '2' --exit '3", "A1:S19", 198, "A16"),
        ("maps/letters-no-commas.csv' --start 'A' --exit 'B", "A1:H8", 40, "G2"),
        ("maps/fps-fills-only.xlsx' --range 'C3:AA27", "C3:AA27", 238, ""),
        ("maps/fps-fills-only.xlsx' --range 'AE3:BI33", "AE3:BI33", 359, ""),
        ("maps/fps-fills-only.xlsx' --range 'BM3:CW39", "BM3:CW39", 503, ""),
        ("maps/mario-side-view.xlsx' --wall 'a,b,c,P", "A1:HN16", 621, ""),
        ("life/life-60x60-with-next-generation.xlsx", "B4:BI63", 72, ""),
        ("life/life-5x5-formula-steps.xlsx", "T6:X10", 6, ""),
        ("life/gosper-gun.csv", "A1:AM9", 36, ""),
        ("life/glider-8x8.csv", "A1:H8", 5, ""),
    ];
    for (file, range, count, start) in wanted {
        let report = folder.check(&format!("'{samples}/{file}'"));
        let found = &report[if file.starts_with("life") { "alive" } else { "walls" }];
        assert!(
            report["range"] == range
                && *found == count
                && (start.is_empty() || report["start"] == start)
                && report["problems"][0].is_null(),
            "{file}: {report}"
        );
    }
    folder.fails(
        &format!("render '{samples}/maps/fps-fills-only.xlsx'"),
        1,
        &["3 maps here", "--range C3:AA27, --range AE3:BI33, --range BM3:CW39"],
    );
    folder.fails(&format!("render '{samples}/maps/mario-side-view.xlsx'"), 1, &["--wall"]);
    folder.fails(&format!("render '{samples}/books/password-tika.xlsx'"), 1, &["password"]);

    folder.copy_in(&format!("{samples}/life/life-60x60-with-next-generation.xlsx"), "life.xlsx");
    folder.ok("life life.xlsx -n 1 --into life.xlsx");
    let live = |name: &str| {
        folder
            .values("life.xlsx")
            .into_iter()
            .find(|sheet| sheet.0 == name)
            .unwrap()
            .1
            .into_iter()
            .filter(|cell| cell.1 == "1")
            .collect::<Vec<_>>()
    };
    assert_eq!(live("Gen 1"), live("New State"));
}

#[test]
fn real_workbooks_take_frames_and_lose_nothing() {
    let (folder, Some(books)) = (Folder::new(), shared("samples/books")) else { return };
    let drawn = folder.render("room.txt --size 12x8");
    for path in std::fs::read_dir(books)
        .unwrap()
        .map(|entry| entry.unwrap().path().display().to_string())
        .filter(|path| !path.contains("password"))
    {
        folder.copy_in(&path, "book.xlsx");
        let (parts, values, faults) =
            (folder.parts("book.xlsx"), folder.values("book.xlsx"), folder.faults("book.xlsx --package-only"));
        for line in
            ["render room.txt --size 12x8", "life room.txt -n 2", "export room.txt --spin --frames 3 --size 12x8"]
        {
            folder.ok(&format!("{line} --into book.xlsx"));
        }
        crate::into::assert_only_added_to(&parts, &folder.parts("book.xlsx"));
        assert_eq!(folder.values("book.xlsx")[..values.len()], values, "{path}");
        assert_eq!(folder.faults("book.xlsx --package-only"), faults, "{path}");
        let size = folder.read("book.xlsx").len();
        folder.ok("life room.txt -n 2 --into book.xlsx");
        assert!(folder.read("book.xlsx").len() < size + 100, "{path} grows");
        folder.on_screen("book.xlsx --show RENDER!B2:M9").inspect(|(shown, _)| assert_eq!(*shown, drawn, "{path}"));
    }
}

#[test]
fn painted_cells_are_read_as_libreoffice_shows_them() {
    let (folder, Some(art)) = (Folder::new(), shared("samples/art")) else { return };
    for (file, sheet, range) in [
        ("trophy-skull-theme-fills", "Hoja1", "U22:BB37"),
        ("gba-title-conditional-colours", "Sheet1", "A1:DP80"),
        ("scrooge-10k-colours", "Imagen_Pixeles", "EA200:EG207"),
    ] {
        let ours = folder.render(&format!("'{art}/{file}.xlsx' --as picture --range {range}"));
        folder.on_screen(&format!("'{art}/{file}.xlsx' --show {sheet}!{range}")).inspect(|(shown, _)| {
            let wrong = differences(shown, &ours);
            assert!(wrong.is_empty(), "{file}: {:X?}", wrong.first().map(|&(x, y)| (shown[y][x], ours[y][x])));
        });
    }
}

#[test]
fn real_pictures_and_palettes_are_read() {
    let (folder, Some(samples)) = (Folder::new(), shared("samples")) else { return };
    let frames = |name: &str| folder.frames(sheetcast::Job::export, &format!("{samples}/pictures/{name}"), "");
    let [white, black] = [WHITE, Some(0)];
    assert_eq!(frames("gif-dispose-keep.gif")[2], [[white, white], [black, white]]);
    assert_eq!(frames("gif-dispose-restore-background.gif")[2], [[None, None], [None, white]]);
    let previous = frames("gif-dispose-restore-previous.gif");
    assert_eq!((previous.len(), &previous[2]), (4, &vec![vec![black, black], vec![black, white]]));
    for (name, number) in [("basic", 1), ("indexed", 1), ("linked-cels", 1), ("linked-cels", 3)] {
        assert!(
            frames(&format!("ase-{name}.aseprite"))[number - 1] == frames(&format!("ase-{name}-frame{number}.png"))[0],
            "{name}"
        );
    }
    for entry in std::fs::read_dir(format!("{samples}/pictures")).unwrap() {
        folder.ok(&format!("export '{}' -o any.xlsx", entry.unwrap().path().display()));
    }
    for (file, is_reduced) in
        [("pico-8.gpl", false), ("invaders-birthright.hex", false), ("jasc-256.pal", true), ("nes-fceux.pal", true)]
    {
        assert_eq!(
            folder.ok(&format!("render room.txt --palette '{samples}/palettes/{file}'")).contains("reduced"),
            is_reduced,
            "{file}"
        );
    }
}

#[test]
fn a_photograph_is_no_worse_than_pillows_best() {
    let (folder, Some(photo)) = (Folder::new(), shared("samples/pictures/photo-cat.png")) else { return };
    if !has("Pillow", folder.program("python3", "-c 'import PIL'").output().is_ok_and(|output| output.status.success()))
    {
        return;
    }
    let lab = |rgb: Option<u32>| {
        <palette::Oklab as palette::FromColor<_>>::from_color(palette::Srgb::from(rgb.unwrap()).into_linear::<f32>())
    };
    let original = folder.image(&photo).concat();
    let error = |image: Image| {
        original
            .iter()
            .zip(image.concat())
            .map(|(a, b)| lab(*a) - lab(b))
            .map(|d| f64::from(d.l.hypot(d.a).hypot(d.b)))
            .sum::<f64>()
    };
    let ours = error(folder.render(&format!("'{photo}' --size 451x300")));
    for (method, rounds) in [(0, 0), (1, 0), (2, 0), (0, 100)] {
        let script = format!(
            "from PIL import Image; Image.open({photo:?}).convert('RGB').quantize(56, {method}, {rounds}, dither=0).save('theirs.png')"
        );
        assert!(folder.program("python3", "-c").arg(script).status().unwrap().success());
        assert!(ours <= error(folder.image("theirs.png")), "method {method}");
    }
}

#[test]
fn real_meshes_and_tiled_maps_import() {
    let (folder, Some(samples)) = (Folder::new(), shared("samples")) else { return };
    for mesh in ["maze", "level"] {
        folder.ok(&format!("import '{samples}/obj/{mesh}.obj' -o {mesh}.xlsx"));
        assert!(folder.check(&format!("{mesh}.xlsx"))["segments"].as_u64().unwrap() >= 8);
        assert!(
            heights(&folder.render(&format!("{mesh}.xlsx --look classic"))).iter().filter(|&&rows| rows > 0).count()
                > 64,
            "{mesh}"
        );
    }
    for map in ["desert", "sewers", "flipped"].into_iter().filter(|_| has_program("tmxrasterizer")) {
        let tmx = format!("'{samples}/tiled/{map}/{map}.tmx'");
        assert!(
            folder
                .program("tmxrasterizer", &format!("{tmx} theirs.png"))
                .env("QT_QPA_PLATFORM", "offscreen")
                .output()
                .unwrap()
                .status
                .success()
        );
        folder.ok(&format!("import {tmx} -o {map}.xlsx"));
        let (ours, theirs) =
            (folder.render(&format!("{map}.xlsx --whole")).concat(), folder.image("theirs.png").concat());
        let gap = |(a, b): (&Option<u32>, &Option<u32>)| {
            a.zip(*b).map_or(if a == b { 0 } else { 765 }, |(a, b)| {
                (0..4).map(|at| u64::from(a.to_be_bytes()[at].abs_diff(b.to_be_bytes()[at]))).sum()
            })
        };
        // Only the reduction to 56 colours may differ.
        assert!(
            ours.len() == theirs.len() && ours.iter().zip(&theirs).map(gap).sum::<u64>() < 6 * ours.len() as u64,
            "{map}"
        );
    }
}
