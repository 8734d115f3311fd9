//! Doom's linedef specials, as values for a segment table.

/// In the order of the lists in [`ACTIONS`].
const TRIGGERS: [&str; 6] = ["walk once", "walk", "use once", "use", "shoot once", "shoot"];

/// Variants that differ only in speed, floor texture change or crushing map to the same action.
#[rustfmt::skip]
const ACTIONS: [(&str, [&[usize]; 6]); 20] = [
    ("door",                [&[4, 108],       &[90, 105],      &[29, 111],     &[1, 26, 27, 28, 63, 114, 117], &[], &[]]),
    ("open",                [&[2, 109],       &[86, 106],      &[31, 32, 33, 34, 103, 112, 118, 133, 135, 137], &[61, 99, 115, 134, 136], &[], &[46]]),
    ("close",               [&[3, 110],       &[75, 107],      &[50, 113],     &[42, 116],      &[],   &[]]),
    ("close a while",       [&[16],           &[76],           &[],            &[],             &[],   &[]]),
    ("lift",                [&[10, 121],      &[88, 120],      &[21, 122],     &[62, 123],      &[],   &[]]),
    ("floor to lowest",     [&[37, 38],       &[82, 84],       &[23],          &[60],           &[],   &[]]),
    ("floor to highest",    [&[19],           &[83],           &[102],         &[45],           &[],   &[]]),
    ("floor over highest",  [&[36],           &[98],           &[71],          &[70],           &[],   &[]]),
    ("floor to next",       [&[22, 119, 130], &[95, 128, 129], &[18, 20, 131], &[68, 69, 132],  &[47], &[]]),
    ("floor to ceiling",    [&[5],            &[91],           &[101],         &[64],           &[24], &[]]),
    ("floor under ceiling", [&[56],           &[94],           &[55],          &[65],           &[],   &[]]),
    ("floor up 24",         [&[58, 59],       &[92, 93],       &[15],          &[66],           &[],   &[]]),
    ("floor up 32",         [&[],             &[],             &[14],          &[67],           &[],   &[]]),
    ("floor up 512",        [&[],             &[],             &[140],         &[],             &[],   &[]]),
    ("ceiling to highest",  [&[40],           &[],             &[],            &[],             &[],   &[]]),
    ("ceiling to floor",    [&[],             &[],             &[41],          &[43],           &[],   &[]]),
    ("stairs 8",            [&[8],            &[],             &[7],           &[],             &[],   &[]]),
    ("stairs 16",           [&[100],          &[],             &[127],         &[],             &[],   &[]]),
    ("teleport",            [&[39],           &[97],           &[],            &[],             &[],   &[]]),
    ("exit",                [&[52, 124],      &[],             &[11, 51],      &[],             &[],   &[]]),
];

const LOCKS: [(&str, [usize; 4]); 3] =
    [("blue key", [26, 32, 99, 133]), ("yellow key", [27, 34, 136, 137]), ("red key", [28, 33, 134, 135])];
/// Specials that act on the sector behind the line, whatever the line's tag.
pub const MANUAL_DOORS: [usize; 10] = [1, 26, 27, 28, 31, 32, 33, 34, 117, 118];

pub struct Special {
    pub trigger: &'static str,
    pub action: &'static str,
    pub needs: &'static str,
}

/// None for an unsupported special.
pub fn special(number: usize) -> Option<Special> {
    let needs = LOCKS.iter().find(|(_, numbers)| numbers.contains(&number)).map_or("", |(key, _)| key);
    ACTIONS.iter().find_map(|(action, lists)| {
        Some(Special { trigger: TRIGGERS[lists.iter().position(|list| list.contains(&number))?], action, needs })
    })
}
