//! Buttons, and the record of what can be clicked on a screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use crate::scene::ColourRole;
use crate::tui::keys::input::spell_arrows;
use crate::tui::keys::{Command, Context, Hint};

/// What a click does in each part of the screen that was last drawn.
#[derive(Default)]
pub struct Clicks(Vec<(Area, Option<Command>)>);

impl Clicks {
    pub fn add(&mut self, area: Area, command: impl Into<Command>) {
        self.0.push((area, Some(command.into())));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Marks a box, in which a click that hits nothing does nothing.
    pub fn cover(&mut self, area: Area) {
        self.0.push((area, None));
    }

    pub fn covers(&self, position: Position) -> bool {
        self.0.iter().any(|(area, _)| area.contains(position))
    }

    /// What was drawn later lies on top.
    pub fn at(&self, position: Position) -> Option<&Command> {
        self.0.iter().rfind(|(area, _)| area.contains(position))?.1.as_ref()
    }
}

/// Names the keys that are in force.
#[derive(Clone, Copy)]
pub struct KeyNames<'a> {
    pub contexts: &'a [Context],
    /// In ASCII an arrow would be `<` or `>`, which are other keys.
    pub spells_arrows: bool,
}

impl KeyNames<'_> {
    pub fn of(self, command: &Command) -> Option<String> {
        command.key_in(self.contexts).map(|key| self.spelt(key.to_string()))
    }

    pub fn spelt(self, keys: String) -> String {
        if self.spells_arrows { spell_arrows(keys) } else { keys }
    }
}

pub struct Button {
    hint: Hint,
    face: Line<'static>,
}

impl Button {
    pub fn new(hint: Hint, keys: KeyNames) -> Self {
        let mut face = Line::from(" ");
        if let Some(key) = hint.opposite.as_ref().and_then(|opposite| keys.of(opposite)) {
            face.push_span(Span::styled(format!("{key} "), ColourRole::Muted));
        }
        face.push_span(Span::raw(hint.label.clone()).bold());
        if let Some(key) = keys.of(&hint.command) {
            face.push_span(Span::styled(format!(" {key}"), ColourRole::Muted));
        }
        face.push_span(" ");
        let role = if hint.is_primary { ColourRole::PrimaryButton } else { ColourRole::Button };
        Self { hint, face: face.style(role) }
    }

    /// Its width, with the gap after it.
    pub fn columns(&self) -> u16 {
        self.face.width() as u16 + 1
    }
}

pub fn columns(buttons: &[Button]) -> u16 {
    buttons.iter().map(Button::columns).sum::<u16>().saturating_sub(1)
}

/// Draws as many as fit, from the left of `row`.
pub fn draw_row(buttons: Vec<Button>, row: Area, buffer: &mut Buffer, clicks: &mut Clicks) {
    let mut x = row.x;
    for button in buttons {
        let area = Area { x, width: button.columns() - 1, ..row };
        if area.right() > row.right() || row.is_empty() {
            continue;
        }
        x = area.right().saturating_add(1);
        // It may lie over the scene, whose colours would show in its letters.
        Clear.render(area, buffer);
        button.face.render(area, buffer);
        clicks.add(area, button.hint.command);
        if let Some(opposite) = button.hint.opposite {
            clicks.add(Area { width: area.width / 2, ..area }, opposite);
        }
    }
}

/// Draws all of `last` at the right of `row`, and as many of `first` as leave room for them.
pub fn draw_bar(
    first: Vec<Button>,
    last: Vec<Button>,
    row: Area,
    buffer: &mut Buffer,
    clicks: &mut Clicks,
) {
    let width = columns(&last).min(row.width);
    let left = Area { width: (row.width - width).saturating_sub(u16::from(width > 0)), ..row };
    draw_row(first, left, buffer, clicks);
    draw_row(last, Area { x: row.right() - width, width, ..row }, buffer, clicks);
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;
    use crate::tui::keys::Always;

    #[test]
    fn a_button_looks_the_same_over_any_colours() {
        let row = Area::new(0, 0, 20, 1);
        let [bare, painted] = [Style::new(), Style::new().green().on_blue()].map(|under| {
            let mut buffer = Buffer::empty(row);
            buffer.set_style(row, under);
            let keys = KeyNames { contexts: &[], spells_arrows: false };
            let button = Button::new(Hint::new(Always::Save, "Save"), keys);
            draw_row(vec![button], row, &mut buffer, &mut Clicks::default());
            buffer
        });
        assert_eq!(bare.content[..5], painted.content[..5]);
    }
}
