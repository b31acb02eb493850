use std::path::Path;

use ruminate::internals::{Export, Progress, Replace, Timeline};

use crate::measure::{median_seconds, open, report};

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let export = Export::new(Timeline::new(open(Path::new("tour"))));
    let [gif, page] = ["tour.gif", "tour.html"].map(|name| folder.path().join(name));
    let [gif_seconds, page_seconds] = [&gif, &page].map(|path| {
        median_seconds(3, || export.write(path, Replace::IfThere, &Progress::default()).unwrap())
    });
    let [gif_size, page_size] = [&gif, &page].map(|it| it.metadata().unwrap().len() as f64 / 1e6);
    report(
        "the tour's page, against its GIF",
        format!("{page_size:.2} MB, {:.1} times {gif_size:.2}", page_size / gif_size),
        "3 times",
    );
    report(
        "writing it",
        format!("{page_seconds:.2} s, {:.1} times {gif_seconds:.2}", page_seconds / gif_seconds),
        "3 times",
    );
    #[cfg(unix)]
    report("in Chromium, the slowest of 200 jumps", slowest_jump(&page), "50 ms");
}

/// From asking for a frame to its picture on the canvas, with nothing unpacked beforehand.
#[cfg(unix)]
fn slowest_jump(page: &Path) -> String {
    let Ok(browser) = crate::browser::Browser::on_a_desktop() else {
        return "needs chromedriver".into();
    };
    browser.open(page, "#frame=0");
    let slowest = browser.run(
        "let slowest = 0;
        for (let jump = 0; jump < 200; jump++) {
            await new Promise(requestAnimationFrame);
            unpacked.clear();
            const start = performance.now();
            await goTo((jump * 379) % (last + 1));
            slowest = Math.max(slowest, performance.now() - start);
        }
        return slowest",
    );
    format!("{:.1} ms", slowest.as_f64().unwrap())
}
