use std::path::Path;
use std::time::{Duration, Instant};

use super::text_of;
use crate::document::{Change, Disk, DiskEvent, Document};
use crate::file::Access;
use crate::job::Workers;
use crate::replay::tests::bundled;
use crate::replay::{Mark, Source};

/// A viewer whose jobs run when it waits for them.
struct Viewer {
    document: Document,
    disk: Disk,
}

impl Viewer {
    fn marking(path: &Path, text: &str) -> Self {
        let mut document = open(path);
        document.apply(Change::Mark(Mark { frame: 1, text: text.into() })).unwrap();
        let mut disk = Disk::new(Access::Full, Workers::held(|| true), None, None);
        disk.start_saving(&document, path.to_owned());
        Self { document, disk }
    }

    fn event(&mut self) -> DiskEvent {
        self.disk.next_event(&mut self.document, Instant::now(), Duration::MAX).unwrap()
    }
}

fn open(path: &Path) -> Document {
    Document::open(&Source::of_file(path), &Access::Full).unwrap()
}

fn caption(path: &Path) -> String {
    open(path).on_show().caption(1).unwrap().text.clone()
}

#[test]
fn of_two_viewers_that_save_together_the_second_is_asked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.ron");
    std::fs::write(&path, text_of(&bundled("mole-reversal"))).unwrap();
    let mut first = Viewer::marking(&path, "first");
    let mut second = Viewer::marking(&path, "the second");

    assert!(matches!(first.event(), DiskEvent::Saved(_)));
    let DiskEvent::SaveNeedsConsent(objection) = second.event() else {
        panic!("the second viewer wasn't asked");
    };
    assert_eq!(objection.reason, "has changed on disk");
    assert_eq!(caption(&path), "first");
    assert!(second.document.is_unsaved());

    second.disk.save_anyway(&mut second.document, objection);
    assert!(matches!(second.event(), DiskEvent::Saved(_)));
    assert_eq!(caption(&path), "the second");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn of_many_viewers_that_race_to_save_exactly_one_does() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.ron");
    std::fs::write(&path, text_of(&bundled("mole-reversal"))).unwrap();
    let viewers: Vec<_> = (1..=8).map(|n| Viewer::marking(&path, &"x".repeat(n))).collect();
    let saved = std::thread::scope(|scope| {
        let race =
            |mut viewer: Viewer| scope.spawn(move || matches!(viewer.event(), DiskEvent::Saved(_)));
        let threads: Vec<_> = viewers.into_iter().map(race).collect();
        threads.into_iter().map(|thread| usize::from(thread.join().unwrap())).sum::<usize>()
    });
    assert_eq!(saved, 1);
}
