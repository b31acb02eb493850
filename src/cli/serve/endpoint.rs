//! Where a server listens.

use std::io::ErrorKind;
use std::str::FromStr;

use crate::file;

/// The address and port at which `ruminate serve` listens unless it is told otherwise.
pub const USUAL: &str = "127.0.0.1:2222";
const USUAL_PORT: u16 = 2222;
const LOOPBACK: &str = "127.0.0.1";
const EVERY_ADDRESS: &str = "0.0.0.0";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    /// An address or a name.
    pub host: String,
    pub port: u16,
}

/// Starts a share with `listen`: only where the user has `typed`, if they have; otherwise where other
/// machines can reach it, and on any free port if the usual one can't be had.
#[cfg_attr(not(feature = "serve"), allow(dead_code))]
pub fn share_at<T>(
    typed: Option<&str>,
    mut listen: impl FnMut(Endpoint) -> file::Result<T>,
) -> file::Result<T> {
    if let Some(typed) = typed {
        return listen(typed.parse().map_err(file::Error::new)?);
    }
    let everywhere = |port| Endpoint { host: EVERY_ADDRESS.into(), port };
    // Windows denies a port that it has reserved, or that another program holds exclusively.
    let is_taken = |error: &file::Error| {
        matches!(error.io_kind(), Some(ErrorKind::AddrInUse | ErrorKind::PermissionDenied))
    };
    match listen(everywhere(USUAL_PORT)) {
        Err(error) if is_taken(&error) => listen(everywhere(0)),
        started => started,
    }
}

impl FromStr for Endpoint {
    type Err = &'static str;

    /// A port alone is on loopback.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (host, port) = text.rsplit_once(':').unwrap_or(("", text));
        let bracketed = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
        match (bracketed.unwrap_or(host), port.parse()) {
            ("", Ok(port)) => Ok(Self { host: LOOPBACK.into(), port }),
            (host, Ok(port)) if bracketed.is_some() || !host.contains(':') => {
                Ok(Self { host: host.into(), port })
            }
            _ => Err("give an address and a port, as in 127.0.0.1:2222, 0.0.0.0:2222 or [::]:2222"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a share would listen, if the system refused port 2222 with `refusal`.
    fn shared_at(typed: Option<&str>, refusal: Option<ErrorKind>) -> Option<String> {
        let listen = |Endpoint { host, port }| match refusal.filter(|_| port == 2222) {
            Some(refusal) => Err(std::io::Error::from(refusal).into()),
            None => Ok(format!("{host}:{port}")),
        };
        share_at(typed, listen).ok()
    }

    #[test]
    fn a_share_reaches_other_machines_on_a_free_port_unless_it_is_given_an_address() {
        assert_eq!(shared_at(None, None).unwrap(), "0.0.0.0:2222");
        for taken in [ErrorKind::AddrInUse, ErrorKind::PermissionDenied] {
            assert_eq!(shared_at(None, Some(taken)).unwrap(), "0.0.0.0:0");
            assert_eq!(shared_at(Some("127.0.0.1:2222"), Some(taken)), None);
        }
        assert_eq!(shared_at(Some("2222"), None).unwrap(), "127.0.0.1:2222");
        assert_eq!(shared_at(Some("nowhere"), None), None);
    }

    #[test]
    fn only_a_named_address_is_ever_more_than_loopback() {
        let cases = [("22", LOOPBACK), (":22", LOOPBACK), ("[::]:22", "::"), ("den:22", "den")];
        for (text, host) in cases {
            assert_eq!(text.parse(), Ok(Endpoint { host: host.into(), port: 22 }));
        }
        for text in ["", "0.0.0.0", "::1", "den:", "den:65536", "shot.ron"] {
            assert!(text.parse::<Endpoint>().is_err(), "{text}");
        }
    }
}
