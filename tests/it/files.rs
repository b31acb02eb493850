//! Users' files, as they really come.
