//! The lines that visitors type.

use std::net::{IpAddr, SocketAddr};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

/// No quoting suits every shell, and a file's name must never run as a command when it is pasted.
const SPELT_OUT: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/').remove(b':');

#[derive(Clone)]
pub struct Invitation {
    host: String,
    port: u16,
    is_everywhere: bool,
}

impl Invitation {
    /// `host` is as it was typed, since it may be a name.
    pub fn new(host: String, address: SocketAddr) -> Self {
        let is_everywhere = address.ip().is_unspecified();
        let host =
            if is_everywhere { gethostname::gethostname().to_string_lossy().into() } else { host };
        Self { host, port: address.port(), is_everywhere }
    }

    /// The invitation for a visitor who came in by `address`. That works where this machine's name
    /// may not.
    pub fn by_way_of(&self, address: IpAddr) -> Self {
        let host =
            if self.is_everywhere { address.to_canonical().to_string() } else { self.host.clone() };
        Self { host, ..*self }
    }

    pub fn to_visit(&self) -> String {
        format!("ssh -p {} {}", self.port, self.host)
    }

    /// `name` must be [`spelt_out`].
    pub fn to_frame(&self, name: &str, frame: u32) -> String {
        format!("ssh -p {} -t {} {name} {frame}", self.port, self.host)
    }
}

/// A name with nothing in it that a shell or ssh would act on.
pub fn spelt_out(name: &[u8]) -> String {
    let name = percent_encode(name, SPELT_OUT).to_string();
    match name.strip_prefix('-') {
        Some(rest) => format!("%2D{rest}"),
        None => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_names_an_address_that_works_and_holds_nothing_that_a_shell_would_obey() {
        let everywhere = Invitation::new("::".into(), "[::]:22".parse().unwrap());
        let invitation = everywhere.by_way_of("::ffff:192.0.2.1".parse().unwrap());
        assert_eq!(
            invitation.to_frame(&spelt_out("-old/it's $5;é".as_bytes()), 7),
            "ssh -p 22 -t 192.0.2.1 %2Dold/it%27s%20%245%3B%C3%A9 7"
        );
    }
}
