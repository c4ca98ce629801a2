//! How far each square of a grid is from something, so that open ground can be passed over at once.

use bevy_math::{IVec2, UVec2};

/// For each square, row by row, how many king's moves it is from the nearest that `counts`.
pub(crate) fn from(size: UVec2, counts: impl Fn(usize) -> bool) -> Vec<u8> {
    let squares = size.element_product() as usize;
    let mut moves: Vec<u8> = (0..squares).map(|it| if counts(it) { 0 } else { u8::MAX }).collect();
    // One sweep carries distances to the north and east. The other is the same, turned about.
    for _ in 0..2 {
        for square in 0..squares {
            let least = behind(size, square).map(|other| moves[other]).min().unwrap_or(u8::MAX);
            moves[square] = moves[square].min(least.saturating_add(1));
        }
        moves.reverse();
    }
    moves
}

/// For each square, how many king's moves can be made from it without reaching another `kind`.
pub(crate) fn within<K: PartialEq>(size: UVec2, kind: impl Fn(usize) -> K) -> Vec<u8> {
    let mut is_on_a_border = vec![false; size.element_product() as usize];
    for square in 0..is_on_a_border.len() {
        for other in behind(size, square).filter(|&other| kind(other) != kind(square)) {
            (is_on_a_border[square], is_on_a_border[other]) = (true, true);
        }
    }
    from(size, |square| is_on_a_border[square])
}

/// The neighbours that come before a square.
fn behind(size: UVec2, square: usize) -> impl Iterator<Item = usize> {
    let (width, square) = (size.x as i32, square as i32);
    let at = IVec2::new(square % width, square / width);
    let around =
        [(-1, 0), (-1, -1), (0, -1), (1, -1)].into_iter().map(move |by| at + IVec2::from(by));
    around
        .filter(move |it| it.min_element() >= 0 && it.x < width)
        .map(move |it| (it.y * width + it.x) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_are_in_kings_moves_in_every_direction() {
        let size = UVec2::new(5, 4);
        let rows = [[2, 1, 1, 1, 2], [2, 1, 0, 1, 2], [2, 1, 1, 1, 2], [2, 2, 2, 2, 2]];
        assert_eq!(from(size, |square| square == 7), rows.concat());
        assert_eq!(within(size, |square| square % 5 == 0), [0, 0, 1, 2, 3].repeat(4));
    }
}
