//! One line of typed text.

use super::files::Then;
use super::{App, Popup};
use crate::replay::{self, Mark};
use crate::sim::Vector;
use crate::tui::editable::Change;
use crate::tui::input::{Arrow, Key};

#[derive(Clone, Debug)]
pub enum Purpose {
    GoTo,
    Mark(u32),
    Title,
    Seed,
    Velocity,
    SolveFor,
    SaveAs(Then),
}

pub struct Prompt {
    purpose: Purpose,
    pub question: String,
    /// The text on each side of the cursor.
    pub before: String,
    pub after: String,
    /// What an empty answer means, or what to type.
    pub advice: String,
    pub complaint: Option<String>,
}

impl Prompt {
    fn type_key(&mut self, key: Key) {
        self.complaint = None;
        match key {
            Key::Char(letter) => self.before.push(letter),
            Key::Backspace => _ = self.before.pop(),
            Key::Delete if !self.after.is_empty() => _ = self.after.remove(0),
            Key::Arrow(Arrow::Left) => {
                self.after.insert_str(0, &String::from_iter(self.before.pop()))
            }
            Key::Arrow(Arrow::Right) if !self.after.is_empty() => {
                self.before.push(self.after.remove(0))
            }
            Key::Home | Key::Ctrl('a') => {
                self.after.insert_str(0, &std::mem::take(&mut self.before))
            }
            Key::End | Key::Ctrl('e') => self.before.push_str(&std::mem::take(&mut self.after)),
            Key::Ctrl('u') => self.before.clear(),
            Key::Ctrl('w') => {
                self.before.truncate(self.before.trim_end().rfind(' ').map_or(0, |space| space + 1))
            }
            _ => {}
        }
    }
}

impl App {
    pub(super) fn ask(&mut self, purpose: Purpose) {
        self.hold();
        let replay = self.timeline().replay();
        let (question, text, advice): (String, String, String) = match &purpose {
            Purpose::GoTo => {
                ("Go to".into(), String::new(), "1234, 0:24.68, +50, -50 or 80%".into())
            }
            Purpose::Mark(frame) => {
                let mark = replay.caption(*frame).filter(|mark| mark.frame == *frame);
                (
                    format!("Caption at frame {frame}"),
                    mark.map(|mark| mark.text.clone()).unwrap_or_default(),
                    "an empty one removes the mark; Ctrl-U clears".into(),
                )
            }
            Purpose::Title => ("Title".into(), replay.title.clone(), "Ctrl-U clears".into()),
            Purpose::Seed => (
                "Seed".into(),
                String::new(),
                format!("now {}; Enter alone picks one at random", replay.seed),
            ),
            Purpose::Velocity => (
                "Drop velocity".into(),
                String::new(),
                "px a frame, right and down, as in 1.5, -2; Enter alone for none".into(),
            ),
            Purpose::SolveFor => {
                ("Aim the last animal at target".into(), String::new(), self.describe_targets())
            }
            Purpose::SaveAs(_) => (
                "Save as".into(),
                String::new(),
                format!("Enter alone saves {}", self.document.suggested_name()),
            ),
        };
        self.popup = Some(Popup::Prompt(Prompt {
            purpose,
            question,
            before: text,
            after: String::new(),
            advice,
            complaint: None,
        }));
    }

    fn describe_targets(&self) -> String {
        let places = self
            .timeline()
            .replay()
            .targets
            .iter()
            .enumerate()
            .take(12)
            .map(|(index, target)| format!("{index} at x {}", target.at().x));
        places.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn type_in(&mut self, mut prompt: Prompt, key: Key) {
        match key {
            Key::Esc | Key::Ctrl('c') => return,
            Key::Enter => match self
                .answer(prompt.purpose.clone(), &format!("{}{}", prompt.before, prompt.after))
            {
                Ok(()) => return,
                Err(complaint) => prompt.complaint = Some(complaint),
            },
            key => prompt.type_key(key),
        }
        self.popup = Some(Popup::Prompt(prompt));
    }

    fn answer(&mut self, purpose: Purpose, text: &str) -> Result<(), String> {
        let (text, replay) = (text.trim(), self.timeline().replay());
        match purpose {
            Purpose::GoTo if text.is_empty() => {}
            Purpose::GoTo => self.go_to(text.parse()?),
            Purpose::Mark(frame) => {
                if text
                    != replay
                        .caption(frame)
                        .filter(|mark| mark.frame == frame)
                        .map_or("", |mark| &mark.text)
                {
                    self.change(Change::Mark(Mark { frame, text: text.into() }));
                }
            }
            Purpose::Title if text == replay.title => {}
            Purpose::Title => _ = self.change(Change::Title(text.into())),
            Purpose::Seed => {
                let seed = if text.is_empty() {
                    replay::random_seed()
                } else {
                    text.parse()
                        .map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))?
                };
                self.change(Change::Seed(seed));
            }
            Purpose::Velocity => {
                self.set_velocity(velocity(text).ok_or("give two numbers, as in 1.5, -2")?)
            }
            Purpose::SolveFor => {
                let target = if text.is_empty() { Some(0) } else { text.parse().ok() };
                let last = replay.targets.len().saturating_sub(1);
                self.solve_for(
                    target
                        .filter(|&target| target <= last)
                        .ok_or(format!("give a number from 0 to {last}"))?,
                );
            }
            Purpose::SaveAs(then) => self.save_under(text, then),
        }
        Ok(())
    }
}

fn velocity(text: &str) -> Option<Vector> {
    let numbers = text
        .split([' ', ',', '(', ')'])
        .filter(|part| !part.is_empty())
        .map(|part| replay::speed(part.parse().ok()?));
    match numbers.collect::<Option<Vec<_>>>()?[..] {
        [] => Some(Vector::ZERO),
        [x, y] => Some(Vector { x, y }),
        _ => None,
    }
}
