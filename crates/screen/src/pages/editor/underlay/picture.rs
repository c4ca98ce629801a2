//! Reading a picture of a map from its file.

use std::{
    io::{self, Cursor},
    path::Path,
};

use bevy_egui::egui::ColorImage;
use galloper_host::disk;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use thiserror::Error;

const LARGEST_FILE: u64 = 50 * 1024 * 1024;
const MOST_PIXELS: u64 = 100_000_000;
/// A larger picture is reduced to so many pixels along its longer side.
const LONGEST_SIDE: u32 = 4096;

#[derive(Debug, Error)]
pub enum Unshowable {
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("it is not a sound PNG or JPEG picture: {0}")]
    Damaged(#[from] ImageError),
    #[error("a picture may have at most 50 MB and 100 million pixels")]
    TooLarge,
    #[error("it is neither beside the scenario nor among your pictures")]
    Missing,
}

pub fn read(path: &Path) -> Result<Vec<u8>, Unshowable> {
    let bytes = disk::read(path, LARGEST_FILE + 1)?;
    if bytes.len() as u64 > LARGEST_FILE { Err(Unshowable::TooLarge) } else { Ok(bytes) }
}

/// A photograph is turned the way up that its camera was held.
pub fn decode(bytes: &[u8]) -> Result<ColorImage, Unshowable> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let ((width, height), orientation) = (decoder.dimensions(), decoder.orientation()?);
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(Unshowable::TooLarge);
    }
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if width.max(height) > LONGEST_SIDE {
        picture = picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    picture.apply_orientation(orientation);
    let size = [picture.width(), picture.height()].map(|it| it as usize);
    Ok(ColorImage::from_rgba_unmultiplied(size, &picture.into_rgba8()))
}
