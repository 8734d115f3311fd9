//! Lessons for a whole class, beside one lesson.

use crate::{Call, compare, in_turn, table};

const PUPILS: usize = 30;
const RUNS: usize = 11;

pub fn beside_one_lesson() {
    table("Lessons for a class", &["this", "takes", "and this", "takes", "ratio"]);
    std::fs::write("quiz.csv", "Question,Answer\n{a=2..9} × {b=2..9},{a*b}\n").unwrap();
    std::fs::write("class.csv", (1..=PUPILS).map(|number| format!("Pupil {number}\n")).collect::<String>()).unwrap();
    for (width, height) in [(4000, 3000), (1200, 900), (450, 300)] {
        let shade = |x: u32, y: u32| [x * 250 / width, y * 250 / height, (x * y / 97) % 200].map(|part| part as u8);
        image::RgbImage::from_fn(width, height, |x, y| image::Rgb(shade(x, y))).save("photo.jpg").unwrap();
        let flags = "--questions quiz.csv --pick 12";
        let one = Call::new("mystery", "photo.jpg", flags, "lesson.xlsx");
        let all = Call::new("mystery", "photo.jpg", &format!("{flags} --pupils class.csv"), "class/{name}.xlsx");
        let afresh = |call: &Call| {
            std::fs::remove_dir_all("class").ok();
            ["class-key.xlsx", "lesson-key.xlsx"].into_iter().for_each(crate::clear);
            call.once().unwrap()
        };
        let what = format!("{PUPILS} lessons from a JPEG of {width}x{height}");
        compare(&what, "one", in_turn(RUNS, || afresh(&all), || afresh(&one)));
    }
}
