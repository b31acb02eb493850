//! The top line: what is open, and what is going on in the background.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::text::clipped;
use crate::scene::ColourRole;

/// However much is going on, the title keeps this.
const LEAST_TITLE_COLUMNS: usize = 10;

pub struct Header<'a> {
    /// The mode's name.
    pub badge: Option<Span<'static>>,
    pub title: &'a str,
    /// The first ones give way when there is no room.
    pub details: Vec<String>,
    /// The last ones do.
    pub notes: Vec<(String, ColourRole)>,
}

impl Widget for Header<'_> {
    fn render(self, area: Area, buffer: &mut Buffer) {
        let mut left = Line::from_iter(self.badge.into_iter().flat_map(|it| [it, Span::raw(" ")]));
        let mut room = usize::from(area.width).saturating_sub(left.width());
        let mut right = Line::default().right_aligned();
        for (text, colour) in self.notes {
            let note = Span::styled(format!("  {text}"), colour);
            if note.width() + LEAST_TITLE_COLUMNS <= room {
                room -= note.width();
                right.push_span(note);
            }
        }
        let title = clipped(self.title, room);
        let from =
            |first: usize| self.details[first..].iter().map(|it| format!(" · {it}")).collect();
        let mut details = (0..self.details.len()).map(from);
        let details = details.find(|details: &String| title.width() + details.width() <= room);
        left.push_span(Span::raw(title).bold());
        left.push_span(Span::styled(details.unwrap_or_default(), ColourRole::Muted));
        left.render(area, buffer);
        right.render(area, buffer);
    }
}
