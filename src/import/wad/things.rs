//! Maps Doom's thing types to ours. A sprite's name is a four-letter prefix and a frame letter.

pub const START: usize = 1;
pub const TELEPORT_DESTINATION: usize = 14;

pub struct Monster {
    pub number: usize,
    /// Its `Name`, `Health`, `Speed`, `Damage` and `Attack`.
    pub row: [&'static str; 5],
    pub sprite: &'static str,
    /// Frame letters: two for walking, then attack, pain and death.
    pub poses: &'static str,
}

const fn monster(number: usize, row: [&'static str; 5], sprite: &'static str, poses: &'static str) -> Monster {
    Monster { number, row, sprite, poses }
}

/// There is one gun and no armour here, so the strongest monsters have less health than in Doom.
pub const MONSTERS: [Monster; 18] = [
    monster(3004, ["zombie", "20", "0.73", "6", "shot"], "POSS", "ACFGL"),
    monster(9, ["sergeant", "30", "0.73", "10", "shot"], "SPOS", "ACFGL"),
    monster(65, ["gunner", "70", "0.73", "12", "shot"], "CPOS", "ACFGN"),
    monster(84, ["guard", "50", "0.73", "8", "shot"], "SSWV", "ACGHM"),
    monster(3001, ["imp", "60", "1", "12", "fireball"], "TROO", "ACGHM"),
    monster(3002, ["demon", "100", "1.5", "15", "melee"], "SARG", "ACFHN"),
    monster(58, ["spectre", "100", "1.5", "15", "melee"], "SARG", "ACFHN"),
    monster(3006, ["skull", "45", "1.5", "10", "melee"], "SKUL", "ABCEK"),
    monster(3005, ["floater", "200", "1", "18", "fireball"], "HEAD", "AACEL"),
    monster(71, ["elemental", "200", "1", "10", "fireball"], "PAIN", "ABEGM"),
    monster(66, ["skeleton", "150", "1.5", "25", "fireball"], "SKEL", "ACKLQ"),
    monster(69, ["knight", "250", "1", "25", "fireball"], "BOS2", "ACGHO"),
    monster(68, ["small spider", "250", "1", "15", "fireball"], "BSPI", "ACGIP"),
    monster(67, ["giant", "300", "0.6", "25", "fireball"], "FATT", "ACHJT"),
    monster(64, ["sorcerer", "350", "1.5", "30", "shot"], "VILE", "ACJQZ"),
    monster(3003, ["baron", "450", "1", "30", "fireball"], "BOSS", "ACGHO"),
    monster(7, ["great spider", "900", "1", "25", "shot"], "SPID", "ACGIS"),
    monster(16, ["great demon", "1200", "1", "50", "fireball"], "CYBR", "ACFGP"),
];

/// Thing types that differ only in their sprites.
pub struct ThingGroup {
    pub kind: &'static str,
    pub gives: &'static str,
    pub hangs: bool,
    members: &'static [(usize, &'static str)],
}

const fn group(kind: &'static str, gives: &'static str, members: &'static [(usize, &'static str)]) -> ThingGroup {
    ThingGroup { kind, gives, hangs: false, members }
}

#[rustfmt::skip]
const GROUPS: [ThingGroup; 14] = [
    group("item", "blue key", &[(5, "BKEYA"), (40, "BSKUA")]),
    group("item", "yellow key", &[(6, "YKEYA"), (39, "YSKUA")]),
    group("item", "red key", &[(13, "RKEYA"), (38, "RSKUA")]),
    group("medkit", "", &[(2011, "STIMA"), (2012, "MEDIA")]),
    group("item", "2 health", &[(2014, "BON1A"), (2015, "BON2A")]),
    group("item", "25 health", &[(2022, "PINVA"), (2024, "PINSA"), (2025, "SUITA"), (2026, "PMAPA"), (2045, "PVISA")]),
    group("item", "100 health", &[(2018, "ARM1A"), (2019, "ARM2A"), (2013, "SOULA"), (83, "MEGAA"), (2023, "PSTRA")]),
    group("ammo", "", &[(2007, "CLIPA"), (2008, "SHELA"), (2010, "ROCKA"), (2047, "CELLA")]),
    group("item", "40 ammo", &[(2048, "AMMOA"), (2049, "SBOXA"), (2046, "BROKA"), (17, "CELPA"), (8, "BPAKA")]),
    group("shotgun", "", &[(2001, "SHOTA"), (82, "SGN2A")]),
    group("item", "20 ammo, 10 damage", &[(2002, "MGUNA"), (2003, "LAUNA"), (2004, "PLASA"), (2005, "CSAWA"), (2006, "BFUGA")]),
    group("barrel", "", &[
        (2035, "BAR1A"), (2028, "COLUA"), (25, "POL1A"), (26, "POL6A"), (27, "POL4A"), (28, "POL2A"), (29, "POL3A"),
        (30, "COL1A"), (31, "COL2A"), (32, "COL3A"), (33, "COL4A"), (35, "CBRAA"), (36, "COL5A"), (37, "COL6A"),
        (41, "CEYEA"), (42, "FSKUA"), (43, "TRE1A"), (44, "TBLUA"), (45, "TGRNA"), (46, "TREDA"), (47, "SMITA"),
        (48, "ELECA"), (54, "TRE2A"), (55, "SMBTA"), (56, "SMGTA"), (57, "SMRTA"), (70, "FCANA"), (85, "TLMPA"),
        (86, "TLP2A"), (88, "BBRNA"),
    ]),
    group("sprite", "", &[
        (10, "PLAYW"), (12, "PLAYW"), (15, "PLAYN"), (18, "POSSL"), (19, "SPOSL"), (20, "TROOM"), (21, "SARGN"),
        (22, "HEADL"), (24, "POL5A"), (34, "CANDA"), (79, "POB1A"), (80, "POB2A"), (81, "BRS1A"),
    ]),
    ThingGroup { hangs: true, ..group("sprite", "", &[
        (49, "GOR1A"), (50, "GOR2A"), (51, "GOR3A"), (52, "GOR4A"), (53, "GOR5A"), (59, "GOR2A"), (60, "GOR4A"),
        (61, "GOR3A"), (62, "GOR5A"), (63, "GOR1A"), (72, "KEENA"), (73, "HDB1A"), (74, "HDB2A"), (75, "HDB3A"),
        (76, "HDB4A"), (77, "HDB5A"), (78, "HDB6A"),
    ]) },
];

/// Whether Doom has this type of thing.
pub fn is_in_doom(number: usize) -> bool {
    /// Other players' starts, a dead lost soul, and the spots that the last boss spawns monsters from and at.
    const NEVER_SHOWN: [usize; 7] = [2, 3, 4, 11, 23, 87, 89];
    [START, TELEPORT_DESTINATION].contains(&number)
        || NEVER_SHOWN.contains(&number)
        || MONSTERS.iter().any(|monster| monster.number == number)
        || group_of(number).is_some()
}

/// The group and sprite name of a thing type.
pub fn group_of(number: usize) -> Option<(&'static ThingGroup, &'static str)> {
    GROUPS.iter().find_map(|group| Some((group, group.members.iter().find(|member| member.0 == number)?.1)))
}
