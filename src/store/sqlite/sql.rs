//! The few ways in which statements are run.

use rusqlite::{Connection, ErrorCode, Params, Row};

use crate::store::contract::Error;

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt) => Error::Damaged,
            _ => Error::Database(error.into()),
        }
    }
}

/// Returns how many rows it changed.
pub fn execute(db: &Connection, sql: &str, parameters: impl Params) -> Result<usize, Error> {
    Ok(db.prepare_cached(sql)?.execute(parameters)?)
}

pub fn select<T>(
    db: &Connection,
    sql: &str,
    parameters: impl Params,
    read: impl FnMut(&Row) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    db.prepare_cached(sql)?.query_and_then(parameters, read)?.collect()
}

/// A value that is not even text comes out empty, and is then unreadable like any other.
pub fn text<'a>(row: &'a Row, column: usize) -> Result<&'a str, Error> {
    Ok(row.get_ref(column)?.as_str().unwrap_or_default())
}
