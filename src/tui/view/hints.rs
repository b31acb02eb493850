//! The bottom line: the keys that matter most right now.

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::inset;
use crate::scene::ColourRole;
use crate::tui::app::{App, Popup};
use crate::tui::keys::{self, Action, List, Play, Session};

const GAP: &str = "  ";

pub fn line<'a>(hints: impl IntoIterator<Item = (String, &'a str)>) -> Line<'a> {
    let spans = hints.into_iter().flat_map(|(keys, words)| {
        [
            Span::raw(GAP),
            Span::raw(keys).bold(),
            Span::raw(" "),
            Span::styled(words, ColourRole::Muted),
        ]
    });
    spans.skip(1).collect()
}

pub fn draw(app: &App, buffer: &mut Buffer) {
    let area = inset(app.layout.hints);
    let hints = match &app.popup {
        Some(Popup::Prompt(_)) => vec![("Enter".into(), "accept"), ("Esc".into(), "cancel")],
        Some(Popup::Question(question)) => {
            question.about.answers().iter().map(|&(key, words)| (key.into(), words)).collect()
        }
        _ => from_table(app, area.width.into()),
    };
    line(hints).render(area, buffer);
}

/// Help and quit always have their place, at the end.
fn from_table(app: &App, columns: usize) -> Vec<(String, &'static str)> {
    let (mut last, mut rest) = (Vec::new(), Vec::<(String, &str)>::new());
    let in_help = matches!(app.popup, Some(Popup::Help { .. }));
    for (keys, words, action) in keys::hints(&app.contexts()) {
        let words = match action {
            Action::Play(Play::Toggle) if app.playback.is_playing() => "pause",
            Action::List(List::Choose) if in_help && super::help_pages(app.layout.page()) == 1 => {
                continue;
            }
            Action::List(List::Choose) if in_help => "next page",
            Action::List(List::Move(_)) if in_help => continue,
            Action::Session(Session::Open | Session::Help) if app.popup.is_some() => continue,
            _ => words,
        };
        if matches!(action, Action::Session(Session::Help | Session::Quit)) {
            last.push((keys, words));
        } else if !rest.iter().any(|(_, earlier)| *earlier == words) {
            rest.push((keys, words));
        }
    }
    let width = |(keys, words): &(String, &str)| keys.width() + 1 + words.width() + GAP.len();
    let mut used: usize = last.iter().map(width).sum();
    rest.retain(|hint| {
        used += width(hint);
        used <= columns + GAP.len()
    });
    rest.into_iter().chain(last).collect()
}
