//! The scenarios and campaigns of this folder, built into the program. A package can embed only
//! its own files, so the folder is one.

/// Each name and text, in the order of the title screen.
pub const BATTLES: &[(&str, &str)] = &[
    ("simgrad", include_str!("simgrad.ron")),
    ("valmar", include_str!("valmar.ron")),
    ("quatre-bras", include_str!("quatre-bras.ron")),
    ("arlanza", include_str!("arlanza.ron")),
    ("crossroads", include_str!("crossroads.ron")),
    ("champion-hill", include_str!("champion-hill.ron")),
    ("gettysburg", include_str!("gettysburg.ron")),
    ("laurel-run", include_str!("laurel-run.ron")),
    ("key-bridge", include_str!("key-bridge.ron")),
    ("stovers-mill", include_str!("stovers-mill.ron")),
    ("zlett", include_str!("zlett.ron")),
    ("ceresole", include_str!("ceresole.ron")),
    ("cheriton", include_str!("cheriton.ron")),
    ("lansdown", include_str!("lansdown.ron")),
    ("roundway-down", include_str!("roundway-down.ron")),
];

pub const CAMPAIGNS: &[(&str, &str)] = &[("war-in-the-west", include_str!("war-in-the-west.ron"))];
