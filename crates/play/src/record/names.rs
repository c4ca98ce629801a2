//! Making a name for a file.

const LONGEST_NAME: usize = 50;

/// Words as the stem of a file's name: `the-road-to-simgrad`.
pub fn file_name(words: &str) -> String {
    let words = words.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(LONGEST_NAME).collect()
}
