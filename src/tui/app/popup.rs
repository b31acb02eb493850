//! Whatever takes the keys away from the viewer for a while.

use std::path::PathBuf;

use super::files::Then;
use super::prompt::{Prompt, Purpose};
use super::{App, Request};
use crate::tui::browser::{Browser, Item};
use crate::tui::drafts::Draft;
use crate::tui::input::Key;
use crate::tui::keys::List;
use crate::tui::view::help_pages;

pub enum Popup {
    Help { page: usize },
    Browser(Box<Browser>),
    Prompt(Prompt),
    Question(Question),
}

pub struct Question {
    pub text: String,
    pub about: About,
}

pub enum About {
    Unsaved(Then),
    Replacing(PathBuf, Then),
    Recovering(Draft),
    SaveFailed(Then),
    /// There is nothing to decide.
    Failure,
}

impl About {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Unsaved(_) => "Unsaved work",
            Self::Replacing(..) => "Replace the file?",
            Self::Recovering(_) => "Recover unsaved work?",
            Self::SaveFailed(_) => "Not saved; the take is still open",
            Self::Failure => "That can't be opened",
        }
    }

    /// What y, n and Esc do.
    pub fn answers(&self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Unsaved(_) => &[("y", "save"), ("n", "discard it"), ("Esc", "go back")],
            Self::Replacing(..) => {
                &[("y", "replace it"), ("n", "choose another name"), ("Esc", "go back")]
            }
            Self::Recovering(_) => {
                &[("y", "open it"), ("d", "delete it"), ("Esc", "leave it for later")]
            }
            Self::SaveFailed(_) => &[("y", "save somewhere else"), ("Esc", "go back")],
            Self::Failure => &[("Esc", "go back")],
        }
    }
}

impl App {
    pub(super) fn raise(&mut self, about: About, text: impl Into<String>) {
        self.popup = Some(Popup::Question(Question { text: text.into(), about }));
    }

    /// Prompts and questions take every key but the one that suspends.
    pub(super) fn popup_takes(&mut self, key: Key) -> bool {
        match self.popup.take_if(|popup| {
            matches!(popup, Popup::Prompt(_) | Popup::Question(_)) && key != Key::Ctrl('z')
        }) {
            Some(Popup::Prompt(prompt)) => self.type_in(prompt, key),
            Some(Popup::Question(question)) => self.reply(question, key),
            _ => return false,
        }
        true
    }

    fn reply(&mut self, Question { text, about }: Question, key: Key) {
        let key =
            if let Key::Char(letter) = key { Key::Char(letter.to_ascii_lowercase()) } else { key };
        match (about, key) {
            // Insisting gets one out, and the work stays in the state folder.
            (About::Unsaved(Then::Quit), Key::Char('q') | Key::Ctrl('c')) => {
                self.request = Some(Request::Quit)
            }
            (About::Unsaved(then), Key::Char('y' | 's') | Key::Enter) => self.save(then),
            (About::Unsaved(then), Key::Char('n' | 'd')) => self.discard_and(then),
            (About::Replacing(path, then), Key::Char('y')) => self.write(&path, then),
            (About::Replacing(_, then), Key::Char('n'))
            | (About::SaveFailed(then), Key::Char('y' | 's')) => self.ask(Purpose::SaveAs(then)),
            (About::Recovering(draft), Key::Char('y') | Key::Enter) => {
                let path = draft.path.clone();
                // Its lock must be free before it can be taken over.
                drop(draft);
                self.leave_for(Then::Recover(path));
            }
            (About::Recovering(draft), Key::Char('d')) => {
                draft.discard();
                self.disk.look_for_drafts();
            }
            (About::Failure | About::SaveFailed(_), Key::Enter)
            | (_, Key::Esc | Key::Ctrl('c') | Key::Char('n' | 'q')) => {}
            (about, _) => self.raise(about, text),
        }
    }

    pub(super) fn move_in_popup(&mut self, action: List) {
        let pages = help_pages(self.layout.page());
        match (&mut self.popup, action) {
            (_, List::Close) => self.popup = None,
            (Some(Popup::Help { page }), List::Choose) => *page = (*page + 1) % pages,
            (Some(Popup::Help { page }), List::Parent) => *page = page.saturating_sub(1),
            (Some(Popup::Help { page }), List::Move(by)) => {
                *page = page.saturating_add_signed(by.signum() as isize).min(pages - 1)
            }
            (Some(Popup::Browser(browser)), List::Move(by)) => {
                browser.select(browser.selected.saturating_add_signed(by as isize))
            }
            (Some(Popup::Browser(browser)), List::Parent) => {
                if let Some(parent) = browser.parent().map(PathBuf::from) {
                    self.enter_folder(parent);
                }
            }
            (Some(Popup::Browser(browser)), List::Choose) => {
                match (browser.item().clone(), browser.item().source()) {
                    (Item::Folder(folder), _) => self.enter_folder(folder),
                    (_, Some(source)) => self.leave_for(Then::Open(source)),
                    (_, None) => {}
                }
            }
            _ => {}
        }
    }

    fn enter_folder(&mut self, folder: PathBuf) {
        if self.access().check_read(&folder).is_ok() {
            self.disk.folder = Some(folder);
            self.browse(true);
        }
    }

    pub(super) fn browse(&mut self, folder_first: bool) {
        let beside = self.document.folder().filter(|folder| !folder.as_os_str().is_empty());
        let folder = self.disk.folder.as_deref().or(beside).unwrap_or(".".as_ref());
        self.popup =
            Some(Popup::Browser(Box::new(Browser::new(folder, folder_first, self.access()))));
    }
}
