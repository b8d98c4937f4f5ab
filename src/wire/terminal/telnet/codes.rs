//! The numbers of RFC 854 and of the options that are spoken.

pub const END_OF_FILE: u8 = 236;
pub const END_OF_RECORD: u8 = 239;
pub const SE: u8 = 240;
pub const INTERRUPT: u8 = 244;
pub const ERASE_CHARACTER: u8 = 247;
pub const ERASE_LINE: u8 = 248;
pub const SB: u8 = 250;
pub const WILL: u8 = 251;
pub const WONT: u8 = 252;
pub const DO: u8 = 253;
pub const DONT: u8 = 254;
pub const IAC: u8 = 255;

/// RFC 1091.
pub const TTYPE: u8 = 24;
pub const TTYPE_IS: u8 = 0;
pub const TTYPE_SEND: u8 = 1;

/// RFC 885.
pub const EOR: u8 = 25;

/// RFC 1073.
pub const NAWS: u8 = 31;

/// RFC 2066.
pub const CHARSET: u8 = 42;
pub const CHARSET_REQUEST: u8 = 1;
pub const CHARSET_ACCEPTED: u8 = 2;
pub const CHARSET_REJECTED: u8 = 3;

pub const MSSP: u8 = 70;
pub const MSSP_VARIABLE: u8 = 1;
pub const MSSP_VALUE: u8 = 2;

pub const GMCP: u8 = 201;
