//! Writing a map out.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::settings::MapSettings;
use super::{Map, MapFormat, png_write, text};
use crate::file::{self, Error, Replace, Result};

impl Map {
    /// Writes text or a PNG, by the extension. Returns what the user should know about the result.
    pub fn save(&self, path: &Path, replace: Replace) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        file::write_with(path, replace, |out| {
            notes = self.write(MapFormat::by_extension(path), out)?;
            Ok(())
        })?;
        Ok(notes)
    }

    pub(super) fn write(
        &self,
        format: Option<MapFormat>,
        out: &mut impl Write,
    ) -> Result<Vec<String>> {
        let colours = self.colours.as_deref();
        match format {
            Some(MapFormat::Text) => {
                text::write(&self.terrain, out)?;
                let note = "a text map has no colours; a .png keeps them";
                Ok(Vec::from_iter(colours.map(|_| note.into())))
            }
            Some(MapFormat::Png) => {
                let settings =
                    self.settings.clone().unwrap_or_else(|| MapSettings::of(&self.terrain));
                png_write::write_for_the_game(&self.terrain, colours, &settings, out)
            }
            _ => Err(Error::new("a map can be written only as .txt or .png")),
        }
    }

    /// A small PNG that reads back the same, for the inside of a replay. One in colour is encoded
    /// only once.
    pub fn packed(&self) -> Result<Arc<[u8]>> {
        png_write::packed(&self.terrain, self.colours.as_deref())
    }
}
