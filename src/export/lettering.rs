//! Text in pictures, in a public-domain bitmap font with Latin, Cyrillic and Greek letters.

use std::convert::Infallible;

use embedded_graphics::mono_font::{
    MonoFont, MonoTextStyle, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7, iso_8859_9,
    iso_8859_13,
};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Size};
use embedded_graphics::text::{Baseline, Text};

use super::bitmap::Bitmap;
use crate::scene::{Canvas, ColourRole};
use crate::sim::Point;

pub const LETTER_WIDTH: i32 = 7;
pub const LINE_HEIGHT: i32 = 14;

/// The same face in each character set; a letter is taken from the first that has it.
const FONTS: [&MonoFont; 6] = [
    &iso_8859_1::FONT_7X14,
    &iso_8859_2::FONT_7X14,
    &iso_8859_5::FONT_7X14,
    &iso_8859_7::FONT_7X14,
    &iso_8859_9::FONT_7X14,
    &iso_8859_13::FONT_7X14,
];

/// Typographic marks that the font lacks, as plain ones.
pub fn plain(text: &str) -> String {
    let marks = [
        ("…", "..."),
        ("←", "◄"),
        ("→", "►"),
        ("‘", "'"),
        ("’", "'"),
        ("“", "\""),
        ("”", "\""),
        ("–", "-"),
        ("—", "-"),
    ];
    marks.into_iter().fold(text.into(), |text, (mark, plain)| text.replace(mark, plain))
}

pub fn width_of(text: &str) -> i32 {
    text.chars().count() as i32 * LETTER_WIDTH
}

pub fn write(bitmap: &mut Bitmap, top_left: Point, text: &str, colour: ColourRole) {
    for (column, letter) in (0..=bitmap.size.width / LETTER_WIDTH).zip(text.chars()) {
        let at = top_left.moved(column * LETTER_WIDTH, 0);
        if let '◄' | '►' = letter {
            arrow(bitmap, at, letter == '►', colour);
            continue;
        }
        let has_it =
            |font: &&MonoFont| font.glyph_mapping.index(letter) != font.glyph_mapping.index('?');
        let style =
            MonoTextStyle::new(FONTS.into_iter().find(has_it).unwrap_or(FONTS[0]), BinaryColor::On);
        let mut utf8 = [0; 4];
        let Ok(_) = Text::with_baseline(
            letter.encode_utf8(&mut utf8),
            (at.x, at.y).into(),
            style,
            Baseline::Top,
        )
        .draw(&mut Stencil { bitmap, colour });
    }
}

fn arrow(bitmap: &mut Bitmap, top_left: Point, points_right: bool, colour: ColourRole) {
    for step in 0..5 {
        let x = if points_right { 1 + step } else { 5 - step };
        (3 + step..=11 - step).for_each(|y| bitmap.dot(top_left.moved(x, y), colour));
    }
}

struct Stencil<'a> {
    bitmap: &'a mut Bitmap,
    colour: ColourRole,
}

impl OriginDimensions for Stencil<'_> {
    fn size(&self) -> Size {
        Size::new(self.bitmap.size.width as u32, self.bitmap.size.height as u32)
    }
}

impl DrawTarget for Stencil<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, _) in pixels.into_iter().filter(|pixel| pixel.1.is_on()) {
            self.bitmap.dot(Point::new(at.x, at.y), self.colour);
        }
        Ok(())
    }
}
