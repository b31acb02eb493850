//! Logging in with a share's code.

use std::time::Duration;

use russh::client::Config;
use russh::keys::key::safe_rng;
use russh::keys::{Algorithm, PrivateKey, PrivateKeyWithHashAlg};

use super::client::{Client, wait};
use super::{Admission, Gallery, copied_by};

const CODE: &str = "owl-fig-tent";

fn gallery() -> Gallery {
    Gallery::with(|_, options| {
        options.admission = Admission::Code(CODE.parse().unwrap());
        options.limits.wrong_code = Duration::from_millis(10);
    })
}

/// Each way of logging in that a client may try first.
#[derive(Clone, Copy, Debug)]
enum Method {
    None,
    Password,
    Key,
}

fn gets_in(client: &mut Client, user: &str, method: Method) -> bool {
    let handle = &mut client.handle;
    let result = match method {
        Method::None => wait(handle.authenticate_none(user)),
        Method::Password => wait(handle.authenticate_password(user, CODE)),
        Method::Key => {
            let key = PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519).unwrap();
            wait(handle.authenticate_publickey(user, PrivateKeyWithHashAlg::new(key.into(), None)))
        }
    };
    result.is_ok_and(|result| result.success())
}

#[test]
fn by_no_method_does_anyone_log_in_without_the_code_or_guess_twice() {
    let gallery = gallery();
    let connect = || Client::connect(gallery.server.address, Config::default());
    for method in [Method::None, Method::Password, Method::Key] {
        assert!(gets_in(&mut connect(), CODE, method), "{method:?}");
        let mut stranger = connect();
        assert!(!gets_in(&mut stranger, "owl-fig-ten", method), "{method:?}");
        assert!(!gets_in(&mut stranger, CODE, method), "{method:?}");
        assert!(!gallery.logs("the code is wrong").contains("owl"));
    }
}

#[test]
fn links_have_the_code_and_the_log_never_does() {
    let gallery = gallery();
    let mut client = Client::connect(gallery.server.address, Config::default());
    assert!(client.log_in(&format!("ann.{CODE}"), None));
    let link = copied_by(client.watch(120, 30, "shot 5").sees("frame 5/"), ":link\r");
    assert!(link.ends_with(&format!(" -t {CODE}@127.0.0.1 shot 5")), "{link}");
    assert!(gallery.logs("arrived").contains(r#"user "ann","#));

    assert_eq!(client.run(&CODE.to_uppercase()).status, Some(1));
    assert!(gallery.logs("arrived").ends_with(r#"naming "CODE""#));
    assert!(gallery.logs("there is no replay").contains(r#""CODE""#));
    assert!(!gallery.server.greeting().concat().contains(CODE));
}
